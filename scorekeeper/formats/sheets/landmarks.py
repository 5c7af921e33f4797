"""Finds the parts of a sheet again in a later copy, so that the answers about them still hold.

A part is known by its cells, since rows and columns move as a sheet is edited.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.layout import Column, Kind, Row, Table

_FIRST_CELLS = 3
_NEIGHBOURS = 3
_REACH = 10

Cells = tuple[str, ...]


class Landmark(NamedTuple):
    """A worksheet, table or column. One that the user left as it was has no answer."""

    cells: Cells
    label: str
    answer: str = ""
    name: str = ""
    """The player's name that the user typed above a column."""


class RowLandmark(NamedTuple):
    cells: Cells
    above: tuple[Cells, ...]
    """The nearest comes first, here and in `below`."""
    below: tuple[Cells, ...]
    answer: str


class Retyping(NamedTuple):
    row: Cells
    column: int
    typed: str


@dataclass
class Landmarks:
    """Those of one kind of part, the newest first."""

    known: Sequence[Landmark] = ()

    def find(self, part: Landmark) -> Landmark | None:
        """The landmark with the part's first cells, or else one that its label alone points to."""
        for count in range(len(part.cells), 0, -1):
            found = self._by_cells.get(part.cells[:count], [])
            same_label = [one for one in found if one.label == part.label]
            if same_label:
                return same_label[0]
            if len(found) == 1 and count > 1:
                return found[0]
        namesakes = self._by_label.get(part.label, []) if part.label else []
        return namesakes[0] if len({(one.answer, one.name) for one in namesakes}) == 1 else None

    def updated(self, parts: Sequence[Landmark]) -> "Landmarks":
        """These landmarks with a file's own. Those that it lacks stay, as it may be an old copy."""
        if not self.known and not any(part.answer for part in parts):
            return self
        replaced = set(map(self.find, parts))
        kept = (one for one in self.known if one not in replaced)
        return Landmarks(list(dict.fromkeys([*parts, *kept])))

    @cached_property
    def _by_cells(self) -> dict[Cells, list[Landmark]]:
        found = defaultdict(list)
        for one in self.known:
            found[one.cells].append(one)
        return found

    @cached_property
    def _by_label(self) -> dict[str, list[Landmark]]:
        found = defaultdict(list)
        for one in self.known:
            found[one.label].append(one)
        return found


@dataclass
class PartAnswers:
    """What the user has said of a sheet's parts, in a form that outlasts edits to the sheet."""

    worksheets: Landmarks = field(default_factory=Landmarks)
    tables: Landmarks = field(default_factory=Landmarks)
    columns: Landmarks = field(default_factory=Landmarks)
    rows: Sequence[RowLandmark] = ()
    cells: Sequence[Retyping] = ()
    skipped: Sequence[str] = ()
    """The keys of labels that were skipped. A row that is added with one is left out too."""


def of_worksheet(grid: Grid) -> Landmark:
    return Landmark(_first_figures(grid.lines), grid.name)


def of_table(table: Table) -> Landmark:
    heading = table.block.header.text if table.block.header else ""
    return Landmark(_first_figures(table.block.body), f"{table.grid.name}: {heading}")


def of_column(column: Column) -> Landmark:
    label = column.label or f"column {column.index + 1}"
    return Landmark(tuple(column.filled[:_FIRST_CELLS]), label)


def _first_figures(lines: Sequence[Line]) -> Cells:
    return tuple([line.text for line in lines if line.figures][:_FIRST_CELLS])


class RowFinder:
    """The rows of all a sheet's tables. Each is known by its scores and by those around it."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._rows = [row for table in tables for row in table.rows]
        self._cells = [cells for table in tables for cells in _scores_by_row(table)]

    def recall(self, landmarks: Sequence[RowLandmark]) -> list[RowLandmark]:
        """Give each landmark's answer to its row. Returns the landmarks that have no row here."""
        places = defaultdict(list)
        for at, cells in enumerate(self._cells if landmarks else ()):
            places[cells].append(at)
        missing = [one for one in landmarks if not self._recall_same(one, places[one.cells])]
        return [one for one in missing if not self._recall_edited(one, places)]

    def landmarks(self) -> list[RowLandmark]:
        return [
            RowLandmark(self._cells[at], *self._around(at, _NEIGHBOURS), row.kind)
            for at, row in enumerate(self._rows)
            if row.is_answered
        ]

    def _recall_same(self, landmark: RowLandmark, places: Sequence[int]) -> bool:
        def evidence(at: int) -> int:
            sides = zip((landmark.above, landmark.below), self._around(at, _REACH), strict=True)
            likeness = 0
            for then, now in sides:
                likeness += len({*then} & {*now})
                if then[:1] == now[:1]:
                    likeness += 1
            return likeness

        free = [at for at in places if not self._rows[at].is_answered]
        best = max(free, key=evidence, default=None)
        if best is None or not evidence(best):
            return False
        _answer(self._rows[best], landmark.answer)
        return True

    def _recall_edited(self, landmark: RowLandmark, places: dict[Cells, list[int]]) -> bool:
        """Look where the row was. One that is unlike it there is asked about."""
        after_above = [at + 1 for cells in landmark.above[:1] for at in places[cells]]
        before_below = [at - 1 for cells in landmark.below[:1] for at in places[cells]]
        likely = [at for at in after_above if at in before_below] or after_above or before_below
        if len(likely) != 1 or not 0 <= likely[0] < len(self._rows):
            return False
        row, cells = self._rows[likely[0]], self._cells[likely[0]]
        is_deleted = cells in landmark.below[:1] and landmark.answer != Kind.OPENING
        if row.is_answered or is_deleted or cells in landmark.above[:1]:
            return False
        if sum(map(str.__eq__, cells, landmark.cells)) * 2 >= len(landmark.cells):
            _answer(row, landmark.answer)
        else:
            row.doubt = f"You said what {row.line} was at an earlier import, but it has changed."
        return True

    def _around(self, at: int, reach: int) -> tuple[tuple[Cells, ...], tuple[Cells, ...]]:
        above = reversed(self._cells[max(0, at - reach) : at])
        return tuple(above), tuple(self._cells[at + 1 : at + 1 + reach])


def _scores_by_row(table: Table) -> Iterator[Cells]:
    """Dates and round numbers are left out, since mending them does not make another row."""
    indexes = [column.index for column in table.scoring_columns]
    for row in table.rows:
        yield tuple(row.line[at] for at in indexes if row.line[at]) or (row.line.text,)


def _answer(row: Row, kind: str) -> None:
    row.kind = row.guess = Kind(kind)
    row.doubt, row.is_answered = "", True
