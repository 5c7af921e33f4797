"""Sheets that hold each player's total so far, where others hold each round's score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log
from statistics import fmean

from scorekeeper.formats.sheets.game_reader import Scores, SheetGame

_FEWEST_ROWS = 3
_FAR_FROM_A_STEP = 2.5
# These were tuned on simulated games.
_SMALL_STEPS, _TINY_STEPS, _EVIDENCE = 0.85, 0.25, 1.5


def look_like_running_totals(games: Sequence[SheetGame]) -> bool:
    by_game = [game.rounds for game in games]
    return (
        _never_fall(by_game)
        or _run(by_game)
        or (len(games) > 1 and _run([[r for rows in by_game for r in rows]]))
    )


def to_round_scores(games: Sequence[SheetGame]) -> bool:
    """Turn running totals into round scores in place. Returns whether they ran on across games."""
    runs_on = _runs_on(games)
    totals: dict[str, int] = {}
    for game in games:
        totals = totals if runs_on else {}
        for row in game.rounds:
            written = row.by_name
            row.by_name = {name: total - totals.get(name, 0) for name, total in written.items()}
            totals |= written
    return runs_on


def last_totals(rows: Sequence[Scores]) -> Counter[str]:
    return Counter({name: total for row in rows for name, total in row.by_name.items()})


def _runs_on(games: Sequence[SheetGame]) -> bool:
    """Whether totals carry on across games, as shown by openings too large for a single round."""
    openings, onward = [], []
    totals: dict[str, int] = {}
    for game in games:
        for name, first in game.rounds[0].by_name.items():
            if name in totals:
                openings.append(abs(first))
                onward.append(abs(first - totals[name]))
        totals |= last_totals(game.rounds)
    steps = [abs(b - a) for game in games for c in _columns(game.rounds) for a, b in pairwise(c)]
    if not openings:
        return False
    return fmean(openings) > max(2 * fmean(onward), _FAR_FROM_A_STEP * fmean(steps or [0]))


def _never_fall(games: Sequence[Sequence[Scores]]) -> bool:
    pairs = [(last.by_name, now.by_name) for rows in games for last, now in pairwise(rows)]
    return bool(pairs) and all(
        last.keys() == now.keys() and all(now[name] >= last[name] for name in now)
        for last, now in pairs
    )


def _run(games: Sequence[Sequence[Scores]]) -> bool:
    """Whether the figures look like running totals, whose steps vary less than the figures do."""
    columns = [column for rows in games for column in _columns(rows) if len(column) >= _FEWEST_ROWS]
    figures = [figure for column in columns for figure in column]
    steps = [now - last for c in columns for last, now in pairwise((0, *c))]
    later = [(now - last, now) for c in columns for last, now in pairwise(c)]
    if not any(step for step, _ in later):
        return False
    size = sum(abs(step) for step, _ in later) / max(1, sum(abs(now) for _, now in later))
    evidence = len(figures) / 2 * log((_spread(figures) + 1) / (_spread(steps) + 1))
    # Totals that were carried over from another page begin with one great step.
    drift = sum(len(c) * _spread(c) for c in columns) / len(figures)
    carried_over = size < _TINY_STEPS and _spread([step for step, _ in later]) < drift / 2
    return (size < _SMALL_STEPS and evidence > _EVIDENCE) or carried_over


def _columns(rows: Sequence[Scores]) -> Iterator[list[int]]:
    for name in last_totals(rows):
        yield [row.by_name[name] for row in rows if name in row.by_name]


def _spread(numbers: Sequence[int]) -> float:
    mean = fmean(numbers)
    return fmean((number - mean) ** 2 for number in numbers)
