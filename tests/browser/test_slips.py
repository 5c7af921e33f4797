"""Everyone enters their own cards, each on their own phone."""

import pytest
from playwright.sync_api import expect

from tests.api_client import new_id
from tests.helpers import REFERENCE_ROUND, scores

# Nobody's cards are taken yet when all enter at once, so no drag may pass over another's card.
OWN_CARDS = {
    "Ann": ("9H>JH 5S 5D>5C 4D", None),
    "Bob": ("AS>3S QH>KH", "8D>8C"),
    "Cy": ("KS KD>KC 7S>7D", "AC 2H 10S"),
    "Di": ("4S>4H 4C 5H", "JC QD 6D 9S"),
}


@pytest.fixture
def phone_of(new_phone, book):
    def seat(game_id, name):
        phone = new_phone(join=False)
        phone.go(book.link(game_id, "score"))
        phone.tap("I am…")
        phone.tap(name)
        return phone

    return seat


def hand_in(phone, table, hand=None):
    phone.tap("My cards")
    phone.pick(table)
    if hand is None:
        phone.tap("I went out")
    else:
        phone.next()
        phone.pick(hand)
    phone.next()


def put_slip(book, game_id, player, entry, **fields):
    rounds = book.game(game_id)["rounds"]
    body = {"player": player, "entry": entry, "after": rounds[-1]["id"] if rounds else None}
    assert book.put(f"games/{game_id}/slips/{new_id()}", body | fields).status_code == 201


def tile(phone, name):
    return phone.page.locator(".slip", has_text=name)


def test_four_phones_make_the_reference_round(book, phone_of):
    game_id = book.start(players=4)
    phones = {name: phone_of(game_id, name) for name in OWN_CARDS}
    gestures = {}
    for name, phone in phones.items():
        phone.gestures = 0
        hand_in(phone, *OWN_CARDS[name])
        gestures[name] = phone.gestures
        if name == "Ann":
            expect(tile(phones["Di"], "Ann")).to_contain_text("went out+45")
            expect(tile(phones["Di"], "Bob")).to_contain_text("not yet")
    assert gestures == {"Ann": 7, "Bob": 6, "Cy": 9, "Di": 10}

    for phone in phones.values():
        phone.sees("Everyone is in")
    assert book.game(game_id)["rounds"] == []
    phones["Bob"].page.context.set_offline(True)
    for name in ("Bob", "Ann"):
        phones[name].tap("Save round")
        phones[name].sees("Round 2")
    phones["Ann"].wait_until_saved()
    phones["Bob"].page.context.set_offline(False)
    phones["Bob"].wait_until_saved()

    expected = book.game(book.start(REFERENCE_ROUND, players=4))["totals"]
    assert (len(book.game(game_id)["rounds"]), book.game(game_id)["totals"]) == (1, expected)
    for phone in phones.values():
        phone.sees("Round 2")
        assert (phone.totals(), phone.page.locator(".notice").count()) == (expected, 0)
    phones["Cy"].tap(phones["Cy"].score_cell(0, 1))
    phones["Cy"].sees("Ann, Bob, Cy and Di handed in their own cards.")


def test_a_card_that_is_claimed_twice_shows_on_both_phones_until_one_changes(book, phone_of):
    game_id = book.start(players=2)
    ann, bob = phone_of(game_id, "Ann"), phone_of(game_id, "Bob")
    bob.tap("My cards")
    hand_in(ann, "2H>JH")
    expect(bob.card("5H")).to_have_attribute("data-held", "taken")
    bob.pick("AS>9S")
    bob.next()
    bob.pick("5H")
    bob.tap("I have it too")
    bob.next()
    for phone in (ann, bob):
        expect(phone.page.locator(".notice.bad")).to_contain_text(
            "twice, which is more than 1 deck"
        )
    bob.tap("Change my cards")
    bob.next()
    bob.pick("5H 5D")
    bob.next()
    expect(ann.page.locator(".notice.bad")).to_have_count(0)


