"""Games that a family makes in the editor, the big keys, and games that are only numbers."""

from playwright.sync_api import expect

from tests.api_client import new_id
from tests.browser.test_home import go_away
from tests.helpers import cards

SHANGHAI = [
    "two sets", "a set and a run", "two runs", "three sets", "a set and a run of seven",
    "two sets and a run", "three runs", "a set and a run of ten", "three sets and a run of five",
    "three runs of five",
]  # fmt: skip


def open_editor(phone, preset, name):
    phone.tap("Start a game")
    phone.page.get_by_role("combobox", name="Game", exact=True).select_option(preset)
    phone.tap("House rules")
    phone.page.get_by_label("Save them under the name").fill(name)


def start(phone):
    phone.tap("Use these rules")
    phone.tap("Start the game")


def test_shanghai_is_made_in_the_editor_and_played_to_its_end(phone, book, server):
    book.start()
    go_away(phone, server)
    open_editor(phone, "Contract Rummy", "Shanghai")
    phone.page.get_by_label("Cards dealt").fill("11")
    for _ in range(3):
        phone.tap("Add a round")
    for number, contract in enumerate(SHANGHAI, 1):
        phone.page.get_by_label(f"Contract in round {number}", exact=True).fill(contract)
    start(phone)
    for number, contract in enumerate(SHANGHAI, 1):
        phone.sees(f"Round {number} of 10: 11 cards, {contract}")
        phone.type_scores(0, 5)
    phone.sees("Ann wins!")
    server.start()
    phone.wait_until_saved()
    stored = book.game(phone.game_id)
    assert (stored["rules"]["name"], stored["ending"]) == ("Shanghai", "rounds")


def test_kalooki_is_made_in_the_editor_and_played_to_its_end(phone, book, server):
    book.start(players=3)
    go_away(phone, server)
    open_editor(phone, "Rommé", "Kalooki")
    phone.page.get_by_label("Play to").fill("151")
    phone.page.get_by_label("Decks").select_option("2")
    phone.page.get_by_label("Jokers a deck").select_option("1")
    phone.page.get_by_label("Joker", exact=True).fill("15")
    phone.page.get_by_label("Out at the target").check()
    start(phone)
    phone.enter_round(cards("", "; AS JOKER", "; 5D", out="Ann"))
    assert phone.totals() == {"Ann": 0, "Bob": 26, "Cy": 5}
    phone.type_scores(0, 130, 40)
    phone.tap("Bob can rejoin at 46")
    phone.tap("Rejoin")
    phone.type_scores(0, 110, 110)
    phone.sees("Ann wins!")
    server.start()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == {"Ann": 0, "Bob": 156, "Cy": 155}


def test_five_crowns_is_entered_on_the_big_keys_and_an_edit_changes_the_wild_rank(phone, book):
    phone.open(book.start(players=3, rules={"preset": "five-crowns"}))
    phone.sees("Round 1 of 11: three cards, threes are wild")
    phone.enter_cards("Ann")
    expect(phone.page.locator("[data-rank]").first).to_have_text("3wild")
    phone.next()
    for rank in ("3, wild", "king", "king", "Take back the last card", "joker"):
        phone.tap(rank)
    phone.next()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == phone.totals() == {"Ann": 0, "Bob": 0, "Cy": 83}
    phone.tap(phone.score_cell(0, 2))
    phone.sees("Threes are wild in this round, so each counts 20.")
    for label in ("Edit", "Wild 3", "K", "See the change", "Save the edit"):
        phone.tap(label)
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"]["Cy"] == 73


