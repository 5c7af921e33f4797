"""Everyone's phone: the links to watch and to keep score."""

from tests.browser.phone import SECURE
from tests.helpers import scores


def join(new_phone, book, game_id, scope, **options):
    phone = new_phone(join=False, **options)
    phone.go(book.link(game_id, scope))
    phone.totals()
    return phone


def test_a_watchers_pad_and_sheet_follow_the_game_and_offer_no_way_to_change_it(new_phone, book):
    game_id = book.start()
    book.start(title="Private")
    watcher = join(new_phone, book, game_id, "watch")
    sheet = watcher.page.context.new_page()
    sheet.goto(f"{watcher.url}/games/{game_id}")
    book.record(game_id, scores(300, 5))
    watcher.sees("Ann wins!")
    sheet.get_by_role("heading", name="Ann wins with 300").wait_for()
    watcher.tap(watcher.score_cell(0, 0))
    watcher.sees("Full receipt")
    for page in (watcher.page, sheet):
        for action in ("Rematch", "Undo", "Edit", "Invite"):
            assert page.get_by_text(action, exact=True).count() == 0
    watcher.tap("Close")
    watcher.tap("All games")
    watcher.sees("Finished")
    assert watcher.page.locator(".lines a").count() == 1
    assert watcher.page.get_by_text("Start a game").count() == 0


def test_news_does_not_disturb_a_round_being_entered(phone, book):
    game_id = book.start()
    phone.open(game_id)
    phone.enter_cards("Ann")
    phone.pick("5H>7H")
    deck = phone.page.locator(".deck").element_handle()
    with phone.page.expect_response(lambda reply: game_id in reply.url and reply.status == 200):
        book.event(game_id, "add_player", name="Cy")
    phone.pick("8H")
    assert deck.evaluate("(deck) => deck.isConnected")
    assert phone.page.locator(".deck [aria-pressed=true]").count() == 4


def test_polling_pauses_while_the_page_is_hidden(new_phone, book):
    phone = new_phone(own_context=True)
    phone.page.clock.install()
    phone.open(book.start())
    phone.sees("Ready to play away")
    phone.page.evaluate(
        """() => {
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
            const send = fetch;
            window.asked = 0;
            window.fetch = (...request) => (asked++, send(...request));
        }"""
    )
    phone.page.clock.run_for(10_000)
    assert phone.page.evaluate("asked") == 0
    # A poll is skipped while an earlier request is under way, so it may take more than one.
    with phone.page.expect_request(lambda request: phone.game_id in request.url):
        phone.page.evaluate("delete document.hidden")
        phone.page.clock.run_for(2_000)
    assert phone.page.evaluate("asked") > 0


def test_revoking_clears_the_game_from_a_guests_pad_but_not_their_unsent_round(new_phone, book):
    game_id = book.start(title="Secret")
    guest = join(new_phone, book, game_id, "score")
    guest.type_scores(10, 0)
    guest.wait_until_saved()
    guest.page.route("**/api/**", lambda route: route.abort())
    guest.type_scores(45, 5)
    guest.sees("1 round to send")
    book.revoke(game_id, "score")
    guest.page.unroute("**/api/**")
    guest.sees("link has been revoked")
    guest.sees("1 round to send")
    assert "Secret" not in guest.page.evaluate(
        "JSON.stringify(localStorage) + document.body.innerText"
    )
    guest.sees("Save as a file")
    guest.go(book.link(game_id, "score"))
    guest.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 55, "Bob": 5}


def test_the_screen_stays_awake_until_the_game_is_over(new_phone, book):
    phone = new_phone(host=SECURE)
    phone.page.evaluate(
        """() => {
            window.locks = 0;
            navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
        }"""
    )
    phone.open(book.start())
    assert phone.page.evaluate("locks") == 1
    phone.type_scores(300, 0)
    phone.sees("Ann wins!")
    assert phone.page.evaluate("locks") == 0


def test_a_watching_guests_series_page_keeps_up(phone, book, new_phone):
    book.start(scores(300, 0), series="Week")
    phone.go(f"/series/{book.series_id('Week')}/share")
    guest = new_phone(join=False)
    guest.page.goto(phone.page.locator("#watch-link").input_value())
    guest.go(f"/series/{book.series_id('Week')}")
    book.start(scores(300, 0), series="Week")
    guest.sees("2 wins to 0")
