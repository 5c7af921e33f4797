from random import Random

import pytest

from scorekeeper.cli.simulation import DECK
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.notation import write_cards
from scorekeeper.rules import referee
from tests.helpers import REFERENCE_ROUND, cards, codes, game, score, score_round, scores


@pytest.mark.parametrize(
    ("round_", "expected_scores", "expected_codes"),
    [
        (cards("JH 2C 9H 2D 10H 2S", "8H ; KS", "7H 2H ; 3D", out="Ann"), [40, -5, 5], []),
        (cards("5H 6H 7H", "8S 8D 8C 8H ; 2C", "9H ; 3C", out="Ann"), [15, 15, 0], []),
        (cards("QS KS AS / AH 2H 3H", "; 4D"), [60, -5], []),
        (cards("KS AS 2S", "; 4D", out="Ann"), [30, -5], ["not_melded"]),
        (cards("7S / JC QC KC", "7H ; 2D", "7D ; 3D", out="Ann"), [35, 0, 0], ["not_melded"]),
        (cards("KS KH KD", "; KS", out="Ann"), [30, -10], ["duplicate_card"]),
        (cards("KS KH KD", "; K K"), [30, -20], ["duplicate_card"]),
        (cards("AS:low 2S 3S", "; AS"), [25, -15], ["duplicate_card"]),
        (cards("4C 5C 6C ; 9D", "; QS", out="Ann"), [10, -10], ["out_with_cards"]),
        (cards("4C 5C 6C", "QS QH QD"), [15, 30], ["several_out"]),
        (cards("4C 5C 6C", "QS QH QD", out=None), [15, 30], []),
        (scores(45, -12), [45, -12], ["impossible_points"]),
        (
            {"entries": {"Ann": {"table_points": 47}, "Bob": {"table": "8H", "hand": "2C"}}},
            [47, 0],
            ["impossible_points"],
        ),
        ({"entries": {"Ann": {"score": 45, "adjust": 2}, "Bob": {"score": 0}}}, [47, 0], []),
    ],
)
def test_what_breaks_the_rules_is_scored_as_entered_and_flagged(
    round_, expected_scores, expected_codes
):
    scored = score_round(round_)
    assert list(scored["scores"].values()) == expected_scores
    assert codes(scored) == expected_codes


@pytest.mark.parametrize(
    ("table", "rules", "reason"),
    [
        ("KS AS 2S", {}, "Ann’s K♠ A♠ 2♠ are in no meld: K-A-2 turns the corner."),
        ("QH KH AH", {"preset": "basic-melds"}, "the ace is low"),
        ("9S 9S 9H", {"decks": 2}, "a set cannot hold the same nine twice"),
        ("4C 5C 6C 9D", {}, "Ann’s 9♦ is in no meld"),
        ("4C 5D 6C", {}, "a run is of one suit"),
    ],
)
def test_an_illegal_table_names_the_cards_and_the_reason(table, rules, reason):
    (flag,) = score_round(cards(table, "; 4D"), rules=rules)["flags"]
    assert flag["code"] == "not_melded"
    assert reason in flag["message"]


@pytest.mark.parametrize(
    ("preset", "entry", "flagged"),
    [
        ("basic-melds", {"table_points": 15}, False),
        ("basic-melds", {"score": 15}, False),
        ("basic-melds", {"table": "5 6 7"}, False),
        ("basic-melds", {"table_points": 0}, True),
        ("basic-melds", {}, True),
        ("basic", {}, False),
        ("basic", {"table": ""}, True),
    ],
)
def test_a_lay_off_passes_only_while_some_table_is_unknown(preset, entry, flagged):
    round_ = {"out": "Ann", "entries": {"Ann": entry, "Bob": {"table": "8H", "hand": "2C"}}}
    assert codes(score_round(round_, rules={"preset": preset})) == ["not_melded"] * flagged


def test_decks_go_by_who_was_in_the_game_at_the_time():
    two_kings = ("; KS", "; KS", "; 2C", "; 3C")
    rounds = [cards(*two_kings), cards(*two_kings, "; 4C"), cards(*two_kings)]
    staying = score(game(*rounds, players=5))["rounds"]
    assert [codes(round_) for round_ in staying] == [["duplicate_card"], [], []]
    leaving = score(game(*rounds, players=5, away=["Eve"]))["rounds"]
    assert [round_["decks"] for round_ in leaving] == [1, 2, 1]


def test_a_round_may_say_its_own_decks():
    assert codes(score_round(cards("; KS", "; KS", decks=2))) == []


def test_a_search_that_runs_out_of_steps_says_so_and_still_scores(monkeypatch):
    monkeypatch.setattr(referee, "STEPS_PER_ROUND", 5)
    scored = score_round(REFERENCE_ROUND)
    assert codes(scored) == ["unchecked"]
    assert scored["scores"]["Ann"] == 45


def test_hard_tables_spend_a_requests_budget_but_everyday_ones_are_still_checked():
    random = Random(1)
    shuffled = (random.sample(DECK * 2, 104) for _ in range(12))
    heaps = [cards(write_cards(pack[:52]), write_cards(pack[52:])) for pack in shuffled]
    file = read_game_file(game(*heaps, REFERENCE_ROUND, players=4))
    rounds = file.play(referee.Referee(budget=10_000)).rounds
    assert rounds[0].verdict.arrangement.checked
    assert not rounds[-2].verdict.arrangement.checked
    assert len(rounds[-1].verdict.arrangement.melds) == 6


@pytest.mark.parametrize(
    ("rules", "round_", "expected"),
    [
        ({"preset": "rummy-500"}, cards("JH QH KH AH:low", "; 4D"), ["ace_mark"]),
        ({"preset": "rummy-500"}, cards("AH:high 2H 2S 2D", "3H 4H 5H ; 4D"), ["not_melded"]),
        ({"preset": "rummy-500"}, cards("2H 2S 2D 3H 3S 3D AH:low", "J-KH ; 4D"), ["ace_mark"]),
        ({"preset": "rummy-500"}, cards("2H 3H 4H AH:low", "J-KH ; 4D"), []),
        ({"preset": "contract"}, scores(0, -5), ["impossible_points"]),
        ({"preset": "contract", "out_bonus": 5}, scores(-5, 10), []),
        ({"preset": "gin"}, scores(10, 5), ["impossible_points"]),
    ],
)
def test_flags_that_depend_on_the_rules(rules, round_, expected):
    assert codes(score_round(round_, rules=rules)) == expected


def test_onze_has_a_third_deck_from_eight_players():
    games = (score(game(players=count, rules={"preset": "onze"})) for count in (7, 8))
    assert [scored["deal"]["decks"] for scored in games] == [2, 3]
