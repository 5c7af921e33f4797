from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rules.cards import JOKER, Card
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.formulas import hand_value
from scorekeeper.rules.presets import GIN
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Aces
from tests.helpers import codes, game, hands, score, score_round, scores
from tests.rules.brute_force import layouts, least_left

RULES = {"preset": "gin"}
MELDS = "4H 5H 6H / KS KD KC / 9C 10C JC"
DEFENDER = {"cards": "7H 7S 7D 7C 8H 2S 2D AD QS 4C"}


def knock(knocker, defender, **fields):
    return {"out": "Ann", "entries": {"Ann": knocker, "Bob": defender}, **fields}


@pytest.mark.parametrize(
    ("round_", "rules", "expected", "name"),
    [
        (hands(4, 15, out="Ann"), {}, (11, 0), "Knock"),
        (hands(6, 6, out="Ann"), {}, (0, 10), "Undercut"),
        (hands(8, 3, out="Ann"), {"undercut_bonus": 25}, (0, 30), "Undercut"),
        (hands(0, 0, out="Ann"), {}, (20, 0), "Gin"),
        (hands(0, 7, out="Ann", big_gin=True), {"gin_bonus": 25}, (32, 0), "Big gin"),
        (hands(0, 7, out="Ann", big_gin=True), {"big_gin_bonus": 31}, (38, 0), "Big gin"),
        (hands(5, 7, out=None), {}, (0, 0), "A drawn hand"),
        ({"out": None}, {}, (0, 0), "A drawn hand"),
        (hands(3, 2, out="Ann", upcard="4S"), {"preset": "oklahoma-gin"}, (0, 22), "Undercut"),
        (hands(0, 5, out="Ann", upcard="AD"), {"preset": "oklahoma-gin"}, (25, 0), "Gin"),
        (knock({"table": MELDS, "hand": "3S"}, DEFENDER), {}, (16, 0), "Knock"),
        (knock({"hand": "3S"}, DEFENDER), {}, (24, 0), "Knock"),
        (knock({"table": f"{MELDS} QC"}, DEFENDER), {}, (47, 0), "Gin"),
        (knock({"cards": f"{MELDS} QC 3H"}, DEFENDER), {"big_gin_bonus": 31}, (58, 0), "Big gin"),
    ],
)
def test_a_hand_is_scored_and_named(round_, rules, expected, name):
    scored = score(game(round_, rules=RULES | rules))["rounds"][0]
    assert (tuple(scored["scores"].values()), codes(scored)) == (expected, [])
    winner = max(scored["scores"], key=scored["scores"].get)
    assert scored["receipts"][winner][0]["text"].startswith(name)


@pytest.mark.parametrize(
    ("round_", "preset", "flags"),
    [
        (hands(11, 20, out="Ann"), "gin", ["knock_too_high"]),
        (hands(10, 20, out="Ann", upcard="QH"), "oklahoma-gin", []),
        (hands(5, 12, out="Ann", upcard="4S"), "oklahoma-gin", ["knock_too_high"]),
        (hands(1, 12, out="Ann", upcard="AH"), "oklahoma-gin", ["knock_too_high"]),
        (knock({"table": MELDS, "hand": "3S"}, {"table": "7H 8H", "hand": "QS"}), "gin", []),
        (knock({"table": MELDS}, {"table": "7H", "hand": "QS"}), "gin", ["not_melded"]),
        (knock({"table": "KH", "hand": "3S"}, {"table": "KS KD KC"}), "gin", ["not_melded"]),
    ],
)
def test_a_knock_or_a_lay_off_against_the_rules_is_flagged(round_, preset, flags):
    assert codes(score_round(round_, rules={"preset": preset})) == flags


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (game(players=3, rules=RULES), "for 2 players, not 3"),
        (game(hands(0, 5), rules=RULES), "say who knocked"),
        (game({"out": "Ann"}, rules=RULES), "Bob: give this player’s deadwood"),
        (game(hands(0, 5, out="Ann"), rules={"preset": "oklahoma-gin"}), "needs the upcard"),
        (game(knock({"score": 5}, {"hand_points": 5}), rules=RULES), "for everyone or for no one"),
        (game(knock({"cards": "A-QS"}, DEFENDER), rules=RULES), "eleven for big gin, not 12"),
        (game(knock({}, DEFENDER | {"hand": "5S"}), rules=RULES), "not both"),
        (game(knock({}, DEFENDER)), "is for Gin"),
    ],
)
def test_a_hand_that_cannot_be_scored_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        score(content)


