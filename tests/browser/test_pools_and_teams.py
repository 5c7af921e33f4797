"""Partnerships, elimination and Indian Rummy on the pad."""

import pytest

from tests.browser.test_home import go_away
from tests.helpers import scores


def test_teams_are_made_on_the_form_and_kept_by_a_rematch(phone, book, server):
    book.start(players=4)
    go_away(phone, server)
    phone.tap("Start a game")
    phone.unfold("Teams, stakes and more")
    phone.page.get_by_label("Play in teams").check()
    phone.tap("Start the game")
    phone.type_scores(200, 290, 105, -20)
    phone.sees("Ann & Cy win!")
    phone.tap(phone.score_cell(0, 1))
    phone.tap("Di: −20")
    phone.sees("Di in round 1")
    for label in ("Close", "Rematch", "Start the rematch"):
        phone.tap(label)
    server.start()
    phone.wait_until_saved()
    teams = [team["players"] for team in book.game(phone.game_id)["teams"]]
    assert teams == [["Ann", "Cy"], ["Bob", "Di"]]


def test_a_pool_is_played_with_no_signal_in_few_touches(phone, book, server):
    book.start(players=6)
    go_away(phone, server)
    phone.tap("Start a game")
    phone.page.get_by_role("combobox", name="Game", exact=True).select_option("Indian Rummy")
    phone.tap("Pool of 101")
    phone.tap("Start the game")
    for round_ in range(2):
        before = phone.gestures
        phone.enter_cards("Ann")
        for drop in ("First drop", "Middle drop", "First drop" if round_ else "Middle drop"):
            phone.tap(drop)
            phone.next()
        for points in ("25", "64"):
            phone.keys(points)
            phone.next()
        assert phone.gestures - before == 14
    last = list(phone.totals())[-1]
    assert (phone.totals()[last], phone.control(last).count()) == (128, 0)
    phone.sees("21 to out")
    phone.tap(f"{last} can rejoin at 81")
    phone.sees("one first drop would put them out again")
    phone.tap("Rejoin")
    phone.enter_cards(last)
    for _ in range(5):
        phone.keys("2")
        phone.next()
    assert phone.totals()[last] == 81
    server.start()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == phone.totals()


def test_several_who_can_rejoin_share_one_button(phone, book):
    rules = {"preset": "any-low", "target": 101, "elimination": True}
    phone.open(book.start(scores(0, 120, 30, 110), players=4, rules=rules))
    for label in ("2 players can rejoin at 31", "Di", "Rejoin"):
        phone.tap(label)
    phone.sees("Keep Di out")
    phone.sees("Bob can rejoin at 31")


def test_a_show_is_checked_from_the_cut_and_all_thirteen_cards(phone, book):
    phone.open(book.start(rules={"preset": "indian"}))
    for label in ("Enter cards", "Ann", "Cards", "All 13"):
        phone.tap(label)
    phone.pick("9C>JC 2D 3D JOKER 6S>6D QS 4H 8S 8H")
    phone.next()
    phone.sees("Which card was cut?")
    phone.tap("5 of spades")
    phone.wait_until_saved()
    phone.tap(phone.score_cell(0, 1))
    for told in ("Pure sequence", "The cut was 5♠", "+30"):
        phone.sees(told)


def test_an_edit_that_puts_a_player_out_says_so(phone, book):
    phone.open(book.start(scores(0, 20, 30), players=3, rules={"preset": "indian"}))
    phone.tap(phone.score_cell(0, 2))
    phone.tap("Edit")
    phone.keys("300")
    phone.next()
    phone.sees("no winner yet, with Cy out")


def test_a_rejoin_that_is_undone_and_turned_down_is_not_saved(phone, book):
    back = scores(5, 0, 10)
    back["entries"]["Bob"]["rejoin"] = True
    rules = {"preset": "any-low", "target": 101, "elimination": True}
    phone.open(game_id := book.start(scores(0, 120, 30), back, players=3, rules=rules))
    for label in ("Undo", "Close and keep the draft", "Keep Bob out", "Carry on"):
        phone.tap(label)
    phone.next()
    phone.next()
    phone.wait_until_saved()
    assert (len(book.game(game_id)["rounds"]), book.game(game_id)["eliminated"]) == (2, ["Bob"])


@pytest.mark.parametrize(
    ("taps", "bob"),
    [(["Keep it as round 3"], 43), (["Compare the two", "Change it to mine"], 38)],
)
def test_a_draft_keeps_its_rejoin_when_another_phone_saves_first(phone, book, taps, bob):
    rules = {"preset": "any-low", "target": 101, "elimination": True}
    phone.open(game_id := book.start(scores(0, 120, 30), players=3, rules=rules))
    for label in ("Bob can rejoin at 31", "Rejoin"):
        phone.tap(label)
    phone.type_scores(0, 7)
    phone.tap("Close and keep the draft")
    book.record(game_id, {"entries": {"Ann": {"score": 0}, "Cy": {"score": 5}}})
    for label in taps:
        phone.tap(label)
    phone.keys("5")
    phone.next()
    if len(taps) > 1:
        phone.tap("Save the edit")
    phone.wait_until_saved()
    assert book.game(game_id)["totals"]["Bob"] == bob
