"""A tap is planned while the finger is down. Nothing of it may last, or show, before the lift."""

import pytest
from playwright.sync_api import expect

from tests.helpers import REFERENCE_ROUND, scores

STATE = """() => ({
    kept: Object.entries(localStorage).filter(([key]) => !/\\.(game\\.|book)/.test(key)).sort(),
    shown: [...document.querySelectorAll(":is(.layer, dialog) *")]
        .filter((element) => element.checkVisibility({ opacityProperty: true }))
        .filter((element) => !element.matches(".parked"))
        .map((element) => element.value || element.innerText),
    others: [document.title, document.cookie, location.hash, history.state, history.length],
})"""
IS_SEEN = "(element) => element.checkVisibility({ opacityProperty: true })"
CONTROLS = (
    "body:not(:has(dialog)) .layer:not(.parked) :is(a, button):not(.deck *, .keys *),"
    " dialog :is(a, button)"
)


def type_a_round(phone):
    phone.tap("Type scores")
    phone.keys("45")
    phone.next()
    phone.keys("5")


def undo_and_leave(phone):
    phone.tap("Undo round 1")
    phone.tap("Close and keep the draft")


def write_a_dispute(phone):
    phone.tap(phone.score_cell(0, 0))
    phone.tap("Dispute")
    phone.page.get_by_label("What is wrong?").fill("It was 40")
    phone.page.get_by_label("Your name").fill("Bob")


def pick_players(phone):
    for control in ("All games", "Start a game", "Ann", "Bob"):
        phone.tap(control)


def end_the_game(phone):
    phone.from_menu("End the game")
    phone.tap("End the game")


WAYS_TO_SCREENS = {
    "game": lambda phone: None,
    "list": lambda phone: phone.tap("All games"),
    "deck": lambda phone: (phone.tap("Ann"), phone.pick("5H>7H")),
    "last score": type_a_round,
    "undone": undo_and_leave,
    "discard": lambda phone: (undo_and_leave(phone), phone.tap("Discard")),
    "menu": lambda phone: phone.tap("Menu"),
    "dealer": lambda phone: phone.from_menu("Dealer"),
    "seating": lambda phone: phone.from_menu("Seating"),
    "target": lambda phone: phone.from_menu("Target"),
    "nameless player": lambda phone: phone.from_menu("Add a player"),
    "ending": lambda phone: phone.from_menu("End the game"),
    "receipt": lambda phone: phone.tap(phone.score_cell(0, 0)),
    "dispute": write_a_dispute,
    "new game": pick_players,
    "win": end_the_game,
    "rematch": lambda phone: (end_the_game(phone), phone.tap("Rematch")),
}


@pytest.mark.parametrize("screen", WAYS_TO_SCREENS)
def test_a_touch_that_is_no_tap_changes_nothing(phone, book, screen):
    phone.open(book.start(scores(5, 5)))
    phone.sees("Ready for no signal")
    WAYS_TO_SCREENS[screen](phone)
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('write.')")
    phone.page.wait_for_timeout(400)
    before, sent = phone.page.evaluate(STATE), []
    phone.page.on("request", lambda request: sent.append(request.method))
    controls = phone.page.locator(CONTROLS).locator("visible=true").all()
    assert len(controls) > 1
    for control in controls:
        with phone.finger_on(control, ending="touchCancel"):
            assert phone.page.evaluate(STATE) == before, control.text_content()
    phone.settle()
    assert phone.page.evaluate(STATE) == before
    assert set(sent) <= {"GET"}


def test_a_round_goes_on_from_where_it_was_after_a_touch_that_is_no_tap(phone, book):
    game_id = book.start()
    phone.open(game_id)
    phone.tap("Type scores")
    for typed in ("45", "5"):
        with phone.finger_on(phone.page.locator(".next"), ending="touchCancel"):
            pass
        phone.keys(typed)
        phone.next()
    phone.wait_until_saved()
    assert [one["scores"] for one in book.game(game_id)["rounds"]] == [{"Ann": 45, "Bob": 5}]


