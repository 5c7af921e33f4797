"""A round as the players entered it. Players are seat numbers, which never change in a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from scorekeeper.rules.cards import Card, Cards
from scorekeeper.rules.extras import ENTRY_EXTRAS, Extra
from scorekeeper.rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Entry:
    """One player's part of a round: a table and a hand, as cards or points, or a final score."""

    table: tuple[Cards, ...] | None = None
    """The cards in the groups that the player wrote. None means not given, and () means empty."""
    hand: Cards | None = None
    table_points: int | None = None
    hand_points: int | None = None
    score: int | None = None
    adjust: int = 0
    note: str = ""
    cards: Cards | None = None
    """A whole unsorted hand, for the referee to arrange at a showdown."""
    drop: str = ""
    """It is "first" or "middle" for a player who gave up the round."""
    wrong_show: bool = False
    rejoin: bool = False

    @property
    def table_cards(self) -> Cards:
        return tuple(chain.from_iterable(self.table or ()))

    @property
    def all_cards(self) -> Cards:
        return self.table_cards + (self.hand or ()) + (self.cards or ())

    @property
    def in_place_of_hand(self) -> Extra | None:
        return next((e for e in ENTRY_EXTRAS if e.replaces_hand and getattr(self, e.key)), None)

    @property
    def holds_cards(self) -> bool:
        return bool(self.hand or self.hand_points or self.cards or self.in_place_of_hand)


@dataclass(frozen=True)
class Round:
    entries: Mapping[int, Entry]
    out: int | None = None
    out_stated: bool = False
    """Whether `out` was given. If so, None means nobody went out; if not, the hands show who."""
    dealer: int | None = None
    decks: int | None = None
    rummy: bool = False
    big_gin: bool = False
    upcard: Card | None = None
    cut: Card | None = None
    wild: str | None = None
    """The round's own wild rank. It is empty for none, and None if the schedule is to say."""
    note: str = ""

    @cached_property
    def played(self) -> dict[int, Entry]:
        """An entry for everyone who played, in seat order; whoever went out needs none written."""
        implied = {} if self.out is None else {self.out: Entry()}
        return dict(sorted({**implied, **self.entries}.items()))

    def with_usual_wild(self, wild: str | None) -> "Round":
        """The round with this wild rank, unless it states its own."""
        return replace(self, wild=wild) if self.wild is None and wild is not None else self

    def with_entries_for(self, seats: Iterable[int]) -> "Round":
        """The round with an empty entry for each of these seats that has none."""
        return replace(self, entries=dict.fromkeys(seats, Entry()) | self.played)

    def opponent_of(self, seat: int) -> int:
        """The other player, in a round that two played."""
        return next(other for other in self.played if other != seat)

    @property
    def empty_handed(self) -> list[int]:
        return [
            seat
            for seat, entry in self.played.items()
            if entry.score is None and not entry.holds_cards
        ]

    @property
    def finisher(self) -> int | None:
        """Who went out, as stated or else as the one empty hand shows."""
        if self.out_stated:
            return self.out
        candidates = self.empty_handed
        return candidates[0] if len(candidates) == 1 else None

    @property
    def finisher_unclear(self) -> bool:
        return not self.out_stated and len(self.empty_handed) > 1

    @property
    def tells_finisher(self) -> bool:
        """Whether the record shows who went out, or that nobody did."""
        if self.out_stated or self.finisher is not None:
            return True
        return not self.finisher_unclear and not self.has_scores

    @property
    def has_whole_hands(self) -> bool:
        return any(entry.cards is not None for entry in self.entries.values())

    @property
    def has_scores(self) -> bool:
        return any(entry.score is not None for entry in self.entries.values())

    @property
    def is_bare_scores(self) -> bool:
        """Whether a line on the score sheet says all that was entered."""
        plain = all(e.score is not None and e == Entry(score=e.score) for e in self.played.values())
        return plain and not self.note


def rules_for(rules: Ruleset, round_: Round) -> Ruleset:
    """The game's rules, with whatever is wild in this round alone."""
    return rules.in_round(round_.cut, round_.wild)
