"""Running totals, and when and how a game ends."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.rules.flags import AFTER_FINISH, Flag
from scorekeeper.rules.formulas import Line, hand_winner, total
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.pool import Exit, Pool, Rejoin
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
    rejoined: Mapping[int, Rejoin] = field(default_factory=dict)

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
    eliminated: Mapping[int, Exit] = field(default_factory=dict)
    """Those who are out of the pool, in seating order."""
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

    @property
    def scorers(self) -> set[int]:
        """Those who have a score in a counted round."""
        return {seat for row in self.counted_rows for seat in row.scores}

    def total_of(self, side: Side) -> int:
        return sum_of(side, self.final_totals)


def sum_of(side: Side, points: Mapping[int, int]) -> int:
    return sum(points.get(seat, 0) for seat in side)


def standings(game: Game) -> Standings:
    tally = _Tally(game)
    tally.follow_pause()
    for recorded in game.live_rounds:
        tally.add_round(recorded)
        tally.follow_pause()
    outcome, out = tally.outcome, tally.pool.out
    winners = outcome.winners if outcome else ()
    eliminated = {seat: out[seat] for seat in game.seating if seat in out and seat not in winners}
    totals = _seated(game, tally.totals)
    result = Standings(tuple(tally.rows), totals, outcome, (), eliminated, tally.pool.rejoins)
    if outcome and game.rules.traits.has_end_bonuses:
        return replace(result, bonuses=tuple(_end_bonuses(game.rules, result, outcome)))
    return result


@dataclass
class _Pause:
    """What happened between two rounds, in the order in which it counts."""

    arrivals: list[int] = field(default_factory=list)
    leavers: list[int] = field(default_factory=list)
    is_ended: bool = False
    arrivals_after_end: list[int] = field(default_factory=list)
    leavers_after_end: list[int] = field(default_factory=list)


def _pauses(game: Game) -> dict[int, _Pause]:
    """The pauses in which something happened, by the number of rounds before each."""
    pauses: dict[int, _Pause] = defaultdict(_Pause)
    # A player who was removed had a place in the pool until then.
    seats = range(len(game.seats)) if game.rules.elimination else game.seating
    for number in seats:
        seat = game.seats[number]
        pause = pauses[game.rounds_before(seat.joined_at)]
        arrivals = pause.arrivals_after_end if seat.joined_after_end else pause.arrivals
        arrivals.append(number)
    if game.rules.elimination:
        for number, seat in enumerate(game.seats):
            for departure in seat.departures:
                pause = pauses[game.rounds_before(departure.position)]
                leavers = pause.leavers_after_end if departure.is_after_end else pause.leavers
                leavers.append(number)
    if game.ended_at is not None:
        pauses[game.rounds_before(game.ended_at)].is_ended = True
    return dict(pauses)


class _Tally:
    """Goes through a game from its start, so that nothing can change what came before it."""

    def __init__(self, game: Game) -> None:
        self._game, self._pauses = game, _pauses(game)
        self._scorers: set[int] = set()
        # A seat enters the totals when its player joins, so a latecomer wins no earlier finish.
        self.totals: dict[int, int] = {}
        self.pool = Pool(game.rules, self.totals)
        self.rows: list[Row] = []
        self.outcome: Outcome | None = None

    def follow_pause(self) -> None:
        pause = self._pauses.get(len(self.rows))
        if pause is None or self.outcome:
            return
        self._let_join(pause.arrivals)
        self._let_leave(pause.leavers)
        if pause.is_ended and not self.outcome:
            self._end(Ending.AGREEMENT, self._leaders())
        if not self.outcome:
            self._let_join(pause.arrivals_after_end)
            self._let_leave(pause.leavers_after_end)

    def add_round(self, recorded: RecordedRound) -> None:
        game, number = self._game, len(self.rows) + 1
        if self.outcome:
            self.rows.append(Row(number, recorded, _seated(game, self.totals), counted=False))
            return
        rejoined, flags = self.pool.admit(recorded)
        ignored = tuple(seat for seat in recorded.verdict.scores if seat in self.pool.out)
        for seat, score in recorded.verdict.scores.items():
            if seat not in ignored:
                self.totals[seat] = self.totals.get(seat, 0) + score
                self._scorers.add(seat)
        totals = _seated(game, self.totals)
        self.rows.append(Row(number, recorded, totals, True, flags, ignored, rejoined))
        if winners := self._winners_with(recorded):
            self._end(Ending.TARGET, winners)
        elif game.rules.rounds is not None and number >= game.rules.rounds:
            self._end(Ending.ROUNDS, self._leaders())

    def _winners_with(self, recorded: RecordedRound) -> list[Side]:
        """The sides that win at the target with this round, if any do."""
        game = self._game
        if not game.rules.elimination:
            return _winners_at_target(game, self.totals, self._scorers, self._leaders(), recorded)
        were_in = self._scorers_in()
        self.pool.check_totals(len(self.rows))
        if were_in and len(self.pool.still_in) < 2:
            return self._best_of(self._scorers_in(), were_in)
        return []

    def _let_join(self, seats: list[int]) -> None:
        for seat in seats:
            self.totals[seat] = self.totals.get(seat, 0) + self._game.seats[seat].starting_score

    def _let_leave(self, seats: list[int]) -> None:
        if not seats:
            return
        were_in = self._scorers_in()
        self.pool.put_out(seats, Exit(len(self.rows), by_leaving=True))
        if len(self.pool.still_in) < 2:
            winners = self._best_of(self._scorers_in(), were_in, self._scorers, self.pool.still_in)
            self._end(Ending.TARGET, winners)

    def _leaders(self) -> list[Side]:
        """A starting score alone wins nothing, unless nobody has scored.

        Where lowest wins, only those still playing count, so that nobody wins by leaving early.
        """
        rules, playing_on = self._game.rules, set[int]()
        if rules.elimination:
            playing_on = self._scorers_in()
        elif rules.direction < 0 and self.rows:
            playing_on = set(self.rows[-1].scores)
        return self._best_of(playing_on, self._scorers, self.pool.still_in)

    def _scorers_in(self) -> set[int]:
        return self._scorers - self.pool.out.keys()

    def _best_of(self, *circles: Collection[int]) -> list[Side]:
        """The sides with the best total, in the first of these circles that has a seated player."""
        game = self._game
        among = next(
            (one for one in circles if not set(one).isdisjoint(game.seating)), game.seating
        )
        merits = {
            side: sum_of(side, self.totals) * game.rules.direction
            for side in game.sides
            if any(seat in among for seat in side)
        }
        best = max(merits.values())
        return [side for side, merit in merits.items() if merit == best]

    def _end(self, ending: Ending, sides: list[Side]) -> None:
        game = self._game
        winners = tuple(seat for seat in game.seating if game.side_of(seat) in sides)
        self.outcome = Outcome(ending, winners)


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


def _seated(game: Game, totals: Mapping[int, int]) -> dict[int, int]:
    return {seat: totals.get(seat, 0) for seat in game.seating}
