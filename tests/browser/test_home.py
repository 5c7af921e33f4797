"""The pad's home, its new-game form, and sending a result, mostly with the server stopped."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import SECURE
from tests.helpers import scores


def go_away(phone, server):
    phone.go("/pad")
    phone.sees("Ready to play away")
    phone.wait_until_held()
    server.stop()
    phone.sees("scorebook out of reach")


def lines(phone, section):
    return phone.page.locator(f"[data-key='{section}'] li b")


def test_the_pad_and_the_pages_have_the_same_links(phone):
    for path in ("/", "/history", "/import"):
        phone.go(path)
        links = phone.page.get_by_role("navigation", name="Main").get_by_role("link")
        expect(links).to_have_text(["Games", "History", "Players", "More"])


def test_the_last_game_starts_again_in_two_taps_and_is_listed_as_it_ends(phone, book, server):
    book.start(scores(0, 60, 0), players=3, rules={"target": 50, "values": {"A": 11}})
    go_away(phone, server)
    phone.tap("Start a game")
    phone.tap("Start the game")
    phone.sees("Bob deals")
    game_id = phone.game_id
    phone.type_scores(55, 0, 5)
    phone.tap("All games")
    expect(lines(phone, "Finished")).to_have_text(["Ann won with 55", "Bob won with 60"])
    assert phone.page.locator(".notice").count() == 0
    server.start()
    phone.open(game_id)
    phone.wait_until_saved()
    assert book.game(game_id)["rules"]["values"] == {"A": 11}


def test_a_rematch_changes_its_players_and_house_rules_with_no_signal(phone, book, server):
    first = book.start(scores(300, 0, 0), players=3, rules={"jokers": 1})
    go_away(phone, server)
    phone.open(first)
    for label in ("Rematch", "Change players or rules", "Ann", "Ann"):
        phone.tap(label)
    page = phone.page
    page.get_by_label("New player").fill("Di")
    phone.tap("Add")
    phone.tap("House rules")
    phone.unfold("More rules")
    phone.tap("2")
    page.get_by_label("Aces in runs").select_option("Around the corner")
    page.get_by_label("Jokers a deck").select_option("0")
    page.get_by_label("Bonus for going out").fill("10")
    phone.tap("Use these rules")
    phone.tap("Start the game")
    phone.from_menu("Rules")
    told = page.locator("dialog .notice").text_content()
    server.start()
    phone.tap("Close")
    phone.wait_until_saved()
    game = book.game(phone.game_id)
    assert game["players"] == ["Bob", "Cy", "Ann", "Di"]
    assert game["ruleset"]["house"] == {"aces": "around", "wild": ["2"], "out_bonus": 10}
    assert all(note in told for note in game["ruleset"]["notes"])


@pytest.mark.parametrize(
    ("rummy", "decks", "problem"),
    [
        ("Gin Rummy", "", "Gin Rummy is for 2 players, not 5."),
        ("Onze", "1", "1 deck cannot deal 13 cards each to 5 players."),
    ],
)
def test_a_game_that_cannot_be_played_is_not_started(phone, book, rummy, decks, problem):
    book.start(players=5)
    phone.go("/rules")
    phone.tap(rummy)
    phone.page.get_by_role("heading", name=rummy).wait_for()
    phone.tap("Play it")
    if decks:
        phone.tap("House rules")
        phone.page.get_by_label("Decks").select_option(decks)
    phone.tap("Use these rules" if decks else "Start the game")
    phone.sees(problem)


def test_a_game_is_renamed_and_binned_with_no_signal_and_restored_from_its_address(
    phone, book, server
):
    game_id = book.start(date="2026-07-01")
    go_away(phone, server)
    phone.open(game_id)
    phone.from_menu("Settings")
    phone.page.get_by_label("Title").fill("Oops")
    phone.tap("Save")
    phone.from_menu("Settings", "Put it in the bin")
    phone.tap("Put it in the bin")
    phone.sees("Deal the cards")
    server.start()
    expect(phone.page.locator(".saved")).to_be_empty()
    assert book.get("games").json["games"] == []
    phone.go(f"/games/{game_id}")
    phone.tap("Restore")
    phone.sees("Oops")
    assert book.game(game_id)["date"] == "2026-07-01"


def test_with_no_signal_no_link_leads_off_the_pad(phone, book, server):
    game_id = book.start(scores(5, 0))
    go_away(phone, server)
    live = phone.page.locator("a[href^='/']:not([href='/pad'])")
    expect(live).to_have_count(0)
    phone.open(game_id)
    phone.tap("Menu")
    expect(phone.page.get_by_role("link", name="Invite")).to_be_disabled()
    expect(live).to_have_count(0)


def test_how_to_keep_the_pad_is_said_once(phone):
    phone.tap("Got it")
    phone.page.reload()
    phone.tap("Playing away from home")
    phone.sees("bookmark this page")
    assert phone.control("Got it").count() == 0


def test_on_plain_http_a_result_is_copied_or_saved(phone, book, server):
    game_id = book.start(scores(-5, 300), title="Beach")
    go_away(phone, server)
    phone.open(game_id)
    phone.tap("Send the result")
    phone.page.evaluate("document.oncopy = () => { window.copied = String(getSelection()); }; 0")
    phone.tap("Copy the text")
    phone.sees("Copied")
    copied = phone.page.evaluate("copied").split("\n")
    assert [copied[0], *copied[3:]] == ["Bob wins!", "Bob: 300", "Ann: −5", "300 points in 1 round"]
    with phone.page.expect_download() as download:
        phone.tap("Save the picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_result_goes_to_the_share_sheet_where_there_is_one(new_phone, book):
    phone = new_phone(host=SECURE)
    phone.open(book.start(scores(5, 20)))
    phone.page.evaluate(
        """() => {
            window.shared = [];
            navigator.canShare = () => true;
            navigator.share = async ({ text, files }) => shared.push(text ?? files[0].type);
        }"""
    )
    phone.from_menu("Send the result")
    phone.tap("Send as text")
    phone.tap("Send the picture")
    text, picture = phone.page.evaluate("shared")
    assert (text.split("\n")[0], picture) == ("Bob leads", "image/png")
