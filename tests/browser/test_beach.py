"""What the pad knows of the cards with the server stopped."""

import pytest

from tests.helpers import cards, scores


@pytest.fixture
def play(phone, book, server):
    """Opens a game and stops the server. It gives a function that sends all, and gets the game."""

    def arrived():
        server.start()
        phone.wait_until_saved()
        return book.game(phone.game_id)

    def start(*rounds, **fields):
        phone.open(book.start(*rounds, **fields))
        server.stop()
        return arrived

    return start


def edit(phone, seat):
    phone.tap(phone.score_cell(0, seat))
    phone.tap("Edit")


def save_the_edit(phone):
    phone.tap("Save the edit")


def test_a_table_is_checked_before_it_is_saved_and_its_receipt_says_so(phone, play):
    play()
    phone.enter_round(cards("KS AS 2S", "; 4D", out="Ann"))
    phone.sees("K-A-2 turns the corner")
    phone.tap("Save anyway")
    phone.tap(phone.score_cell(0, 0))
    receipt = phone.page.locator("dialog").text_content()
    assert ("K-A-2 turns the corner" in receipt, "You score the cards" in receipt) == (True, True)


def test_an_ace_that_could_lie_either_way_is_asked_about_once(phone, play):
    arrived = play(rules={"preset": "rummy-500"})
    phone.enter_round(cards("2H 3H 4H 9S 9D 9C AH", "JH QH KH ; 5C", out="Ann"))
    phone.tap("Low, below a 2: 1")
    phone.tap("Fix")
    phone.pick("9H")
    for _ in range(3):
        phone.next()
    phone.tap("Save anyway")
    assert phone.totals()["Ann"] == arrived()["totals"]["Ann"] == 46


@pytest.mark.parametrize(("taps", "is_asked"), [("2S 3S 4S JS QS KS", False), ("JS QS KS", True)])
def test_an_ace_that_the_cards_settled_follows_them(phone, play, taps, is_asked):
    arrived = play(rules={"preset": "rummy-500"})
    phone.enter_round(cards("AS 9H 9D 9C 5D 6D 7D", "2S 3S 4S ; 5C", out="Ann"))
    phone.tap("Save anyway")
    assert phone.totals()["Ann"] == 46
    phone.tap(phone.score_cell(0, 0))
    phone.sees("counts low, for 1, as it can lie only at the foot of a run")
    phone.tap("Close")
    edit(phone, 1)
    phone.pick(taps)
    phone.next()
    if is_asked:
        phone.tap("High, or in a set: 15")
    save_the_edit(phone)
    assert phone.totals()["Ann"] == arrived()["totals"]["Ann"] == 60


def test_check_cards_answers_at_each_tap(phone, play):
    play(rules={"preset": "rummy-500"})
    phone.from_menu("Check cards")
    phone.pick("KS AS 2S")
    phone.sees("K-A-2 turns the corner")
    phone.pick("KS 3S")
    phone.sees("Yes, a run")
    assert phone.page.locator(".entry-answer b").all_text_contents() == ["6", "20"]
    phone.tap("Done")
    assert phone.totals() == {"Ann": 0, "Bob": 0}


@pytest.mark.parametrize(
    ("preset", "way", "total"), [("rummy-point", "take off", -15), ("contract", "add", 25)]
)
def test_a_penalty_is_given_with_a_note(phone, play, preset, way, total):
    arrived = play(scores(10, 5), rules={"preset": preset})
    edit(phone, 1)
    phone.tap("Bonus or penalty")
    phone.page.get_by_label("Points").fill("20")
    phone.page.get_by_label("What is it for?").fill("Peeked")
    phone.tap(f"Penalty: {way}")
    phone.next()
    save_the_edit(phone)
    phone.tap(phone.score_cell(0, 1))
    phone.sees("Note: Peeked")
    assert phone.totals()["Bob"] == arrived()["totals"]["Bob"] == total


def test_a_latecomer_is_mended_or_removed(phone, play):
    arrived = play(scores(10, 40), rules={"preset": "contract"})
    for name in ("Cyy", "Nobody at all"):
        phone.from_menu("Players", "Add a player")
        phone.page.get_by_label("Name").fill(name)
        phone.tap("Add the player")
    assert phone.totals()["Cyy"] == 40
    phone.from_menu("Players")
    phone.tap("Edit Cyy")
    phone.page.get_by_label("Name").fill("Cy")
    phone.page.get_by_label("Starting score").fill("5")
    phone.tap("Save")
    phone.from_menu("Players")
    phone.tap("Edit Nobody at all")
    phone.tap("Remove from the game")
    assert phone.page.locator(".leads bdi").all_text_contents() == ["Ann"]
    assert phone.totals() == arrived()["totals"] == {"Ann": 10, "Bob": 40, "Cy": 5}
