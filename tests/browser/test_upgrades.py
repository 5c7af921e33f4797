"""A phone that has kept one release of the pad meets a server that runs the next."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
from werkzeug import Request, Response

from scorekeeper.settings import RESOURCES, Settings
from tests.browser.phone import PLAIN
from tests.browser.test_offline import both_origins, open_the_game
from tests.conftest import running
from tests.released.test_released import put_database

RELEASED = Path(__file__).parents[1] / "released"
# For each release: its scorebook's key, and a game in play there.
RELEASES = {
    "0.1.0": ("VFB0-CB4V-RGTD-MB3T", "9ee89ff6-c0d7-4afd-b5fe-58b456a3d226"),
    "0.2.0": ("AS0F-DQX2-N6EE-FDDD", "f011a955-8958-4ab0-ac6a-bf8451bd2802"),
}
FETCHING_SECONDS = 45  # A release is over a hundred files, and the machine may be busy.


@pytest.fixture
def newer_release(app, tmp_path, monkeypatch):
    """The same scorebook, served by a release whose pad words one thing differently."""
    for part in ("static", "templates"):
        shutil.copytree(RESOURCES / part, tmp_path / part)
    status = tmp_path / "static/js/pad/views/status.js"
    status.write_bytes(status.read_bytes().replace(b"} to send", b"} here only"))
    monkeypatch.setattr("scorekeeper.app.RESOURCES", tmp_path)
    yield from running(Settings(Path(app.instance_path)))


@pytest.fixture
def upgraded_app(tmp_path, release):
    """Today's code, on the released scorebook."""
    put_database(RELEASED / release, tmp_path)
    yield from running(Settings(tmp_path))


def released_app(release):
    """Plays back what the released server answered a phone, when it held the released scorebook."""
    answers = json.loads(gzip.decompress((RELEASED / release / "pad.json.gz").read_bytes()))

    @Request.application
    def app(request):
        answer = answers.get(request.full_path.rstrip("?"))
        if answer is None:
            return Response(status=404)
        return Response(answer["body"], answer["status"], list(map(tuple, answer["headers"])))

    return app


@both_origins
def test_an_upgrade_interrupts_no_round_and_loses_none(reopen, server, book, newer_release):
    game_id = book.start()
    phone = reopen()
    phone.open(game_id)
    server.stop()
    phone.type_scores(45, 5)
    phone.tap("Type scores")
    phone.keys("10")

    server.app = newer_release
    with phone.page.expect_response("**/pad/release"):
        server.start()
    phone.next()
    phone.keys("20")
    phone.next()
    phone.sees("Use the new version", FETCHING_SECONDS)
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 55, "Bob": 25}

    server.stop()
    phone = reopen()
    open_the_game(phone)
    phone.type_scores(5, 5)
    phone.sees("1 round here only")


@both_origins
@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("sent_by", ["the released pad", "today's pad"])
def test_the_released_pad_comes_through_with_its_queue_and_its_draft(
    reopen, server, book, upgraded_app, sent_by, release
):
    server.stop()
    server.app, (server.key, game_id) = released_app(release), RELEASES[release]
    server.start()
    phone = reopen()
    phone.open(game_id)
    released_build = phone.page.locator("#pad").get_attribute("data-build")
    before = phone.totals()
    server.stop()
    phone.page.get_by_text(re.compile("out of reach|· no signal")).first.wait_for()
    phone.type_scores(45, 5)
    phone.tap("Type scores")
    phone.keys("10")
    phone.tap("Close and keep the draft")

    def refusing_the_api(environ, start_response):
        is_api = environ["PATH_INFO"].startswith("/api/")
        return (Response(status=503) if is_api else upgraded_app)(environ, start_response)

    server.app = upgraded_app if sent_by == "the released pad" else refusing_the_api
    server.start()
    phone = reopen()
    assert phone.page.locator("#pad").get_attribute("data-build") == released_build
    phone.sees("Use the new version", FETCHING_SECONDS)
    if sent_by == "the released pad":
        phone.page.get_by_text(re.compile("on this phone only|to send")).first.wait_for(
            state="detached"
        )

    server.stop()
    phone = reopen()
    assert phone.page.locator("#pad").get_attribute("data-build") != released_build
    phone.open(game_id)
    phone.tap("Carry on")
    phone.next()
    phone.keys("20")
    phone.next()
    phone.sees(f"{'1 round' if sent_by == 'the released pad' else '2 rounds'} to send")
    server.app = upgraded_app
    server.start()
    phone.wait_until_saved()
    gained = [total - before[name] for name, total in book.game(game_id)["totals"].items()]
    assert (gained, phone.totals()) == ([55, 25], book.game(game_id)["totals"])


@pytest.mark.parametrize("release", ["0.2.0"])
def test_a_released_phones_round_draft_and_slip_open_whole(
    new_phone, server, book, upgraded_app, release
):
    server.stop()
    server.app, (server.key, game_id) = upgraded_app, RELEASES[release]
    server.start()
    phone = new_phone(own_context=True, join=False)
    phone.go("/healthz")
    phone.page.evaluate(
        "(kept) => Object.entries(kept).forEach((pair) => localStorage.setItem(...pair))",
        json.loads((RELEASED / release / "phone.json").read_bytes()),
    )
    phone.go(f"/join/{server.key}")
    phone.open(game_id)
    phone.tap("Carry on")
    phone.next()
    phone.keys("20")
    phone.next()
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 75, "Bob": 60}
    slips = book.game("dbb316e3-540a-40e6-afd9-a1d9d6913c89")["slips"]
    assert {slip["player"]: slip["entry"]["hand"] for slip in slips} == {
        "Bob": "4C 2S 7D 8S",
        "Cy": "AD",
    }


@pytest.mark.parametrize("host", [PLAIN])
def test_a_kept_page_that_has_lost_a_module_fetches_the_new_page(
    reopen, server, book, newer_release
):
    game_id = book.start()
    phone = reopen()
    phone.open(game_id)
    server.stop()
    phone.type_scores(45, 5)
    phone.sees("1 round to send")
    # A refetch that fails destroys the browser's copy.
    lost = phone.module("pad/views/win.js")
    phone.page.evaluate("(path) => fetch(path, { cache: 'reload' }).catch(() => null)", lost)
    phone.page.goto("about:blank")
    phone.go(f"/pad#{game_id}")
    phone.sees("The pad is not all on this phone")
    server.app = newer_release
    server.start()
    phone.wait_until_saved()
    assert phone.module("pad/views/win.js") != lost
    assert book.game(game_id)["totals"] == {"Ann": 45, "Bob": 5}
