"""A phone in a player's hand: real touch events, counted."""

import json
import re
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from playwright.sync_api import Error, expect

from scorekeeper.formats.notation import read_cards
from scorekeeper.rules.cards import JOKER
from tests.api_client import Api

# A made-up name for loopback is an insecure origin, as a phone has on a home network.
PLAIN, SECURE = "scorebook.test", "localhost"

# A finger needs longer than the pad's guard against double taps to mean a second tap.
SECOND_THOUGHT_MS = 380

# A wait ends as soon as it is met, so a long limit costs nothing and spares a busy machine.
PATIENCE_SECONDS = 45
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

CENTRE = """([element]) => {
    if (!element?.checkVisibility()) return null;
    const before = element.getBoundingClientRect();
    const top = document.elementFromPoint(before.x + before.width / 2, before.bottom - 2);
    const isCovered = top?.closest("form > .primary, .next") && !element.contains(top);
    if (before.top < 0 || before.bottom > innerHeight || isCovered) {
        element.scrollIntoView({ block: "center" });
    }
    const { x, y, width, height } = element.getClientRects()[0]; // a link may wrap
    // The pad takes this for a finger that landed elsewhere. So it does not redraw before the real
    // touch comes, and does not take that for the second half of a double tap.
    dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", clientX: -99 }));
    return [x + width / 2, y + height / 2];
}"""


class Scorebook(Api):
    """The API of a running server."""

    def __init__(self, server):
        self._server = server

    def get(self, path):
        return self._request("GET", path)

    def put(self, path, body):
        return self._request("PUT", path, json.dumps(body))

    def link(self, game_id, scope):
        """The path of a game's link, as its owner is shown it."""
        page = self._fetch("GET", f"/games/{game_id}/share").text
        return re.search(rf'id="{scope}-link" value="http://[^/]+(.*?)"', page)[1]

    def revoke(self, game_id, scope):
        self._fetch("POST", f"/games/{game_id}/share/{scope}/revoke")

    def _request(self, method, path, body=None):
        response = self._fetch(method, f"/api/v1/{path}", body)
        response.json = json.loads(response.text)
        return response

    def _fetch(self, method, path, body=None):
        connection = HTTPConnection("127.0.0.1", self._server.port)
        headers = {"Authorization": f"Bearer {self._server.key}", "Connection": "close"}
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            response.status_code, response.text = response.status, response.read().decode()
        return response


