"""The arranger against a brute force."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.cli.simulation import DECK, play_round
from scorekeeper.formats.notation import read_groups, write_cards
from scorekeeper.rules.cards import JOKER, Card
from scorekeeper.rules.melds import every_meld
from scorekeeper.rules.presets import CONTRACT, PRESETS, RUMMY_500, RUMMY_POINT
from scorekeeper.rules.referee import STEPS_PER_ROUND, Referee
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Aces
from scorekeeper.rules.search.aces import tabled_aces, with_marks
from scorekeeper.rules.search.arranger import arrange
from scorekeeper.rules.search.budget import Steps
from tests.rules.brute_force import is_started_meld, layouts, least_left, starters


@st.composite
def crowded_tables(draw, wilds=()):
    """Melds from one corner of the pack, so that they overlap, with some cards moved or lost."""
    ranks = draw(st.sampled_from([(11, 12, 13, 1, 2, 3, 4), (4, 5, 6, 7, 8)]))
    seats = st.integers(0, 2)
    tables = {0: [], 1: [], 2: []}
    for _ in range(draw(st.integers(1, 3))):
        if draw(st.booleans()):
            rank, suits = draw(st.sampled_from(ranks)), ["SHD", "SHC", "SHDC", "SSH"]
            meld = [Card(rank, suit) for suit in draw(st.sampled_from(suits))]
        else:
            start, suit = draw(st.integers(0, len(ranks) - 3)), draw(st.sampled_from("SH"))
            meld = [Card(rank, suit) for rank in ranks[start : start + draw(st.integers(3, 4))]]
        owner, own = draw(seats), []
        for card in meld:
            if wilds and draw(st.integers(0, 3)) == 3:
                card = draw(st.sampled_from(wilds))
            fate = draw(st.integers(0, 11))
            if fate < 9:
                own.append(card)
            elif fate < 11:
                tables[draw(seats)].append((card,))
        tables[owner].append(tuple(own))
    return tables


house_rules = st.builds(
    replace,
    st.sampled_from([RUMMY_500, CONTRACT]),
    aces=st.sampled_from(Aces),
    wild=st.sampled_from([("9",), ("9", "AH")]),
)
wild_tables = crowded_tables(wilds=(JOKER, Card(9, "C")))


def arranged(tables, rules=RUMMY_POINT):
    arrangement = arrange(tables, rules, Steps(STEPS_PER_ROUND))
    assert arrangement.checked
    for meld in arrangement.melds:
        order = [(placed.seat, placed.card) for placed in meld.placed]
        assert meld.owner in starters(meld.kind, order, rules)
        faces = [(0, Card(face.rank, face.suit or "?")) for face in meld.faces]
        plain = replace(rules, wild=(), free_sets=True)
        assert any(list(found) == faces for _, found, _ in layouts(faces, plain))
        assert meld.kind == "run" or is_started_meld(order, rules)
    laid_out = [*(p for meld in arrangement.melds for p in meld.placed), *arrangement.loose]
    assert Counter((p.seat, p.card) for p in laid_out) == Counter(placed_on(tables))
    return arrangement


def placed_on(tables):
    return [(seat, card) for seat, groups in tables.items() for g in groups for card in g]


def fewest_loose(tables, rules, by_marks=False):
    return least_left(placed_on(tables), lambda meld: is_started_meld(meld, rules, by_marks))


@settings(max_examples=300)
@given(crowded_tables(), st.sampled_from(Aces))
def test_it_leaves_exactly_as_few_cards_loose_as_a_brute_force(tables, aces):
    rules = replace(RUMMY_POINT, aces=aces)
    assert len(arranged(tables, rules).loose) == fewest_loose(tables, rules)


@settings(max_examples=500)
@given(wild_tables, house_rules)
def test_so_it_does_with_wild_cards(tables, rules):
    assert len(arranged(tables, rules).loose) == fewest_loose(tables, rules)


@settings(max_examples=300)
@given(wild_tables, house_rules)
def test_open_aces_are_high_in_seat_order_while_the_table_stays_legal(tables, rules):
    rules = replace(rules, formula=RUMMY_500.formula, low_ace=1)
    tables = {
        seat: tuple((c,) for group in groups for c in group) for seat, groups in tables.items()
    }
    marks = {spot: "" for spot, _ in tabled_aces(tables, rules)}
    is_legal = fewest_loose(tables, rules) == 0
    for spot in marks:
        as_high = with_marks(tables, marks | {spot: "high"})
        marks[spot] = "low" if is_legal and fewest_loose(as_high, rules, True) else "high"
    round_ = Round({seat: Entry(table=table) for seat, table in tables.items()})
    settled, _ = Referee().settle(rules, round_)
    assert {seat: entry.table for seat, entry in settled.entries.items()} == with_marks(
        tables, marks
    )


@pytest.mark.parametrize(
    "preset",
    [
        key
        for key, rules in PRESETS.items()
        if rules.has_usual_deck and not rules.traits.has_showdown
    ],
)
@pytest.mark.parametrize("players", [2, 4, 8])
def test_every_table_from_legal_play_is_legal(preset, players):
    random, rules = Random(players), PRESETS[preset]
    for number in range(1, 8):
        played = play_round(rules, players, random, number=number)
        tables = {seat: [tuple(table)] for seat, table in enumerate(played.tables)}
        assert arranged(tables, rules.in_round(wild=rules.scheduled_wild(number))).loose == ()


@pytest.mark.parametrize(
    ("written", "loose"),
    [
        (["3-5H", "6H 6S 6D", "7H JOKER"], 0),
        (["7S 7H JOKER 7-9D", "7D"], 0),
        (["7S 7H 7D JOKER JOKER JOKER"], 0),
        (["JOKER JOKER JOKER", "7S"], 4),
        (["7S 7H 7D 7C", "JOKER"], 1),
        (["7S 7H", "JOKER"], 3),
    ],
)
def test_a_wild_goes_where_it_is_needed_but_starts_no_meld_for_another(written, loose):
    assert len(arranged(dict(enumerate(map(read_groups, written))), RUMMY_500).loose) == loose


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


def lay_offs(arrangement):
    return [str(p.card) for meld in arrangement.melds for p in meld.placed if p.seat != meld.owner]


@pytest.mark.parametrize("rules", [RUMMY_POINT, RUMMY_500])
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["JD QD KD AD 2S 2H 2C", "JS JH JC 5S 5H 5C"], []),
        (["JS JH JC 5S 5H 5C", "AD KD QD JD 2S 2H 2C"], []),
        (["3-5H 9S 9H 9D", "6-8H KS KH KD"], []),
        (["8S 8H 8D 8C 2-4C", "5-7H 9-JS"], []),
        (["JD QD KD AD 5D", "JS JH JC 5S 5H 5C"], ["5D"]),
    ],
)
def test_a_card_that_fits_its_players_own_meld_is_not_shown_as_laid_off(written, expected, rules):
    assert lay_offs(arranged(dict(enumerate(map(read_groups, written))), rules)) == expected


def test_nothing_is_laid_off_where_each_player_put_down_only_whole_melds():
    random = Random(1)
    for _ in range(100):
        tables, free = {seat: [] for seat in range(4)}, set(DECK)
        for meld in random.sample(every_meld(RUMMY_POINT.aces), 60):
            if len(meld) < 7 and free.issuperset(meld):
                free -= set(meld)
                tables[random.randrange(4)] += meld
        assert lay_offs(arranged({seat: [tuple(cards)] for seat, cards in tables.items()})) == []
