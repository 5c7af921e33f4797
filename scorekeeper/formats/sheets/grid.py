"""A sheet's cells as text, with the place that each came from."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.rules.errors import InputError

MAX_CELLS = 5_000_000
TOO_MANY_CELLS = f"a sheet holds at most {MAX_CELLS:,} cells. Split it into several files."


@dataclass(frozen=True, slots=True)
class Line:
    """A row of the file, or a column of it where the players go down the page."""

    number: int
    cells: Sequence[str]
    rows: Sequence[int] = ()
    """For a column, the row that each cell is in."""
    shift: int = 0
    """How many cells were put in front, or taken away if negative."""
    width: int = 0
    """How many cells the line was written with, counting the empty ones at its end."""

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def shifted(self, by: int) -> "Line":
        cells = ["", *self.cells] if by > 0 else self.cells[1:]
        return Line(self.number, cells, self.rows, self.shift + by, self.width + by)

    def place(self, index: int) -> tuple[str, str]:
        index = max(0, index - self.shift)
        if self.rows:
            return f"row {self.rows[min(index, len(self.rows) - 1)]}", f"column {self.number}"
        return f"row {self.number}", f"column {index + 1}"

    def refusal(self, index: int, problem: str) -> InputError:
        return InputError(problem, *self.place(index))


@dataclass(frozen=True)
class Grid:
    lines: list[Line]
    """The lines that are not empty."""
    name: str = ""
    """The worksheet's name if the workbook has several, and otherwise empty."""
    remarks: tuple[str, ...] = ()


def line_of(number: int, cells: Sequence[str]) -> Line:
    trimmed = [cell.strip().strip("\ufeff\u200b\u200e\u200f\x1a") for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Line(number, trimmed, width=len(cells))


def turned(lines: Sequence[Line]) -> list[Line]:
    rows = [line.number for line in lines]
    width = max(len(line.cells) for line in lines)
    if width * len(lines) > MAX_CELLS:
        raise InputError(TOO_MANY_CELLS)
    columns = (Line(at + 1, [line[at] for line in lines], rows) for at in range(width))
    return [column for column in columns if column.filled]
