"""Tells the players' columns from the others, by their headings and by what they hold."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets import strangers
from scorekeeper.formats.sheets.cells import (
    UNCALCULATED,
    is_blank,
    is_number,
    is_text,
    looks_like_a_slip,
    whole,
)
from scorekeeper.formats.sheets.dates import date_in
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import (
    Role,
    are_ranks_in_order,
    is_a_rank,
    is_points,
    is_unit,
    is_unlike_a_name,
    may_be_a_name,
    mentions_points,
    mentions_total,
    names_a_game,
    role_of,
    round_number,
)
from scorekeeper.formats.sheets.layout import Column, having
from scorekeeper.formats.sheets.shapes import Block, counts_up
from scorekeeper.rules.limits import MIN_PLAYERS

# This many numbers in steps of one are round numbers, whatever they start from and in any column.
_SURELY_COUNTING = 4
_SAMPLE = 20
_NO_ROUNDS = (Role.SUMMARY, Role.WINNER, Role.PLACE, Role.NOTE, Role.TITLE, Role.OTHER)


def row_label(line: Line, header: Line | None) -> Role | None:
    """`TOTAL` or `SUMMARY` if the row is labelled as a total, or as an average or the like."""
    headings = header or Line(0, ())
    for at, cell in enumerate(takewhile(lambda cell: not is_number(cell), line.cells)):
        role, heading = role_of(cell), role_of(headings[at])
        if role is None or (
            may_be_a_name(cell) and (cell in headings.cells or heading in (Role.NAMES, Role.WINNER))
        ):
            continue
        if role is Role.TOTAL:
            return role
        if role in _NO_ROUNDS and heading not in (Role.NOTE, Role.PLACE, Role.TITLE, Role.OTHER):
            return Role.SUMMARY
    return Role.TOTAL if line.filled[-1].lower() in ("total", "totals") else None


def guess_columns(block: Block) -> list[Column]:
    header = block.header or Line(0, ())
    rows = [line for line in block.body if line.figures and not row_label(line, block.header)]
    used = {at for line in (header, *block.body) for at, cell in enumerate(line.cells) if cell}
    every = [Column(at, header[at], [line[at] for line in rows]) for at in sorted(used)]
    for column in every:
        is_named = column.label and may_be_a_name(column.label) and not date_in(column.label)
        if column.filled:
            column.role = _role(column)
        else:
            column.role = Role.PLAYER if is_named else Role.OTHER
        column.name = _without_trimmings(column.label)
    columns = [column for column in every if column.filled]
    if columns and not columns[0].name and columns[0].role is Role.PLAYER:
        numbers = [whole(cell) or 0 for cell in columns[0].filled]
        is_in_steps = {now - last for last, now in pairwise(numbers)} == {1}
        if header.rows or (block.header and is_in_steps):
            columns[0].role = Role.ROUND
    if _find_pairs(columns) or _find_points(columns):
        for column in having(Role.PLAYER, every):
            column.role = Role.OTHER
        return every
    _keep_namesakes(columns)
    _keep_unreadable_players(columns)
    strangers.doubt_strangers(columns)
    _find_counters(columns)
    strangers.find_running_sums(columns)
    strangers.find_totals(columns)
    strangers.doubt_odd_figures(columns)
    strangers.doubt_panels(columns)
    strangers.doubt_game_labels(columns)
    if block.header is None:
        _name_players(columns)
    return every


def _role(column: Column) -> Role:
    filled, named = column.filled, role_of(column.label)
    numbers, sample = sum(map(is_number, filled)), filled[:_SAMPLE]
    dates = sum(not is_number(cell) and bool(date_in(cell)) for cell in sample)
    if named is Role.DATE and not dates:
        # "Day" may head 1, 2, 3 or Monday, Tuesday, which separate games but are not dates.
        counts = all((whole(cell) or 0) < 1000 and "/" not in cell for cell in filled)
        return Role.GAME if counts and name_key(column.label) == "day" else named
    if dates * 2 > len(sample) and named in (None, Role.GAME, Role.ROUND, Role.OTHER):
        return Role.DATE
    if named:
        return Role.OTHER if named in (Role.NAMES, Role.SUMMARY) else named
    if mentions_total(column.label):
        return Role.TOTAL
    if all(map(names_a_game, filled)) and len(set(filled)) < len(column.cells):
        return Role.GAME
    if _counts(column, [round_number(cell) for cell in filled], by_itself=not numbers):
        _doubt_counter(column)
        return Role.ROUND
    are_ranks = any(map(is_a_rank, filled)) and all(
        is_a_rank(cell) or (len(cell) == 1 and not numbers) for cell in filled
    )
    if date_in(column.label) or are_ranks or are_ranks_in_order(filled):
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
        if (
            None in own
            or (column.role is Role.DATE and not is_number(column.filled[0]))
            or not figures
        ):
            continue
        numbers = [number or 0 for number in own]
        is_derived = len(figures[0]) >= MIN_PLAYERS and any(
            numbers == list(map(of_row, figures)) for of_row in (max, min, sum)
        )
        steps = {now - last for last, now in pairwise(numbers)}
        counts = column.index < players[0].index and (
            counts_up(numbers) or (len(numbers) > 1 and steps <= {0, 1})
        )
        if is_derived and not counts and column.role is not Role.TOTAL:
            column.doubt = (
                f"{column} may be a player, or may be worked out from the others’ scores."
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
        among &= len(column.filled) == 1 or any(map(is_number, column.filled))
        is_marked = any(map(is_number, column.filled)) and all(len(c) < 5 for c in column.filled)
        if (among or is_marked) and not names_players:
            column.role = Role.PLAYER


def _counts(column: Column, numbers: Sequence[int | None], *, by_itself: bool) -> bool:
    """Whether the numbers count rounds. With `by_itself` (labelled or leftmost), a few suffice."""
    if len(numbers) > 2 and numbers[-1] is None:
        numbers = numbers[:-1]  # This may be the label of a row of totals.
    if None in numbers or not numbers:
        return False
    steps = [(now or 0) - (last or 0) for last, now in pairwise(numbers)]
    ones = max(steps.count(1), steps.count(-1))
    if by_itself and counts_up(numbers) and (ones * 2 > len(steps) or not column.label):
        return ones > 0 or (numbers[0] == 1 and len(numbers) == 1)
    return len(numbers) >= _SURELY_COUNTING and len(set(numbers)) > 2 and ones * 3 >= len(steps) * 2


def _doubt_counter(column: Column) -> None:
    """Doubt a column of round numbers under what may be a name, unless it is 1, 2, 3 and so on."""
    cells = column.filled if is_number(column.filled[-1]) else column.filled[:-1]
    if not column.label or role_of(column.label) or not all(map(is_number, cells)):
        return
    numbers = list(map(whole, cells))
    if len(set(numbers)) < 3 or numbers[0] != 1 or not counts_up(numbers):
        column.doubt = f"{column} may be a player, or may number the rounds."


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
        is_brief = column.label and len(set(numbers) - {None}) < 3
        if (
            spare
            and not (is_brief and 0 in numbers)
            and _counts(column, numbers, by_itself=leftmost)
        ):
            column.role = Role.ROUND
            _doubt_counter(column)
        elif spare and leftmost and _counts_games(numbers):
            column.role = Role.GAME
            column.doubt = ""
            if column.label and not is_unlike_a_name(column.label):
                column.doubt = f"{column} may be a player, or may number the games."
        else:
            leftmost = False


def _find_pairs(columns: Sequence[Column]) -> bool:
    """Finds several names in a row, each with its points, as in "Winner, Score, Loser, Score"."""

    def is_pair(names: Column, points: Column) -> bool:
        has_names = names.role is not Role.DATE and all(map(is_text, names.filled))
        has_points = all(map(is_number, points.filled)) and len(points.filled) == len(names.filled)
        if names.label or points.label:
            return has_names and has_points and is_points(re.sub("[0-9]+", "", points.label))
        return has_names and has_points and points.role is Role.PLAYER

    pairs = [pair for pair in pairwise(columns) if is_pair(*pair)]
    # Names that stand in the same places on every line head their own columns.
    if len(pairs) < MIN_PLAYERS or all(
        len({*one.filled}) == 1 and not one.label for one, _ in pairs
    ):
        return False
    for names, points in pairs:
        names.role, points.role = Role.NAMES, Role.POINTS
    return True


def _find_points(columns: Sequence[Column]) -> bool:
    """Finds a column of names and one of their points, as in "Hand, Winner, Points"."""
    names = [c for c in columns if role_of(c.label) is Role.NAMES and not is_number(c.filled[0])]
    figures = [column for column in columns if is_number(column.filled[0])]
    points = [c for c in figures if is_points(c.label) and not mentions_total(c.label)]
    if names and not points:
        points = [column for column in figures if mentions_total(column.label)]
    if names and not points:
        # Several such columns would be players', as in "Ann score, Bob score".
        spare = having(Role.PLAYER, figures)
        likely = [column for column in spare if mentions_points(column.label)] or spare
        points = likely if len(likely) == 1 else []
        headings = {name_key(c.label)[:size] for c in spare for size in (1, 2, 3, None)}
        if len(likely) > 1 and headings.isdisjoint(map(name_key, names[0].filled)):
            # The names are of nobody who heads a column, so those columns are not players'.
            points = likely[-1:]
            points[0].doubt = f"The scores may be in {points[0]}, or in another column."
    others = [column for column in having(Role.PLAYER, columns) if column not in points]
    words = [column for column in having(Role.OTHER, columns) if column not in figures]
    if len(points) == len(words) == 1 and not (names or others or having(Role.WINNER, columns)):
        words[0].role = Role.WINNER  # No other column could say who scored the points.
    if not points or not (names or (having(Role.WINNER, columns) and len(others) < MIN_PLAYERS)):
        return False
    for column in (*having(Role.TOTAL, columns), *points[1:]):
        column.role = Role.OTHER
    for role, found in ((Role.NAMES, names), (Role.POINTS, points)):
        for column in found[:1]:
            column.role = role
    return True


def _without_trimmings(label: str) -> str:
    *words, last = re.sub(
        r"_(?=[a-z]+$)", " " if is_unit(label.rpartition("_")[2]) else "_", label
    ).strip("*").removesuffix(":").split() or [""]
    return " ".join(words if words and is_unit(last) else [*words, last])


def _name_players(columns: Sequence[Column]) -> None:
    """With no header, the names may be repeated on every line, as in "Ann 45 Bob 20"."""
    players = having(Role.PLAYER, columns)
    repeated = {c.index: c.filled[0] for c in having(Role.OTHER, columns) if len({*c.filled}) == 1}
    are_named = all(column.index - 1 in repeated for column in players)
    for number, column in enumerate(players, 1):
        column.name = repeated[column.index - 1] if are_named else f"Player {number}"
