"""The pad keeps elements between drawings and puts work off. None of that may show."""

import pytest
from playwright.sync_api import expect

from tests.helpers import REFERENCE_ROUND, scores

REDRAW_AT_RANDOM = """async () => {
    const { h } = await import("/static/js/dom.js");
    const { redraw } = await import("/static/js/redraw.js");
    let seed = 11, clicked;
    const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
    const any = (...choices) => choices[below(choices.length)];
    const children = (depth, drawing) => Array.from({ length: below(5) }, () => {
        if (!depth || !below(4)) return any("Ann", "Bob", 0, 45, "", null, false);
        const tag = any("div", "p", "button");
        const attributes = {
            class: any(false, "a", "a b", "b"),
            title: any(null, "x", "y"),
            "data-key": any(null, null, "k"),
            onclick: tag === "button" ? () => clicked.add(drawing) : null,
        };
        return h(tag, attributes, children(depth - 1, drawing));
    });
    const page = h("div");
    const result = { wrong: 0, staleHandlers: 0, kept: 0 };
    for (let drawing = 0; drawing < 400; drawing++) {
        const start = seed;
        const wanted = h("div", {}, children(3, drawing));
        seed = start;
        const before = [...page.querySelectorAll("*")];
        redraw(page, children(3, drawing));
        result.wrong += !page.isEqualNode(wanted);
        result.kept += before.filter((element) => page.contains(element)).length;
        clicked = new Set([drawing]);
        for (const button of page.querySelectorAll("button")) button.click();
        result.staleHandlers += clicked.size - 1;
    }
    return result;
}"""

NOTE_CLICKS = """() => {
    window.clicks = [];
    addEventListener("click", (event) => clicks.push(event.isTrusted ? "browser" : "pad"), true);
}"""


def test_any_redrawing_ends_as_a_fresh_drawing_would(phone):
    result = phone.page.evaluate(REDRAW_AT_RANDOM)
    assert (result["wrong"], result["staleHandlers"]) == (0, 0)
    assert result["kept"] > 50


def test_a_tap_clicks_once_and_a_touch_in_doubt_is_left_to_the_browser(phone, book):
    phone.open(book.start(*[scores(5, 5)] * 12))
    phone.page.evaluate(NOTE_CLICKS)
    phone.tap("Sunlight mode")
    phone.page.evaluate(
        "addEventListener('pointerdown', () => dispatchEvent(new Event('scroll')), { once: true })"
    )
    phone.tap("Sunlight mode")
    phone.page.wait_for_timeout(400)
    assert phone.page.evaluate("clicks") == ["pad", "browser"]


def test_a_swipe_that_begins_on_a_button_does_not_press_it(phone, book):
    phone.open(book.start(*[scores(5, 5)] * 12))
    phone.page.evaluate(NOTE_CLICKS)
    phone.swipe_up(phone.control("Type scores"))
    phone.page.wait_for_function("() => scrollY > 0")
    assert phone.page.evaluate("clicks") == []


def test_a_tap_on_a_button_puts_the_keyboard_away(phone, book):
    book.start(ended=True)
    phone.go("/pad")
    phone.tap("Start a game")
    phone.page.get_by_label("Title").focus()
    phone.tap("Ann")
    expect(phone.page.get_by_label("Title")).not_to_be_focused()


@pytest.mark.parametrize("opening", [None, "Ann", "Type scores"])
def test_the_keyboard_reaches_only_what_is_on_screen(phone, book, opening):
    phone.open(book.start(scores(5, 5)))
    if opening:
        phone.tap(opening)
    phone.settle()
    reached = set()
    for _ in range(30):
        phone.page.keyboard.press("Tab")
        reached.add(
            phone.page.evaluate("(e => e.ariaLabel ?? e.innerText)(document.activeElement)")
        )
    expected = {None: "Menu", "Ann": "ace of spades", "Type scores": "minus"}
    assert reached & set(expected.values()) == {expected[opening]}


def test_a_round_in_another_game_begins_on_a_clean_deck(phone, book):
    other = book.start()
    phone.open(book.start(REFERENCE_ROUND, players=4))
    phone.tap("Undo round 1")
    phone.pick("2D")
    phone.tap("Close and keep the draft")
    phone.open(other)
    phone.tap("Bob")
    expect(phone.page.locator(".entry-players button")).to_have_text(["Ann…", "Bob ★…"])
    expect(phone.page.locator(".deck :is(.noted, [aria-pressed=true])")).to_have_count(0)
    expect(phone.control("Undo")).to_be_disabled()


