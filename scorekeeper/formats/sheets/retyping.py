"""Cells that cannot be read, which the user may retype in the preview."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.formats.sheets.cells import is_blank, is_number, read_score
from scorekeeper.formats.sheets.grid import Grid, Line, line_of
from scorekeeper.formats.sheets.landmarks import Retyping
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.rules.errors import InputError

_KEY = re.compile(r"(\w+)-cell-([0-9]{1,9})-([0-9]{1,4})")


@dataclass(frozen=True)
class FaultyCell:
    worksheet: str
    """The key of its worksheet."""
    line: Line
    """Its row as the file has it."""
    index: int
    typed: str = ""

    @property
    def key(self) -> str:
        return f"{self.worksheet}-cell-{self.line.number}-{self.index}"

    @property
    def text(self) -> str:
        """What the file has there. A ragged row is retyped from this cell to its end."""
        rest = self.line.cells[self.index :]
        return " ".join(rest if self.line.is_ragged else rest[:1])

    @property
    def place(self) -> str:
        return str(self.line) if self.line.is_ragged else ", ".join(self.line.place(self.index))


def retyped_cells(
    worksheet: str, grid: Grid, parts: Mapping[str, str], earlier: Sequence[Retyping]
) -> list[FaultyCell]:
    """The grid's cells that are retyped now, or were at an earlier import and are unchanged."""
    typed = {}
    if earlier:
        for line in grid.lines:
            for one in earlier:
                if one.row == tuple(line.cells):
                    typed[line.number, one.column] = one.typed
    for key, text in parts.items():
        if (found := _KEY.fullmatch(key)) and found[1] == worksheet:
            typed[int(found[2]), int(found[3])] = text
    lines = {line.number: line for line in grid.lines} if typed else {}
    return [
        FaultyCell(worksheet, lines[number], index, text)
        for (number, index), text in typed.items()
        if number in lines
    ]


def with_cells_retyped(grid: Grid, cells: Sequence[FaultyCell]) -> Grid:
    """Several figures that are typed for one cell go on into the cells after it."""
    lines = {line.number: line for line in grid.lines}
    for cell in cells:
        line, pieces = lines[cell.line.number], cell.typed.split()
        if not all(is_number(piece) or is_blank(piece) for piece in pieces):
            pieces = [cell.typed]
        before = [line[at] for at in range(cell.index)]
        after = [] if line.is_ragged else line.cells[cell.index + len(pieces) :]
        mended = line_of(line.number, [*before, *pieces, *after])
        lines[line.number] = replace(mended, width=max(line.width, mended.width))
    return replace(grid, lines=[line for line in lines.values() if line.cells])


def unreadable_scores(table: Table) -> Iterator[tuple[int, int]]:
    """The row and column in the file of each of the table's scores that cannot be read."""
    columns = table.scoring_columns
    for row in table.of_kind(Kind.ROUND, Kind.OPENING):
        for column in columns:
            try:
                read_score(row.line[column.index])
            except InputError:
                yield row.line.position(column.index)