@pytest.mark.parametrize(
    ("rounds", "fields", "final", "winner"),
    [
        ([hands(0, 45, out="Ann"), {"out": None}, hands(2, 40, out="Ann")], {}, (343, 0), "Ann"),
        ([*[scores(0, 9)] * 11, scores(100, 0)], {}, (220, 319), "Ann"),
        ([scores(30, 0), scores(0, 10), scores(0, 15)], {"ended": True}, (50, 65), "Ann"),
    ],
)
def test_the_end_adds_boxes_and_bonuses_which_never_change_the_winner(
    rounds, fields, final, winner
):
    scored = score(game(*rounds, rules=RULES, **fields))
    assert (tuple(scored["final_totals"].values()), scored["winners"]) == (final, [winner])


def test_the_winner_of_a_hand_deals_and_a_draw_changes_nothing():
    rounds = [hands(2, 9, out="Ann"), hands(5, 5, out="Ann"), {"out": None}, scores(9, 0)]
    scored = score(game(*rounds, rules=RULES, first_dealer="Bob"))
    assert [*(r["dealer"] for r in scored["rounds"]), scored["dealer"]] == [
        "Bob",
        "Ann",
        "Bob",
        "Bob",
        "Ann",
    ]


def test_the_first_dealer_deals_again_after_a_first_hand_drawn():
    scored = score(game({"out": None}, rules=RULES))
    assert (scored["rounds"][0]["dealer"], scored["dealer"]) == ("Ann", "Ann")


def every_division(cards, rules):
    """Melds, each as its cards and the step that it starts at, and the cards left."""
    if not cards:
        yield [], []
        return
    first, *others = cards
    yield from ((melds, [first, *left]) for melds, left in every_division(others, rules))
    for size in range(2, len(others) + 1):
        for picked in combinations(range(len(others)), size):
            meld = [(0, first), *((0, others[at]) for at in picked)]
            rest = [card for at, card in enumerate(others) if at not in picked]
            for _, order, step in layouts(meld, rules):
                yield from (([(order, step), *m], left) for m, left in every_division(rest, rules))


def still_lies_so(meld, more, rules):
    order, step = meld
    for _, grown, first in layouts([*order, *((1, card) for card in more)], rules):
        if step is None or first is None:
            if step is first:
                return True
        elif grown[(step - first) % 13 :][: len(order)] == order:
            return True
    return False


def least_deadwood(cards, melds, rules):
    results = []
    for _, left in every_division(cards, rules):
        for onto in product(range(len(melds) + 1), repeat=len(left)):
            parts = [
                [c for c, n in zip(left, onto, strict=True) if n == at]
                for at in range(len(melds) + 1)
            ]
            if all(
                still_lies_so(m, more, rules) for m, more in zip(melds, parts, strict=False) if more
            ):
                results.append(sum(map(rules.value, parts[-1])))
    return min(results)


CORNER = [Card(rank, suit) for rank in (12, 13, 1, 2, 3, 4) for suit in "SHD"]


@settings(max_examples=120)
@given(st.permutations(CORNER), st.sampled_from(Aces), st.sampled_from([None, None, 0, 7]))
def test_whole_hands_are_arranged_as_a_brute_force_would(pack, aces, joker_at):
    rules, pack = replace(GIN, aces=aces, jokers=1), list(pack)
    if joker_at is not None:
        pack[joker_at] = JOKER
    knocker, defender = pack[:7], pack[7:13]
    deadwood = least_left(
        [(0, c) for c in knocker], lambda m: any(layouts(m, rules)), lambda p: rules.value(p[1])
    )
    lowest = [
        m for m, left in every_division(knocker, rules) if sum(map(rules.value, left)) == deadwood
    ]
    expected = max(least_deadwood(defender, melds if deadwood else [], rules) for melds in lowest)
    round_ = Round({0: Entry(cards=tuple(knocker)), 1: Entry(cards=tuple(defender))}, 0, True)
    settled, _ = Referee().settle(rules, round_)
    assert [hand_value(rules, entry) for entry in settled.played.values()] == [deadwood, expected]