@pytest.mark.parametrize(
    ("control", "result"), [("Menu", "Totals to read"), ("All games", "Being played")]
)
def test_the_lift_shows_what_was_drawn_out_of_sight(phone, book, control, result):
    phone.open(book.start())
    phone.sees("Ready for no signal")
    with phone.finger_on(phone.control(control)):
        drawn = phone.page.locator(".parked").get_by_text(result).element_handle()
        assert not drawn.evaluate(IS_SEEN)
    phone.settle()
    assert drawn.evaluate(IS_SEEN)


def test_a_tap_on_a_disabled_button_does_nothing(phone, book):
    phone.open(book.start())
    phone.from_menu("Seating")
    phone.page.wait_for_timeout(400)
    before = phone.page.evaluate(STATE)
    phone.tap("Move Ann up")
    assert phone.page.evaluate(STATE) == before


def test_a_tap_that_cannot_be_planned_is_clicked_though_news_waits_to_be_drawn(phone, book):
    book.start(ended=True)
    phone.go("/pad")
    for control in ("Start a game", "Ann"):
        phone.tap(control)
    phone.page.get_by_label("New player").fill("Flo")
    phone.page.evaluate("""() => addEventListener("pointerdown", () => {
        const book = JSON.parse(localStorage["scorekeeper.book"]);
        book.value.etag = "news";
        localStorage["scorekeeper.book"] = JSON.stringify(book);
    })""")
    phone.tap("Start the game")
    expect(phone.page.locator(".standing bdi")).to_have_text(["Ann", "Flo"])


def test_work_put_off_drops_a_plan(phone):
    carried_out = phone.page.evaluate("""async () => {
        const { afterPaint } = await import("/static/js/pad/paint.js");
        const { carryOutPlan, makePlan, onLift } = await import("/static/js/pad/plans.js");
        const plan = () => makePlan(() => onLift(() => {}), () => {});
        plan();
        const undisturbed = carryOutPlan();
        await new Promise((end) => (afterPaint(end), plan()));
        return [undisturbed, carryOutPlan()];
    }""")
    assert carried_out == [True, False]


def test_a_refused_form_shows_why_on_a_short_screen(new_phone, book):
    phone = new_phone(size=(360, 300))
    phone.open(book.start())
    phone.from_menu("Add a player")
    phone.page.get_by_label("Name").fill("Ann")
    phone.tap("Add the player")
    expect(phone.page.get_by_text("Ann is already in this game")).to_be_in_viewport(ratio=1)


def test_a_long_press_saves_a_round_once(phone, book, server):
    phone.open(book.start())
    server.stop()
    phone.sees("out of reach")
    type_a_round(phone)
    with phone.finger_on(phone.page.locator(".save")):
        phone.page.wait_for_timeout(450)
    phone.sees("1 round on this phone only")
    assert phone.totals() == {"Ann": 45, "Bob": 5}


def test_a_key_typed_while_a_finger_rests_on_save_counts(phone, book, server):
    phone.open(book.start())
    server.stop()
    phone.sees("out of reach")
    type_a_round(phone)
    with phone.finger_on(phone.page.locator(".save")):
        phone.page.keyboard.press("0")
    assert phone.totals() == {"Ann": 45, "Bob": 50}


def test_a_form_is_sent_as_it_stands_at_the_lift(phone, book):
    phone.open(book.start())
    phone.from_menu("Add a player")
    phone.page.get_by_label("Name").fill("Fl")
    with phone.finger_on(phone.control("Add the player")):
        phone.page.keyboard.press("o")
    expect(phone.page.locator(".standing bdi")).to_have_text(["Ann", "Bob", "Flo"])


def test_the_rounds_stay_on_a_wide_screen_while_the_dealer_changes(new_phone, book):
    tablet = new_phone(size=(1024, 768))
    tablet.open(book.start(REFERENCE_ROUND, players=4))
    cell = tablet.score_cell(0, 0).element_handle()
    tablet.from_menu("Dealer")
    tablet.tap("Di")
    tablet.sees("Di deals")
    tablet.settle()
    assert cell.is_visible()
