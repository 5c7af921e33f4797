"""Weighs the pad's first load, and times a slip, and the common taps on a slowed CPU."""

from collections import defaultdict
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_options
from tests.browser.phone import Phone, Scorebook
from tests.helpers import REFERENCE_ROUND
from tests.server import Server

VISITS = 3
PAUSE_MS = 400

# From the finger lifting to the end of the first frame in which the page has changed.
TIME_TAPS = """addEventListener("pointerup", ({ timeStamp, target }) => {
    const kinds = { ".deck": "a card", ".keys": "a key", ".save": "Save round", ".next": "Next" };
    const kind = kinds[Object.keys(kinds).find((selector) => target.closest(selector))];
    window.lastTap = new Promise((resolve, reject) => {
        setTimeout(reject, 5000, new Error(`A tap on ${target.outerHTML} changed nothing.`));
        const painted = () => resolve([kind, performance.now() - timeStamp]);
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => scheduler.postTask(painted, { priority: "user-blocking" }));
        });
        const changes = { childList: true, attributes: true, characterData: true };
        watcher.observe(document, { subtree: true, ...changes });
    });
}, true)"""


class SlowPhone(Phone):
    kind, times = "", None

    def slow_down(self, times):
        self.times = times
        self.page.evaluate(f"() => {TIME_TAPS}")
        self._input.send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def _touch(self, points, times=1):
        if self.times is None:
            super()._touch(points, times)
            return
        self.page.wait_for_timeout(PAUSE_MS)
        super()._touch(points, times)
        self.page.wait_for_timeout(PAUSE_MS)
        kind, ms = self.page.evaluate("lastTap")
        self.times[kind or self.kind].append(ms)


def first_load_kilobytes(browser, server):
    """All that crosses the network, headers too, until the pad is ready for no signal."""
    phone, sizes = Phone(browser.new_context, server, join=False), []
    network = phone.page.context.new_cdp_session(phone.page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    phone.go(f"/join/{server.key}")
    phone.sees("Ready to play away")
    phone.page.wait_for_load_state("networkidle")
    phone.page.context.close()
    return sum(sizes) / 1000


def visit(browser, server, times):
    """The taps are made with no server, so that Save round is timed until the standings show."""
    phone = SlowPhone(browser.new_context, server)
    phone.open(Scorebook(server).start(*[REFERENCE_ROUND] * 15, players=4, rules={"target": None}))
    phone.page.context.set_offline(True)
    phone.sees("scorebook out of reach")
    phone.slow_down(times)
    phone.kind = "opening a round"
    phone.enter_round(REFERENCE_ROUND)
    phone.type_scores(45, 35, 15, -10)
    for kind, target in {"a receipt": phone.score_cell(1, 1), "Menu": "Menu"}.items():
        phone.kind = kind
        phone.tap(target)
        phone.kind = "closing a dialog"
        phone.tap("Close")
    phone.page.context.close()


def slip_delays(browser, server):
    """Seconds from the tap on Hand in until another phone shows the slip."""
    game_id, random = Scorebook(server).start(), Random(1)
    ann, bob = phones = [Phone(browser.new_context, server) for _ in range(2)]
    for phone in phones:
        phone.open(game_id)
    ann.from_menu("Players", "I am…")
    for step in ("Ann", "My cards", "Final score"):
        ann.tap(step)
    for figure in range(100, 200, 5):
        ann.keys(str(figure))
        # The slip is handed in at any moment between two of Bob's polls.
        ann.page.wait_for_timeout(random.uniform(0, 2000))
        began = perf_counter()
        ann.next()
        bob.page.wait_for_function("(n) => document.body.innerText.includes(`+${n}`)", arg=figure)
        yield perf_counter() - began
        ann.tap("Change my cards")
    for phone in phones:
        phone.page.context.close()


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser, times = playwright.chromium.launch(**launch_options()), defaultdict(list)
        for _ in range(50):
            Scorebook(server).start(REFERENCE_ROUND, players=4, ended=True)
        print(f"first load: {first_load_kilobytes(browser, server):.0f} kB")
        delays = list(slip_delays(browser, server))
        print(f"a slip shows after: median {median(delays):.1f} s, worst {max(delays):.1f} s")
        for _ in range(VISITS):
            visit(browser, server, times)
    for kind, taps in times.items():
        print(
            f"{kind}: median {median(taps):.0f} ms, worst {max(taps):.0f} ms, of {len(taps)} taps"
        )
