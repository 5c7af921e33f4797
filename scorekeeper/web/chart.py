"""The geometry of a game's or a series' chart. templates/chart.html draws it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import Standings, sum_of
from scorekeeper.wording.sentences import short_name

_WIDTH, _LEAST_HEIGHT = 340, 210
_LEFT, _TOP, _BOTTOM = 38, 12, 24
_LABEL_HEIGHT, _LETTER_WIDTH = 15, 8
_MOST_POINTS = 120
_MOST_TICKS = 6


@dataclass(frozen=True)
class ChartLine:
    key: int
    """The seat in a game, or the player's id in a series."""
    points: list[tuple[float, float]]
    label_y: float
    names: list[str]
    """A team's are written one below another."""
    total: int


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    left: int
    right: int
    lines: list[ChartLine]
    levels: dict[int, float]
    """The y coordinate of each horizontal grid line, keyed by the total that it marks."""
    rounds: dict[int, float]
    target_y: float | None


def chart_of(game: Game, result: Standings) -> Chart | None:
    rows = result.counted_rows
    if not rows:
        return None
    paths = {}
    for side in game.sides:
        # A latecomer's line begins where they joined, at their starting score.
        joined_at = min(game.seats[seat].joined_at for seat in side)
        start = min(game.number_at(joined_at) - 1, len(rows))
        starts = {
            s: game.seats[s].starting_score for s in side if game.seats[s].joined_at == joined_at
        }
        paths[side[0]] = [
            (start, sum_of(side, starts if start < len(rows) else result.totals)),
            *((n, sum_of(side, rows[n - 1].totals)) for n in _shown(len(rows)) if n > start),
        ]
    names = {side[0]: [game.names[seat] for seat in side] for side in game.sides}
    return _chart(names, paths, len(rows), game.rules.target)


def chart_of_race(names: dict[int, str], wins: Sequence[Counter[int]]) -> Chart | None:
    """`wins` has each player's count before the first game, and after each."""
    games = len(wins) - 1
    if not games:
        return None
    paths = {player: [(n, wins[n][player]) for n in _shown(games)] for player in names}
    return _chart({key: [name] for key, name in names.items()}, paths, games, None)


def _shown(steps: int) -> list[int]:
    return sorted({*range(0, steps, ceil(steps / _MOST_POINTS)), steps})


def _chart(
    whole_names: dict[int, list[str]],
    paths: dict[int, list[tuple[int, int]]],
    steps: int,
    target: int | None,
) -> Chart:
    totals = [0, *(total for points in paths.values() for _, total in points)]
    low, high = min(totals), max(*totals, target or 0, min(totals) + 3)
    label_height = _LABEL_HEIGHT * max(map(len, whole_names.values()))
    height = max(_LEAST_HEIGHT, _TOP + _BOTTOM + label_height * len(paths))
    everyone = [name for side in whole_names.values() for name in side]
    names = {key: [short_name(one, everyone) for one in side] for key, side in whole_names.items()}
    longest = max(len(f"{name} {paths[key][-1][1]}") for key in paths for name in names[key])
    right = _WIDTH - _LETTER_WIDTH * (longest + 2)

    def x(number: int) -> float:
        return round(_LEFT + (right - _LEFT) * number / steps, 1)

    def y(total: int) -> float:
        return round(_TOP + (height - _TOP - _BOTTOM) * (high - total) / (high - low), 1)

    labels = _spread(
        {seat: y(points[-1][1]) for seat, points in paths.items()},
        height - _BOTTOM - label_height + _LABEL_HEIGHT,
        label_height,
    )
    lines = [
        ChartLine(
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


def _spread(wanted: dict[int, float], lowest: float, gap: int) -> dict[int, float]:
    """Each label's y coordinate. They keep their order, but move apart until none overlap."""
    order = sorted(wanted, key=wanted.__getitem__)
    placed, edge = {}, float(_TOP)
    for seat in order:
        placed[seat] = max(wanted[seat], edge)
        edge = placed[seat] + gap
    for seat in reversed(order):
        placed[seat] = min(placed[seat], lowest)
        lowest = placed[seat] - gap
    return placed