def test_large_text_starts_with_the_big_keys_and_an_open_ace_is_asked_about(new_phone, book):
    phone = new_phone(own_context=True)
    session = phone.page.context.new_cdp_session(phone.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    phone.open(book.start(rules={"preset": "rummy-500"}))
    phone.enter_cards("Ann")
    phone.keys("A23")
    for _ in range(2):
        phone.next()
    phone.keys("K")
    phone.next()
    phone.tap("Low, below a 2: 1")
    phone.tap("Save anyway")
    phone.wait_until_saved()
    assert book.game(phone.game_id)["rounds"][0]["entries"]["Ann"] == {"table": "A:low 2 3"}


def test_canasta_in_pairs_asks_for_one_score_a_team_and_scolds_nobody(phone, book, server):
    book.start(players=4)
    go_away(phone, server)
    phone.tap("Start a game")
    phone.page.get_by_role("combobox", name="Game", exact=True).select_option(
        "Any game: highest wins"
    )
    phone.page.get_by_label("Its name").fill("Canasta")
    phone.page.get_by_label("Play to").fill("5000")
    phone.unfold("Teams, stakes and more")
    phone.page.get_by_label("Play in teams").check()
    phone.tap("Start the game")
    phone.type_scores(5047, -35)
    phone.sees("Ann & Cy win!")
    server.start()
    phone.wait_until_saved()
    stored = book.game(phone.game_id)
    assert (stored["totals"], stored["rules"]["name"]) == (
        {"Ann": 5047, "Bob": -35, "Cy": 0, "Di": 0},
        "Canasta",
    )


def test_a_new_games_form_keeps_what_was_picked_and_shows_what_was_carried_over(phone, book):
    phone.open(book.start(players=4, teams=[["Ann", "Bob"], ["Cy", "Di"]]))
    for label in ("All games", "Start a game"):
        phone.tap(label)
    phone.page.get_by_label("Play to").fill("777")
    phone.page.get_by_role("combobox", name="Game", exact=True).select_option("500 Rum")
    phone.page.get_by_label("New player").fill("Eve")
    phone.tap("Add")
    phone.page.touchscreen.tap(5, 5)
    phone.sees("Teams: Ann & Bob & Eve against Cy & Di.")
    expect(phone.page.get_by_label("Play to")).to_have_value("777")


def test_a_team_has_one_score_and_one_place_whoever_of_it_played(phone, book):
    players = ["Ann", "Bob", "Cy", "Di", "Christopher", "Grandma Josephine"]
    teams = [["Ann", "Di"], ["Bob", "Christopher"], ["Cy", "Grandma Josephine"]]
    entries = {name: {"score": 0} for name in players[1:]}
    entries |= {"Di": {"score": 20}, "Christopher": {"score": 10}}
    rules = {"preset": "any-high"}
    game_id = new_id()
    file = {"players": players, "teams": teams, "rules": rules, "rounds": [{"entries": entries}]}
    book.put(f"games/{game_id}", file)
    phone.open(game_id)
    phone.page.get_by_role("button", name="+10").click()
    phone.sees("Bob & Christopher in round 1")
    phone.tap("Edit")
    expect(phone.page.locator(".entry-players button")).to_have_count(3)
    book.event(phone.game_id, "end")
    phone.page.go_back()
    expect(phone.page.locator(".standing .tag")).to_have_text(["winner", "2nd", "3rd"])
    phone.tap("Changes")
    phone.sees("Round 1: Bob & Christopher +10, Cy & Grandma Josephine 0, Ann & Di +20")


def test_a_wild_card_with_its_own_value_has_a_big_key(phone, book):
    rules = {"preset": "romme", "wild": ["AH"], "wild_value": 50}
    phone.open(book.start(rules=rules))
    phone.enter_cards("Ann")
    for label in ("Big keys", "ace of hearts, wild", "ace"):
        phone.tap(label)
    phone.next()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == phone.totals() == {"Ann": 0, "Bob": 61}


def test_either_partner_hands_in_a_teams_one_score(phone, book):
    teams = [["Ann", "Cy"], ["Bob", "Di"]]
    phone.open(book.start(players=4, teams=teams, rules={"preset": "any-high"}))
    phone.from_menu("Players", "I am…", "Cy")
    phone.tap("My score")
    phone.keys("40")
    phone.next()
    expect(phone.page.locator(".slips .team")).to_have_text(["Ann & Cy", "Bob & Di"])
    phone.sees("Waiting for 1")


def test_a_field_that_is_typed_and_taken_back_leaves_the_rules_alone(phone, book):
    book.start()
    phone.go("/pad")
    phone.tap("Start a game")
    game = phone.page.get_by_role("combobox", name="Game", exact=True)
    game.select_option("Any game: highest wins")
    phone.page.get_by_label("Rounds").fill("3")
    game.select_option("Five Crowns")
    phone.tap("House rules")
    for typed in ("9", ""):
        phone.page.get_by_label("Cards dealt").fill(typed)
    start(phone)
    phone.sees("Round 1 of 11: three cards")
