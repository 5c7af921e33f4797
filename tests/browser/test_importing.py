"""The preview of an import, on a phone."""

from playwright.sync_api import expect

from tests.browser.phone import SECURE

SHEET = b"Night,Mum,Dad,Tea\nfirst,45,-15,2\nfirst,0,80,1\noops,999,999,0\nsecond,30,5,3"


def test_import_stores_what_the_form_says_without_apply(new_phone, book):
    book.start(date="2020-01-01")
    page = new_phone(java_script_enabled=False).page
    page.goto(page.url.replace("/pad", "/import"))
    page.get_by_label("File").set_input_files({"name": "a.csv", "mimeType": "", "buffer": SHEET})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("What “Night” holds").select_option("Game")
    page.get_by_label("What “Tea” holds").select_option("Leave out")
    page.get_by_label("Row 4").select_option("Leave out")
    page.get_by_label("The player in “Mum”").fill("ann")
    page.get_by_label("The player in “Dad”").fill("Bob")
    page.get_by_role("button", name="Import").click()
    page.get_by_text("Added 2 games").wait_for()
    totals = [game["totals"] for game in book.get("games").json["games"][1:]]
    assert totals == [{"Ann": 30, "Bob": 5}, {"Ann": 45, "Bob": 65}]


def test_a_double_tap_a_reload_and_back_all_tell_what_was_imported(new_phone, book):
    page = new_phone(host=SECURE).page
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto(page.url.replace("/pad", "/import"))
    sheet = {"name": "a.csv", "mimeType": "", "buffer": b"Ann,Bob\n45,-15\n0,8O"}
    page.get_by_label("File").set_input_files(sheet)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Row 3, column 2").fill("80")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Bob wins with 65")).to_be_in_viewport()
    for step in (page.get_by_role("button", name="Import").dblclick, page.reload, page.go_back):
        step()
        page.get_by_text("Added 1 game").wait_for()
    assert len(book.get("games").json["games"]) == 1
