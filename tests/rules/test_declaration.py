"""Hands of Indian Rummy, against a brute force that shares nothing with the search."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from scorekeeper.cli.simulation import DECK
from scorekeeper.rules.cards import JOKER, Card
from scorekeeper.rules.melds import cards_of, faces_of
from scorekeeper.rules.presets import INDIAN
from scorekeeper.rules.search.declaration import arrange_show

SET, RUN, PURE = range(3)


def rich_hand(random):
    """Few ranks and suits make for many twins, wild cards and near melds."""
    ranks = [
        (first + n) % 13 + 1
        for first in [random.randrange(13)]
        for n in range(random.randint(5, 9))
    ]
    suits = random.sample("SHDC", random.randint(2, 4))
    stock = [card for card in DECK if card.rank in ranks and card.suit in suits] * 2 + [JOKER] * 3
    return tuple(random.sample(stock, 13)), Card(random.choice(ranks), "C")


def is_a_run(cards, size):
    orders = (
        [card.rank for card in cards],
        [14 if card.rank == 1 else card.rank for card in cards],
    )
    is_one_suit = len({card.suit for card in cards}) < 2 and len(set(cards)) == len(cards)
    return is_one_suit and (not cards or any(max(one) - min(one) < size for one in orders))


def kind_of(cards, rules):
    naturals = [card for card in cards if not rules.is_wild(card)]
    if JOKER not in cards and is_a_run(cards, len(cards)):
        return PURE
    if is_a_run(naturals, len(cards)):
        return RUN
    is_one_rank = len({card.rank for card in naturals}) == 1
    return SET if is_one_rank and len(set(naturals)) == len(naturals) and len(cards) < 5 else None


def brute_force(cards, rules):
    """The least count, and whether every card can be melded."""
    melds = {
        frozenset(places): kind
        for size in range(3, 14)
        for places in combinations(range(13), size)
        if (kind := kind_of([cards[place] for place in places], rules)) is not None
    }
    by_first = {first: [meld for meld in melds if min(meld) == first] for first in range(13)}

    def count(places):
        return sum(rules.value(cards[place]) for place in places), len(places)

    @cache
    def least(left, runs, has_pure):
        if not left:
            return (0, 0) if runs > 1 and has_pure else (999, 99)
        first = min(left)
        ways = [
            tuple(map(sum, zip(least(left - {first}, runs, has_pure), count([first]), strict=True)))
        ]
        for meld in (meld for meld in by_first[first] if meld <= left):
            ways.append(
                least(
                    left - meld, min(2, runs + (melds[meld] > SET)), has_pure or melds[meld] == PURE
                )
            )
        return min(ways)

    whole = frozenset(range(13))
    lone = [
        count(whole - meld) for meld in melds if melds[meld] == PURE and rules.spare_lone_sequence
    ]
    best = least(whole, 0, False)
    return min([best, count(whole), *lone])[0], best == (0, 0)


@pytest.mark.parametrize("spares", [True, False])
def test_the_least_count_and_the_verdict_equal_a_brute_forces(spares):
    random, verdicts = Random(spares), Counter()
    for _ in range(70):
        cards, cut = rich_hand(random)
        rules = replace(INDIAN, spare_lone_sequence=spares).in_round(cut)
        show = arrange_show(cards, rules)
        assert (sum(map(rules.value, show.left)), not show.lack) == brute_force(cards, rules), cards
        assert Counter(sum(map(cards_of, show.melds), show.left)) == Counter(cards)
        assert all(kind_of(cards_of(meld), rules) is not None for meld in show.melds)
        assert all(cards_of(meld) == faces_of(meld) for meld in show.melds[:1])
        verdicts[show.lack[-8:]] += 1
    assert len(verdicts) > 2
