import pytest

from tests.helpers import NAMES, codes, game, score, scores


@pytest.mark.parametrize(
    ("rules", "rounds", "winners"),
    [
        ({}, [scores(295, 0)], []),
        ({}, [scores(300, 0)], ["Ann"]),
        ({}, [scores(250, 240), scores(50, 90)], ["Bob"]),
        ({}, [scores(200, 200), scores(105, 105)], []),
        ({}, [scores(305, 305), scores(-10, -20)], []),
        ({}, [scores(305, 305), scores(-10, 0)], ["Bob"]),
        ({"tie": "shared"}, [scores(305, 305)], ["Ann", "Bob"]),
        ({"tie": "went-out"}, [scores(305, 305, 0, out="Bob")], ["Bob"]),
        ({"tie": "went-out"}, [scores(305, 305, 0, out="Cy")], []),
        ({"target": None}, [scores(9000, 0)], []),
        ({"rounds": 2}, [scores(5, 10)], []),
        ({"rounds": 2}, [scores(5, 10), scores(5, 0)], ["Ann", "Bob"]),
        ({"rounds": 2}, [scores(300, 10)], ["Ann"]),
        ({"rounds": 1}, [scores(300, 300)], ["Ann", "Bob"]),
    ],
)
def test_how_a_game_ends(rules, rounds, winners):
    scored = score(game(*rounds, players=3, rules=rules))
    assert (scored["winners"], scored["finished"]) == (winners, bool(winners))


def test_a_round_after_the_finish_is_kept_and_not_counted():
    scored = score(game(scores(200, 90), scores(100, 90), scores(-50, 150)))
    assert scored["totals"] == scored["final_totals"] == {"Ann": 300, "Bob": 180}
    assert scored["winners"] == ["Ann"]
    assert [codes(round_) for round_ in scored["rounds"]] == [[], [], ["after_finish"]]


def test_a_late_arrival_a_round_sat_out_and_an_agreed_stop():
    second = {"entries": {"Ann": {"score": 20}, "Cy": {"score": 35, "adjust": 25}}}
    scored = score(game(scores(40, 0), second, players=3, ended=True))
    assert [r["scores"] for r in scored["rounds"]] == [{"Ann": 40, "Bob": 0}, {"Ann": 20, "Cy": 60}]
    assert scored["totals"] == {"Ann": 60, "Bob": 0, "Cy": 60}
    assert (scored["winners"], scored["ending"]) == (["Ann", "Cy"], "agreement")


def test_the_deal_passes_left_and_skips_whoever_sits_out():
    rounds = [scores(0, 0, 0), scores(0, 0, None), scores(0, 0, 0), scores(0, 0, 0, dealer="Bob")]
    scored = score(game(*rounds, players=3, first_dealer="Bob", away=["Cy"]))
    assert [round_["dealer"] for round_ in scored["rounds"]] == ["Bob", "Ann", "Bob", "Bob"]
    assert (scored["dealer"], scored["deal"]["starter"]) == ("Ann", "Bob")


@pytest.mark.parametrize(
    ("preset", "deals"),
    [
        ("rummy-point", {2: (7, 1), 4: (7, 1), 5: (6, 2), 12: (6, 2)}),
        ("basic", {2: (10, 1), 3: (7, 1), 4: (7, 1), 5: (6, 1), 6: (6, 1), 7: (6, 2)}),
    ],
)
def test_cards_and_decks_go_by_the_number_of_players(preset, deals):
    for players, expected in deals.items():
        deal = score({"players": NAMES[:players], "rules": {"preset": preset}})["deal"]
        assert (deal["cards"], deal["decks"]) == expected