class Phone:
    def __init__(self, new_context, server, size=(360, 640), join=True, host=PLAIN, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"has_touch": True, "is_mobile": True, **options}
        self.page = new_context(viewport=viewport, **options).new_page()
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.url = f"http://{host}:{server.port}"
        self.gestures, self.faults, self._last_next = 0, [], None
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_violation)
        self._input = self.page.context.new_cdp_session(self.page)
        if join:
            self.go(f"/join/{server.key}")

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def module(self, path):
        """The address of one of the pad's modules, for a script in the page to import."""
        build = self.page.locator("#pad").get_attribute("data-build")
        return f"/static/{build}/js/{path}"

    def go(self, path):
        self.page.goto(self.url + path)

    def open(self, game_id):
        self.go(f"/pad#{game_id}")
        self.page.get_by_role("button", name="Menu").wait_for()

    @property
    def game_id(self):
        return self.page.evaluate("location.hash.slice(1)")

    def control(self, name):
        within = self.page.locator("dialog, body:not(:has(dialog))")
        by_role = [within.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
        return by_role[0].or_(by_role[1]).first

    def tap(self, target, times=1):
        self._touch(
            [self._centre(self.control(target) if isinstance(target, str) else target)], times
        )

    @contextmanager
    def finger_on(self, locator):
        x, y = self._centre(locator)
        self._send("touchStart", [{"x": x, "y": y}])
        yield
        self._send("touchEnd", [])

    def card(self, card):
        if card == "JOKER":
            return self.page.locator(".entry-tools button", has_text="Joker")
        return self.page.locator(f"[data-card='{card}']")

    def pick(self, written):
        """Tap each card, and drag each "5H>8H"."""
        for gesture in written.split():
            points = [self._centre(self.card(card)) for card in gesture.split(">")]
            if len(points) > 1:
                (x1, y1), (x2, y2) = points
                points = [(x1 + (x2 - x1) * n / 4, y1 + (y2 - y1) * n / 4) for n in range(5)]
            self._touch(points)

    def keys(self, typed):
        for key in typed:
            self.tap(self.page.locator(".keys").get_by_text(key.replace("-", "−"), exact=True))

    def next(self, times=1):
        if self._last_next == self.gestures:
            self.page.wait_for_timeout(SECOND_THOUGHT_MS)
        self.tap(self.page.locator(".next"), times)
        self._last_next = self.gestures

    def type_scores(self, *figures):
        self.tap("Type scores")
        for typed in figures:
            self.keys(str(typed))
            self.next()

    def from_menu(self, *items):
        self.tap("Menu")
        for item in items:
            self.tap(self.page.locator("dialog").get_by_text(item, exact=True))

    def from_more(self, item):
        self.tap("More")
        self.tap(self.page.get_by_text(item, exact=True))

    def unfold(self, summary):
        self.tap(self.page.locator("summary", has_text=summary))

    def enter_cards(self, who_went_out):
        self.tap("Enter cards")
        self.tap(who_went_out)

    def score_cell(self, round_from_last, seat):
        self.page.locator(".sheet").wait_for()
        return self.page.locator(".sheet tbody tr").nth(round_from_last).locator("button").nth(seat)

    def enter_round(self, round_):
        """Tap in a round, card by card, wherever Next leads."""
        is_whole = any("cards" in entry for entry in round_["entries"].values())
        if is_whole and not round_["out"]:
            self.enter_cards("Drawn hand")
            return self.tap("Record the draw")
        self.enter_cards(round_["out"] or "Nobody")
        if is_whole:
            self.tap("All ten")
        while True:
            tab = self.page.locator(".entry-head [aria-current=true] .step").text_content()
            name, side = tab.split("’s ")
            cards = read_cards(round_["entries"][name].get("cards" if is_whole else side, ""))
            for place, card in enumerate(cards):
                if card in cards[:place] and card != JOKER:
                    self.tap("Same card")
                    self.tap(self.page.locator("dialog button", has_text=card.letter + card.symbol))
                else:
                    self.pick(str(card))
            last = self.page.locator(".next").text_content() == "Save round"
            self.next()
            if last:
                return None

    def sees(self, text, seconds=PATIENCE_SECONDS):
        expect(
            self.page.get_by_text(re.compile(re.escape(text))).locator("visible=true").first
        ).to_be_visible(timeout=seconds * 1000)

    def totals(self):
        self.page.locator(".standing").first.wait_for()
        names, totals = (self.page.locator(f".standing {part}") for part in ("bdi", ".total"))
        figures = [int(total.replace("−", "-")) for total in totals.all_text_contents()]
        return dict(zip(names.all_text_contents(), figures, strict=True))

    def wait_until_saved(self, *, other_games_too=True):
        """Waits for a game's screen that has nothing to ask, and until every game is sent."""
        self.page.locator("body:not(:has(.coming .save)) .table-view .saved:empty").wait_for(
            state="attached"
        )
        has_unsent = "Object.keys(localStorage).some((key) => key.includes('.unsent.'))"
        deadline = time.monotonic() + PATIENCE_SECONDS
        while other_games_too and self.page.evaluate(has_unsent):
            assert time.monotonic() < deadline, "The phone still has writes to send."
            self.page.wait_for_timeout(50)

    def wait_until_held(self, check="() => true"):
        """Waits until the phone holds the scorebook's latest game, and `check` is true of it."""
        arguments = [self.module("pad/sync/games.js"), self.module("pad/sync/records.js")]
        script = f"""async (modules) => {{
            const loading = modules.map((one) => import(one));
            const [{{ summaries }}, {{ recordOf }}] = await Promise.all(loading);
            const held = () => recordOf(summaries()[0]?.id)?.game;
            while (!held() || !({check})(held())) await new Promise((go) => setTimeout(go, 50));
        }}"""
        self.page.evaluate(script, arguments)

    def _centre(self, locator):
        # The pad may redraw between finding an element and measuring it.
        while True:
            with suppress(Error):  # The last tap may still be leading to another page.
                if centre := locator.evaluate_all(CENTRE):
                    return centre
            locator.wait_for()

    def _touch(self, points, times=1):
        # Repeats carry the time of the first, so they are as quick as a finger on a busy machine.
        when = {"timestamp": time.time()} if times > 1 else {}
        for _ in range(times):
            for step, (at_x, at_y) in enumerate(points):
                self._send("touchMove" if step else "touchStart", [{"x": at_x, "y": at_y}], **when)
            self._send("touchEnd", [], **when)
            self.gestures += 1

    def _send(self, kind, points, **when):
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **when})
