"""Exactly once, whatever the network and the phone do."""

import json

import pytest

from tests.browser.phone import SECURE
from tests.helpers import score, scores

ROUNDS = 80

THROUGH_A_BAD_NETWORK = """async ([gameId, rounds, folder]) => {
    let seed = 7;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const faults = {};
    const send = window.fetch;
    window.fetch = async (url, options) => {
        if (options?.method !== "PUT") return send(url, options);
        const kinds = ["request lost", "reply lost", "repeated late", "delayed", "portal"];
        const fault = kinds[Math.floor(random() * 10)];
        faults[fault] = (faults[fault] ?? 0) + 1;
        if (fault === "request lost") throw new TypeError(fault);
        if (fault === "portal") return new Response("<h1>Welcome to Beach Wi-Fi</h1>");
        if (fault === "delayed") await pause(random() * 40);
        if (fault === "repeated late") pause(random() * 400).then(() => send(url, options));
        const reply = await send(url, options);
        if (fault === "reply lost") throw new TypeError(fault);
        return reply;
    };
    const [outbox, { sync }, { currentGame }, { newId }] = await Promise.all(
        ["outbox", "sync", "games", "ids"].map((name) => import(`${folder}/${name}.js`)),
    );
    for (let number = 1; number <= rounds; number++) {
        const entries = { Ann: { score: number * 5 }, Bob: { score: 0 } };
        const after = currentGame(gameId).rounds.at(-1)?.id ?? null;
        outbox.queue(gameId, { type: "record", round: newId(), entered: { entries }, after });
        await pause(random() * 30);
    }
    const next = () => outbox.unsentIn(gameId)[0];
    while (next() && !next().refusal) await sync().then(() => pause(5));
    await pause(500);
    return faults;
}"""

