"""The pad outside a round: comings and goings, and the outbox."""

import json

from tests.api_client import new_id
from tests.helpers import scores


def test_the_standings_say_what_the_leader_needs_and_who_deals(phone, book):
    phone.open(book.start(scores(45, -10, 0, 0, 0), players=5))
    assert phone.page.locator(".who").all_text_contents()[:2] == ["Annneeds 255", "Bob"]
    phone.sees("Round 2: Bob deals 6 cards, 2 decks")


def test_players_come_and_go_without_disturbing_a_score(phone, book):
    phone.open(book.start(scores(45, 20, -10), players=3))
    phone.from_menu("Players", "Add a player")
    phone.page.get_by_label("Name").fill("Di")
    phone.page.get_by_label("Sits on the left of").select_option("Ann")
    phone.tap("Same as the lowest: −10")
    phone.tap("Add the player")
    phone.from_menu("Players")
    phone.page.get_by_label("Bob", exact=True).select_option("Sits out")
    phone.tap("Move Cy up")
    phone.page.get_by_label("Deals this round").select_option("Cy")
    phone.tap("Close")
    phone.type_scores("5", "10", "15")
    phone.from_menu("Settings")
    phone.page.get_by_label("Play to").fill("500")
    phone.tap("Save")
    phone.from_menu("End the game")
    phone.tap("End the game")
    phone.sees("Ann wins!")
    phone.wait_until_saved()
    stored = book.game(phone.game_id)
    assert list(stored["totals"].items()) == [("Ann", 50), ("Di", 0), ("Cy", 5), ("Bob", 20)]
    assert (stored["sitting_out"], stored["rounds"][1]["dealer"]) == (["Bob"], "Cy")
    assert (stored["rules"]["target"], stored["ending"]) == (500, "agreement")
    assert phone.totals() == stored["totals"]


def test_rounds_wait_on_the_phone_while_the_server_is_down(phone, book, server):
    phone.open(book.start())
    server.stop()
    phone.type_scores("45", "-5")
    phone.type_scores("10", "20")
    phone.sees("2 rounds to send")
    assert phone.totals() == {"Ann": 55, "Bob": 15}
    server.start()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == {"Ann": 55, "Bob": 15}


def test_a_round_whose_reply_is_lost_is_saved_once(phone, book):
    phone.open(book.start())
    sent = []

    def lose_first_reply(route):
        sent.append(route.request.post_data_json)
        if len(sent) > 1:
            return route.continue_()
        book.put(route.request.url.partition("/api/v1/")[2], sent[0])
        return route.abort()

    phone.page.route("**/rounds/*", lose_first_reply)
    phone.type_scores("45", "5")
    phone.wait_until_saved()
    assert len(sent) == 2
    assert book.game(phone.game_id)["totals"] == phone.totals() == {"Ann": 45, "Bob": 5}


def test_a_refused_round_stays_on_the_phone_to_be_edited(phone, book):
    phone.open(book.start())
    refusal = json.dumps({"error": {"code": "bad_input", "message": "Not today."}})
    phone.page.route("**/rounds/*", lambda route: route.fulfill(status=422, body=refusal), times=1)
    phone.type_scores("4", "5")
    phone.sees("No cards make Ann’s score of 4")
    phone.tap("Save anyway")
    phone.sees("Not today.")
    phone.page.reload()
    phone.tap("Edit")
    phone.keys("40")
    phone.next()
    phone.next()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == {"Ann": 40, "Bob": 5}


def test_any_name_stays_text(phone, book):
    names, game_id = ["<img src=x onerror=alert(1)>", "__proto__", "constructor"], new_id()
    book.put(f"games/{game_id}", {"players": names})
    phone.open(game_id)
    phone.type_scores("5", "10", "15")
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == dict(zip(names, (5, 10, 15), strict=True))
    assert phone.totals() == {"<img src=x…": 5, "__proto__": 10, "constructor": 15}
    assert phone.page.locator("img").count() == 0


def test_a_phone_without_the_key_is_told_how_to_join(new_phone, book, server):
    book.start(title="Secret")
    phone = new_phone(join=False)
    phone.go("/pad")
    phone.tap("Type the key")
    phone.page.get_by_label("Key").fill(server.key.lower())
    phone.tap("Join")
    phone.sees("Secret")


def test_a_penalty_that_is_entered_before_any_card_is_kept_with_the_draft(phone, book):
    phone.open(book.start())
    phone.enter_cards("Ann")
    phone.tap("Bonus or penalty")
    phone.page.get_by_label("Points").fill("20")
    for label in ("Penalty: take off", "Close and keep the draft", "Carry on"):
        phone.tap(label)
    phone.sees("−20")
