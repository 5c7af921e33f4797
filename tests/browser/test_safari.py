"""What an iPhone does differently: acted out in Chromium, and some games in WebKit itself."""

import shutil
import subprocess
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.phone import PATIENCE_SECONDS, SECURE, Scorebook
from tests.browser.test_site import hosting, write_site
from tests.helpers import need
from tests.server import EmbeddedServer, run

CLOSABLE_DATABASE = """
    window.openings = {};
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (name) => (openings[name] = open(name));
"""

FUSSY_BROWSER = """
    window.asked = [];
    navigator.storage.persist = async () => asked.push("persist");
    navigator.wakeLock.request = async () => {
        if (!window.event?.pointerType) throw new DOMException("no tap", "NotAllowedError");
        asked.push("wake lock");
    };
"""

SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => { window.shared = await files[0].text(); };
"""


def test_a_discarded_write_stays_discarded_after_the_browser_closed_its_database(phone, book):
    phone.page.add_init_script(CLOSABLE_DATABASE)
    phone.page.reload()
    phone.open(game_id := book.start())
    refusal = {"error": {"code": "bad_input", "message": "Not today."}}
    phone.page.route("**/rounds/*", lambda route: route.fulfill(status=422, json=refusal))
    phone.type_scores(45, 5)
    phone.sees("Not today.")
    phone.page.evaluate("openings.scorekeeper.result.close()")
    phone.tap("Discard")
    phone.tap("Discard")
    # The key goes from localStorage only once IndexedDB has dropped it too.
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('.unsent.')")
    phone.page.reload()
    phone.wait_until_saved()
    assert book.game(game_id)["rounds"] == []


def test_storage_is_asked_to_persist_and_a_refused_wake_lock_is_asked_for_at_a_tap(new_phone, book):
    phone = new_phone(host=SECURE)
    phone.page.add_init_script(FUSSY_BROWSER)
    phone.open(book.start())
    phone.page.reload()
    phone.wait_until_saved()
    assert phone.page.evaluate("asked") == ["persist"]
    phone.tap("Menu")
    assert phone.page.evaluate("asked") == ["persist", "wake lock"]


@pytest.fixture
def webkit(monkeypatch, tmp_path):
    programs = [shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")]
    need(all(programs), "WebKit was not found: install webkit2gtk-driver, xvfb and dbus-x11.")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            monkeypatch.setenv("HOME", str(tmp_path))
            monkeypatch.setenv("SE_OFFLINE", "true")
            service = webdriver.WebKitGTKService(programs[0])
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Safari:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])

    @property
    def shown(self):
        return self.driver.execute_script("return document.body.innerText")

    def sees(self, text):
        with suppress(TimeoutException):
            self.wait.until(lambda _: text in self.shown)
        assert text in self.shown

    def find(self, path):
        return self.wait.until(lambda _: self.driver.find_element("xpath", path))

    def click(self, path):
        # The pad takes a quick second click in the same place for a double tap.
        self.driver.execute_script("dispatchEvent(new PointerEvent('pointerdown', {clientX: -99}))")
        self.wait.until(lambda _: self.driver.find_element("xpath", path).click() or True)

    def press(self, *labels):
        for label in labels:
            self.click(
                f"//*[self::button or self::a][.='{label}' or @aria-label='{label}' or b='{label}']"
            )

    def reload(self):
        self.driver.execute_script("window.old = true; location.reload()")
        self.wait.until(lambda _: not self.driver.execute_script("return window.old"))

    def ann_goes_out(self, *steps):
        self.press("Enter cards", "Ann")
        for step in steps:
            for card in step.split():
                self.click(f"//*[@data-card='{card}']")
            self.click("//button[contains(@class, 'next')]")


# Selenium's own driver sets this.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def test_webkit_joins_scores_by_cards_and_carries_on_with_the_server_stopped(webkit, app, key):
    safari = Safari(webkit)
    with EmbeddedServer(app, key) as server:
        book = Scorebook(server)
        game_id = book.start(title="Beach day")
        webkit.get(f"http://{SECURE}:{server.port}/join/{key}")
        safari.sees("Ready to play away")
        safari.click("//a[contains(., 'Beach day')]")
        safari.ann_goes_out("2H 3H 4H 5H 6H 7H 8H", "KS KD KC", "2D 3C 4S 8C")
        safari.sees("Round 2")
        safari.wait.until(lambda _: book.game(game_id)["rounds"])
        server.stop()
        safari.reload()
        safari.ann_goes_out("7S 8S 9S 10S JS QS KS", "2S 2D 2C", "3D 4C 5S 9C")
        safari.sees("1 round to send")
        server.start()
        safari.wait.until(lambda _: "to send" not in safari.shown)
        assert book.game(game_id)["totals"] == {"Ann": 90, "Bob": 5}


def test_webkit_plays_a_week_alone_saves_it_and_loads_it_on_a_new_phone(
    webkit, tmp_path, book_settings, api
):
    safari = Safari(webkit)
    write_site(tmp_path, "new-phone")
    with hosting(write_site(tmp_path)) as host:
        for path in ("new-phone", "rummy"):
            webkit.get(f"{host.url}/{path}/")
            webkit.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    safari.reload()
    safari.press("Start a game")
    for name in ("Ann", "Bob"):
        safari.find("//input[@aria-label='New player']").send_keys(name)
        safari.press("Add")
    safari.press("Start the game")
    for day in range(7):
        if day:
            safari.press("Rematch", "Start the rematch")
        safari.press("Type scores", "3", "0", "0")
        safari.click("//button[contains(@class, 'next')]")
        safari.press("5", "Save round")
    safari.sees("Ann wins!")
    safari.reload()
    safari.sees("Ann leads the week, 7 wins to 0")

    # WebDriver has no hold on a download, so the file is taken from the share sheet.
    webkit.execute_script(SHARE_SHEET)
    safari.press("All games", "Save all games")
    saved = tmp_path / "games.txt"
    saved.write_text(safari.wait.until(lambda _: webkit.execute_script("return window.shared")))
    webkit.execute_script("location.assign('../new-phone/#more')")
    safari.press("Load a file")
    safari.find("//input[@type='file']").send_keys(str(saved))
    safari.sees("Loaded 7 games.")
    assert run(book_settings, "import", str(saved)).stderr == ""
    assert [one["wins"] for one in api.get("standings").json["players"]] == [7, 0]
