"""Playing cards."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

JOKER_RANK, ACE, QUEEN, KING = 0, 1, 12, 13
HIGH_ACE = 14
LOW, HIGH = "low", "high"
RANKS = range(ACE, KING + 1)
RANK_LETTERS = ("JOKER", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    "joker", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king",
)  # fmt: skip
SUITS = "SHDC"
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_WORDS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))


class Card(NamedTuple):
    """A card is a tuple for speed, since the searches hash and compare cards by the million."""

    rank: int
    suit: str = ""
    """Empty for a joker, and for a card written as a bare rank."""
    mark: str = ""
    """An ace may be marked "low" or "high"."""

    def __str__(self) -> str:
        rank, suit, mark = self
        return f"{RANK_LETTERS[rank]}{suit}:{mark}" if mark else RANK_LETTERS[rank] + suit

    @property
    def letter(self) -> str:
        return RANK_LETTERS[self.rank]

    @property
    def symbol(self) -> str:
        return SUIT_SYMBOLS.get(self.suit, "")

    @property
    def spoken(self) -> str:
        rank = RANK_WORDS[self.rank]
        return f"{rank} of {SUIT_WORDS[self.suit]}" if self.suit else rank

    @property
    def is_bare(self) -> bool:
        """Whether the card was written without its suit, in which case no meld can be checked."""
        return not self.suit and self.rank != JOKER_RANK

    @property
    def unmarked(self) -> "Card":
        return Card(self.rank, self.suit) if self.mark else self


JOKER = Card(JOKER_RANK)

Cards = tuple[Card, ...]


@cache
def card_at(step: int, suit: str) -> Card:
    """The card at a step of a run, where the step after the king is the ace again."""
    return Card((step - 1) % KING + 1, suit)


def shown(cards: Iterable[Card]) -> str:
    """Cards as they appear in a sentence: "Q♥ K♥ A♥"."""
    return " ".join(card.letter + card.symbol for card in cards)
