"""Tells the players' columns from the others, by their headings and by what they hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from scorekeeper.formats.names import name_key, read_name
from scorekeeper.formats.sheets.cells import (
    UNCALCULATED,
    is_blank,
    is_number,
    looks_like_a_slip,
    whole,
)
from scorekeeper.formats.sheets.dates import is_date
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import (
    Role,
    is_unit,
    may_be_a_name,
    mentions_total,
    role_of,
    round_number,
)
from scorekeeper.formats.sheets.shapes import Table, counts_up, numbers_in
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MIN_PLAYERS

# This many numbers in steps of one are round numbers, whatever they start from and in any column.
_SURELY_COUNTING = 4


@dataclass
class Column:
    index: int
    label: str
    cells: Sequence[str]
    """The column's cells in the rows that hold scores."""
    role: Role = Role.PLAYER
    is_stand_in: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]

    def __str__(self) -> str:
        return quoted(self.label) if self.label else f"column {self.index + 1}"


def having(role: Role, columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.role is role]


def row_label(line: Line, header: Line | None) -> Role | None:
    """`TOTAL` or `SUMMARY` if the row is labelled as a total or as an average or the like."""
    headings = header or Line(0, ())
    for at, cell in enumerate(takewhile(lambda cell: not is_number(cell), line.cells)):
        is_a_player = may_be_a_name(cell) and cell in headings.cells
        is_a_note = role_of(headings[at]) is Role.NOTE and role_of(cell) is Role.SUMMARY
        if role_of(cell) in (Role.TOTAL, Role.SUMMARY) and not (is_a_player or is_a_note):
            return role_of(cell)
    return Role.TOTAL if line.filled[-1].lower() in ("total", "totals") else None


def columns_of(table: Table) -> list[Column]:
    header = table.header or Line(0, ())
    rows = [line for line in table.body if numbers_in(line) and not row_label(line, table.header)]
    width = max(len(line.cells) for line in (header, *rows))
    columns = [Column(at, header[at], [line[at] for line in rows]) for at in range(width)]
    columns = [column for column in columns if column.filled]
    for column in columns:
        column.role = _role(column)
    _keep_namesakes(columns)
    _keep_unreadable_players(columns)
    _find_counters(columns)
    _find_totals(columns)
    _name_players(table, columns)
    return columns


def _role(column: Column) -> Role:
    filled, named = column.filled, role_of(column.label)
    numbers, dates = sum(map(is_number, filled)), sum(map(is_date, filled))
    if named is Role.DATE and not dates:
        # "Day" may head 1, 2, 3 or Monday, Tuesday, which separate games but are not dates.
        counts = all((whole(cell) or 0) < 1000 and "/" not in cell for cell in filled)
        return Role.GAME if counts and name_key(column.label) == "day" else named
    if dates * 2 > len(filled) and named in (None, Role.GAME, Role.ROUND) and numbers < len(filled):
        return Role.DATE
    if named:
        return Role.OTHER if named in (Role.NAMES, Role.SUMMARY) else named
    if mentions_total(column.label):
        return Role.TOTAL
    if _counts(column, [round_number(cell) for cell in filled], by_itself=not numbers):
        return Role.ROUND
    slips = sum(looks_like_a_slip(cell) or cell == UNCALCULATED for cell in filled)
    is_clock = all(":" in cell for cell in filled)
    return Role.PLAYER if (numbers + slips) * 4 > len(filled) and not is_clock else Role.OTHER


def _keep_namesakes(columns: Sequence[Column]) -> None:
    """Treat a heading such as "Max" as a player, unless its figures are derived or are a count."""
    players = [column for column in having(Role.PLAYER, columns) if column.label]
    rows = zip(*(map(whole, column.cells) for column in players), strict=True)
    figures = [[number or 0 for number in row] for row in rows]
    for column in columns:
        if not role_of(column.label) or not may_be_a_name(column.label):
            continue
        own = [whole(cell) for cell in column.filled]
        if None in own or all(map(is_date, column.filled)) or not figures:
            continue
        numbers = [number or 0 for number in own]
        is_derived = len(figures[0]) >= MIN_PLAYERS and any(
            numbers == list(map(of_row, figures)) for of_row in (max, min, sum)
        )
        steps = {now - last for last, now in pairwise(numbers)}
        counts = column.index < players[0].index and (
            counts_up(numbers) or (len(numbers) > 1 and steps <= {0, 1})
        )
        is_last_total = column.role is Role.TOTAL and column is columns[-1] and len(figures[0]) > 1
        if not (is_derived or counts or is_last_total):
            column.role = Role.PLAYER


