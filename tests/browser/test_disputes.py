"""The four arguments, each settled within three taps of the pad."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import REFERENCE_ROUND, cards, scores


@pytest.fixture
def game_id(book):
    second = cards("QH KH AH 2-5C", "; 4D", "; 9S", "; 7D", out="Ann")
    return book.start(REFERENCE_ROUND, second, players=4, rules={"preset": "basic-melds"})


def test_you_counted_my_ace_wrong(phone, game_id):
    phone.open(game_id)
    phone.tap(phone.score_cell(1, 2))
    ace = phone.page.locator(".valued", has=phone.page.get_by_label("ace of clubs"))
    assert ace.locator("small").text_content() == "1"
    phone.sees("51 − 13 = 38")
    phone.tap("Full receipt")
    phone.sees("1 + 2 + 10 = 13")
    phone.tap("Card values")
    phone.sees("A: 1; 2 to 10: as printed")
    assert phone.gestures == 3


def test_that_is_not_a_run(phone, book):
    phone.open(book.start(cards("QH KH AH", "; 4D"), rules={"preset": "basic-melds"}))
    phone.tap(phone.score_cell(0, 0))
    phone.tap("Full receipt")
    phone.tap(phone.page.get_by_text("why?"))
    phone.sees("because the ace is low. It is one in Rummy Point, 500 Rum, Indian")
    assert phone.gestures == 3


def test_who_changed_my_score(new_phone, book, game_id):
    mender, reader = new_phone(), new_phone(timezone_id="Asia/Kathmandu", locale="en-GB")
    mender.open(game_id)
    mender.tap(mender.score_cell(1, 2))
    mender.tap("Edit")
    mender.tap(mender.page.locator(".entry-head").get_by_text("’s hand"))
    mender.pick("AC KH")
    mender.tap("Move it to Cy")
    mender.tap("Undo")
    mender.next()
    mender.sees("+38 → +39")
    mender.tap("Di")
    mender.page.get_by_label("Reason").fill("No ace")
    mender.tap("Save the edit")
    mender.wait_until_saved()
    assert mender.totals() == book.game(game_id)["totals"]

    reader.open(game_id)
    reader.page.get_by_label("corrected").wait_for()
    reader.tap(reader.score_cell(1, 2))
    reader.tap("Who changed it?")
    for told in ("Edited by Di", "No ace", "+38 → +39"):
        reader.sees(told)
    assert reader.gestures == 2
    reader.tap("Its whole history")
    reader.sees("By Di")
    time = reader.page.locator("time").first
    utc_minutes = int(time.get_attribute("datetime")[14:16])
    expect(time).to_have_text(re.compile(rf":{(utc_minutes + 45) % 60:02}$"))


def test_under_the_other_scoring_i_would_have_won(phone, game_id):
    phone.open(game_id)
    phone.tap("What if")
    phone.sees("As played")
    phone.page.wait_for_load_state()
    anns = phone.page.locator(".totals > :first-child b").all_text_contents()
    assert anns[:3] == ["83", "100", "84"]
    assert phone.gestures == 1


@pytest.mark.parametrize(
    ("way", "outcome"),
    [("The score stands", "stands"), ("Withdraw", "withdrawn"), ("an edit", "corrected")],
)
def test_a_dispute_is_raised_and_closed_with_no_server(phone, book, server, way, outcome):
    phone.open(game_id := book.start(scores(300, 0)))
    server.stop()
    phone.tap(phone.score_cell(0, 0))
    phone.tap("Dispute")
    phone.page.get_by_label("What is wrong?").fill("It was more")
    phone.tap("Bob")
    phone.sees("Provisional")
    phone.sees("Bob disputes Ann’s score in round 1: “It was more”")
    if way == "an edit":
        phone.tap(phone.score_cell(0, 0))
        phone.tap("Edit")
        phone.keys("310")
        phone.next()
        phone.sees("Close Bob’s dispute")
        phone.tap("Ann")
        phone.tap("Save the edit")
    else:
        phone.tap(way)
        phone.tap("Ann")
    phone.page.get_by_text("Provisional").wait_for(state="detached")
    phone.tap("Undo")
    phone.next()
    phone.keys("5")
    phone.next()
    phone.tap(phone.score_cell(0, 1))
    phone.tap("Who changed it?")
    phone.sees("Undone and entered again")
    phone.sees("0 → +5")
    server.start()
    phone.tap("Close")
    phone.wait_until_saved()
    stored = book.game(game_id)
    assert [dispute["outcome"] for dispute in stored["disputes"]] == [outcome]
    assert stored["rounds"][0]["versions"][-1]["by"] == ""


@pytest.mark.parametrize("seen_before_saving", [True, False])
def test_corrections_of_two_players_from_two_phones_both_hold(phone, book, seen_before_saving):
    game_id = book.start(scores(10, 20))
    path = f"games/{game_id}/rounds/{book.game(game_id)['rounds'][0]['id']}"
    phone.open(game_id)
    phone.tap(phone.score_cell(0, 0))
    phone.tap("Edit")
    phone.keys("100")
    if seen_before_saving:
        book.put(path, scores(10, 25, base_revision=1))
        phone.wait_until_held("(game) => game.rounds[0].revision > 1")
    phone.next()
    phone.tap("Ann")
    if seen_before_saving:
        phone.sees("Someone else corrected this round meanwhile")
        phone.tap("Save the edit")
    else:
        book.put(path, scores(10, 25, base_revision=1))
        phone.tap("Save the edit")
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 100, "Bob": 25}


def test_the_referee_asks_for_a_meld_only_when_cards_are_laid_off(phone):
    phone.go("/referee")
    expect(phone.page.get_by_label("On this meld")).to_be_hidden()
    phone.page.get_by_label("Can I lay these off?").tap()
    phone.page.get_by_label("Cards", exact=True).fill("8H")
    phone.page.get_by_label("On this meld").fill("5-7H")
    phone.tap("Ask the referee")
    phone.sees("8♥ can be laid off on 5♥ 6♥ 7♥")


def test_a_receipt_is_copied_where_there_is_no_clipboard(phone, book, game_id):
    phone.go(f"/games/{game_id}")
    phone.tap(phone.page.locator(".sheet td a").first)
    phone.tap("Copy as text")
    phone.sees("Copied")
    phone.go("/referee")
    phone.page.get_by_label("Cards").press("Control+V")
    assert phone.page.get_by_label("Cards").input_value().startswith("Ann’s score in round 1: +48")


def test_a_double_tap_on_closing_one_dispute_leaves_the_next_open(phone, book):
    game_id = book.start(scores(5, 0))
    for claim in ("One", "Two"):
        book.event(game_id, "dispute", round=book.game(game_id)["rounds"][0]["id"], claim=claim)
    phone.open(game_id)
    phone.tap("The score stands", times=2)
    phone.tap("Bob", times=2)
    phone.wait_until_saved()
    assert [one["outcome"] for one in book.game(game_id)["disputes"]] == ["stands", None]


def test_a_typed_score_is_corrected_in_five_taps_beside_its_digits(phone, book):
    phone.open(game_id := book.start(scores(5, 10, 15, 20), players=4))
    phone.tap(phone.score_cell(0, 1))
    phone.tap("Edit")
    phone.keys("45")
    phone.next()
    phone.tap("Cy")
    phone.tap("Save the edit")
    phone.wait_until_saved()
    assert (book.game(game_id)["totals"]["Bob"], phone.gestures) == (45, 5 + 2)
