"""Redrawing the pad: what must stay as it is, and what must not be left behind."""

import pytest
from playwright.sync_api import expect

from tests.helpers import REFERENCE_ROUND, scores

REDRAW_AT_RANDOM = """async (modules) => {
    const [{ h }, { redraw }] = await Promise.all(modules.map((path) => import(path)));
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


def test_any_redrawing_ends_as_a_fresh_drawing_would(phone):
    result = phone.page.evaluate(
        REDRAW_AT_RANDOM, [phone.module("dom.js"), phone.module("pad/ui/redraw.js")]
    )
    assert (result["wrong"], result["staleHandlers"]) == (0, 0)
    assert result["kept"] > 50


@pytest.mark.parametrize("opening", [None, "Ann", "Type scores"])
def test_the_keyboard_reaches_only_what_is_on_screen(phone, book, opening):
    phone.open(book.start(scores(5, 5)))
    if opening == "Ann":
        phone.enter_cards(opening)
    elif opening:
        phone.tap(opening)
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
    phone.tap("Undo")
    phone.pick("2D")
    phone.tap("Close and keep the draft")
    phone.open(other)
    phone.enter_cards("Bob")
    expect(phone.page.locator(".entry-players button")).to_have_text(["Ann…", "Bob ★…"])
    expect(phone.page.locator(".deck :is(.noted, [aria-pressed=true])")).to_have_count(0)
    expect(phone.control("Undo")).to_be_disabled()


def test_a_reopened_round_says_whose_each_card_is(phone, book):
    phone.open(book.start(REFERENCE_ROUND, players=4))
    phone.tap("Undo")
    expect(phone.card("9S")).to_have_accessible_name("9 of spades, Di")
    expect(phone.page.locator(".deck .noted")).to_have_count(24)


def test_a_check_that_ends_after_its_round_was_closed_saves_nothing(new_phone, book):
    phone = new_phone(own_context=True)
    phone.open(book.start())
    held = []
    phone.page.route("**/score", lambda route: held.append(route), times=1)
    # The check ends when the pad gives up on it, which must not be before the round is closed.
    phone.page.clock.install()
    phone.tap("Type scores")
    phone.keys("45")
    phone.next()
    phone.keys("5")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 5)
    with phone.page.expect_request("**/score"):
        phone.next()
    phone.page.keyboard.press("Escape")
    phone.control("Carry on").dispatch_event("click")
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/score")):
        phone.page.clock.run_for(5000)
    phone.page.clock.resume()
    phone.keys("50")
    phone.next()
    phone.wait_until_saved()
    saved = [round_["scores"] for round_ in book.game(phone.game_id)["rounds"]]
    assert (len(held), saved) == (1, [{"Ann": 45, "Bob": 50}])


def test_a_revoked_game_leaves_no_name_in_the_page(new_phone, book):
    game_id = book.start(scores(5, 5))
    guest = new_phone(join=False)
    guest.go(book.link(game_id, "score"))
    guest.from_menu("Scoreboard")
    guest.tap("Close")
    guest.enter_cards("Bob")
    guest.pick("2D")
    guest.next()
    book.revoke(game_id, "score")
    guest.sees("link has been revoked")
    expect(guest.page.locator("#pad")).not_to_contain_text("Bob", use_inner_text=False)


def test_a_revoked_link_closes_an_open_receipt(new_phone, book):
    guest = new_phone(join=False)
    guest.go(book.link(game_id := book.start(scores(5, 5)), "watch"))
    guest.tap(guest.score_cell(0, 1))
    guest.sees("Bob in round 1")
    book.revoke(game_id, "watch")
    guest.sees("link has been revoked")
    expect(guest.page.locator("dialog")).to_have_count(0)


def test_the_list_shows_finished_games_as_they_arrive(book, new_phone):
    book.start(ended=True, title="Yesterday")
    phone = new_phone()
    phone.sees("Yesterday")
    expect(phone.page.get_by_text("to play away")).to_have_count(1)
    expect(phone.page.get_by_text("Checking what is kept")).to_have_count(0)


def test_the_rounds_stay_on_a_wide_screen_while_the_dealer_changes(new_phone, book):
    tablet = new_phone(size=(1024, 768))
    tablet.open(book.start(REFERENCE_ROUND, players=4))
    cell = tablet.score_cell(0, 0).element_handle()
    tablet.from_menu("Players")
    tablet.page.get_by_label("Deals this round").select_option("Di")
    tablet.tap("Close")
    tablet.sees("Di deals")
    assert cell.is_visible()


def test_news_waits_while_a_finger_is_down(phone, book):
    game_id = book.start()
    phone.open(game_id)
    with phone.finger_on(phone.control("Type scores")):
        book.event(game_id, "add_player", name="Cy")
        phone.wait_until_held("(game) => game.seats.length > 2")
        # The next poll shows that the pad has done all that it will with the news.
        phone.page.wait_for_event("request", lambda request: game_id in request.url)
        assert list(phone.totals()) == ["Ann", "Bob"]
    phone.sees("Cy")


def test_news_leaves_the_keyboards_focus_where_it_is(phone, book):
    game_id = book.start(scores(5, 5))
    phone.open(game_id)
    phone.control("Type scores").focus()
    book.record(game_id, scores(10, 0))
    phone.sees("Round 3:")
    expect(phone.control("Type scores")).to_be_focused()


def test_undo_during_the_check_does_not_change_the_round_that_is_saved(phone, book):
    phone.open(book.start())
    phone.tap("Type scores")
    phone.keys("45")
    phone.next()
    phone.keys("15")
    phone.control("Undo").evaluate(
        "(undo) => { document.querySelector('.save').click(); undo.click(); }"
    )
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == {"Ann": 45, "Bob": 15}
