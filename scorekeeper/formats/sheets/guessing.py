"""Proposes a grid's layout, and lets the user's answers overrule it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets import landmarks
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.cells import is_number, is_text
from scorekeeper.formats.sheets.columns import guess_columns
from scorekeeper.formats.sheets.grid import Grid
from scorekeeper.formats.sheets.labels import Role, role_of
from scorekeeper.formats.sheets.landmarks import PartAnswers
from scorekeeper.formats.sheets.layout import Column, Kind, Row, Table
from scorekeeper.formats.sheets.rows import guess_rows
from scorekeeper.formats.sheets.tables import blocks_in, side_by_side
from scorekeeper.formats.values import quoted

KEEP, OUT = "keep", "out"


def guess_tables(grid: Grid, key: str, players_down: bool | None) -> Iterator[Table]:
    """The grid's tables with their columns. The rows are guessed once those are settled."""
    for band, lines in enumerate(side_by_side(grid.lines)):
        for number, block in enumerate(blocks_in(lines, players_down)):
            if not any(line.figures for line in block.body):
                continue
            # The key includes the direction, so that turning a table discards the old choices.
            own = f"{key}-{band}{'down' if block.body[0].rows else 'across'}{number}"
            columns = guess_columns(block)
            for column in columns:
                column.key = f"{own}-column{column.index}"
                if grid.row_per_game:
                    column.doubt = ""  # The file's format says what each column holds.
            yield Table(own, key, grid, block, columns, is_aside=band > 0)


class Overruler:
    """Applies the answers of earlier imports, then the flags, and then the preview's choices."""

    def __init__(self, answers: Answers, earlier: PartAnswers) -> None:
        self._parts, self._earlier = answers.parts, earlier
        self._skipped = set(map(name_key, answers.skip))
        self._players = set(map(name_key, answers.players))
        self.matched: set[str] = set()
        """The keys of the headings that `players` and `skip` have matched."""

    def why_left_out(self, grid: Grid) -> str:
        """Why the worksheet is left out unless the preview asks for it, or "" if it is read."""
        earlier = self._earlier.worksheets.find(landmarks.of_worksheet(grid))
        if self._matches(self._skipped, grid.name):
            return "skipped"
        if earlier and earlier.answer == OUT:
            return "one that an earlier import skipped"
        return "" if earlier and earlier.answer == KEEP else grid.why_left_out

    def lay_out(self, table: Table, *, is_alone: bool) -> None:
        """Settle the table's columns, guess its rows by those, and settle whether it is read."""
        for column in table.columns:
            self._overrule_column(column)
        table.rows = guess_rows(table.block, table.columns)
        for at, row in enumerate(table.rows):
            row.key, row.guess = f"{table.key}-row{at}", row.kind

        earlier = self._earlier.tables.find(landmarks.of_table(table))
        if not is_alone and self._matches(self._skipped, *table.titles):
            table.is_unlikely = table.is_answered = True
        elif earlier and earlier.answer:
            table.is_unlikely, table.is_answered = earlier.answer == OUT, True
        elif not is_alone:
            has_rounds = any(row.line.figures > 1 for row in table.rows)
            has_players = len(table.having(Role.PLAYER)) > 1 or table.having(Role.POINTS)
            has_only_totals = table.is_aside and not table.of_kind(Kind.ROUND, Kind.OPENING)
            table.is_unlikely = has_only_totals or not (has_rounds or has_players)
        table.is_left_out = table.is_unlikely
        if table.key in self._parts:
            table.is_left_out, table.is_answered = self._parts[table.key] == OUT, True

    def overrule_rows(self, table: Table) -> None:
        is_game_skipped = False
        for row in table.rows:
            if row.kind is Kind.CAPTION:
                is_game_skipped = self._matches(self._skipped, row.line.text)
            if self._skipped and row.kind is not Kind.HEADING:
                words = filter(is_text, row.line.cells)
                if is_game_skipped or self._matches(self._skipped, *words):
                    _leave_out(row)
            if self._earlier.skipped and row.kind is not Kind.HEADING and not row.is_answered:
                labels = map(name_key, takewhile(lambda cell: not is_number(cell), row.line.cells))
                if not set(labels).isdisjoint(self._earlier.skipped):
                    _leave_out(row)
            if (kind := self._parts.get(row.key, "")) in tuple(Kind):
                row.kind, row.doubt, row.is_answered = Kind(kind), "", True

    def _overrule_column(self, column: Column) -> None:
        earlier = self._earlier.columns.find(landmarks.of_column(column))
        if earlier and earlier.answer:
            _answer(column, Role(earlier.answer))
            if earlier.name:
                column.name, column.is_named_by_user = earlier.name, True
        if self._matches(self._skipped, column.label, column.name):
            _answer(column, Role.OTHER)
        elif self._matches(self._players, column.label, column.name):
            _answer(column, Role.PLAYER)
        elif self._players and column.role is Role.PLAYER:
            _answer(column, Role.OTHER)
        elif self._players and column.doubt and column.role is not Role.OTHER:
            _answer(column, column.role)
        column.guess = column.role
        if (role := self._parts.get(column.key, "")) in tuple(Role):
            _answer(column, Role(role))
        if name := self._parts.get(f"{column.key}-name"):
            _answer(column, column.role)
            column.name, column.is_named_by_user = name, True

    def _matches(self, wanted: set[str], *texts: str) -> bool:
        if not wanted:
            return False
        found = wanted & {name_key(text) for text in texts if text}
        self.matched |= found
        return bool(found)


def _answer(column: Column, role: Role) -> None:
    column.role, column.doubt, column.is_answered = role, "", True


def _leave_out(row: Row) -> None:
    row.kind = row.guess = Kind.OUT
    row.doubt, row.is_answered = "", True


def table_landmarks(tables: Sequence[Table]) -> Iterator[landmarks.Landmark]:
    for table in tables:
        answer = OUT if table.is_left_out else KEEP
        yield landmarks.of_table(table)._replace(answer=answer if table.is_answered else "")


def column_landmarks(tables: Sequence[Table]) -> Iterator[landmarks.Landmark]:
    for column in (column for table in tables for column in table.columns):
        yield landmarks.of_column(column)._replace(
            answer=column.role if column.is_answered else "",
            name=column.name if column.is_named_by_user else "",
        )


def doubt_of_direction(table: Table) -> str:
    """With an empty corner, the words along the top or down the side may be the players."""
    corner, *others = table.columns
    labels = corner.filled
    if table.is_turned or corner.label or not table.of_kind(Kind.HEADING) or not others:
        return ""
    are_names = corner.role is Role.OTHER and all(is_text(t) and not role_of(t) for t in labels)
    all_differ = len(labels) > 1 and len(set(labels)) == len(labels)
    if not (are_names and all_differ and len(labels) == len(corner.cells)):
        return ""
    return (
        f"The players may be {others[0]} and the rest of that row, or {quoted(labels[0])} and the "
        "rest of that column."
    )
