"""Elimination: who is out of the pool, and who comes back in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.rules.flags import Code, Flag
from scorekeeper.rules.game import RecordedRound
from scorekeeper.rules.phrases import listed, mention
from scorekeeper.rules.ruleset import Ruleset


class Exit(NamedTuple):
    """When a player went out. Leaving after a round is later than going out in it."""

    rounds_played: int
    by_leaving: bool


class Rejoin(NamedTuple):
    out_on: int
    back_at: int


class Pool:
    """Follows a game round by round. Without elimination, nobody is ever out."""

    def __init__(self, rules: Ruleset, totals: dict[int, int]) -> None:
        """`totals` is the running totals of those who have joined. A rejoin changes it."""
        self._rules, self._totals = rules, totals
        self.out: dict[int, Exit] = {}
        self.rejoins = Counter[int]()

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in self._totals if seat not in self.out]

    def admit(self, recorded: RecordedRound) -> tuple[dict[int, Rejoin], tuple[Flag, ...]]:
        """Lets in those who rejoin with this round, and flags whoever else plays while out."""
        if not self.out:
            return {}, ()
        returning = [seat for seat in recorded.verdict.scores if seat in self.out]
        rejoining = tuple(seat for seat in returning if recorded.entered.played[seat].rejoin)
        intruding = tuple(seat for seat in returning if seat not in rejoining)
        figure = 1 + max((self._totals[seat] for seat in self.still_in), default=0)
        rejoined = {seat: Rejoin(self._totals.get(seat, 0), figure) for seat in rejoining}
        for seat in rejoining:
            self._totals[seat] = figure
            self.rejoins[seat] += 1
            del self.out[seat]
        flags = []
        if intruding:
            text = f"This round does not count for {_named(intruding)}, who had gone out."
            flags.append(Flag(Code.ELIMINATED, text, intruding))
        is_late = figure + self._rules.first_drop >= (self._rules.target or 0)
        if rejoining and is_late and self._rules.traits.has_cards:
            text = f"{_named(rejoining)} rejoined at {figure}, within one first drop of going out."
            flags.append(Flag(Code.LATE_REJOIN, text, rejoining))
        return rejoined, tuple(flags)

    def check_totals(self, rounds_played: int) -> None:
        """Puts out those who have reached the target. Call it after each round."""
        target = self._rules.target
        if self._rules.elimination and target:
            reached = [seat for seat, total in self._totals.items() if total >= target]
            self.put_out(reached, Exit(rounds_played, by_leaving=False))

    def put_out(self, seats: Iterable[int], when: Exit) -> None:
        """A player who is out already keeps the time at which they went out."""
        for seat in seats:
            self.out.setdefault(seat, when)


def _named(seats: tuple[int, ...]) -> str:
    return listed(map(mention, seats))
