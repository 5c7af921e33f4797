"""500 Rum, the games where lowest wins, and each house rule."""

import pytest

from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.rules.errors import InputError
from tests.helpers import cards, codes, game, hands, score, score_round, scores

RUM = {"preset": "rummy-500"}
CONTRACT = {"preset": "contract"}


@pytest.mark.parametrize(
    ("rules", "round_", "expected", "flags"),
    [
        (RUM, cards("2-4D / 8C JOKER 10C", "AD ; AS", out="Ann"), (42, -14), []),
        (RUM, cards("2-4H / J-KH", "AH:low ; 5C"), (39, -4), []),
        (RUM, cards("2-4H / J-KH", "AH ; AS:low"), (39, 0), []),
        (RUM, cards("AH 2H 3H", "J-KH ; 5C"), (6, 25), []),
        (RUM, cards("AH:high 2H 3H", "; 5C"), (20, -5), ["ace_mark"]),
        (RUM, cards("AH 2H 3H 9C", "; 5C"), (29, -5), ["not_melded"]),
        (RUM, cards("A 2 3", "; 5"), (20, -5), []),
        (RUM | {"decks": 2}, cards("2-4H / J-KH", "AH ; 5C", "AH ; 5D"), (39, 10, -4), []),
        (RUM, cards("5H JOKER JOKER", "; JOKER"), (35, -15), ["duplicate_card"]),
        (CONTRACT, cards("7S 7S 7H 7D 7C", "; JOKER AS 4S"), (0, 34), []),
        (CONTRACT, cards("5-7H", "7S 7D 7C ; 2C"), (0, 2), ["not_melded"]),
        ({"preset": "onze"}, cards("5H AD 7H 8H", "9H ; AH"), (0, 15), []),
        ({"preset": "onze"}, cards("J-AS", "9S 9D 9C ; 2C"), (0, 2), ["not_melded"]),
        ({"aces": "around"}, cards("KS AS 2S", "; 5C"), (30, -5), []),
        ({"aces": "high"}, cards("A-3S", "; 5C"), (25, -5), ["not_melded"]),
        ({"wild": ["2"], "values": {"2": 20}}, cards("KS 2H KD", "; 2C"), (40, -20), []),
        ({"wild": ["2"]}, cards("2S 2H 2D", "; 5C"), (15, -5), ["not_melded"]),
        ({"jokers": 1, "values": {"joker": 25}}, cards("5-7H", "; JOKER"), (15, -25), []),
        ({"low_ace": 5}, cards("A-3S", "; AH"), (15, -15), []),
        ({}, cards("5-7H", "; 5C", rummy=True), (15, -5), []),
        ({"going_rummy": True, "out_bonus": 25}, cards("5-7H", "; 5C", rummy=True), (55, -5), []),
        ({"going_rummy": True, "out_bonus": 25}, scores(15, 5, out="Ann", rummy=True), (15, 5), []),
        ({"formula": "penalty", "out_bonus": 10}, cards("5-7H", "; 5C"), (-10, 5), []),
        ({"formula": "winner-takes-hands"}, cards("5-7H", "; AC"), (15, 0), []),
    ],
)
def test_a_round_is_scored_under_its_rules(rules, round_, expected, flags):
    scored = score_round(round_, rules=rules)
    assert (tuple(scored["scores"].values()), codes(scored)) == (expected, flags)


@pytest.mark.parametrize(
    ("rules", "rounds", "winners"),
    [
        (CONTRACT | {"rounds": 2}, [hands(0, 19, 25), hands(20, 0, 2)], ["Bob"]),
        (CONTRACT | {"rounds": 2}, [hands(5, 9, 0), hands(20, 0)], ["Bob"]),
        (CONTRACT | {"target": 50}, [hands(0, 50, 25)], ["Ann"]),
        (CONTRACT | {"target": 50}, [scores(5, 50, 5)], []),
        ({"must_go_out": True}, [scores(400, 5, 0, out="Bob")], []),
        ({"must_go_out": True}, [scores(400, 300, 0, out="Bob")], ["Bob"]),
    ],
)
def test_the_winner_is_as_the_rules_say(rules, rounds, winners):
    assert score(game(*rounds, players=3, rules=rules))["winners"] == winners


@pytest.mark.parametrize(
    ("preset", "played", "deal"),
    [("contract", 0, (10, "SS")), ("contract", 3, (12, "SSS")), ("onze", 6, (13, "RRR"))],
)
def test_the_deal_and_the_contract_go_by_the_round(preset, played, deal):
    found = score(game(*[hands(0, 5)] * played, rules={"preset": preset}))["deal"]
    assert (found["cards"], found["contract"]) == deal


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (CONTRACT | {"going_rummy": True}, "going_rummy: "),
        ({"formula": "penalty", "must_go_out": True}, "must_go_out: "),
        ({"preset": "gin", "formula": "penalty"}, "a formula of its own"),
        ({"formula": "gin"}, "formula: expected"),
        ({"wild": [*"A23456789TJQK"]}, "every card wild"),
        ({"wild": ["2 3"]}, "one rank or card"),
        ({"values": {"AS": 5}}, "whatever its suit"),
        ({"values": {"A": -1}}, "values, A: expected"),
        ({"jokers": 5}, "0 to 4"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(rules, message):
    with pytest.raises(InputError, match=message):
        read_rules(rules)


def test_where_a_bonus_depends_on_who_went_out_it_must_be_known():
    with pytest.raises(InputError, match="Say who went out"):
        score_round(hands(0, 0), rules={"out_bonus": 10})


def test_house_rules_are_written_as_they_are_read():
    written = RUM | {"name": "Ours", "values": {"A": 11}, "wild": ["2", "QS"], "low_ace": None}
    assert write_rules(read_rules(written)).items() >= written.items()
