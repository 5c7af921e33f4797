"""The screens for two phones that were apart, and for a scorebook that has lost rounds."""

import re

import pytest

from tests.helpers import score, scores
from tests.server import run


def anns(book, game_id):
    return [round_["scores"]["Ann"] for round_ in book.game(game_id)["rounds"]]


def apart(phone, book, theirs, mine):
    """Each saves these scores for Ann while the phone is out of reach."""
    phone.open(game_id := book.start())
    phone.page.route("**/api/**", lambda route: route.abort())
    for points in theirs:
        book.record(game_id, scores(points, 5))
    for points in mine:
        phone.type_scores(points, 5)
    phone.page.unroute("**/api/**")
    return game_id


@pytest.mark.parametrize(
    ("choice", "second"), [("theirs", [20]), ("mine", [25]), ("both", [20, 25])]
)
def test_each_choice_shows_the_totals_that_it_leads_to(phone, book, choice, second):
    game_id = apart(phone, book, [10, 20, 30], [10, 25, 30])
    phone.sees("Two phones scored this round")
    assert phone.page.locator("h3").all_text_contents() == ["Round 2"]
    promised = phone.page.locator("table", has_text="Totals").locator("tbody tr").first
    assert promised.locator("td").all_text_contents() == ["60", "65", "85"]
    with phone.page.expect_download() as download:
        phone.tap("Save as a file")
    assert score(download.value.path().read_bytes())["totals"]["Ann"] == 65
    phone.tap(f"Keep {choice}")
    phone.wait_until_saved()
    assert anns(book, game_id) == [10, *second, 30]


def test_one_choice_can_answer_every_question(phone, book):
    game_id = apart(phone, book, [10, 20], [15, 25, 35])
    phone.tap("Keep mine for all")
    phone.wait_until_saved()
    assert anns(book, game_id) == [15, 25, 35]


def test_a_twin_counts_once_unless_the_players_count_both(phone, book):
    game_id = apart(phone, book, [10, 20], [10])
    phone.sees("Another phone also saved round 1")
    assert phone.totals()["Ann"] == 30
    phone.tap("Count both")
    phone.sees("Round 4")
    phone.wait_until_saved()
    assert anns(book, game_id) == [10, 10, 20]


def begin_a_round_that_another_phone_saves(phone, book, saved):
    phone.open(game_id := book.start())
    phone.tap("Type scores")
    phone.keys("45")
    phone.page.go_back()
    book.record(game_id, scores(saved, 5))
    return game_id


def test_a_draft_that_agrees_with_the_round_that_overtook_it_is_dropped(phone, book):
    game_id = begin_a_round_that_another_phone_saves(phone, book, 45)
    phone.sees("Round 1 was saved on another phone.")
    phone.type_scores(10, 5)
    phone.wait_until_saved()
    assert anns(book, game_id) == [45, 10]


@pytest.mark.parametrize(
    ("choice", "steps", "expected"),
    [
        ("The saved round is right", [], [10]),
        ("Change it to mine", ["See the change", "Save the edit"], [45]),
        (
            "Mine is another round: keep it as round 2",
            ["Next Bob’s score", "Save round", "Save anyway"],
            [10, 45],
        ),
    ],
)
def test_a_draft_that_differs_from_the_round_that_overtook_it_is_asked_about(
    phone, book, choice, steps, expected
):
    game_id = begin_a_round_that_another_phone_saves(phone, book, 10)
    phone.sees("Another phone has saved round 1")
    assert phone.control("Type scores").count() == 0
    for label in ("Compare the two", choice, *steps):
        phone.tap(label)
    phone.wait_until_saved()
    assert anns(book, game_id) == expected


def test_games_played_with_no_signal_are_listed_in_order(phone, book, server):
    phone.open(book.start(scores(300, 0)))
    server.stop()
    for points in (305, 310, 315, 320):
        phone.tap("Rematch")
        phone.tap("Start the rematch")
        phone.type_scores(points, 0)
    phone.tap("All games")
    phone.sees("won with 320")
    listed = re.findall(r"3[012][05]", phone.page.locator("main").text_content())
    assert list(dict.fromkeys(listed)) == ["320", "315", "310", "305", "300"]
    server.start()
    phone.page.get_by_text("to send").first.wait_for(state="detached")
    stored = book.get("games").json["games"]
    assert [game["totals"]["Ann"] for game in stored] == [320, 315, 310, 305, 300]


@pytest.fixture(params=["two rounds", "the game"])
def bereft(request, book_settings, phone, book, tmp_path):
    """The id of a game that the phone knows whole, after an older backup has been restored."""
    run(book_settings, "backup", str(tmp_path / "the game"))
    game_id = book.start(scores(10, 5))
    run(book_settings, "backup", str(tmp_path / "two rounds"))
    for points in (20, 30):
        book.record(game_id, scores(points, 5))
    phone.open(game_id)
    phone.sees("Round 4")
    run(book_settings, "restore", str(tmp_path / request.param))
    phone.sees("The scorebook has lost")
    return game_id


def test_the_phone_keeps_what_was_lost_and_sends_it_again(bereft, phone, book):
    phone.go("/pad")
    phone.tap(phone.page.get_by_text("needs a decision"))
    phone.tap("Send them again")
    phone.wait_until_saved()
    assert anns(book, bereft) == [10, 20, 30]


def test_what_was_lost_can_be_saved_as_a_file_and_imported(bereft, book_settings, phone, book):
    with phone.page.expect_download() as download:
        phone.tap("Save as a file")
    phone.tap("Discard")
    phone.tap("Discard")
    phone.page.get_by_text("The scorebook has lost").wait_for(state="detached")
    assert len(book.game(bereft).get("rounds", [])) < 2
    assert run(book_settings, "import", str(download.value.path())).stderr == ""
    assert anns(book, bereft) == [10, 20, 30]
