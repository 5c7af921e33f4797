"""A sheet's cells as text, with the place that each came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from scorekeeper.formats.sheets.cells import is_number
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_SHEET_CELLS, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS

TOO_MANY_CELLS = f"A sheet holds at most {MAX_SHEET_CELLS:,} cells. Split it into several files."
TOO_MANY_ROWS = f"A sheet holds at most {MAX_SHEET_ROWS:,} rows. Split it into several files."
TOO_MANY_COLUMNS = f"A sheet holds at most {MAX_SHEET_COLUMNS:,} columns, and this one has more."


class CellError(InputError):
    """The refusal of one cell, which the user can mend by retyping that cell."""

    def __init__(self, problem: str, position: tuple[int, int], *detail: str) -> None:
        super().__init__(problem, f"row {position[0]}", f"column {position[1]}", *detail)
        self.position = position


@dataclass(frozen=True, eq=False)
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
    is_ragged: bool = False
    """Only spaces part its cells, and it has too many or too few to tell whose each is."""

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def __str__(self) -> str:
        return f"{'column' if self.rows else 'row'} {self.number}"

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def figures(self) -> int:
        return sum(map(is_number, self.cells))

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.filled).lstrip("# ").split())

    def shifted(self, by: int) -> "Line":
        cells = [*[""] * by, *self.cells] if by > 0 else self.cells[-by:]
        return Line(self.number, cells, self.rows, self.shift + by, self.width + by)

    def position(self, index: int) -> tuple[int, int]:
        """The row and column that a cell has in the file, both counted from 1."""
        index = max(0, index - self.shift)
        if self.rows:
            return self.rows[min(index, len(self.rows) - 1)], self.number
        return self.number, index + 1

    def place(self, index: int) -> tuple[str, str]:
        row, column = self.position(index)
        return f"row {row}", f"column {column}"

    def refusal(self, index: int, problem: str, *detail: str) -> CellError:
        return CellError(problem, self.position(index), *detail)


@dataclass(frozen=True)
class Grid:
    lines: list[Line]
    """The lines that are not empty."""
    name: str = ""
    """The name of a worksheet."""
    why_left_out: str = ""
    """Why it is left out unless the user asks for it, such as "hidden"."""
    row_per_game: bool = False
    """Whether the file's own format says that each row is a game."""
    direction: int = 0
    """It is 1 if the format says that the highest total wins, −1 for the lowest, or else 0."""
    teams: Mapping[int, Sequence[Sequence[int]]] = field(default_factory=dict)
    """For each row that was played in teams, the indexes of each team's cells."""
    remarks: Sequence[str] = ()


def line_of(number: int, cells: Sequence[str]) -> Line:
    trimmed = [cell.strip().strip("\ufeff\u200b\u200e\u200f\x1a") for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Line(number, trimmed, width=len(cells))


class Room:
    """Keeps one file within the limits, across all its worksheets."""

    def __init__(self) -> None:
        self._cells = self._rows = 0

    def take(self, lines: Iterable[Line]) -> list[Line]:
        """The lines that are not empty. A short line counts as being as wide as the widest."""
        kept: list[Line] = []
        widest = 0
        for line in lines:
            widest = max(widest, len(line.cells))
            self._cells += line.width
            if line.cells:
                kept.append(line)
            if widest > MAX_SHEET_COLUMNS:
                raise InputError(TOO_MANY_COLUMNS)
            if self._rows + len(kept) > MAX_SHEET_ROWS:
                raise InputError(TOO_MANY_ROWS)
            if max(self._cells, widest * len(kept)) > MAX_SHEET_CELLS:
                raise InputError(TOO_MANY_CELLS)
        self._rows += len(kept)
        return kept


def turned(lines: Sequence[Line]) -> list[Line]:
    rows, shift = [line.number for line in lines], min(line.shift for line in lines)
    width = max(len(line.cells) for line in lines)
    columns = (Line(at + 1 - shift, [line[at] for line in lines], rows) for at in range(width))
    return [column for column in columns if column.filled]


def usual_step(lines: Sequence[Line]) -> int:
    """How far apart the lines are where nothing parts them. In double-spaced text it is 2."""
    steps = (below.number - above.number for above, below in pairwise(lines))
    return max(1, min(steps, default=1))
