"""Times each kind of tap on the pad, on a slow phone. Run it with `make bench`.

Its optional arguments are the number of visits, and how many ms the finger rests on the screen.
"""

import sys
from collections import defaultdict
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_options
from tests.browser.phone import Phone, Scorebook
from tests.helpers import REFERENCE_ROUND
from tests.server import Server

SLOWDOWN = 4
GOAL_MS = 50
ROUNDS_BEFORE = 15
FINISHED_GAMES = 8
VISITS = 10
PRESS_MS = 80
LOOKING_MS = 250
RESULT_MS = 150
READING_THE_WIN_MS = 1000  # the confetti is still falling then
FLOOR = "floor: a bare button"

# From the finger's lifting to the end of the first frame in which the page has changed.
TIME_TAPS = """{
    const kinds = { ".deck": "a card", ".keys": "a key", ".save": "Save round", ".next": "Next" };
    const changes = { subtree: true, childList: true, attributes: true, characterData: true };
    let painted;
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => scheduler.postTask(painted, { priority: "user-blocking" }));
    });
    addEventListener("pointerup", ({ timeStamp, target }) => {
        const kind = kinds[Object.keys(kinds).find((selector) => target.closest(selector))];
        window.lastTap = new Promise((resolve) => {
            painted = () => resolve([kind, performance.now() - timeStamp]);
        });
        watcher.observe(document, changes);
    }, true);
}"""

BARE_PAGE = """data:text/html,<meta name="viewport" content="width=device-width">
<button style="padding: 40px" onclick="this.textContent++">0</button>"""


class SlowPhone(Phone):
    def __init__(self, browser, server, times, press_ms):
        super().__init__(browser.new_context, server)
        self.times, self.kind, self.remark = times, None, ""
        self._press_ms, self._overrun_ms = press_ms, 0
        self.page.add_init_script(TIME_TAPS)

    def load(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)
        self._input.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def timed(self, target, kind=None):
        self.kind = kind or target
        self.tap(target)

    def _send(self, kind, points):
        sent = perf_counter()
        super()._send(kind, points)
        if kind == "touchStart":
            # A real finger would not wait for a page that is still busy with its landing.
            left_ms = self._press_ms - (perf_counter() - sent) * 1000
            self._overrun_ms = max(0, -left_ms)
            sleep(max(0, left_ms) / 1000)

    def _touch(self, points, times=1):
        # As a player would, and so that the search for the target is no part of the tap's time.
        self.page.wait_for_timeout(LOOKING_MS)
        super()._touch(points, times)
        self.page.wait_for_timeout(RESULT_MS)
        kind, time = self.page.evaluate("lastTap")
        name = kind + self.remark if kind == "Save round" else kind or self.kind
        self.times[name].append(time + self._overrun_ms)


def play(phone):
    phone.kind = "opening the deck"
    phone.enter_round(REFERENCE_ROUND)
    phone.timed(phone.page.get_by_text("Undo round"), "Undo round")
    phone.timed(phone.page.locator(".entry-players button").nth(2), "a player in the rail")
    phone.timed(phone.page.locator(".entry-head button").last, "table or hand")
    phone.timed("123", "cards or points")
    phone.timed("Cards", "cards or points")
    phone.timed("Close and keep the draft", "back to the game")
    phone.timed("Carry on")
    phone.pick("KC")
    phone.timed("Undo", "Undo a card")
    phone.timed("Close and keep the draft", "back to the game")
    phone.timed("Put it back")
    phone.kind = "opening the keypad"
    phone.type_scores(45, 35, 15, -10)


