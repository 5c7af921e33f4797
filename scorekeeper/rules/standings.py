"""Running totals, and when and how a game ends."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.rules.flags import AFTER_FINISH, Flag
from scorekeeper.rules.formulas import Line, hand_winner, total
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.ruleset import Ruleset, Tie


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

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.recorded.verdict.flags + (() if self.counted else (AFTER_FINISH,))


@dataclass(frozen=True)
class Standings:
    rows: tuple[Row, ...]
    totals: Mapping[int, int]
    """Every seat's total before any end bonuses, in seating order."""
    outcome: Outcome | None
    bonuses: tuple[Line, ...] = ()
    """What the end of the game adds to the totals."""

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
        return seat in self.winners, self.final_totals[seat] * game.rules.direction


def standings(game: Game) -> Standings:
    # A seat enters the totals when its player joins, so that a latecomer wins no earlier finish.
    totals: dict[int, int] = {}
    outcome = None
    rows: list[Row] = []
    scorers: set[int] = set()

    def contenders() -> Mapping[int, int]:
        """A starting score alone wins nothing, unless nobody has scored."""
        return {seat: totals[seat] for seat in scorers} or totals or _seated(game, totals)

    for position, recorded in enumerate((*game.rounds, None)):
        if outcome is None:
            for number in game.seating:
                if (seat := game.seats[number]).joined_at == position:
                    totals[number] = totals.get(number, 0) + seat.starting_score
            if game.ended_at == position:
                last = rows[-1].recorded if rows else None
                outcome = Outcome(Ending.AGREEMENT, _leaders(game, contenders(), last))
        if recorded is None or recorded.voided:
            continue
        counted = outcome is None
        if counted:
            for number, score in recorded.verdict.scores.items():
                totals[number] = totals.get(number, 0) + score
            scorers.update(recorded.verdict.scores)
            outcome = _outcome_after(game, contenders(), recorded, len(rows) + 1, bool(scorers))
        rows.append(Row(len(rows) + 1, recorded, _seated(game, totals), counted))
    result = Standings(tuple(rows), _seated(game, totals), outcome)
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


def _outcome_after(
    game: Game, totals: Mapping[int, int], recorded: RecordedRound, played: int, has_scores: bool
) -> Outcome | None:
    rules = game.rules
    if rules.target is not None and has_scores and max(totals.values()) >= rules.target:
        finisher = recorded.entered.finisher
        if rules.must_go_out:
            winners = tuple(s for s in totals if s == finisher and totals[s] >= rules.target)
        else:
            winners = _winners_at_target(rules, _leaders(game, totals, recorded), finisher)
        if winners:
            return Outcome(Ending.TARGET, winners)
    if rules.rounds is not None and played >= rules.rounds:
        return Outcome(Ending.ROUNDS, _leaders(game, totals, recorded))
    return None


def _winners_at_target(
    rules: Ruleset, leaders: tuple[int, ...], finisher: int | None
) -> tuple[int, ...]:
    if len(leaders) == 1 or rules.tie is Tie.SHARED:
        return leaders
    if rules.tie is Tie.WENT_OUT and finisher is not None and finisher in leaders:
        return (finisher,)
    return ()


def _leaders(game: Game, totals: Mapping[int, int], last: RecordedRound | None) -> tuple[int, ...]:
    """The seats with the best total.

    Where lowest wins, only the last round's players count, so that nobody wins by leaving early.
    """
    direction = game.rules.direction
    running = (direction < 0 and last and last.verdict.scores) or totals
    best = max(totals[seat] * direction for seat in running)
    return tuple(s for s in game.seating if s in running and totals[s] * direction == best)


def _seated(game: Game, totals: Mapping[int, int]) -> dict[int, int]:
    return {seat: totals.get(seat, 0) for seat in game.seating}
