"""Times the stand-alone pad on a slowed CPU, with no other game and with a thousand."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.pad import SlowPhone
from tests.api_client import new_id
from tests.browser.chromium import launch_options
from tests.browser.test_site import hosting, install, start_game, write_site
from tests.helpers import NAMES, REFERENCE_ROUND

GAMES, ROUNDS, VISITS = 1000, 10, 5

TIME_THE_HOME = """new MutationObserver((_, watcher) => {
    if (!document.querySelector(".lines a")) return;
    watcher.disconnect();
    requestAnimationFrame(() => { window.homeAt = performance.now(); });
}).observe(document, { subtree: true, childList: true })"""


def saved_game():
    start = {
        "players": NAMES[:4],
        "date": "2025-07-01",
        "rules": {"target": None, "rounds": ROUNDS},
    }
    history, after = [{"op": new_id(), "path": "", "body": start}], None
    for _ in range(ROUNDS):
        body, after = REFERENCE_ROUND | {"after": after}, new_id()
        history.append({"op": new_id(), "path": f"rounds/{after}", "body": body})
    return {**start, "id": new_id(), "rounds": [REFERENCE_ROUND] * ROUNDS, "history": history}


def load(phone, file):
    phone.from_more("Load a file")
    began = perf_counter()
    phone.page.get_by_label("Game file").set_input_files(file)
    phone.sees("Loaded", seconds=600)
    print(f"loading {GAMES:,} games, at full speed: {perf_counter() - began:.0f} s")
    for label in ("Close", "Games"):
        phone.tap(label)


def measure(browser, url, file):
    phone = install(SlowPhone(browser.new_context, SimpleNamespace(port=0), join=False), url)
    if file:
        load(phone, file)
    start_game(phone, *NAMES[:4])
    taps = defaultdict(list)
    phone.slow_down(taps)
    phone.kind = "opening a round"
    for _ in range(VISITS):
        phone.type_scores(5, 10, 15, 20)
    phone.page.add_init_script(TIME_THE_HOME)
    for _ in range(VISITS):
        phone.page.goto("about:blank")
        phone.page.goto(url)
        taps["opening the home"].append(
            phone.page.wait_for_function("() => window.homeAt").json_value()
        )
    phone.page.context.close()
    return ", ".join(f"{kind} {median(times):.0f} ms" for kind, times in taps.items())


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, file = playwright.chromium.launch(**launch_options()), Path(folder) / "games.json"
        file.write_text(json.dumps({"format": 1, "games": [saved_game() for _ in range(GAMES)]}))
        with hosting(write_site(Path(folder))) as host:
            print(f"no other game: {measure(browser, f'{host.url}/rummy/', None)}")
            print(f"{GAMES:,} games: {measure(browser, f'{host.url}/rummy/', file)}")
