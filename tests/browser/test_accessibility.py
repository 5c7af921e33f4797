from importlib.resources import files

import pytest

from tests.browser.screens import every_screen

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
VIOLATIONS = """async (enhanced) => {
    const rules = { "color-contrast-enhanced": { enabled: enhanced } };
    const { violations } = await axe.run({ rules, preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
# A win's panel hides what overflows it, for the confetti, so the page would not show that.
TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, .win")].some(
    (box) => box.scrollWidth > Math.min(box.clientWidth, screen.width) + 1
)"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".parked")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) broken.push(word);
        }
    }
    return broken;
}"""


@pytest.mark.parametrize("look", ["light", "dark", "sunlight"])
def test_axe_finds_no_violation_on_any_screen(new_phone, book, look):
    phone = new_phone(color_scheme="light" if look == "light" else "dark", reduced_motion="reduce")
    if look == "sunlight":
        phone.tap("Sunlight mode")
    found = {}
    for screen in every_screen(phone, book):
        in_sunlight = phone.page.locator("html.sunlight").count() == 1
        assert in_sunlight == (look == "sunlight")
        if not phone.page.evaluate("'axe' in window"):
            phone.page.evaluate(AXE)
        if violations := phone.page.evaluate(VIOLATIONS, in_sunlight):
            found[screen] = violations
    assert found == {}


@pytest.mark.parametrize(("size", "text"), [((360, 640), 32), ((640, 280), 16), ((820, 1180), 16)])
def test_no_screen_scrolls_sideways_with_large_text_in_landscape_or_on_a_tablet(
    new_phone, book, size, text
):
    phone = new_phone(size=size)
    phone.page.context.new_cdp_session(phone.page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": text}}
    )
    too_wide = [screen for screen in every_screen(phone, book) if phone.page.evaluate(TOO_WIDE)]
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
    assert too_wide == []


def test_no_screen_breaks_a_word_on_a_small_phone(new_phone, book):
    phone = new_phone()
    broken = {screen: phone.page.evaluate(BROKEN_WORDS) for screen in every_screen(phone, book)}
    assert {screen: words for screen, words in broken.items() if words} == {}


def test_a_round_is_entered_by_keyboard_and_each_card_is_named(new_phone, book):
    desk = new_phone(size=(1200, 760), has_touch=False, is_mobile=False)
    desk.open(book.start(rules={"preset": "basic"}))

    def tab_to(name):
        for _ in range(20):
            desk.page.keyboard.press("Tab")
            if desk.control(name).evaluate("(control) => control === document.activeElement"):
                return desk.page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    tab_to("Ann")
    tab_to("ace of spades")
    for key in ("ArrowDown", "ArrowRight", "Space"):
        desk.page.keyboard.press(key)
    assert desk.page.get_by_role("button", name="2 of hearts", pressed=True).count() == 1
    tab_to("Save round")
    desk.wait_until_saved()
    assert book.game(desk.game_id)["totals"] == {"Ann": 3, "Bob": 0}


@pytest.mark.parametrize("opener", ["Start a game", "Add a player"])
def test_a_field_focused_as_its_sheet_appears_keeps_the_focus(phone, book, opener):
    if opener == "Add a player":
        phone.open(book.start())
        phone.tap("Menu")
        phone.settle()
    phone.page.get_by_role("button", name=opener).evaluate(
        """(button) => {
            button.click();
            document.querySelector("dialog input").focus();
        }"""
    )
    phone.settle()
    phone.page.keyboard.type("Flo")
    assert phone.page.locator("dialog:modal input").first.input_value() == "Flo"