def _keep_unreadable_players(columns: Sequence[Column]) -> None:
    """Treat a named column of words among the players as a player, so its faults are reported."""
    players = [column.index for column in having(Role.PLAYER, columns) if column.label]
    initials = {name_key(c.label)[:size] for c in columns for size in (1, 2, 3, None)}
    for column in having(Role.OTHER, columns):
        if not column.label or role_of(column.label) or not players:
            continue
        names_players = all(name_key(cell) in initials for cell in column.filled)
        among = players[0] < column.index < players[-1] or len(players) < MIN_PLAYERS
        is_marked = any(map(is_number, column.filled)) and all(len(c) < 5 for c in column.filled)
        if (among or is_marked) and not names_players:
            column.role = Role.PLAYER


def _counts(column: Column, numbers: Sequence[int | None], *, by_itself: bool) -> bool:
    """Whether the numbers count rounds. With `by_itself` (labelled or leftmost), a few suffice."""
    if len(numbers) > 2 and numbers[-1] is None:
        numbers = numbers[:-1]  # the label of a totals row
    if None in numbers or not numbers:
        return False
    steps = [(now or 0) - (last or 0) for last, now in pairwise(numbers)]
    ones = max(steps.count(1), steps.count(-1))
    if by_itself and counts_up(numbers) and (ones * 2 > len(steps) or not column.label):
        return ones > 0 or (numbers[0] == 1 and len(numbers) == 1)
    return len(numbers) >= _SURELY_COUNTING and ones * 3 >= len(steps) * 2


def _counts_games(numbers: Sequence[int | None]) -> bool:
    """Whether the numbers look like game numbers, such as 1, 1, 2, 2, 2."""
    steps = {(now or 0) - (last or 0) for last, now in pairwise(numbers)}
    return numbers[0] == 1 and steps == {0, 1}


def _find_counters(columns: Sequence[Column]) -> None:
    for column in having(Role.GAME, columns):
        # If no "game" has a second row, the column is really numbering rounds.
        cells = column.cells[:-1] if is_blank(column.cells[-1]) else column.cells
        written = [name_key(cell) if whole(cell) is None else str(whole(cell)) for cell in cells]
        never_repeats = all(now and now != last for last, now in pairwise(["", *written]))
        if (
            never_repeats
            and not having(Role.ROUND, columns)
            and "session" not in column.label.lower()
        ):
            column.role = Role.ROUND
    leftmost = True
    for column in having(Role.PLAYER, columns):
        numbers = [whole(cell) if is_number(cell) else None for cell in column.cells]
        spare = len(having(Role.PLAYER, columns)) > MIN_PLAYERS
        if spare and _counts(column, numbers, by_itself=leftmost):
            column.role = Role.ROUND
        elif spare and leftmost and _counts_games(numbers):
            column.role = Role.GAME
        else:
            leftmost = False


def _find_totals(columns: Sequence[Column]) -> None:
    *others, last = having(Role.PLAYER, columns) or [Column(0, "", ())]
    if len(others) < MIN_PLAYERS or sum(bool(whole(cell)) for cell in last.cells) < (
        3 if last.label else 2
    ):
        return
    rows = zip(last.cells, *(column.cells for column in others), strict=True)
    adds_up = all(whole(total) == sum(whole(cell) or 0 for cell in rest) for total, *rest in rows)
    if adds_up:
        last.role = Role.TOTAL


def _without_trimmings(label: str) -> str:
    *words, last = label.strip("*").removesuffix(":").split() or [""]
    return " ".join(words if words and is_unit(last) else [*words, last])


def _name_players(table: Table, columns: Sequence[Column]) -> None:
    players, header = having(Role.PLAYER, columns), table.header
    if len(players) < MIN_PLAYERS:
        raise InputError(
            f"A sheet needs scores for at least {MIN_PLAYERS} players, each in a column or a row "
            f"of their own. This one has them for {len(players)}."
        )
    seen = set()
    repeated = {c.index: c.filled[0] for c in having(Role.OTHER, columns) if len({*c.filled}) == 1}
    for number, column in enumerate(players, 1):
        if header is None:
            # With no header, the names may be repeated on every line, as in "Ann 45 Bob 20".
            column.is_stand_in = not all(one.index - 1 in repeated for one in players)
            column.label = f"Player {number}" if column.is_stand_in else repeated[column.index - 1]
        if not column.label:
            line = next(line for line in table.body if not is_blank(line[column.index]))
            found = quoted(line[column.index])
            raise line.refusal(column.index, f"{found} is under no player’s name.")
        with within(*(header or table.body[0]).place(column.index)):
            column.label = read_name(_without_trimmings(column.label))
            if name_key(column.label) in seen:
                raise InputError(
                    f"{column} is named twice. Give each player their own name, or if these are "
                    "two games, put one below the other."
                )
        seen.add(name_key(column.label))