FILL_LOCAL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size >= 1; n++) {
        try { localStorage.setItem(`f${n}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


def test_no_round_is_lost_or_doubled_on_a_bad_network(phone, book):
    game_id = book.start(rules={"target": None})
    phone.open(game_id)
    faults = phone.page.evaluate(THROUGH_A_BAD_NETWORK, [game_id, ROUNDS, phone.module("pad/sync")])
    assert (len(faults), min(faults.values()) > 5) == (6, True)
    stored = book.game(game_id)
    assert [r["scores"]["Ann"] for r in stored["rounds"]] == list(range(5, 5 * ROUNDS + 1, 5))
    phone.sees(f"Round {ROUNDS + 1}")
    assert phone.totals() == stored["totals"]


def test_a_request_that_hangs_is_given_up_and_sent_again(new_phone, book):
    phone = new_phone(own_context=True)
    phone.page.clock.install()
    phone.open(book.start())
    hung = []
    phone.page.route("**/rounds/*", lambda route: hung.append(route), times=1)
    with phone.page.expect_request("**/rounds/*"):
        phone.type_scores(45, 5)
    phone.sees("1 round to send")
    phone.page.clock.fast_forward(11_000)
    phone.wait_until_saved()
    assert (len(hung), book.game(phone.game_id)["totals"]["Ann"]) == (1, 45)


def test_two_tabs_share_one_queue(phone, book, server):
    game_id = book.start()
    phone.open(game_id)
    other = phone.page.context.new_page()
    other.goto(phone.page.url)
    other.get_by_text("Enter cards").wait_for()
    server.stop()
    phone.type_scores(45, 5)
    other.get_by_text("1 round to send").first.wait_for()
    other.get_by_role("button", name="Type scores").click()
    other.locator(".keys").wait_for()
    for key in ("5", "Enter", "0", "Enter"):
        other.keyboard.press(key)
    phone.sees("2 rounds to send")
    server.start()
    phone.wait_until_saved()
    assert [round_["scores"]["Ann"] for round_ in book.game(game_id)["rounds"]] == [45, 5]


def test_a_lost_cookie_keeps_the_queue_until_the_key_is_typed(phone, book, server):
    game_id = book.start()
    phone.open(game_id)
    phone.page.context.clear_cookies()
    phone.type_scores(45, 5)
    phone.tap("Type the key")
    phone.page.get_by_label("Key").fill(server.key)
    with phone.page.expect_response("**/rounds/*"):
        phone.tap("Join")
    assert book.game(game_id)["totals"]["Ann"] == 45


def test_a_full_local_storage_loses_nothing(new_phone, book, server):
    phone = new_phone(host=SECURE)
    phone.open(book.start())
    phone.sees("Ready to play away")
    phone.page.evaluate(FILL_LOCAL_STORAGE)
    server.stop()
    phone.type_scores(45, 5)
    phone.sees("Saved on this phone · 1 round to send")
    phone.page.reload()
    assert phone.totals() == {"Ann": 45, "Bob": 5}
    server.start()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == {"Ann": 45, "Bob": 5}


def test_with_no_storage_at_all_the_pad_warns_and_still_sends(phone, book, server):
    phone.page.add_init_script(
        "Storage.prototype.setItem = IDBObjectStore.prototype.put = () => { throw Error(); }"
    )
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.open(book.start())
    phone.sees("Not ready to play away. Free some storage")
    server.stop()
    phone.type_scores(45, 5)
    phone.sees("keep this page open")
    server.start()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"]["Ann"] == 45


def test_one_stuck_game_does_not_block_another(phone, book):
    stuck, other = book.start(), book.start()
    phone.open(stuck)
    phone.tap("Type scores")
    phone.page.route("**/api/**", lambda route: route.abort())
    for typed in ("5", "0"):
        phone.keys(typed)
        phone.next()
    book.record(stuck, scores(10, 0))
    phone.page.unroute("**/api/**")
    phone.sees("Two phones scored this round")
    phone.open(other)
    phone.type_scores(45, 5)
    phone.wait_until_saved(other_games_too=False)
    assert book.game(other)["totals"]["Ann"] == 45


def test_a_file_carries_unsent_games_to_another_device_and_nothing_doubles(new_phone, book):
    stranded, helper, known = new_phone(), new_phone(), book.start()
    stranded.open(known)
    stranded.page.route("**/api/**", lambda route: route.abort())
    stranded.type_scores(300, 5)
    stranded.tap("Rematch")
    stranded.tap("Start the rematch")
    stranded.type_scores(10, 20)
    rematch = stranded.game_id
    stranded.tap("All games")
    with stranded.page.expect_download() as download:
        stranded.tap("Save as a file")
    saved = json.loads(download.value.path().read_text())["games"]
    assert [score(game)["totals"]["Ann"] for game in saved] == [300, 10]

    helper.from_more("Load a file")
    with (
        helper.page.expect_response(f"**/{known}/rounds/*"),
        helper.page.expect_response(f"**/{rematch}/rounds/*"),
    ):
        helper.page.get_by_label("Game file").set_input_files(download.value.path())
    helper.sees("The scorebook takes what it lacks.")
    before = [book.game(game_id) for game_id in (known, rematch)]
    assert [game["totals"]["Ann"] for game in before] == [300, 10]

    stranded.page.unroute("**/api/**")
    stranded.page.get_by_text("to send").first.wait_for(state="detached")
    assert [book.game(game_id) for game_id in (known, rematch)] == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Ann,Bob", "not a file of games"),
        (b'{"players": ["Ann", "Bob"]}', "not saved by a pad"),
        (b'{"id": "../players", "history": [{"op": 1}]}', "its id cannot be read"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(phone, content, message):
    phone.from_more("Load a file")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    phone.page.get_by_label("Game file").set_input_files(file)
    phone.sees(message)


def test_a_full_disk_is_named_and_the_round_waits(phone, book):
    phone.open(book.start())
    full = {"error": {"code": "storage", "message": "The disk that holds the scorebook is full."}}
    phone.page.route("**/rounds/*", lambda route: route.fulfill(status=503, json=full))
    phone.type_scores(45, 5)
    phone.sees("1 round to send. The disk that holds the scorebook is full.")
    phone.page.unroute("**/rounds/*")
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"]["Ann"] == 45