@pytest.mark.parametrize(
    ("choice", "points"), [("Use what was handed in", 5), ("Keep what is here", 20)]
)
def test_a_slip_never_overwrites_what_is_being_entered(book, phone, choice, points):
    game_id = book.start(players=3)
    phone.open(game_id)
    phone.tap("Type scores")
    phone.keys("20")
    put_slip(book, game_id, "Ann", {"score": 5})
    put_slip(book, game_id, "Bob", {"table": "5-7H", "hand_points": 5})
    phone.sees("Theirs differs")
    expect(phone.page.locator(".entry-players button", has_text="Bob")).to_contain_text("+10")
    phone.next()
    phone.keys("15")
    phone.next()
    phone.sees("20 → 5")
    phone.tap(choice)
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": points, "Bob": 10, "Cy": 15}


def test_an_open_ace_is_asked_of_its_owner(book, phone_of):
    game_id = book.start(players=2, rules={"preset": "rummy-500"})
    bob = phone_of(game_id, "Bob")
    hand_in(bob, "AS 2S>4S", "2H>10H")
    expect(tile(bob, "Bob")).to_contain_text("handed in")
    assert "AS:" not in book.game(game_id)["slips"][0]["entry"]["table"]
    put_slip(book, game_id, "Ann", {"table": "JS QS KS 2-JD"}, out=True)
    bob.sees("could be low or high")
    bob.tap("Say which")
    bob.tap("High, or in a set: 15")
    expect(bob.page.locator(".notice")).to_have_count(0)
    bob.tap("Save round")
    bob.wait_until_saved()
    assert "AS:high" in book.game(game_id)["rounds"][0]["entries"]["Bob"]["table"]


def test_with_no_server_a_slip_waits_and_a_late_one_can_be_disputed(server, book, phone_of):
    game_id = book.start(players=2)
    bob = phone_of(game_id, "Bob")
    bob.sees("Ready to play away")
    bob.page.context.set_offline(True)
    bob.sees("The scorebook is out of reach, so enter the round on one phone.")
    for step in ("My cards", "Final score"):
        bob.tap(step)
    bob.keys("25")
    bob.next()
    expect(tile(bob, "Bob")).to_contain_text("not sent yet")
    book.record(game_id, scores(10, 15))
    bob.page.context.set_offline(False)
    bob.sees("Round 1 was saved with something else for Bob.")
    bob.tap("Dispute")
    bob.sees("Bob disputes Bob’s score in round 1")
    bob.wait_until_saved()
    stored = book.game(game_id)
    assert (stored["slips"], stored["disputes"][0]["claim"]) == (
        [],
        "This is what was entered. Typed score: 25.",
    )


def test_slips_outlast_a_restart_and_one_phone_finishes_without_the_server(server, book, phone):
    game_id = book.start(players=2)
    put_slip(book, game_id, "Ann", {"table": "2-JH"}, out=True)
    server.stop()
    server.start()
    phone.open(game_id)
    phone.sees("Waiting for 1")
    server.stop()
    phone.sees("The scorebook is out of reach")
    phone.tap("Enter the rest")
    phone.pick("2S>10S")
    phone.next()
    phone.pick("KD")
    phone.next()
    phone.sees("1 round to send")
    server.start()
    phone.wait_until_saved()
    assert book.game(game_id)["rounds"][0]["handed_in"] == ["Ann"]


def test_one_phone_takes_two_players_for_a_whole_series(book, phone):
    first, second = (book.start(rules={"preset": "gin"}, series="Week") for _ in range(2))
    phone.open(first)
    phone.from_menu("Players")
    for step in ("I am…", "Ann", "I am Ann", "Take another player too", "Bob"):
        phone.tap(step)
    phone.open(second)
    phone.tap("Bob’s cards")
    phone.tap("All ten")
    phone.pick("2H>5H 7S>9S KD KC 3C")
    for step in ("Close and keep the draft", "Ann’s cards", "I knocked"):
        phone.tap(step)
    phone.pick("2C")
    phone.next()
    phone.tap("Bob’s cards")
    phone.next()
    phone.tap("Save round")
    phone.wait_until_saved()
    assert book.game(second)["totals"] == {"Ann": 21, "Bob": 0}


def test_what_slips_filled_in_does_not_outlast_their_round(book, phone):
    game_id = book.start(players=3)
    put_slip(book, game_id, "Ann", {"score": 5})
    phone.open(game_id)
    phone.tap("Enter the rest")
    phone.sees("Bob’s score")
    book.record(game_id, scores(5, 10, 15))
    phone.sees("Round 2")
    phone.type_scores(10, 10, 10)
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 15, "Bob": 20, "Cy": 25}


