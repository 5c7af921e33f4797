"""Running totals, and when and how a game ends."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.rules.flags import AFTER_FINISH, Flag
from scorekeeper.rules.formulas import Line, hand_winner, total
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.pool import Pool
from scorekeeper.rules.ruleset import Ruleset, Tie

Side = tuple[int, ...]


class Ending(StrEnum):
    TARGET = "target"
    ROUNDS = "rounds"
    AGREEMENT = "agreement"


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Row:
    """One line of the score sheet."""

    number: int
    recorded: RecordedRound
    totals: Mapping[int, int]
    counted: bool
    pool_flags: tuple[Flag, ...] = ()
    ignored: tuple[int, ...] = ()
    """The players whose scores are not counted, since they were out of the pool."""

    @property
    def scores(self) -> dict[int, int]:
        return {s: n for s, n in self.recorded.verdict.scores.items() if s not in self.ignored}

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.recorded.verdict.flags + (self.pool_flags if self.counted else (AFTER_FINISH,))


@dataclass(frozen=True)
class Standings:
    rows: tuple[Row, ...]
    totals: Mapping[int, int]
    """Every seat's total before any end bonuses, in seating order."""
    outcome: Outcome | None
    bonuses: tuple[Line, ...] = ()
    """What the end of the game adds to the totals."""
    eliminated: tuple[int, ...] = ()
    rejoins: Mapping[int, int] = field(default_factory=dict)

    @property
    def final_totals(self) -> Mapping[int, int]:
        extra = {seat: total(b for b in self.bonuses if b.seat == seat) for seat in self.totals}
        return {seat: points + extra[seat] for seat, points in self.totals.items()}

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners if self.outcome else ()

    @property
    def counted_rows(self) -> list[Row]:
        return [row for row in self.rows if row.counted]

    @property
    def rounds_counted(self) -> int:
        return len(self.counted_rows)

    def merit(self, game: Game, seat: int) -> tuple[bool, int]:
        """A sort key, greater for a better place. Winners rank top even without the best total."""
        return seat in self.winners, self.total_of(game.side_of(seat)) * game.rules.direction

    def total_of(self, side: Side) -> int:
        return sum_of(side, self.final_totals)


def sum_of(side: Side, points: Mapping[int, int]) -> int:
    return sum(points.get(seat, 0) for seat in side)


def standings(game: Game) -> Standings:
    # A seat enters the totals when its player joins, so that a latecomer wins no earlier finish.
    totals: dict[int, int] = {}
    outcome = None
    rows: list[Row] = []
    scorers: set[int] = set()
    pool = Pool(game, totals)
    pool.put_out(0)

    def leaders(last: RecordedRound | None) -> list[Side]:
        """A starting score alone wins nothing, unless nobody has scored.

        Where lowest wins, only those still playing count, so that nobody wins by leaving early.
        """
        playing = last.verdict.scores if last and game.rules.direction < 0 else ()
        playing_on = scorers - pool.out if game.rules.elimination else playing
        return _best(game, totals, playing_on or scorers or totals or game.seating)

    for position, recorded in enumerate((*game.rounds, None)):
        if outcome is None:
            for number in game.seating:
                if (seat := game.seats[number]).joined_at == position:
                    totals[number] = totals.get(number, 0) + seat.starting_score
            if game.ended_at == position:
                last = rows[-1].recorded if rows else None
                outcome = _won_by(game, Ending.AGREEMENT, leaders(last))
        if recorded is None or recorded.voided:
            continue
        played = len(rows) + 1
        if outcome:
            rows.append(Row(played, recorded, _seated(game, totals), False))
            continue
        flags = pool.admit(recorded)
        ignored = tuple(pool.out & recorded.verdict.scores.keys())
        for number, score in recorded.verdict.scores.items():
            if number not in ignored:
                totals[number] = totals.get(number, 0) + score
                scorers.add(number)
        rows.append(Row(played, recorded, _seated(game, totals), True, flags, ignored))
        were_in = scorers - pool.out
        pool.put_out(played)
        if not game.rules.elimination:
            winners = _winners_at_target(game, totals, scorers, leaders(recorded), recorded)
        elif were_in and len(pool.still_in) < 2:
            winners = _best(game, totals, were_in - pool.out or were_in)
        else:
            winners = []
        if winners:
            outcome = _won_by(game, Ending.TARGET, winners)
        elif game.rules.rounds is not None and played >= game.rules.rounds:
            outcome = _won_by(game, Ending.ROUNDS, leaders(recorded))
    eliminated = tuple(
        s for s in game.seating if s in pool.out - set(outcome.winners if outcome else ())
    )
    result = Standings(tuple(rows), _seated(game, totals), outcome, (), eliminated, pool.rejoins)
    if outcome and game.rules.traits.has_end_bonuses:
        return replace(result, bonuses=tuple(_end_bonuses(game.rules, result, outcome)))
    return result


def _end_bonuses(rules: Ruleset, result: Standings, outcome: Outcome) -> Iterator[Line]:
    won = Counter(hand_winner(rules, row.recorded.scored) for row in result.counted_rows)
    for seat in result.totals:
        if won[seat] and rules.box_bonus:
            boxes = f"{won[seat]} {'box' if won[seat] == 1 else 'boxes'} at {rules.box_bonus}"
            yield Line("boxes", boxes, won[seat] * rules.box_bonus, seat)
        if outcome.ending is Ending.TARGET and seat in outcome.winners:
            if rules.game_bonus:
                yield Line("game", "Game bonus", rules.game_bonus, seat)
            others = [points for other, points in result.totals.items() if other != seat]
            if rules.shutout_bonus and not any(others):
                yield Line("shutout", "Shutout", rules.shutout_bonus, seat)


def _winners_at_target(
    game: Game,
    totals: Mapping[int, int],
    scorers: set[int],
    leaders: list[Side],
    recorded: RecordedRound,
) -> list[Side]:
    rules, finisher = game.rules, recorded.entered.finisher
    if rules.target is None:
        return []
    there = [s for s in game.sides if scorers.intersection(s) and sum_of(s, totals) >= rules.target]
    if rules.must_go_out or not there:
        return [side for side in there if finisher in side]
    if len(leaders) == 1 or rules.tie is Tie.SHARED:
        return leaders
    return [side for side in leaders if finisher in side and rules.tie is Tie.WENT_OUT]


def _best(game: Game, totals: Mapping[int, int], among: Collection[int]) -> list[Side]:
    """The sides with the best total, of those that have one of these seats."""
    merits = {
        side: sum_of(side, totals) * game.rules.direction
        for side in game.sides
        if any(seat in among for seat in side)
    }
    best = max(merits.values())
    return [side for side, merit in merits.items() if merit == best]


def _won_by(game: Game, ending: Ending, sides: list[Side]) -> Outcome:
    return Outcome(ending, tuple(seat for seat in game.seating if game.side_of(seat) in sides))


def _seated(game: Game, totals: Mapping[int, int]) -> dict[int, int]:
    return {seat: totals.get(seat, 0) for seat in game.seating}