def test_a_reopened_round_says_whose_each_card_is(phone, book):
    phone.open(book.start(REFERENCE_ROUND, players=4))
    phone.tap("Undo round 1")
    expect(phone.card("9S")).to_have_accessible_name("9 of spades, Di")
    expect(phone.page.locator(".deck .noted")).to_have_count(24)


def test_a_check_that_ends_after_its_round_was_closed_saves_nothing(phone, book):
    phone.open(book.start())
    held = []
    phone.page.route("**/score", lambda route: held.append(route), times=1)
    phone.type_scores(45, 5)
    phone.page.keyboard.press("Escape")
    phone.tap("Carry on")
    phone.page.wait_for_timeout(1500)
    assert (len(held), book.game(phone.game_id)["rounds"]) == (1, [])
    phone.sees("Save round")


@pytest.mark.parametrize("reloaded", [False, True])
def test_one_back_leaves_a_game_however_many_rounds_were_entered(phone, book, reloaded):
    game_id = book.start()
    phone.go("/pad")
    phone.tap(phone.page.locator(f"[href='#{game_id}']"))
    for number in (2, 3):
        phone.type_scores(45, 5)
        phone.sees(f"Round {number}:")
        phone.wait_until_saved()
    if reloaded:
        phone.settle()
        phone.page.reload()
        phone.sees("Round 3:")
    phone.page.go_back()
    phone.sees("Being played")


def test_forward_leads_from_one_game_to_the_next(phone, book):
    for title in ("First game", "Second game"):
        phone.open(book.start(title=title))
        phone.tap("Bob")
        phone.tap("Close and keep the draft")
        phone.settle()
    phone.page.go_back()
    phone.sees("First game")
    phone.page.go_forward()
    phone.page.wait_for_timeout(400)
    phone.sees("Second game")


def test_a_link_moves_the_pad_first_and_the_address_follows_without_a_scroll(new_phone, book):
    phone, game_id = new_phone(size=(360, 200)), book.start(title="Picnic")
    phone.open(game_id)
    shown = phone.control("All games").evaluate("""async (link) => {
        link.click();
        await null;
        scrollTo(0, 40);
        const heading = document.querySelector(".layer:not(.parked) h1");
        return [heading.textContent, location.hash.slice(1)];
    }""")
    assert shown == ["Scorekeeper", game_id]
    assert (phone.game_id, phone.page.evaluate("scrollY")) == ("", 40)
    phone.page.go_back()
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Picnic")


def test_each_step_in_the_history_keeps_its_own_title(phone, book):
    phone.open(book.start(title="Picnic"))
    phone.tap("All games")
    expect(phone.page).to_have_title("Scorekeeper · Scorekeeper")
    phone.settle()
    steps = phone.page.context.new_cdp_session(phone.page).send("Page.getNavigationHistory")
    titles = [step["title"] for step in steps["entries"][-2:]]
    assert titles == ["Picnic · Scorekeeper", "Scorekeeper · Scorekeeper"]


def test_a_game_can_be_opened_in_a_new_tab(new_phone, book):
    game_id = book.start()
    desk = new_phone(size=(1200, 760), has_touch=False, is_mobile=False)
    with desk.page.context.expect_page() as opened:
        desk.page.locator(f"[href='#{game_id}']").click(modifiers=["ControlOrMeta"])
    opened.value.wait_for_url(f"**#{game_id}")
    assert desk.game_id == ""


def test_a_drawing_that_no_tap_waits_for_is_whole_at_once(phone, book):
    game_id = book.start(scores(5, 5), ended=True)
    phone.page.add_init_script("window.requestAnimationFrame = () => 0")
    phone.page.goto("about:blank")
    phone.go(f"/pad#{game_id}")
    expect(phone.page.locator(".standing")).to_have_count(2)
    expect(phone.page.locator(".sheet tbody tr")).to_have_count(1)


def test_a_round_opened_just_before_a_move_does_not_open_in_the_other_game(phone, book):
    other = book.start(title="The other game")
    phone.open(other)
    phone.tap("Bob")
    phone.pick("2D")
    phone.tap("Close and keep the draft")
    phone.open(book.start())
    phone.control("Bob").evaluate("(bob, id) => { bob.click(); location.hash = id; }", other)
    phone.settle()
    phone.sees("A round is not saved yet")