@pytest.mark.parametrize("saved", [20, 25])
def test_what_was_entered_beside_slips_ends_with_its_round(book, phone, saved):
    game_id = book.start(players=2)
    put_slip(book, game_id, "Ann", {"score": 5})
    phone.open(game_id)
    phone.tap("Enter the rest")
    phone.keys("20")
    book.record(game_id, scores(5, saved))
    phone.sees("Round 1 was saved on another phone." if saved == 20 else "Compare the two")
    if saved != 20:
        phone.tap("Compare the two")
        phone.tap("The saved round is right")
    put_slip(book, game_id, "Ann", {"score": 10})
    expect(tile(phone, "Bob")).to_contain_text("not yet")
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_a_slip_is_kept_while_the_round_before_it_is_undone(book, phone_of):
    bob = phone_of(game_id := book.start(scores(5, 5)), "Bob")
    hand_in(bob, "2H>JH")
    expect(tile(bob, "Bob")).to_contain_text("went out")
    book.event(game_id, "void", round=book.game(game_id)["rounds"][0]["id"])
    bob.sees("They can be handed in once round 1 is back.")
    book.record(game_id, scores(5, 10))
    bob.tap("Hand in again")
    expect(tile(bob, "Bob")).to_contain_text("went out")


def test_an_open_editor_follows_the_seats_that_slips_come_from(book, phone):
    phone.open(game_id := book.start())
    phone.tap("Type scores")
    phone.keys("20")
    book.event(game_id, "add_player", name="Cy")
    book.event(game_id, "replace_player", name="Ann", **{"with": "Anne"})
    put_slip(book, game_id, "Cy", {"score": 5})
    phone.sees("Cy")
    phone.next()
    for step in ("Cards", "Points"):
        phone.tap(step)
    phone.keys("30")
    phone.next()
    phone.keys("15")
    phone.next()
    phone.tap("Nobody")
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Anne": 20, "Bob": 15, "Cy": 5}


def test_a_winner_with_no_score_and_an_empty_slip_are_asked_about(book, phone):
    game_id = book.start(players=3, rules={"preset": "basic"})
    put_slip(book, game_id, "Ann", {}, out=True)
    put_slip(book, game_id, "Bob", {"score": 0})
    put_slip(book, game_id, "Cy", {})
    phone.open(game_id)
    phone.tap("Save round")
    phone.sees("Nothing was entered for Ann.")
    put_slip(book, game_id, "Bob", {"hand": "KS"})
    phone.tap("Close")
    expect(tile(phone, "Ann")).to_contain_text("+10")
    for step in ("Save round", "They sat out"):
        phone.tap(step)
    phone.wait_until_saved()
    assert book.game(game_id)["rounds"][0]["scores"] == {"Ann": 10, "Bob": 0}


def test_a_losers_final_score_never_outweighs_the_others_hands(book, phone_of):
    game_id = book.start(players=3, rules={"preset": "basic"})
    put_slip(book, game_id, "Ann", {}, out=True)
    put_slip(book, game_id, "Cy", {"score": 7})
    bob = phone_of(game_id, "Bob")
    bob.tap(tile(bob, "Bob"))
    bob.pick("KS")
    assert bob.control("Final score").count() == 0
    bob.tap("Hand in")
    expect(tile(bob, "Ann")).to_contain_text("+10")
    bob.sees("Cy’s score would not count")


def test_a_watching_phone_sees_the_round_fill_in_and_hands_in_nothing(book, new_phone):
    game_id, phone = book.start(players=2), new_phone(join=False)
    phone.go(book.link(game_id, "watch"))
    put_slip(book, game_id, "Ann", {"score": 5})
    expect(tile(phone, "Ann")).to_contain_text("+5")
    assert (phone.page.locator(".coming button").count(), phone.control("I am…").count()) == (0, 0)


def test_ending_a_game_offers_to_save_a_round_that_everyone_has_handed_in(book, phone):
    game_id = book.start()
    for name in ("Ann", "Bob"):
        put_slip(book, game_id, name, {"score": 5})
    phone.open(game_id)
    phone.from_menu("End the game")
    phone.tap("Save round 1 first")
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 5, "Bob": 5}


def test_my_cards_never_reopens_on_a_final_score_where_only_the_winner_has_one(book, phone_of):
    bob = phone_of(book.start(scores(0, 18), rules={"preset": "basic"}), "Bob")
    bob.tap("My cards")
    bob.sees("Bob’s hand")
