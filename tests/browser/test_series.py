"""The week's tally on the pad."""

import re

from playwright.sync_api import expect

from scorekeeper.web import lists_json
from tests.browser.test_home import go_away
from tests.helpers import scores


def test_a_series_with_stakes_is_tallied_with_no_signal_as_the_server_will(phone, book, server):
    book.start(scores(300, 0), series="Cayman week", date="2020-01-01")
    go_away(phone, server)
    phone.sees("Ann leads Cayman week, 1 win to 0")
    phone.tap("Start a game")
    phone.unfold("Teams, stakes and more")
    phone.page.get_by_label("Series").fill("cayman week")
    phone.page.get_by_label("Stake a game").fill("0.295")
    phone.tap("Start the game")
    phone.sees("“0.295” cannot be a stake")
    phone.page.get_by_label("Stake a game").fill("0,29")
    phone.tap("Start the game")
    phone.type_scores(0, 300)
    phone.sees("+0.29")
    phone.tap("Rematch")
    phone.tap("Start the rematch")
    phone.type_scores(0, 300)
    phone.tap("Bob leads Cayman week, 2 wins to 1")
    phone.sees("Ann pays Bob 0.58")
    phone.tap("Close")
    server.start()
    phone.wait_until_saved()
    phone.tap("All games")
    phone.sees("Bob leads Cayman week, 2 wins to 1")
    payments = book.get("standings?series=Cayman+week").json["payments"]
    assert payments == [{"from": "Ann", "to": "Bob", "amount": 58}]


def test_a_phone_with_part_of_a_series_says_so(phone, book, new_phone, monkeypatch):
    monkeypatch.setattr(lists_json, "_MOST_TALLIED", 1)
    monkeypatch.setattr(lists_json, "_NEWEST", 1)
    games = [book.start(scores(300, 0), series="Long") for _ in range(2)]
    guest = new_phone(join=False)
    guest.go(book.link(games[0], "watch"))
    phone.go("/pad")
    for one in (guest, phone):
        one.sees("This phone has only some of its games")


def test_a_guest_scans_once_and_starts_games_until_the_link_is_revoked(phone, book, new_phone):
    book.start(players=4, title="Private")
    book.start(scores(300, 0), series="Week")
    phone.go(f"/series/{book.series_id('Week')}")
    phone.tap("Send the standings")
    phone.sees("Copy the text")
    phone.tap("Close")
    phone.tap("Invite")
    guest = new_phone(join=False)
    guest.page.goto(phone.page.locator("#score-link").input_value())
    guest.sees("Ann leads Week")
    guest.wait_until_held()
    guest.tap("Start a game")
    expect(guest.page.locator(".chips button")).to_have_text(["Ann", "Bob", "Clear"])
    guest.tap("Start the game")
    guest.type_scores(0, 300)
    guest.wait_until_saved()
    assert book.get("standings?series=Week").json["games"] == 2
    phone.page.get_by_text("Revoke this link").first.click()
    phone.tap("Revoke the score link")
    phone.sees("is revoked")
    guest.tap("All games")
    guest.sees("Deal the cards")


def test_every_phone_is_led_to_the_one_rematch_and_still_knows_its_player(phone, new_phone, book):
    game_id, other = book.start(), new_phone()
    other.open(game_id)
    other.from_menu("Players", "I am…")
    other.tap("Bob")
    phone.open(game_id)
    phone.type_scores(300, 0)
    for step in ("Rematch", "Start the rematch"):
        phone.tap(step)
    other.tap("Go to the rematch")
    other.sees("My cards")
    assert other.game_id == phone.game_id != game_id


def test_a_series_is_renamed_on_the_pad(new_phone, book):
    game_id = book.start(scores(300, 0), series="Week", stake={"game": 50})
    phone = new_phone()
    phone.sees("Ann leads Week")
    phone.open(game_id)
    for step in ("Ann leads Week, 1 win to 0", "Rename the series"):
        phone.tap(step)
    phone.page.get_by_label("New name").fill("July")
    phone.tap("Rename")
    phone.sees("Ann leads July")
    assert book.game(game_id)["series"] == "July"


def test_a_new_game_keeps_the_series_and_stake_only_for_mostly_the_same_players(phone, book):
    phone.open(book.start(scores(300, 0), series="Week", stake={"game": 50}))
    for step in ("All games", "Start a game"):
        phone.tap(step)
    fields = [phone.page.get_by_label(label) for label in ("Series", "Stake a game")]
    assert [field.input_value() for field in fields] == ["Week", "0.50"]
    for name in ("Cy", "Di"):
        phone.page.locator("dialog input").first.fill(name)
        phone.page.keyboard.press("Enter")
    assert [field.input_value() for field in fields] == ["", ""]


def test_ending_a_game_with_no_round_offers_the_bin(phone, book):
    phone.open(book.start())
    phone.from_menu("End the game")
    phone.tap("Put it in the bin")
    phone.sees("Deal the cards")


def test_ending_a_game_warns_that_sitting_out_the_last_round_loses_it(phone, book):
    phone.open(book.start(scores(9, 50, 0), scores(9, 5), players=3, rules={"preset": "onze"}))
    phone.from_menu("End the game")
    phone.sees("Cy sat out the last round, so cannot win.")


def test_today_is_the_readers_day(new_phone, book):
    book.start(scores(300, 0))
    phone = new_phone(own_context=True)
    phone.page.clock.set_fixed_time("2031-03-04T12:00:00")
    phone.go("/players")
    expect(phone.control("Today")).to_have_attribute("href", re.compile("since=2031-03-04"))
