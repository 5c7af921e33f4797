"""The pad and the browser's history."""

import pytest
from playwright.sync_api import expect

# A move through the history ends later, so the tests note each one as the pad asks for it.
NOTE_MOVES = """() => {
    window.moves = [];
    for (const name of ["back", "forward", "go"]) {
        const move = history[name].bind(history);
        history[name] = (...steps) => (moves.push(name), move(...steps));
    }
}"""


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
        phone.page.reload()
        phone.sees("Round 3:")
    phone.page.go_back()
    phone.sees("Being played")


def test_forward_leads_from_one_game_to_the_next(phone, book):
    for title in ("First game", "Second game"):
        phone.open(book.start(title=title))
        phone.enter_cards("Bob")
        phone.tap("Close and keep the draft")
    phone.page.go_back()
    phone.sees("First game")
    phone.page.evaluate(NOTE_MOVES)
    phone.page.go_forward()
    phone.sees("Second game")
    assert phone.page.evaluate("moves") == []


def test_each_step_in_the_history_keeps_its_own_title(phone, book):
    phone.open(book.start(title="Picnic"))
    phone.tap("All games")
    expect(phone.page).to_have_title("Scorekeeper")
    steps = phone.page.context.new_cdp_session(phone.page).send("Page.getNavigationHistory")
    titles = [step["title"] for step in steps["entries"][-2:]]
    assert titles == ["Picnic · Scorekeeper", "Scorekeeper"]


def test_a_game_can_be_opened_in_a_new_tab(new_phone, book):
    game_id = book.start()
    desk = new_phone(size=(1200, 760), has_touch=False, is_mobile=False)
    with desk.page.context.expect_page() as opened:
        desk.page.locator(f"[href='#{game_id}']").click(modifiers=["ControlOrMeta"])
    opened.value.wait_for_url(f"**#{game_id}")
    assert desk.game_id == ""


def test_a_round_opened_just_before_a_move_does_not_open_in_the_other_game(phone, book):
    other = book.start(title="The other game")
    phone.open(other)
    phone.enter_cards("Bob")
    phone.pick("2D")
    phone.tap("Close and keep the draft")
    phone.open(book.start())
    phone.tap("Enter cards")
    phone.control("Bob").evaluate("(bob, id) => { bob.click(); location.hash = id; }", other)
    phone.sees("Round 1 is not saved yet")


def test_closing_a_round_does_not_undo_the_next_move(phone, book):
    other = book.start(title="The other game")
    phone.open(book.start())
    phone.enter_cards("Bob")
    phone.page.evaluate(NOTE_MOVES)
    phone.control("Close and keep the draft").evaluate(
        "(close, other) => { close.click(); location.hash = other; }", other
    )
    phone.sees("The other game")
    assert (phone.game_id, phone.page.evaluate("moves")) == (other, [])
