"""How a sheet is to be read: its tables, and the role of each of their rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

from scorekeeper.formats.sheets.cells import is_blank, is_text
from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.shapes import Block
from scorekeeper.formats.values import quoted


class Kind(StrEnum):
    ROUND = auto()
    OPENING = auto()
    """A round that begins a game."""
    TOTAL = auto()
    HEADING = auto()
    CAPTION = auto()
    """A title or a date for the games below it."""
    OUT = auto()


@dataclass
class Row:
    line: Line
    kind: Kind
    key: str = ""
    guess: Kind = Kind.OUT
    """What it is taken for if the user says nothing."""
    doubt: str = ""
    is_answered: bool = False


@dataclass
class Column:
    index: int
    label: str
    cells: Sequence[str]
    """The column's cells in the rows that hold scores."""
    role: Role = Role.PLAYER
    name: str = ""
    """Whose scores it holds, if it is a player's."""
    key: str = ""
    guess: Role = Role.OTHER
    doubt: str = ""
    is_answered: bool = False
    is_named_by_user: bool = False
    totals_of: "Column | None" = None
    """The column whose running sums this one holds."""

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]

    def __str__(self) -> str:
        return quoted(self.label) if self.label else f"column {self.index + 1}"


@dataclass
class Table:
    """A table of scores. One whose players go down the page has been turned, so they go across."""

    key: str
    worksheet: str
    """The key of its worksheet."""
    grid: Grid
    block: Block
    columns: list[Column]
    rows: list[Row] = field(default_factory=list)
    is_aside: bool = False
    """It lies to the right of another table."""
    is_unlikely: bool = False
    """It is left out unless the user asks for it, as one that is like a shopping list is."""
    is_left_out: bool = False
    is_answered: bool = False
    doubt: str = ""

    @property
    def is_turned(self) -> bool:
        return bool(self.block.body[0].rows)

    @property
    def strays(self) -> Sequence[Line]:
        """Lines near a turned table that are no part of it."""
        return self.block.strays

    @property
    def lines(self) -> list[Line]:
        return [*(row.line for row in self.rows), *self.strays]

    @property
    def titles(self) -> list[str]:
        """The words by which the user may name the whole table. None of them is a player's name."""
        corner = self.columns[0]
        titles = [row.line.text for row in self.rows[:5] if row.kind is Kind.CAPTION]
        if corner.role is Role.PLAYER or not all(map(is_text, corner.filled)):
            return titles
        if corner.label:
            return [corner.label, *titles]
        return [*titles, *corner.filled] if len(corner.filled) == 1 else titles

    @property
    def scoring_columns(self) -> list[Column]:
        return self.having(Role.PLAYER) + self.having(Role.POINTS)

    def having(self, role: Role) -> list[Column]:
        return having(role, self.columns)

    def of_kind(self, *kinds: Kind) -> list[Row]:
        return [row for row in self.rows if row.kind in kinds]

    def __str__(self) -> str:
        first = (self.of_kind(Kind.HEADING) or self.rows)[0].line
        at = next((at for at, cell in enumerate(first.cells) if cell), 0)
        sheet = f" of {quoted(self.grid.name)}" if self.grid.name else ""
        return f"table at {', '.join(first.place(at))}{sheet}"


def having(role: Role, columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.role is role]
