"""Elimination: who is out of the pool, and who comes back in."""

from collections import Counter

from scorekeeper.rules.flags import Code, Flag
from scorekeeper.rules.game import Game, Presence, RecordedRound
from scorekeeper.rules.phrases import listed, mention


class Pool:
    """Follows a game round by round. Without elimination, nobody is ever out."""

    def __init__(self, game: Game, totals: dict[int, int]) -> None:
        """`totals` is the running totals of those who have joined. A rejoin changes it."""
        self._rules, self._totals = game.rules, totals
        self.out: set[int] = set()
        self.rejoins = Counter[int]()
        # The record does not say when a player left, so it is taken to be after their last round.
        self._leaves_after = {
            seat: max(
                (n for n, one in enumerate(game.live_rounds, 1) if seat in one.verdict.scores),
                default=0,
            )
            for seat in game.seating
            if game.rules.elimination and game.seats[seat].presence is Presence.LEFT
        }

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in self._totals if seat not in self.out]

    def admit(self, recorded: RecordedRound) -> tuple[Flag, ...]:
        """Lets in those who rejoin with this round, and flags whoever else plays while out."""
        if not self.out:
            return ()
        returning = [seat for seat in recorded.verdict.scores if seat in self.out]
        rejoining = tuple(seat for seat in returning if recorded.entered.played[seat].rejoin)
        intruding = tuple(seat for seat in returning if seat not in rejoining)
        figure = 1 + max((self._totals[seat] for seat in self.still_in), default=0)
        self._totals.update(dict.fromkeys(rejoining, figure))
        self.out -= set(rejoining)
        self.rejoins.update(rejoining)
        flags = []
        if intruding:
            text = f"This round does not count for {_named(intruding)}, who had gone out."
            flags.append(Flag(Code.ELIMINATED, text, intruding))
        if rejoining and figure + self._rules.first_drop >= (self._rules.target or 0):
            text = f"{_named(rejoining)} rejoined at {figure}, within one first drop of going out."
            flags.append(Flag(Code.LATE_REJOIN, text, rejoining))
        return tuple(flags)

    def put_out(self, rounds_played: int) -> None:
        """Call it before the first round, and after each."""
        if self._rules.elimination and self._rules.target:
            self.out |= {seat for seat, last in self._leaves_after.items() if last <= rounds_played}
            if rounds_played:
                self.out |= {s for s, total in self._totals.items() if total >= self._rules.target}


def _named(seats: tuple[int, ...]) -> str:
    return listed(map(mention, seats))
