"""What an iPhone does differently: acted out in Chromium, and one game in WebKit itself."""

import shutil
import subprocess
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.phone import SECURE, Scorebook
from tests.helpers import need
from tests.server import EmbeddedServer

CLOSABLE_DATABASE = """
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (name) => (window.opening = open(name));
"""

FUSSY_BROWSER = """
    window.asked = [];
    navigator.storage.persist = async () => asked.push("persist");
    navigator.wakeLock.request = async () => {
        if (!window.event?.pointerType) throw new DOMException("no tap", "NotAllowedError");
        asked.push("wake lock");
    };
"""


def test_a_discarded_write_stays_discarded_after_the_browser_closed_its_database(phone, book):
    phone.page.add_init_script(CLOSABLE_DATABASE)
    phone.page.reload()
    phone.open(game_id := book.start())
    refusal = {"error": {"code": "bad_input", "message": "Not today."}}
    phone.page.route("**/rounds/*", lambda route: route.fulfill(status=422, json=refusal))
    phone.type_scores(45, 5)
    phone.sees("Not today.")
    phone.page.evaluate("opening.result.close()")
    phone.tap("Discard")
    phone.tap("Discard")
    # The key goes from localStorage only once IndexedDB has dropped it too.
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('.write.')")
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


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's driver does it
def test_webkit_joins_scores_by_cards_and_carries_on_with_the_server_stopped(webkit, app, key):
    wait = WebDriverWait(webkit, 20, 0.1, [StaleElementReferenceException])

    def shown():
        return webkit.execute_script("return document.body.innerText")

    def sees(text):
        with suppress(TimeoutException):
            wait.until(lambda _: text in shown())
        assert text in shown()

    def click(path):
        wait.until(lambda _: webkit.find_element("xpath", path).click() or True)

    def ann_goes_out(*steps):
        click("//button[.='Ann']")
        for step in steps:
            for card in step.split():
                click(f"//*[@data-card='{card}']")
            click("//button[contains(@class, 'next')]")

    with EmbeddedServer(app, key) as server:
        book = Scorebook(server)
        game_id = book.start(title="Beach day")
        webkit.get(f"http://{SECURE}:{server.port}/join/{key}")
        sees("Ready for no signal")
        click("//a[contains(., 'Beach day')]")
        ann_goes_out("2H 3H 4H 5H 6H 7H 8H", "KS KD KC", "2D 3C 4S 8C")
        sees("Everything is saved")
        server.stop()
        webkit.execute_script("window.old = true; location.reload()")
        wait.until(lambda _: not webkit.execute_script("return window.old"))
        ann_goes_out("7S 8S 9S 10S JS QS KS", "2S 2D 2C", "3D 4C 5S 9C")
        sees("1 round to send")
        server.start()
        sees("Everything is saved")
        assert book.game(game_id)["totals"] == {"Ann": 90, "Bob": 5}
