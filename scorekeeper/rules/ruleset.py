"""The rules of one game, as data."""

from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.rules.cards import Card


class Formula(StrEnum):
    TABLE_MINUS_HAND = "table-minus-hand"
    WINNER_TAKES_HANDS = "winner-takes-hands"


class Aces(StrEnum):
    LOW = "low"
    HIGH_OR_LOW = "high-or-low"


class Tie(StrEnum):
    PLAY_ON = "play-on"
    SHARED = "shared"
    WENT_OUT = "went-out"


ByPlayers = tuple[tuple[int, int], ...]
"""Pairs of (from this many players, this figure), in rising order."""


@dataclass(frozen=True)
class Ruleset:
    preset: str
    name: str
    summary: str
    formula: Formula
    values: tuple[int, ...]
    """What each rank is worth, from ace to king."""
    aces: Aces
    cards_by_players: ByPlayers
    decks_by_players: ByPlayers
    target: int | None
    rounds: int | None = None
    decks: int | None = None
    """None where the number of players decides."""
    tie: Tie = Tie.PLAY_ON
    # How the cards are played. No score depends on these; the rules pages tell of them.
    draws_for_deal: bool = False
    cuts: bool = False
    buried_treasure: bool = False
    final_discard: bool = False

    @property
    def counts_tables(self) -> bool:
        return self.formula is Formula.TABLE_MINUS_HAND

    @property
    def direction(self) -> int:
        """Multiplied by this, a better score is a greater one."""
        return 1

    @property
    def scoring(self) -> tuple[object, ...]:
        """Points compare between two games only where this is equal."""
        return self.formula.value, self.values

    def value(self, card: Card) -> int:
        return self.values[card.rank - 1]

    def cards_dealt(self, players: int) -> int:
        return _figure_for(players, self.cards_by_players)

    def decks_for(self, players: int) -> int:
        return self.decks or _figure_for(players, self.decks_by_players)


def _figure_for(players: int, steps: ByPlayers) -> int:
    return next((figure for least, figure in reversed(steps) if players >= least), steps[0][1])
