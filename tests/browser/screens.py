"""A walk through every screen, for the tests that hold of them all."""

from tests.api_client import new_id
from tests.helpers import REFERENCE_ROUND, cards, scores


def some_games(book):
    """One that is being played, with a flag, a correction and a dispute; one won; one of Gin."""
    flagged = cards("KS AS 2S", "; 4D", "; 5D", out="Ann")
    game_id = book.start(REFERENCE_ROUND, flagged, players=4, title="Beach day")
    won = book.start(scores(300, -5), scores(5, 5), series="Week", stake={"game": 50})
    knock = {"out": "Ann", "upcard": "9S", "entries": {"Bob": {"hand": "KS KH QD 9C"}}}
    gin = book.start(knock, knock, rules={"preset": "oklahoma-gin"})
    first, second = (round_["id"] for round_ in book.game(game_id)["rounds"])
    book.put(
        f"games/{game_id}/rounds/{second}", cards("KS AS 2S", "; 6D", base_revision=1, by="Di")
    )
    book.event(game_id, "dispute", round=first, player="Cy", claim="An ace")
    return game_id, won, gin


def every_page(phone, book):
    """Yields a name while each of the server's pages is showing."""
    game_id, won, gin = some_games(book)
    first, second = (round_["id"] for round_ in book.game(game_id)["rounds"])
    game, round_ = f"/games/{game_id}", f"/games/{game_id}/rounds/{first}"
    series = f"/series/{book.series_id('Week')}"
    for path in (
        "/more", "/devices", "/join", "/rules#aces",
        "/pad/away", "/history", "/history?status=bin", "/history?player=Ann", "/players",
        "/players/1", "/players/1/against/2", series, f"{series}/share",
        "/import", f"/games/{gin}",
        "/referee?cards=QH+KH+AH", "/referee?cards=5X", f"/games/{new_id()}", f"/games/{won}", game,
        f"{game}/trail", f"{game}/what-if", f"{game}/share", f"{game}/switch/basic",
        f"{game}/rounds/new", f"{game}/rounds/{second}",
        f"{round_}/receipts/1", f"{round_}/correct", f"{round_}/void",
    ):  # fmt: skip
        phone.go(path)
        yield path


def every_pad_screen(phone, book):
    """Yields a name while each of the pad's screens and dialogs is showing."""
    game_id, won, gin = some_games(book)
    phone.go("/pad")
    phone.sees("Ready to play away")
    yield "the list"
    yield from _dialogs(phone, phone.tap, "Start a game", "Rules")
    yield from _dialogs(phone, phone.tap, "Playing away from home")
    for page in ("history", "players", "bin", "more"):
        phone.go(f"/pad#{page}")
        phone.page.locator("main h1:not(.unseen)").wait_for()
        yield f"the pad's own {page}"
    phone.tap(phone.page.get_by_text("House rules", exact=True))
    yield "saved rules"
    phone.page.get_by_label("New house rules start from").select_option("Contract Rummy")
    phone.tap("Make house rules")
    phone.unfold("More rules")
    yield "the editor of house rules"
    phone.page.keyboard.press("Escape")
    phone.open(book.start(rules={"preset": "five-crowns"}))
    phone.enter_cards("Ann")
    phone.keys("4K")
    yield "the big keys"
    phone.open(gin)
    yield "the end of a game of Gin"
    phone.open(book.start(rules={"preset": "oklahoma-gin", "jokers": 1}))
    phone.enter_cards("Ann")
    yield from _dialogs(phone, phone.tap, "Upcard ?")
    yield "the deck in Gin"
    phone.open(won)
    yield "the win"
    yield from _dialogs(phone, phone.tap, "Rematch", "Send the result")
    yield from _dialogs(phone, phone.tap, "Ann leads Week, 1 win to 0")
    phone.open(game_id)
    phone.sees("Round 3")
    yield "the standings"
    yield from _dialogs(phone, phone.tap, "Menu")
    yield from _dialogs(phone, phone.tap, "Enter cards", "Changes")
    yield from _dialogs(phone, phone.from_menu, "Players", "Settings", "Scoreboard", "Check cards")
    yield from _dialogs(phone, lambda item: phone.from_menu("Players", item), "Add a player")
    for way_on in ("Who changed it?", "Dispute"):
        phone.tap(phone.score_cell(0, 1))
        yield from _dialogs(phone, phone.tap, way_on)
    phone.tap(phone.score_cell(1, 1))
    phone.sees("Full receipt")
    yield "a receipt"
    phone.tap("Edit")
    phone.pick("2D")
    yield "the deck"
    yield from _dialogs(phone, phone.tap, "Bonus or penalty")
    phone.tap("Points")
    yield "the keypad"
    phone.next()
    phone.sees("What will change")
    yield "a correction's preview"
    handing = book.start(players=4)
    slip = {"player": "Ann", "entry": {"table": "5-7H 5H"}, "out": True, "after": None}
    book.put(f"games/{handing}/slips/{new_id()}", slip)
    phone.open(handing)
    yield from _dialogs(phone, phone.tap, "I am…")
    for step in ("I am…", "Bob"):
        phone.tap(step)
    yield "the coming round"
    phone.tap("My cards")
    yield "a player's own cards"


def _dialogs(phone, open_, *names):
    for name in names:
        open_(name)
        phone.control("Close").wait_for()
        yield name
        phone.tap("Close")