def look_around(phone):
    phone.timed(phone.score_cell(1, 1), "a receipt")
    phone.timed("Dispute")
    phone.timed("Close", "closing a sheet")
    for item in ("Add a player", "Seating", "Dealer", "Target", "Rules", "Scoreboard"):
        phone.timed("Menu")
        phone.timed(phone.page.locator("dialog").get_by_text(item, exact=True), item)
        phone.timed("Close", "back to the game" if item == "Scoreboard" else "closing a sheet")
    for _ in range(2):
        phone.timed("Sunlight mode")
    game = phone.page.locator(f"[href='#{phone.game_id}']")
    phone.timed("All games")
    phone.timed("Start a game")
    phone.timed("Close", "closing a sheet")
    phone.timed(game, "opening a game")


def change_the_game(phone):
    sheet = phone.page.locator("dialog")
    phone.timed(phone.score_cell(1, 1), "a receipt")
    phone.timed("Correct")
    phone.timed("Close and keep the draft", "back to the game")
    phone.timed("Discard", "a question")
    phone.timed("Discard")
    for item, answer in (("Dealer", "Cy"), ("Seating", "Move Di up")):
        phone.timed("Menu")
        phone.timed(sheet.get_by_text(item, exact=True), item)
        phone.timed(answer, f"a change of {item.lower()}")
    phone.timed("Close", "closing a sheet")
    phone.timed("Menu")
    phone.timed(sheet.get_by_text("Add a player"), "Add a player")
    sheet.get_by_label("Name").fill("Flo")
    phone.timed("Add the player", "sending a typed form")


def finish(phone):
    phone.timed("Menu")
    phone.timed(phone.page.locator("dialog").get_by_text("End the game"), "a question")
    phone.timed("End the game", "the win")
    phone.page.wait_for_timeout(READING_THE_WIN_MS)
    phone.timed("Rematch")
    phone.timed("Start the rematch")


def play_a_short_game(phone):
    phone.timed("All games")
    phone.timed("Start a game")
    for name in ("Ann", "Bob"):
        phone.timed(name, "picking a player")
    phone.timed("Start the game")
    phone.kind, phone.remark = "opening the keypad", " that wins"
    phone.type_scores(400, 5)
    phone.sees("Ann wins")


def visit(browser, times, press_ms):
    """From a page just loaded, so that what is slow only the first time is counted."""
    with TemporaryDirectory() as data, Server(data) as server:
        book, phone = Scorebook(server), SlowPhone(browser, server, times, press_ms)
        game = {"players": 4, "rules": {"target": None}}
        for _ in range(FINISHED_GAMES):
            phone.open(book.start(*[REFERENCE_ROUND] * 8, **game, ended=True))
        phone.load(f"{phone.url}/pad#{book.start(*[REFERENCE_ROUND] * ROUNDS_BEFORE, **game)}")
        phone.sees("Ready for no signal")
        play(phone)
        look_around(phone)
        server.stop()
        phone.sees("out of reach")
        phone.remark = ", no server"
        play(phone)
        look_around(phone)
        change_the_game(phone)
        finish(phone)
        play_a_short_game(phone)
        phone.load(BARE_PAGE)
        for _ in range(6):
            phone.timed(phone.page.locator("button"), FLOOR)
        phone.page.context.close()


def report(times):
    print(f"{f'ms, CPU slowed {SLOWDOWN} times':<26}  taps  median     p95   worst    over")
    floor = times.pop(FLOOR)
    everything = [time for kind in times.values() for time in kind]
    for kind, unsorted in {**times, "all": everything, FLOOR: floor}.items():
        taps = sorted(unsorted)
        figures = (median(taps), taps[len(taps) * 95 // 100], taps[-1])
        over = sum(time > GOAL_MS for time in taps)
        print(f"{kind:<26}{len(taps):>6}{''.join(f'{n:>8.0f}' for n in figures)}{over:>8}")


if __name__ == "__main__":
    visits = int(sys.argv[1]) if sys.argv[1:] else VISITS
    press_ms = int(sys.argv[2]) if sys.argv[2:] else PRESS_MS
    times = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        for _ in range(visits):
            visit(browser, times, press_ms)
    report(times)
