"""Names of up to 11 letters are whole on a phone, and a game's screen fits it."""

import pytest
from playwright.sync_api import expect

from tests.api_client import new_id

NAMES = ["Christopher", "Bartholomew", "Grandma", "Christine", "Grandpa", "Maximiliano"]
WAYS_ON = ("Undo", "Enter cards", "Type scores")
CUT_NAMES = """(names) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [range, cut] = [new Range(), []];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".unseen, option, .pad-title, .game-row")) continue;
        for (const { 0: name, index } of text.data.matchAll(new RegExp(names.join("|"), "g"))) {
            range.setStart(text, index);
            range.setEnd(text, index + name.length);
            const [line, ...more] = range.getClientRects();
            let isCut = more.length > 0;
            for (let box = text.parentElement; box && line; box = box.parentElement) {
                const { left, right } = box.getBoundingClientRect();
                const clips = box.clientWidth && getComputedStyle(box).overflowX !== "visible";
                isCut ||= clips && (line.left < left - 1 || line.right > right + 1);
            }
            if (isCut) cut.push(text.parentElement.parentElement.outerHTML.slice(0, 120));
        }
    }
    return cut;
}"""


def screens(phone, book, players):
    game_id, round_ = new_id(), {"entries": {name: {"score": 145} for name in players}}
    book.put(f"games/{game_id}", {"players": players, "rounds": [round_]})
    phone.open(game_id)
    yield "the standings"
    for item in ("Scoreboard", "Players"):
        phone.from_menu(item)
        yield item
        phone.tap("Close")
    phone.enter_cards(players[0])
    for step, card in enumerate(("5H", "6H", "7H")):
        if step:
            phone.next()
        phone.pick(card)
        yield f"the deck, at step {step}"
    phone.tap("Close and keep the draft")
    last = {"entries": round_["entries"] | {players[0]: {"score": 200}}, "number": 2}
    book.put(f"games/{game_id}/rounds/{new_id()}", last)
    phone.sees("wins!")
    assert phone.control("Rematch").bounding_box()["y"] < 580
    yield "the win"
    phone.tap("Rematch")
    yield "the rematch"
    phone.go("/pad")
    phone.sees("won with")
    yield "the home"
    game = f"/games/{game_id}"
    for path in ("/history", "/players", "/players/1", game, f"{game}/what-if"):
        phone.go(path)
        yield path


@pytest.mark.parametrize("players", [2, 4, 6])
def test_names_of_eleven_letters_are_never_cut_or_broken(phone, book, players):
    cut = {
        screen: found
        for screen in screens(phone, book, NAMES[:players])
        if (found := phone.page.evaluate(CUT_NAMES, NAMES))
    }
    assert cut == {}


@pytest.mark.parametrize("players", [4, 6])
def test_the_totals_the_last_round_undo_and_the_way_on_show_without_scrolling(phone, book, players):
    game_id, round_ = new_id(), {"entries": {name: {"score": 50} for name in NAMES[:players]}}
    book.put(f"games/{game_id}", {"players": NAMES[:players], "rounds": [round_] * 2})
    phone.open(game_id)
    expect(phone.page.locator(".just-got")).to_have_text(["last round +50"] * players)
    for shown in (*phone.page.locator(".total").all(), *map(phone.control, WAYS_ON)):
        expect(shown).to_be_in_viewport(ratio=1)
    phone.tap("Menu")
    expect(phone.page.locator("dialog .menu > *")).to_have_count(8)
