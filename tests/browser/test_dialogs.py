import pytest
from playwright.sync_api import expect

from tests.browser.phone import SECOND_THOUGHT_MS


def test_a_tap_on_a_button_puts_the_keyboard_away(phone, book):
    book.start(ended=True)
    phone.go("/pad")
    phone.tap("Start a game")
    phone.page.get_by_label("Play to").focus()
    phone.tap("Ann")
    expect(phone.page.get_by_label("Play to")).not_to_be_focused()


def test_a_dialog_is_modal_and_gives_the_focus_back(phone, book):
    phone.open(book.start())
    for close in (lambda: phone.page.keyboard.press("Escape"), lambda: phone.tap("Close")):
        phone.control("Menu").press("Enter")
        phone.tap(phone.page.get_by_text("Players", exact=True))
        expect(phone.page.locator("dialog:modal h2")).to_be_focused()
        expect(phone.page.locator("dialog h2")).to_have_text("Players")
        close()
        expect(phone.page.locator("dialog")).to_have_count(0)
        expect(phone.control("Menu")).to_be_focused()


@pytest.mark.parametrize(
    ("opening", "entered", "touched"),
    [
        (["Type scores"], ".keys .digit", ".keys .digit"),
        (["Enter cards", "Ann"], "[data-card=KS]", "[data-card=AS]"),
    ],
)
def test_a_finger_that_lifts_after_the_review_has_opened_changes_nothing(
    phone, book, opening, entered, touched
):
    phone.open(book.start())
    held = []
    phone.page.route("**/score", lambda route: held.append(route), times=1)
    for label in opening:
        phone.tap(label)
    phone.tap(phone.page.locator(entered).first)
    while not phone.page.get_by_text("Checking…").is_visible():
        phone.next()
    before = phone.page.locator(".entry-players").text_content()
    with phone.finger_on(phone.page.locator(touched).first):
        held[0].abort()
        phone.page.locator("dialog").wait_for()
    assert phone.page.locator(".entry-players").text_content() == before


def test_a_dialog_that_replaces_another_begins_at_its_top(new_phone, book):
    phone = new_phone(size=(640, 300))
    phone.open(book.start())
    phone.tap("Menu")
    scrolled = phone.page.get_by_text("Settings", exact=True).evaluate("""(item) => {
        const dialog = item.closest("dialog");
        item.scrollIntoView();
        const before = dialog.scrollTop;
        item.click();
        return [before > 0, dialog.scrollTop];
    }""")
    assert scrolled == [True, 0]


def test_a_refused_form_shows_why_on_a_short_screen(new_phone, book):
    phone = new_phone(size=(360, 300))
    phone.open(book.start())
    phone.from_menu("Players", "Add a player")
    phone.page.get_by_label("Name").fill("Ann")
    phone.tap("Add the player")
    expect(phone.page.get_by_text("Ann is already in this game")).to_be_in_viewport(ratio=1)


def test_a_press_outside_closes_a_dialog_but_one_that_began_inside_does_not(new_phone, book):
    desk = new_phone(size=(1200, 760), has_touch=False, is_mobile=False)
    desk.open(book.start())
    desk.control("Menu").click()
    desk.page.locator("dialog h2").hover()
    desk.page.mouse.down()
    desk.page.mouse.move(5, 5)
    desk.page.mouse.up()
    expect(desk.page.locator("dialog")).to_be_visible()
    desk.page.mouse.click(5, 5)
    expect(desk.page.locator("dialog")).to_have_count(0)


def test_a_double_tap_neither_closes_the_dialog_that_it_opens_nor_picks_from_it(phone, book):
    phone.open(book.start())
    phone.tap("Menu", times=2)
    expect(phone.page.locator("dialog h2")).to_have_text("This game")


def test_a_second_tap_in_the_same_place_counts_after_a_moments_thought(phone, book):
    phone.open(book.start())
    box = phone.control("Menu").bounding_box()
    for dialogs in (1, 0):  # The second tap lands outside the dialog.
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(phone.page.locator("dialog")).to_have_count(dialogs)
        phone.page.wait_for_timeout(SECOND_THOUGHT_MS)
