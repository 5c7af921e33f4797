"""Weighs the pad on the wire, and times its taps on a slow phone. Run it with `make bench`."""

from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_options
from tests.browser.phone import PLAIN, SECURE, Phone, Scorebook
from tests.browser.wire import weigh
from tests.helpers import REFERENCE_ROUND
from tests.server import Server

SLOWDOWN = 4

# From the finger's lifting to the end of the frame that shows the result.
TIME_TAPS = """() => {
    window.taps = [];
    addEventListener("pointerup", ({ timeStamp, target }) => {
        const kind = target.closest(".deck, .keys, .next")?.classList[0] ?? "opening";
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => {
                const painted = new MessageChannel();
                painted.port1.onmessage = () => taps.push([kind, performance.now() - timeStamp]);
                painted.port2.postMessage(0);
            });
        });
        watcher.observe(document.body, { subtree: true, childList: true });
    }, true);
}"""


def time_taps(browser, server):
    phone = Phone(browser.new_context, server)
    phone.open(Scorebook(server).start(*[REFERENCE_ROUND] * 15, players=4, rules={"target": None}))
    phone.sees("Ready for no signal")
    session = phone.page.context.new_cdp_session(phone.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    phone.page.evaluate(TIME_TAPS)
    phone.pause_ms = 150
    for _ in range(6):
        phone.enter_round(REFERENCE_ROUND)
        phone.type_scores(45, 35, 15, -10)
    taps = phone.page.evaluate("taps")
    print(f"{'ms, CPU slowed 4 times':<24}{'taps':>6}{'median':>8}{'p95':>8}{'worst':>8}")
    for kind in ("deck", "keys", "next", "opening"):
        times = sorted(time for tapped, time in taps if tapped == kind)
        p95 = times[len(times) * 95 // 100]
        print(f"{kind:<24}{len(times):>6}{median(times):>8.0f}{p95:>8.0f}{times[-1]:>8.0f}")


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        Scorebook(server).start(REFERENCE_ROUND, players=4, ended=True)
        for host in (PLAIN, SECURE):
            usable, kept, again = weigh(browser, server, host)
            print(f"{host}: {usable / 1000:.1f} kB until usable, {kept / 1000:.1f} kB in all")
            print(f"  a repeat visit asks for {sorted(again)}")
        time_taps(browser, server)
