"""The geometry of a game's or a series' chart. templates/chart.html draws it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import Standings
from scorekeeper.wording.sentences import short_name

_WIDTH, _LEAST_HEIGHT = 340, 210
_LEFT, _TOP, _BOTTOM = 38, 12, 24
_LABEL_HEIGHT, _LETTER_WIDTH = 15, 8
_MOST_POINTS = 120
_MOST_TICKS = 6


@dataclass(frozen=True)
class Line:
    key: int
    """The seat in a game, or the player's id in a series."""
    points: list[tuple[float, float]]
    label_y: float
    name: str
    total: int


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    left: int
    right: int
    lines: list[Line]
    levels: dict[int, float]
    """The y coordinate of each horizontal grid line, keyed by the total that it marks."""
    rounds: dict[int, float]
    target_y: float | None


def chart_of(game: Game, result: Standings) -> Chart | None:
    rows = result.counted_rows
    if not rows:
        return None
    paths = {}
    for seat in game.seating:
        # A latecomer's line begins where they joined, at their starting score.
        start = min(game.number_at(game.seats[seat].joined_at) - 1, len(rows))
        opening = game.seats[seat].starting_score if start < len(rows) else result.totals[seat]
        paths[seat] = [
            (start, opening),
            *((n, rows[n - 1].totals[seat]) for n in _shown(len(rows)) if n > start),
        ]
    return _chart({seat: game.names[seat] for seat in paths}, paths, len(rows), game.rules.target)


def chart_of_race(names: dict[int, str], wins: Sequence[Counter[int]]) -> Chart | None:
    """`wins` has each player's count before the first game, and after each."""
    games = len(wins) - 1
    if not games:
        return None
    paths = {player: [(n, wins[n][player]) for n in _shown(games)] for player in names}
    return _chart(names, paths, games, None)


def _shown(steps: int) -> list[int]:
    return sorted({*range(0, steps, ceil(steps / _MOST_POINTS)), steps})


def _chart(
    whole_names: dict[int, str],
    paths: dict[int, list[tuple[int, int]]],
    steps: int,
    target: int | None,
) -> Chart:
    totals = [0, *(total for points in paths.values() for _, total in points)]
    low, high = min(totals), max(*totals, target or 0, min(totals) + 3)
    height = max(_LEAST_HEIGHT, _TOP + _BOTTOM + _LABEL_HEIGHT * len(paths))
    names = {key: short_name(name, whole_names.values()) for key, name in whole_names.items()}
    longest = max(len(f"{names[key]} {points[-1][1]}") for key, points in paths.items())
    right = _WIDTH - _LETTER_WIDTH * (longest + 2)

    def x(number: int) -> float:
        return round(_LEFT + (right - _LEFT) * number / steps, 1)

    def y(total: int) -> float:
        return round(_TOP + (height - _TOP - _BOTTOM) * (high - total) / (high - low), 1)

    labels = _spread({seat: y(points[-1][1]) for seat, points in paths.items()}, height - _BOTTOM)
    lines = [
        Line(
            seat,
            [(x(number), y(total)) for number, total in points],
            labels[seat],
            names[seat],
            points[-1][1],
        )
        for seat, points in paths.items()
    ]
    return Chart(
        _WIDTH,
        height,
        _LEFT,
        right,
        lines,
        levels={total: y(total) for total in _ticks(low, high)},
        rounds={number: x(number) for number in _ticks(0, steps) if number},
        target_y=y(target) if target else None,
    )


def _ticks(low: int, high: int) -> range:
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_TICKS >= high - low)
    return range(ceil(low / step) * step, floor(high / step) * step + 1, step)


def _spread(wanted: dict[int, float], lowest: float) -> dict[int, float]:
    """Each label's y coordinate. They keep their order, but move apart until none overlap."""
    order = sorted(wanted, key=wanted.__getitem__)
    placed, edge = {}, float(_TOP)
    for seat in order:
        placed[seat] = max(wanted[seat], edge)
        edge = placed[seat] + _LABEL_HEIGHT
    for seat in reversed(order):
        placed[seat] = min(placed[seat], lowest)
        lowest = placed[seat] - _LABEL_HEIGHT
    return placed
