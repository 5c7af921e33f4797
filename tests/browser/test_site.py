"""The stand-alone pad, from a plain file server under a sub-path, which is then stopped."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from scorekeeper.settings import RESOURCES
from tests.browser.phone import SECURE
from tests.helpers import cards
from tests.server import run


class QuietHandler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)


@contextmanager
def hosting(folder, port=0):
    handler = partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as host:
        host.asked, host.url = [], f"http://{SECURE}:{host.server_port}"
        Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        yield host
        host.shutdown()


def write_site(tmp_path, path="rummy"):
    url = f"https://example.org/{path}/"
    run(tmp_path / "unused", "site", str(tmp_path / "host" / path), "--url", url).check_returncode()
    return tmp_path / "host"


def install(phone, url):
    phone.page.goto(url)
    phone.sees("Start a game")
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    return phone


def start_game(phone, *names):
    phone.tap("Start a game")
    for name in names:
        phone.page.get_by_label("New player").fill(name)
        phone.tap("Add")
    phone.tap("Start the game")


def test_a_week_is_played_saved_loaded_on_a_new_phone_and_imported(
    new_phone, tmp_path, book_settings, book
):
    with hosting(write_site(tmp_path)) as host:
        phone, new = (
            install(new_phone(join=False, own_context=True), f"{host.url}/rummy/") for _ in "12"
        )
    assert [path for path in host.asked if not path.startswith("/rummy/")] == []
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.reload()
    phone.sees("On an iPhone")
    start_game(phone, "Ann", "Bob")
    phone.enter_round(cards("2-8H", "KS KD KC ; 2D 3C 4S 8C", out="Ann"))
    phone.type_scores(300, 0)
    for day in range(6):
        phone.tap("Rematch")
        phone.tap("Start the rematch")
        phone.type_scores(*((300, 5) if day % 2 else (10, 300)))
    phone.page.reload()
    phone.sees("Ann leads the week, 4 wins to 3")
    assert phone.page.locator(".saved:not(:empty), [aria-disabled=true]").count() == 0

    phone.tap("All games")
    phone.sees("7 finished games are in no saved file.")
    with phone.page.expect_download() as download:
        phone.tap("Save all games")
    expect(phone.page.get_by_text("in no saved file")).to_have_count(0)
    new.from_more("Load a file")
    for told in ("Loaded 7 games.", "already has everything"):
        new.page.get_by_label("Game file").set_input_files(download.value.path())
        new.sees(told)
    for label in ("Close", "Players", "Ann"):
        new.tap(label)
    expect(new.page.locator("dialog tbody tr")).to_have_text("Bob743")

    assert run(book_settings, "import", str(download.value.path())).stderr == ""
    assert [one["wins"] for one in book.get("standings").json["players"]] == [4, 3]


def test_two_copies_share_nothing_and_one_takes_a_new_version(new_phone, tmp_path, monkeypatch):
    write_site(tmp_path, "other")
    phone = new_phone(join=False, own_context=True)
    with hosting(write_site(tmp_path)) as host:
        install(phone, f"{host.url}/rummy/")
        start_game(phone, "Ann", "Bob")
        phone.type_scores(45, 5)
        game_url = phone.page.url
        install(phone, f"{host.url}/other/").sees("Deal the cards")

        for part in ("static", "templates"):
            shutil.copytree(RESOURCES / part, tmp_path / part)
        script = tmp_path / "static/js/pad/views/totals.js"
        script.write_bytes(script.read_bytes().replace(b"After round", b"Up to round"))
        monkeypatch.setattr("scorekeeper.cli.site.RESOURCES", tmp_path)
        write_site(tmp_path)
        phone.page.goto(game_url)
        phone.sees("Use the new version")
    phone.tap("Use the new version")
    phone.sees("Up to round 1")
    assert phone.totals() == {"Ann": 45, "Bob": 5}
    phone.page.goto(f"{host.url}/other/")
    phone.sees("Deal the cards")


def test_a_full_phone_says_so_and_loses_nothing(new_phone, tmp_path):
    phone = new_phone(join=False, own_context=True)
    with hosting(write_site(tmp_path)) as host:
        install(phone, f"{host.url}/rummy/")
    start_game(phone, "Ann", "Bob")
    phone.page.evaluate("IDBObjectStore.prototype.put = () => { throw Error(); }; 0")
    phone.type_scores(45, 5)
    phone.sees("This phone is full. Nothing is lost yet")
    phone.page.reload()
    assert phone.totals() == {"Ann": 45, "Bob": 5}


@pytest.mark.parametrize("way", ["rename", "bin"])
def test_looking_back_on_the_phone(new_phone, tmp_path, way):
    phone = new_phone(join=False, own_context=True)
    with hosting(write_site(tmp_path)) as host:
        install(phone, f"{host.url}/rummy/")
    start_game(phone, "Ann", "Bob")
    phone.type_scores(300, 5)
    if way == "bin":
        phone.from_menu("Settings", "Put it in the bin")
        phone.tap("Put it in the bin")
        phone.from_more("The bin")
        phone.tap(phone.page.get_by_text("Ann won with 300"))
        phone.tap("Restore")
        phone.sees("Ann wins!")
    else:
        for label in ("All games", "Players", "Ann", "Rename in all games"):
            phone.tap(label)
        phone.page.get_by_label("New name").fill("Annie")
        for label in ("Rename", "History"):
            phone.tap(label)
        phone.page.get_by_label("Search").fill("annie")
        phone.sees("Annie won with 300")
