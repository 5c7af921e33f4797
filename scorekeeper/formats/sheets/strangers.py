"""Finds the columns that were taken for a player's or left out, and may be something else."""

from collections.abc import Sequence
from itertools import groupby, pairwise, permutations, takewhile
from statistics import fmean, median

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_blank, whole
from scorekeeper.formats.sheets.labels import Role, is_unlike_a_name, role_of
from scorekeeper.formats.sheets.layout import Column, having
from scorekeeper.formats.values import quoted
from scorekeeper.rules.limits import MAX_PLAYERS, MIN_PLAYERS

_TELLING_FIGURES = 3
_FAR = 4
_OCCASIONS = ("year", "month", "week", "weekday", "time")


def doubt_strangers(columns: Sequence[Column]) -> None:
    """Columns of figures that may be no player's, such as "Ann phase" or "turns_taken"."""
    players = having(Role.PLAYER, columns)
    names = {name_key(column.name) for column in players} - {""}
    capitals = sum(column.name[:1].isupper() for column in players)
    for column in (*players, *having(Role.ROUND, columns)):
        owner, _, rest = column.name.replace("_", " ").rpartition(" ")
        if name_key(owner) in names and (role_of(rest) or column.role is Role.ROUND):
            column.role = Role.OTHER
        elif column.role is Role.ROUND:
            continue
        elif (
            is_unlike_a_name(column.name)
            or (column.name.islower() and capitals > 1)
            or (name_key(owner) in names and rest.islower())
        ):
            column.doubt = f"{column} holds figures, but may not be a player."


def _runs_beside(scores: Column, totals: Column, share: float = 0.66) -> bool:
    """Whether most cells of one column are the running total of the other."""
    pairs = [
        (whole(own) or 0, whole(total))
        for own, total in zip(scores.cells, totals.cells, strict=True)
    ]
    steps = [
        total in (own, own + (last[1] if last[1] is not None else last[0]))
        for last, (own, total) in pairwise([(0, 0), *pairs])
        if total is not None
    ]
    return bool(steps) and fmean(steps) >= share


def find_running_sums(columns: Sequence[Column]) -> None:
    """Find the columns that add up a player's scores, wherever they stand."""
    for scores, beside in pairwise(having(Role.PLAYER, columns)):
        if scores.label and beside.label in ("", scores.label) and _runs_beside(scores, beside):
            beside.role, beside.totals_of = Role.TOTAL, scores
    players = having(Role.PLAYER, columns)
    for scores, sums in permutations(players[: 2 * MAX_PLAYERS], 2):
        # Two columns are alike by chance until the first has scored more than once.
        is_telling = sum(bool(whole(cell)) for cell in scores.cells) > 1
        is_spare = len(having(Role.PLAYER, columns)) > MIN_PLAYERS
        are_players = scores.role is Role.PLAYER and sums.role is Role.PLAYER
        if is_telling and is_spare and are_players and _holds_running_sums(scores, sums):
            sums.role, sums.totals_of = Role.TOTAL, scores
            if sums.label not in ("", scores.label) and not role_of(sums.label):
                sums.doubt = f"{sums} may be a player, or the running total of {scores}."


def _holds_running_sums(scores: Column, sums: Column) -> bool:
    pairs = zip(map(whole, scores.cells), map(whole, sums.cells), strict=True)
    has_added_up = any(total not in (None, own) for own, total in pairs)
    return has_added_up and _runs_beside(scores, sums, share=0.8)


def doubt_odd_figures(columns: Sequence[Column]) -> None:
    """Doubt a player whose figures are unlike the others', as a count of turns would be."""
    players = having(Role.PLAYER, columns)
    if not MIN_PLAYERS < len(players) <= 2 * MAX_PLAYERS:
        return
    sizes = [[abs(number) for cell in one.filled if (number := whole(cell))] for one in players]
    for column, own in zip(players, sizes, strict=True):
        others = [size for theirs in sizes if theirs is not own for size in theirs]
        if len(own) < _TELLING_FIGURES or len(others) < _TELLING_FIGURES:
            continue
        # A count is never below zero, so such a figure is a luckless player's.
        may_be_a_count = all((whole(cell) or 0) >= 0 for cell in column.filled)
        is_far_smaller = may_be_a_count and fmean(own) * _FAR <= median(others)
        # A count of turns is never 0, and has no high figure among its low ones.
        is_full = len(own) == len(column.cells)
        is_steady = may_be_a_count and is_full and len(own) > _TELLING_FIGURES
        is_always_low = is_steady and max(own) * _FAR <= max(others)
        is_far_larger = min(own) >= _FAR * max(others)
        are_fives = len(others) >= 2 * _TELLING_FIGURES and not any(size % 5 for size in others)
        is_unround = are_fives and sum(size % 5 > 0 for size in own) >= _TELLING_FIGURES
        if is_far_smaller or is_always_low or is_far_larger or is_unround:
            column.doubt = f"The figures of {column} are unlike the others’, so may be no scores."


def doubt_panels(columns: Sequence[Column]) -> None:
    """Doubt figures that have labels of their own, beyond an empty column at the players' right."""
    for before, labels, figures in zip(columns, columns[1:], columns[2:], strict=False):
        is_apart = labels.index > before.index + 1 and before.role is Role.PLAYER
        if is_apart and labels.role is Role.OTHER and figures.role is Role.PLAYER:
            figures.doubt = f"{figures} stands apart from the players, so may hold no scores."


def doubt_game_labels(columns: Sequence[Column]) -> None:
    """Words beside the scores, each of which stands for a run of rows, may name the games."""
    if any(column.role in (Role.ROUND, Role.GAME, Role.DATE) for column in columns):
        return
    initials = {name_key(column.label)[:size] for column in columns for size in (1, 2, 3, None)}
    for column in takewhile(lambda column: column.role in (Role.OTHER, Role.PLACE), columns):
        labels = [label for label, _ in groupby(column.filled)]
        has_runs = 1 < len(labels) < len(column.cells) and not is_blank(column.cells[0])
        is_each_new = len(set(labels)) == len(labels) or len(labels) * 2 <= len(column.cells)
        are_players = all(name_key(label) in initials for label in labels)
        may_name_games = (
            role_of(column.label) in (None, Role.PLACE) or name_key(column.label) in _OCCASIONS
        )
        if has_runs and is_each_new and not are_players and may_name_games:
            column.doubt = f"Words such as {quoted(labels[1])} in {column} may each begin a game."


def find_totals(columns: Sequence[Column]) -> None:
    *others, last = having(Role.PLAYER, columns) or [Column(0, "", ())]
    if len(others) < MIN_PLAYERS or sum(bool(whole(cell)) for cell in last.cells) < (
        3 if last.label else 2
    ):
        return
    rows = zip(last.cells, *(column.cells for column in others), strict=True)
    adds_up = all(whole(total) == sum(whole(cell) or 0 for cell in rest) for total, *rest in rows)
    if adds_up:
        last.role = Role.TOTAL
        last.doubt = f"{last} may be a player, or the sum of the others." if last.label else ""
