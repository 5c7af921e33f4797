"""What the pad does for the rummies that need more than tables and hands."""

from random import Random

import pytest

from scorekeeper.cli.simulation import round_json
from scorekeeper.rules.presets import PRESETS
from tests.browser.test_home import go_away
from tests.helpers import NAMES, cards, game, score, scores


def entries(book, phone):
    phone.wait_until_saved()
    return book.game(phone.game_id)["rounds"][-1]["entries"]


def test_an_ace_is_marked_by_the_cards_beside_it_and_a_joker_is_explained(phone, book):
    phone.open(book.start(rules={"preset": "rummy-500"}))
    phone.enter_round(cards("2D 3D 4D 8C JOKER 10C JD QD KD", "AD 9H 9D 9C ; AS", out="Ann"))
    phone.tap("Low, below a 2: 1")
    phone.tap("Save anyway")
    assert entries(book, phone)["Bob"]["table"] == "AD:low 9H 9D 9C"
    phone.enter_round(cards("AH 2H 3H", "AS KS QS ; 5C", out="Ann"))
    phone.tap("Save anyway")
    assert [entry["table"][:6] for entry in entries(book, phone).values()] == ["AH:low", "AS:hig"]
    assert phone.totals() == book.game(phone.game_id)["totals"] == {"Ann": 78, "Bob": 43}
    phone.tap(phone.score_cell(1, 0))
    phone.sees("The joker stands for 9♣")


def test_oklahoma_is_scored_with_no_server_but_a_whole_hand_waits_for_one(phone, book, server):
    phone.open(book.start(rules={"preset": "oklahoma-gin"}))
    server.stop()
    phone.sees("scorebook out of reach")
    phone.enter_cards("Ann")
    phone.pick("4D")
    phone.next()
    phone.tap("Points")
    phone.keys("3")
    phone.next()
    phone.tap("7 of spades")
    assert phone.totals() == {"Ann": 0, "Bob": 22}
    phone.sees("Bob deals")
    phone.tap(phone.score_cell(0, 1))
    phone.sees("Undercut bonus")
    phone.tap("Close")
    server.start()
    phone.wait_until_saved()
    phone.enter_cards("Bob")
    phone.tap("All ten")
    server.stop()
    phone.pick("AS>10S")
    phone.next()
    phone.pick("AH>10H")
    phone.next()
    phone.tap("2 of clubs")
    phone.sees("Whole hands need the scorebook")
    server.start()
    assert book.game(phone.game_id)["totals"] == {"Ann": 0, "Bob": 22}


def test_house_rules_are_saved_and_picked_with_no_server(phone, book, server):
    book.start()
    go_away(phone, server)
    phone.from_more("House rules")
    phone.tap("Make house rules")
    phone.page.get_by_label("Save them under the name").fill("Grandma’s")
    phone.page.get_by_label("K", exact=True).fill("20")
    phone.unfold("More rules")
    phone.page.get_by_label("Going rummy doubles").check()
    for step in ("Save the rules", "Close", "Games", "Start a game"):
        phone.tap(step)
    phone.page.get_by_role("combobox", name="Game", exact=True).select_option(label="Grandma’s")
    phone.page.get_by_label("Play to").fill("150")
    phone.tap("House rules")
    for step in ("Use these rules", "Start the game", "Enter cards", "Ann", "Went rummy"):
        phone.tap(step)
    phone.pick("KS>KD")
    for _ in range(3):
        phone.next()
    phone.tap("Save anyway")
    assert phone.totals() == {"Ann": 120, "Bob": 0}
    phone.from_menu("Rules")
    phone.sees("Going rummy doubles: yes")
    phone.sees("Buried treasure")
    phone.tap("Close")
    server.start()
    phone.wait_until_saved()
    stored = book.game(phone.game_id)
    assert (stored["rules"]["name"], stored["totals"]["Ann"]) == ("Grandma’s", 120)
    with phone.page.expect_response("**/api/v1/rulesets"):
        phone.tap("All games")
    saved = [(rules["name"], rules["target"]) for rules in book.get("pad").json["rulesets"]]
    assert saved == [("Grandma’s", 300)]


@pytest.mark.parametrize("preset", ["basic", "gin", "contract"])
def test_a_round_that_was_really_played_is_tapped_in_and_scored(phone, book, preset):
    rules, names = PRESETS[preset], NAMES[: min(3, PRESETS[preset].most_players)]
    round_ = round_json(rules, names, Random(4))
    expected = score(game(round_, players=len(names), rules={"preset": preset}))
    phone.open(book.start(players=len(names), rules={"preset": preset}))
    phone.enter_round(round_)
    phone.wait_until_saved()
    stored = book.game(phone.game_id)
    assert phone.totals() == stored["totals"] == expected["totals"]
    assert (any(stored["totals"].values()), stored["rounds"][0]["flags"]) == (True, [])


def test_contract_rummy_shows_each_contract_and_ends_after_seven_rounds(phone, book):
    phone.open(book.start(*[scores(5, 10)] * 6, rules={"preset": "contract"}))
    phone.sees("Round 7 of 7: 12 cards, 3 runs")
    phone.type_scores(0, 15)
    phone.sees("30 points after the agreed 7 rounds")


def test_gin_has_drawn_hands_and_adds_its_bonuses_at_the_end(phone, book):
    phone.open(book.start(rules={"preset": "gin"}))
    phone.enter_cards("Drawn hand")
    phone.tap("Record the draw")
    phone.sees("Round 2: Ann deals")
    phone.type_scores(100, 0)
    phone.sees("1 box at 20: +20 · Game bonus: +100 · Shutout: +100")
    phone.wait_until_saved()
    assert phone.totals() == book.game(phone.game_id)["final_totals"] == {"Ann": 320, "Bob": 0}