def test_a_sheet_is_modal_and_gives_the_focus_back(phone, book):
    phone.open(book.start())
    for close in (lambda: phone.page.keyboard.press("Escape"), lambda: phone.tap("Close")):
        phone.control("Menu").press("Enter")
        phone.tap(phone.page.get_by_text("Dealer", exact=True))
        expect(phone.page.locator("dialog:modal h2")).to_be_focused()
        expect(phone.page.locator("dialog h2")).to_have_text("Who deals this round?")
        close()
        expect(phone.page.locator("dialog")).to_have_count(0)
        expect(phone.control("Menu")).to_be_focused()


def test_a_revoked_game_leaves_no_name_in_the_page(new_phone, book):
    game_id = book.start(scores(5, 5))
    guest = new_phone(join=False)
    guest.go(book.link(game_id, "score"))
    guest.from_menu("Scoreboard")
    guest.tap("Close")
    guest.tap("Bob")
    guest.pick("2D")
    guest.next()
    book.revoke(game_id, "score")
    guest.sees("link has been revoked")
    expect(guest.page.locator("#pad")).not_to_contain_text("Bob", use_inner_text=False)


def test_work_put_off_is_done_when_the_page_is_hidden(phone):
    done = phone.page.evaluate("""async () => {
        const { afterPaint } = await import("/static/js/pad/paint.js");
        let done = 0;
        const work = () => done++;
        afterPaint(work);
        afterPaint(work);
        const before = done;
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        const hidden = done;
        await new Promise((end) => requestAnimationFrame(() => setTimeout(end, 40)));
        return [before, hidden, done];
    }""")
    assert done == [0, 1, 1]


def test_the_list_shows_finished_games_as_they_arrive(book, new_phone):
    book.start(ended=True, title="Yesterday")
    phone = new_phone()
    phone.sees("Yesterday")
    expect(phone.page.get_by_text("for no signal")).to_have_count(1)
    expect(phone.page.get_by_text("Checking what is kept")).to_have_count(0)


@pytest.mark.parametrize(
    ("opening", "entered", "touched"),
    [("Type scores", ".keys .digit", ".keys .digit"), ("Ann", "[data-card=KS]", "[data-card=AS]")],
)
def test_a_finger_that_lifts_after_the_review_has_opened_changes_nothing(
    phone, book, opening, entered, touched
):
    phone.open(book.start())
    held = []
    phone.page.route("**/score", lambda route: held.append(route), times=1)
    phone.tap(opening)
    phone.tap(phone.page.locator(entered).first)
    while not phone.page.get_by_text("Checking…").is_visible():
        phone.next()
    before = phone.page.locator(".entry-players").text_content()
    with phone.finger_on(phone.page.locator(touched).first):
        held[0].abort()
        phone.page.locator("dialog").wait_for()
    phone.settle()
    assert phone.page.locator(".entry-players").text_content() == before


def test_a_sheet_that_replaces_another_begins_at_its_top(new_phone, book):
    phone = new_phone(size=(640, 300))
    phone.open(book.start())
    phone.tap("Menu")
    phone.settle()
    scrolled = phone.page.get_by_text("Target", exact=True).evaluate("""(item) => {
        const sheet = item.closest("dialog");
        item.scrollIntoView();
        const before = sheet.scrollTop;
        item.click();
        return [before > 0, sheet.scrollTop];
    }""")
    assert scrolled == [True, 0]


def test_escape_closes_a_sheet_that_has_only_just_opened(phone, book):
    phone.open(book.start())
    phone.page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    phone.page.evaluate("document.querySelector('[aria-label=Menu]').click()")
    phone.page.keyboard.press("Escape")
    expect(phone.page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("told_first", [True, False])
def test_closing_a_round_does_not_undo_the_next_move(phone, book, told_first):
    other = book.start(title="The other game")
    phone.open(book.start())
    phone.tap("Bob")
    phone.settle()
    phone.control("Close and keep the draft").evaluate(
        """(close, [other, toldFirst]) => {
            close.click();
            if (toldFirst) dispatchEvent(new Event("keydown"));
            location.hash = other;
        }""",
        [other, told_first],
    )
    phone.page.wait_for_timeout(400)
    assert phone.game_id == other
    phone.sees("The other game")
