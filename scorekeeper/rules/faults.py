"""Why some cards make no meld, in words."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from scorekeeper.rules.cards import (
    ACE,
    KING,
    QUEEN,
    RANK_WORDS,
    SUIT_WORDS,
    SUITS,
    Card,
    Cards,
    shown,
)
from scorekeeper.rules.melds import every_meld, is_set, readings
from scorekeeper.rules.ruleset import SMALLEST_SET, Aces, Ruleset


def why_left_over(stray: Collection[Card], table: Collection[Card], rules: Ruleset) -> str:
    """The likeliest reason that one player's cards found no place on the whole table."""
    if all(map(rules.is_wild, stray)):
        return "no meld has room for a wild card, and a new one needs a natural card"
    corners = (
        ((QUEEN, KING, ACE), (Aces.LOW,), "the ace is low, so Q-K-A is no run"),
        ((ACE, 2, 3), (Aces.HIGH,), "the ace is high, so A-2-3 is no run"),
        ((KING, ACE, 2), (Aces.LOW, Aces.HIGH, Aces.HIGH_OR_LOW), "K-A-2 turns the corner"),
    )
    for suit in SUITS:
        for ranks, forbidden_under, reason in corners:
            cards = [Card(rank, suit) for rank in ranks]
            involved = all(card in table for card in cards) and any(card in stray for card in cards)
            if involved and rules.aces in forbidden_under:
                return reason
    for card in stray:
        of_rank = Counter(other for other in table if other.rank == card.rank and other.suit)
        if not rules.free_sets and of_rank[card] > 1 and of_rank.total() >= SMALLEST_SET:
            return f"a set cannot hold the same {RANK_WORDS[card.rank]} twice"
    present = set(table)
    near = [
        meld
        for meld in every_meld(rules.aces)
        if len(meld) == SMALLEST_SET and present.issuperset(meld) and any(c in stray for c in meld)
    ]
    if rules.smallest_run > SMALLEST_SET and not all(map(is_set, near)):
        return f"a run starts with {RANK_WORDS[rules.smallest_run]} cards from one player"
    if near and rules.traits.has_showdown:
        return "only the defender lays off, on the knocker’s melds, and never on a gin"
    if near:
        return "a meld starts with three cards from one player, and no card serves in two melds"
    if len(stray) < SMALLEST_SET:
        return "a meld needs three cards, and no meld on the table takes this as a lay-off"
    return "a set is of one rank, and a run is of one suit with no gap"


def why_no_meld(cards: Cards, rules: Ruleset, like: Cards = ()) -> tuple[str, str, str]:
    """The kind of meld that was most likely meant, why the cards are not one, and a rule anchor.

    For a failed lay-off, `like` is the faces of the meld that was being added to.
    """
    naturals = [card for card in cards if not rules.is_wild(card)]
    if len(cards) < SMALLEST_SET:
        return "meld", "a meld needs at least three cards", "melds"
    if not naturals:
        return "meld", "a meld needs a natural card, and these are all wild", "wild-cards"
    (rank, of_rank), *_ = Counter(card.rank for card in naturals).most_common()
    (suit, of_suit), *_ = Counter(card.suit for card in naturals).most_common()
    kind = "set" if (is_set(like) if like else of_rank >= of_suit) else "run"
    if like:
        rank, suit = like[0].rank, like[0].suit
    elif max(of_rank, of_suit) * 2 <= len(naturals):
        return "meld", "they are neither of one rank nor of one suit", "melds"
    if odd := [c for c in naturals if (c.rank != rank if kind == "set" else c.suit != suit)]:
        shared = f"rank ({RANK_WORDS[rank]})" if kind == "set" else f"suit ({SUIT_WORDS[suit]})"
        return kind, f"a {kind} is all of one {shared}, and {shown(odd)} {_is(odd)} not", "melds"
    if twice := [one for one, other in combinations(naturals, 2) if one == other]:
        return kind, f"a {kind} cannot hold {shown(twice[:1])} twice", "melds"
    if kind == "set":
        return kind, "a set has four cards at most", "melds"
    if len(cards) > len(rules.ranks):
        return kind, f"a run has {len(rules.ranks)} cards at most", "melds"
    return kind, *_why_no_run(cards, naturals, rules)


def _why_no_run(cards: Cards, naturals: list[Card], rules: Ruleset) -> tuple[str, str]:
    if len(cards) < rules.smallest_run:
        return f"a run needs at least {RANK_WORDS[rules.smallest_run]} cards", "melds"
    if readings(cards, rules):
        return "a wild card on the table stays the card that it stands for", "wild-cards"
    if readings(cards, replace(rules, aces=Aces.HIGH_OR_LOW)):
        return f"the ace is {rules.aces}", "aces"
    if readings(cards, replace(rules, aces=Aces.AROUND)):
        return "K-A-2 turns the corner", "aces"
    run = min(
        (
            meld
            for meld in every_meld(rules.aces)
            if set(naturals) <= set(meld) and not is_set(meld)
        ),
        key=len,
    )
    missing = [card for card in run if card not in naturals]
    too_few = ", with too few wild cards to stand in" if len(cards) > len(naturals) else ""
    return f"{shown(missing)} {_is(missing)} missing{too_few}", "melds"


def _is(cards: Collection[Card]) -> str:
    return "is" if len(cards) == 1 else "are"
