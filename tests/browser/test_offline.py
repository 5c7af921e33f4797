"""The pad with the server really stopped, on both kinds of origin."""

import os
import signal
from collections import Counter
from pathlib import Path

import pytest

from tests.browser.phone import PLAIN, SECURE
from tests.helpers import REFERENCE_ROUND, cards, codes

both_origins = pytest.mark.parametrize("host", [PLAIN, SECURE])


def open_the_game(phone):
    phone.tap(phone.page.locator(".lines a").first)


def start_noting_paths(server, app):
    """Starts the server, and returns the list of paths that it is asked for."""
    asked = []

    def noting(environ, start_response):
        asked.append(environ["PATH_INFO"])
        return app(environ, start_response)

    server.app = noting
    server.start()
    return asked


@both_origins
def test_two_whole_games_with_a_restart_in_the_middle(reopen, server, book):
    book.start(players=3, ended=True)
    phone = reopen()
    phone.open(book.get("games").json["games"][0]["id"])
    server.stop()

    phone = reopen()
    phone.tap("Start a game")
    phone.page.get_by_label("New player").fill("Di")
    phone.page.get_by_role("combobox", name="Game", exact=True).select_option(
        "Basic Rummy, melds count"
    )
    phone.page.get_by_label("Play to").fill("90")
    phone.unfold("Teams, stakes and more")
    phone.page.get_by_label("Deals first").select_option("Ann")
    phone.tap("Start the game")
    phone.enter_round(REFERENCE_ROUND)
    phone.enter_round(cards("KS AS 2S 4-7H", "; 2-8C", "; 2-8D", "; 3-9S", out="Ann"))
    phone.sees("K-A-2 turns the corner")
    phone.tap("Save anyway")
    phone.tap(phone.score_cell(1, 2))
    phone.sees("51 − 13 = 38")
    phone.tap("Dispute")
    phone.page.get_by_label("What is wrong?").fill("The ace")
    phone.tap("Cy")
    phone.from_menu("Rules")
    phone.sees("The ace is low")
    phone.tap("Close")
    phone.tap("Changes")
    phone.sees("The ace")

    phone = reopen()
    phone.sees("2 rounds and 2 changes to send")
    open_the_game(phone)
    phone.type_scores(1, 0, 0, 0)
    phone.tap(phone.score_cell(0, 0))
    phone.tap("Edit")
    phone.keys("10")
    phone.next()
    phone.tap("Cy")
    phone.tap("Save the edit")
    phone.sees("Ann wins!")
    first, on_the_pad = phone.game_id, [phone.totals()]
    phone.tap("Rematch")
    phone.tap("Start the rematch")
    phone.type_scores(5, 6, 7, 8)
    phone.tap("Undo")
    phone.keys("50")
    for _ in range(4):
        phone.next()
    phone.from_menu("Players", "Add a player")
    phone.page.get_by_label("Name").fill("Eve")
    phone.tap("Add the player")
    phone.from_menu("End the game")
    phone.tap("End the game")
    phone.sees("Ann wins!")
    on_the_pad.append(phone.totals())

    server.start()
    phone.wait_until_saved()
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('.unsent.')")
    stored = [book.game(game_id) for game_id in (first, phone.game_id)]
    assert [game["totals"] for game in stored] == on_the_pad
    assert [game["totals"]["Ann"] for game in stored] == [93, 50]
    assert [codes(round_) for round_ in stored[0]["rounds"]] == [[], ["not_melded"], []]
    assert (stored[0]["provisional"], stored[1]["rounds"][0]["dealer"]) == (True, "Bob")


@both_origins
@pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the browser through /proc")
def test_a_round_survives_a_killed_browser(reopen, server, book, tmp_path):
    game_id = book.start()
    reopen().open(game_id)
    phone = reopen()
    open_the_game(phone)
    server.stop()
    phone.type_scores(45, 5)
    phone.sees("1 round to send")
    phone.page.wait_for_timeout(300)
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if f"--user-data-dir={tmp_path / 'phone'}".encode() in command.read_bytes():
                os.kill(int(command.parent.name), signal.SIGKILL)
        except OSError:
            continue
    phone = reopen()
    phone.sees("1 round to send")
    open_the_game(phone)
    server.start()
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 45, "Bob": 5}


@pytest.mark.parametrize("host", [SECURE])
def test_with_a_worker_it_installs_reloads_and_other_pages_lead_back(reopen, server):
    phone = reopen()
    session = phone.page.context.new_cdp_session(phone.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    server.stop()
    phone.page.reload()
    phone.sees("Start a game")
    phone.go("/rules")
    phone.tap("Back to the pad")
    phone.sees("Start a game")


@pytest.mark.parametrize("host", [PLAIN])
def test_a_phone_that_has_lost_the_pad_says_so_until_it_has_it_again(reopen, server, app):
    phone = reopen()
    assert (
        phone.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY")
        == "none"
    )
    server.stop()
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.sees("Not ready to play away")
    asked = start_noting_paths(server, app)
    phone.sees("Ready to play away.")
    scripts = Counter(path for path in asked if path.endswith(".js"))
    assert set(scripts.values()) == {1}


@both_origins
def test_a_repeat_visit_fetches_only_data(reopen, server, app):
    reopen()
    server.stop()
    asked = start_noting_paths(server, app)
    reopen()
    assert "/pad/release" in asked
    assert set(asked) <= {"/api/v1/pad", "/pad/release", "/worker.js"}
