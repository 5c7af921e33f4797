from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.browser.screens import every_pad_screen, every_page

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
VIOLATIONS = """async (only) => {
    const options = { runOnly: only ?? undefined, preload: false, resultTypes: ["violations"] };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
# Dark and sunlight change nothing but colours and weights, so only these rules are run again.
OF_COLOUR = ["color-contrast", "link-in-text-block"]
SUNLIGHT = "(on) => document.documentElement.classList.toggle('sunlight', on)"
# Large text on a phone, a phone in landscape, and a tablet: width, height and the size of text.
OTHER_LAYOUTS = [(360, 640, 32), (640, 280, 16), (820, 1180, 16)]
# A win's panel hides what overflows it, for the confetti, so the page would not show that.
TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, .win")].some(
    (box) => box.scrollWidth > Math.min(box.clientWidth, screen.width) + 1
)"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) broken.push(word);
        }
    }
    return broken;
}"""


def faults_of_access(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    yield from page.evaluate(VIOLATIONS, None)
    page.emulate_media(color_scheme="dark")
    yield from (f"dark: {fault}" for fault in page.evaluate(VIOLATIONS, OF_COLOUR))
    page.evaluate(SUNLIGHT, True)
    in_sunlight = page.evaluate(VIOLATIONS, [*OF_COLOUR, "color-contrast-enhanced"])
    yield from (f"sunlight: {fault}" for fault in in_sunlight)
    page.evaluate(SUNLIGHT, False)
    page.emulate_media(color_scheme="light")


def faults_of_layout(page, session):
    yield from (f"“{word}” is broken across lines" for word in page.evaluate(BROKEN_WORDS))
    for width, height, text in [*OTHER_LAYOUTS, (360, 640, 16)]:
        page.set_viewport_size({"width": width, "height": height})
        session.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
        if page.evaluate(TOO_WIDE):
            yield f"scrolls sideways at {width}×{height} with text of {text}px"


@pytest.mark.parametrize("screens", [every_page, every_pad_screen])
def test_every_screen_passes_axe_and_fits_in_every_look_and_size(new_phone, book, screens):
    phone = new_phone(reduced_motion="reduce")
    page, session = phone.page, phone.page.context.new_cdp_session(phone.page)
    found = {
        screen: [*faults_of_access(page), *faults_of_layout(page, session)]
        for screen in screens(phone, book)
    }
    faults = [f"{screen}: {fault}" for screen, own in found.items() for fault in own]
    assert not faults, "\n".join(faults)


def test_sunlight_mode_stays_on_from_page_to_page(phone):
    phone.tap("Sunlight mode")
    for path in ("/history", "/pad"):
        phone.go(path)
        expect(phone.page.locator("html")).to_have_class("sunlight")
        expect(phone.control("Sunlight mode")).to_have_attribute("aria-pressed", "true")


def test_a_round_is_entered_by_keyboard_and_each_card_is_named(new_phone, book):
    desk = new_phone(size=(1200, 760), has_touch=False, is_mobile=False)
    desk.open(book.start(rules={"preset": "basic"}))

    def tab_to(name):
        for _ in range(20):
            desk.page.keyboard.press("Tab")
            if desk.control(name).evaluate("(control) => control === document.activeElement"):
                return desk.page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    tab_to("Enter cards")
    tab_to("Ann")
    tab_to("ace of spades")
    for key in ("ArrowDown", "ArrowRight", "Space"):
        desk.page.keyboard.press(key)
    assert desk.page.get_by_role("button", name="2 of hearts", pressed=True).count() == 1
    tab_to("Save round")
    desk.wait_until_saved()
    assert book.game(desk.game_id)["totals"] == {"Ann": 3, "Bob": 0}


@pytest.mark.parametrize("opener", ["Start a game", "Add a player"])
def test_a_field_focused_as_its_dialog_appears_keeps_the_focus(phone, book, opener):
    if opener == "Add a player":
        phone.open(book.start())
        phone.from_menu("Players")
    phone.page.get_by_role("button", name=opener).evaluate(
        """(button) => {
            button.click();
            document.querySelector("dialog input").focus();
        }"""
    )
    phone.page.keyboard.type("Flo")
    assert phone.page.locator("dialog:modal input").first.input_value() == "Flo"
