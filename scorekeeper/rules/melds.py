"""What makes a set or a run."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.rules.cards import ACE, HIGH_ACE, KING, RANKS, SUITS, Card, Cards, card_at
from scorekeeper.rules.ruleset import SMALLEST_SET, Aces, Ruleset

LONGEST_RUN = len(RANKS)
RUN_BOUNDS = {
    Aces.LOW: (ACE, KING),
    Aces.HIGH: (ACE + 1, HIGH_ACE),
    Aces.HIGH_OR_LOW: (ACE, HIGH_ACE),
    Aces.AROUND: (-2 * KING, 3 * KING),
}
"""The lowest and the highest step that a run may take."""


class Faced(NamedTuple):
    card: Card
    face: Card
    """What it counts as in its meld: itself, unless it is wild. In a set a wild has no suit."""


Spread = tuple[Faced, ...]
"""A meld in the order that it lies on the table."""


def first_steps(aces: Aces, size: int) -> range:
    lowest, highest = RUN_BOUNDS[aces]
    return range(max(lowest, ACE), min(KING, highest - size + 1) + 1)


def run_bounds(rules: Ruleset) -> tuple[int, int]:
    """The lowest and the highest step of a run, which a pack without aces ends at the king."""
    return RUN_BOUNDS[rules.aces] if ACE in rules.ranks else (rules.lowest_rank, KING)


def run_feet(rules: Ruleset, size: int) -> list[int]:
    lowest, highest = run_bounds(rules)
    steps = first_steps(rules.aces, size)
    return [first for first in steps if lowest <= first and first + size - 1 <= highest]


@cache
def every_meld(aces: Aces) -> tuple[Cards, ...]:
    """Every meld of one deck with no wilds: sets of three or four, and runs of three or more."""
    sets = [
        tuple(Card(rank, suit) for suit in suits)
        for rank in RANKS
        for size in (SMALLEST_SET, len(SUITS))
        for suits in combinations(SUITS, size)
    ]
    runs = [
        tuple(card_at(step, suit) for step in range(first, first + size))
        for suit in SUITS
        for size in range(SMALLEST_SET, LONGEST_RUN + 1)
        for first in first_steps(aces, size)
    ]
    return (*sets, *runs)


def is_set(faces: Sequence[Card]) -> bool:
    return faces[0].rank == faces[1].rank


def kind_of(faces: Sequence[Card]) -> str:
    return "set" if is_set(faces) else "run"


def faces_of(spread: Spread) -> Cards:
    return tuple(faced.face for faced in spread)


def cards_of(spread: Spread) -> Cards:
    return tuple(faced.card for faced in spread)


def readings(cards: Sequence[Card], rules: Ruleset) -> list[Spread]:
    """Every meld that exactly these cards make, with those in the written order first."""
    if len(cards) > LONGEST_RUN and not rules.free_sets:
        return []
    written = tuple(card.unmarked for card in cards)
    wilds = [card for card in written if rules.is_wild(card)]
    naturals = [card for card in written if not rules.is_wild(card)]
    if not naturals or len(written) < SMALLEST_SET or any(card.is_bare for card in naturals):
        return []
    found: list[Spread] = []
    rank, suit, distinct = naturals[0].rank, naturals[0].suit, len(set(naturals)) == len(naturals)
    fits_a_set = rules.free_sets or (distinct and len(written) <= len(SUITS))
    if fits_a_set and all(card.rank == rank for card in naturals):
        in_order = sorted(naturals, key=lambda card: SUITS.index(card.suit))
        found.append((*(Faced(c, c) for c in in_order), *(Faced(w, Card(rank)) for w in wilds)))
    fits_a_run = distinct and rules.smallest_run <= len(written) <= LONGEST_RUN
    if fits_a_run and all(card.suit == suit for card in naturals):
        runs = []
        for first in run_feet(rules, len(written)):
            faces = [card_at(step, suit) for step in range(first, first + len(written))]
            if all(card in faces for card in naturals):
                spare = iter(wilds)
                runs.append(tuple(Faced(f if f in naturals else next(spare), f) for f in faces))
        found += sorted(runs, key=lambda spread: cards_of(spread) != written)
    return found


def is_low_ace(faces: Sequence[Card], at: int) -> bool:
    """Whether the card at this index is an ace that begins a run. The ace of K-A-2 is not low."""
    return at == 0 and faces[0].rank == ACE and not is_set(faces)
