"""The arranger against a brute force that shares no code with it."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.notation import read_groups, write_cards
from scorekeeper.rules.arranger import arrange
from scorekeeper.rules.cards import Card
from scorekeeper.rules.cover import Steps
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import STEPS_PER_ROUND
from scorekeeper.rules.ruleset import Aces
from tests.simulation import play_round


def is_meld(cards, aces):
    ranks, suits = sorted(card.rank for card in cards), {card.suit for card in cards}
    if len(cards) < 3:
        return False
    if len(set(ranks)) == 1:
        return len(suits) == len(cards)
    readings = [ranks] + [sorted(14 if r == 1 else r for r in ranks)] * (aces != Aces.LOW)
    return len(suits) == 1 and any(r == list(range(r[0], r[0] + len(r))) for r in readings)


def is_started_meld(placed, aces):
    return is_meld([card for _, card in placed], aces) and any(
        len({seat for seat, _ in three}) == 1 and is_meld([card for _, card in three], aces)
        for three in combinations(placed, 3)
    )


def fewest_loose(placed, aces):
    @cache
    def best(rest):
        if not rest:
            return 0
        first, *others = rest
        card = placed[first][1]
        kin = [
            i for i in others if card.rank == placed[i][1].rank or card.suit == placed[i][1].suit
        ]
        results = [1 + best(tuple(others))]
        for size in range(2, len(kin) + 1):
            for partners in combinations(kin, size):
                if is_started_meld([placed[i] for i in (first, *partners)], aces):
                    results.append(best(tuple(i for i in others if i not in partners)))
        return min(results)

    return best(tuple(range(len(placed))))


@st.composite
def crowded_tables(draw):
    """Melds from one corner of the pack, so that they overlap, with some cards moved or lost."""
    ranks = draw(st.sampled_from([(11, 12, 13, 1, 2, 3), (4, 5, 6, 7, 8)]))
    seats = st.integers(0, 2)
    tables = {0: [], 1: [], 2: []}
    for _ in range(draw(st.integers(1, 3))):
        if draw(st.booleans()):
            rank = draw(st.sampled_from(ranks))
            meld = [Card(rank, suit) for suit in draw(st.sampled_from(["SHD", "SHC", "SHDC"]))]
        else:
            start, suit = draw(st.integers(0, len(ranks) - 3)), draw(st.sampled_from("SH"))
            meld = [Card(rank, suit) for rank in ranks[start : start + draw(st.integers(3, 4))]]
        owner, own = draw(seats), []
        for card in meld:
            fate = draw(st.integers(0, 11))
            if fate < 9:
                own.append(card)
            elif fate < 11:
                tables[draw(seats)].append((card,))
        tables[owner].append(tuple(own))
    return tables


def arranged(tables, aces=Aces.HIGH_OR_LOW):
    arrangement = arrange(tables, aces, Steps(STEPS_PER_ROUND))
    assert arrangement.checked
    melds = [[(p.seat, p.card) for p in meld.placed] for meld in arrangement.melds]
    assert all(is_started_meld(meld, aces) for meld in melds)
    laid_out = [
        *(p for meld in melds for p in meld),
        *((p.seat, p.card) for p in arrangement.loose),
    ]
    assert Counter(laid_out) == Counter(placed_on(tables))
    return arrangement


def placed_on(tables):
    return [(seat, card) for seat, groups in tables.items() for g in groups for card in g]


@settings(max_examples=600)
@given(crowded_tables(), st.sampled_from(Aces))
def test_it_leaves_exactly_as_few_cards_loose_as_a_brute_force(tables, aces):
    assert len(arranged(tables, aces).loose) == fewest_loose(placed_on(tables), aces)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 4, 8])
def test_every_table_from_legal_play_is_legal(preset, players):
    random, rules = Random(players), PRESETS[preset]
    for _ in range(15):
        tables = {s: [tuple(t)] for s, t in enumerate(play_round(rules, players, random)[0])}
        assert arranged(tables, rules.aces).loose == ()


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["3-5H / 6-8H"], ["3H 4H 5H", "6H 7H 8H"]),
        (["3H 8H 4H 7H 5H 6H"], ["3H 4H 5H 6H 7H 8H"]),
        (["3-5H", "6-8H"], ["3H 4H 5H", "6H 7H 8H"]),
        (["5-7H", "8S 8D 8C 8H"], ["5H 6H 7H", "8S 8H 8D 8C"]),
        (
            ["5-7H / 2-4C / 5-7C", "8S 8D 8C 8H", "9H"],
            ["2C 3C 4C", "5H 6H 7H 8H 9H", "5C 6C 7C", "8S 8D 8C"],
        ),
        (["3-5S / 3-5H / 3-5D"], ["3S 4S 5S", "3H 4H 5H", "3D 4D 5D"]),
        (["3S 3H 3D / 4S 4H 4D / 5S 5H 5D"], ["3S 3H 3D", "4S 4H 4D", "5S 5H 5D"]),
    ],
)
def test_written_groups_are_kept_where_they_lead_to_a_legal_table(written, expected):
    melds = arranged(dict(enumerate(map(read_groups, written)))).melds
    assert [write_cards(meld.cards) for meld in melds] == expected


def test_one_copy_of_a_card_cannot_start_two_melds():
    tables = {0: read_groups("5H 6H 7H 7S 7D"), 1: read_groups("7H")}
    assert len(arranged(tables).loose) == 3


def test_a_run_holds_thirteen_cards_at_most():
    tables = {0: read_groups("2-4S"), 1: read_groups("AS 5S 6S 8S 9S JS QS")}
    tables[2] = read_groups("AS 7S 10S KS")
    assert [str(placed.card) for placed in arranged(tables).loose] == ["AS"]
