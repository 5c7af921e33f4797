"""What makes a set or a run, and why some cards make neither."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations

from scorekeeper.rules.cards import (
    ACE,
    HIGH_ACE,
    KING,
    QUEEN,
    RANK_WORDS,
    RANKS,
    SUITS,
    Card,
    Cards,
    card_at,
)
from scorekeeper.rules.ruleset import Aces

SMALLEST_MELD = 3


@cache
def every_meld(aces: Aces) -> tuple[Cards, ...]:
    """All the melds that a deck can make, each in the order that it lies on the table."""
    sets = [
        tuple(Card(rank, suit) for suit in suits)
        for rank in RANKS
        for size in (SMALLEST_MELD, len(SUITS))
        for suits in combinations(SUITS, size)
    ]
    top = KING if aces is Aces.LOW else HIGH_ACE
    runs = [
        tuple(card_at(step, suit) for step in range(first, last + 1))
        for suit in SUITS
        for first in RANKS
        for last in range(first + SMALLEST_MELD - 1, min(top, first + len(RANKS) - 1) + 1)
    ]
    return (*sets, *runs)


def is_set(meld: Cards) -> bool:
    return meld[0].rank == meld[1].rank


def kind_of(meld: Cards) -> str:
    return "set" if is_set(meld) else "run"


def smallest_melds_in(meld: Cards) -> Iterator[Cards]:
    """The melds that this one can have started as, before any lay-off."""
    if is_set(meld):
        return combinations(meld, SMALLEST_MELD)
    return (meld[start : start + SMALLEST_MELD] for start in range(len(meld) - SMALLEST_MELD + 1))


@cache
def _melds_by_cards(aces: Aces) -> dict[frozenset[Card], Cards]:
    return {frozenset(meld): meld for meld in every_meld(aces)}


def as_meld(cards: Collection[Card], aces: Aces) -> Cards | None:
    """The meld that exactly these cards make, in order, if they make one."""
    meld = _melds_by_cards(aces).get(frozenset(card.unmarked for card in cards))
    return meld if meld and len(meld) == len(cards) else None


def why_left_over(stray: Collection[Card], table: Collection[Card], aces: Aces) -> str:
    """The likeliest reason that one player's cards found no place on the whole table."""
    for suit in SUITS:
        if aces is Aces.LOW and _involved((QUEEN, KING, ACE), suit, stray, table):
            return "the ace is low, so Q-K-A is no run"
        if _involved((KING, ACE, 2), suit, stray, table):
            return "K-A-2 turns the corner"
    for card in stray:
        of_rank = Counter(other for other in table if other.rank == card.rank)
        if of_rank[card] > 1 and of_rank.total() >= SMALLEST_MELD:
            return f"a set cannot hold the same {RANK_WORDS[card.rank]} twice"
    present = set(table)
    if any(
        present.issuperset(meld) and any(card in stray for card in meld)
        for meld in every_meld(aces)
        if len(meld) == SMALLEST_MELD
    ):
        return "a meld starts with three cards from one player, and no card serves in two melds"
    if len(stray) < SMALLEST_MELD:
        return "a meld needs three cards, and no meld on the table takes this as a lay-off"
    return "a set is of one rank, and a run is of one suit with no gap"


def _involved(
    ranks: tuple[int, ...], suit: str, stray: Collection[Card], table: Collection[Card]
) -> bool:
    cards = [Card(rank, suit) for rank in ranks]
    return all(card in table for card in cards) and any(card in stray for card in cards)
