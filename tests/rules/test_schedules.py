"""Rounds that differ, the presets that are made of them, and games that are only numbers."""

import pytest

from scorekeeper.formats.game_file import read_game_file, write_game_file
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.rules.changes import CorrectRound, InsertRound, SwitchRules, VoidRound
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Referee
from tests.helpers import cards, codes, game, hands, score, score_round, scores

FIVE_CROWNS, THREE_THIRTEEN = {"preset": "five-crowns"}, {"preset": "three-thirteen"}
HELD = cards("", "; 3 4 5")


def played(*rounds, rules=FIVE_CROWNS):
    return read_game_file(game(*rounds, rules=rules)).play(Referee())


def bobs(state):
    return [recorded.verdict.scores[1] for recorded in state.live_rounds]


@pytest.mark.parametrize(
    ("rules", "hand", "points"),
    [
        (FIVE_CROWNS, "3 J Q K JOKER", 20 + 11 + 12 + 13 + 50),
        (THREE_THIRTEEN, "3S AH KD", 3 + 1 + 10),
        ({"preset": "romme"}, "AS JOKER KD 2C", 11 + 20 + 10 + 2),
        ({"preset": "onze", "wild_value": 25}, "AH AS JOKER", 25 + 15 + 15),
    ],
)
def test_what_a_hand_costs_in_the_first_round(rules, hand, points):
    assert score_round(cards("", f"; {hand}"), rules=rules)["scores"]["Bob"] == points


def test_each_round_has_its_own_wild_rank_unless_it_states_another():
    state = played(HELD, HELD, HELD | {"wild": None}, HELD | {"wild": "3"})
    assert bobs(state) == [29, 28, 12, 29]
    written = write_game_file(state)["rounds"]
    assert [one.get("wild", "usual") for one in written] == ["usual", "usual", None, "3"]


def test_a_round_keeps_its_wild_rank_when_others_come_and_go():
    state = played(HELD, HELD, HELD)
    first, second, _ = state.rounds
    unstated = read_game_file(game(HELD)).changes[0].entered
    assert bobs(VoidRound(first.id).apply(state, Referee())) == [28, 27]
    assert bobs(InsertRound("new", unstated, second.id).apply(state, Referee())) == [29, 28, 28, 27]
    assert CorrectRound(second.id, unstated).apply(state, Referee()) == state


def test_switching_rules_gives_each_round_the_new_schedules_rank():
    rules = read_rules(FIVE_CROWNS | {"schedule": [{"wild": "5"}, {}], "rounds": 9})
    assert bobs(SwitchRules(rules).apply(played(HELD, HELD, HELD), Referee())) == [27, 12, 12]


@pytest.mark.parametrize(
    ("house", "deal", "rounds"),
    [
        ({}, (10, "SR"), 7),
        ({"cards": 9}, (9, "SR"), 7),
        ({"cards": 9, "schedule": [{}, {"cards": 5, "contract": "a pair"}]}, (5, "a pair"), 2),
        ({"schedule": [{"cards": 6}], "rounds": 4}, (6, ""), 4),
    ],
)
def test_the_second_deal_follows_the_schedule(house, deal, rounds):
    scored = score(game(scores(0, 5), rules={"preset": "contract", **house}))
    assert (scored["deal"]["cards"], scored["deal"]["contract"]) == deal
    assert scored["rules"]["rounds"] == rounds
    assert read_rules(scored["rules"]) == read_rules({"preset": "contract", **house})


@pytest.mark.parametrize(
    ("rules", "round_", "flags"),
    [
        (THREE_THIRTEEN, cards("", "", "; 5S"), []),
        (THREE_THIRTEEN, cards("3S 3H 3D", "5S 5H 3C"), []),
        (THREE_THIRTEEN, {"entries": {"Ann": {"table": "3S 3H 3D"}, "Bob": {"table": ""}}}, []),
        (THREE_THIRTEEN, cards("4S 9H 3D", "5S 5H 5C"), ["not_melded"]),
        (FIVE_CROWNS, cards("4S 9H", "5S 5S 5S ; K K K K K K K K K K K"), []),
        (FIVE_CROWNS, hands(0, 2), ["impossible_points"]),
        ({"preset": "any-low"}, scores(-47, 3), []),
        ({"smallest_run": 4}, cards("5H 6H 7H", "; 2C"), ["not_melded"]),
        ({"free_sets": True, "decks": 2}, cards("5H 5H 5S 5D 5C", "; 2C"), []),
    ],
)
def test_what_is_flagged(rules, round_, flags):
    assert codes(score_round(round_, rules=rules)) == flags


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (game(rules={"schedule": [{}] * 51}), "round 51: a schedule has at most 50"),
        (game(rules={"schedule": [{}, {"wild": "8H"}]}), "round 2, wild: expected one rank"),
        (game(rules={"schedule": [{"contract": "x" * 81}]}), "round 1, contract: .* at most 80"),
        (
            game(cards("", "; 2"), rules=FIVE_CROWNS),
            "Bob, hand: Five Crowns is played without twos",
        ),
        (game(hands(0, 5), rules={"preset": "any-high"}), "Ann, hand: .* keeps only numbers"),
        (game(rules={"preset": "any-high", "jokers": 2}), "jokers: .* keeps only numbers"),
        (game(rules={"preset": "any-low", "schedule": [{"wild": "3"}]}), "round 1, wild: "),
    ],
)
def test_what_is_refused_with_its_place(content, message):
    with pytest.raises(InputError, match=message):
        score(content)


def test_a_preset_with_a_schedule_has_as_many_rounds():
    scheduled = [rules for rules in PRESETS.values() if rules.schedule]
    assert [rules.rounds for rules in scheduled] == [len(rules.schedule) for rules in scheduled]
