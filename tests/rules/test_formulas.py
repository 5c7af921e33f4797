import pytest

from tests.helpers import REFERENCE_ROUND, cards, codes, hands, score_round

BASIC = {"preset": "basic"}


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("rummy-point", [45, 35, 15, -10]),
        ("basic-melds", [48, 10, 38, -18]),
        ("basic", [64, 0, 0, 0]),
    ],
)
def test_the_reference_round(preset, expected):
    scored = score_round(REFERENCE_ROUND, rules={"preset": preset})
    assert list(scored["scores"].values()) == expected
    assert codes(scored) == []
    assert len(scored["melds"]) == 6
    lay_offs = [(off["player"], off["card"]) for m in scored["melds"] for off in m["lay_offs"]]
    assert sorted(lay_offs) == [("Ann", "4D"), ("Bob", "KH"), ("Bob", "QH"), ("Di", "5H")]


@pytest.mark.parametrize(
    ("held", "expected"),
    [((6, 15, 7, 21), [25, 0, 0, 0]), ((4, 4, 11), [3, 3, 0]), ((9, 9), [0, 0]), ((0, 8), [8, 0])],
)
def test_with_nobody_out_the_lowest_hands_split_the_gaps(held, expected):
    assert list(score_round(hands(*held, out=None), rules=BASIC)["scores"].values()) == expected


def test_the_player_who_went_out_needs_no_entry():
    scored = score_round({"out": "Ann", "entries": {"Bob": {"hand": "K Q 5"}}}, rules=BASIC)
    assert scored["scores"] == {"Ann": 25, "Bob": 0}


def test_the_one_empty_hand_went_out():
    scored = score_round(cards("; 9C", ""), rules=BASIC)
    assert (scored["out"], scored["scores"]) == ("Bob", {"Ann": 0, "Bob": 9})


def test_a_final_score_is_never_an_empty_hand():
    assert score_round({"entries": {"Ann": {"score": 5}, "Bob": {"hand": "2C"}}})["out"] is None


def test_an_adjustment_is_added_last_and_passes_to_no_one():
    entries = {"Ann": {"adjust": 10}, "Bob": {"hand": "7D", "adjust": -3}}
    assert score_round({"entries": entries}, rules=BASIC)["scores"] == {"Ann": 17, "Bob": -3}


def test_a_receipt_gives_each_cards_value():
    table, hand = score_round(REFERENCE_ROUND)["receipts"]["Cy"]
    assert (table["points"], table["values"]) == (45, [10, 10, 10, 5, 5, 5])
    assert (hand["points"], hand["cards"], hand["values"]) == (
        -30,
        ["AC", "2H", "10S"],
        [15, 5, 10],
    )


def test_a_receipt_says_whose_hands_were_taken():
    lines = score_round(REFERENCE_ROUND, rules=BASIC)["receipts"]["Ann"]
    assert [(line["text"], line["points"]) for line in lines] == [
        ("Bob’s hand", 16),
        ("Cy’s hand", 13),
        ("Di’s hand", 35),
    ]
