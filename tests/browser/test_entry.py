import pytest

from scorekeeper.formats.notation import read_cards
from tests.helpers import REFERENCE_ROUND, cards, codes, scores

REFERENCE_GESTURES = [
    "9H>JH 5S 5D>5C 4D", "AS>3S QH>KH", "8D>8C", "KS>KC 7S>7D", "AC 2H 10S", "4S>4C 5H",
    "JC QD 6D 9S",
]  # fmt: skip


def card_sets(entries):
    return {
        (name, side): set(read_cards(text))
        for name, entry in entries.items()
        for side, text in entry.items()
    }


def picked(phone):
    return phone.page.locator(".deck [aria-pressed=true]").evaluate_all(
        "(cells) => cells.map((cell) => cell.dataset.card).join(' ')"
    )


@pytest.mark.parametrize("size", [(360, 550), (640, 280)])
def test_the_reference_round_takes_27_gestures_and_no_request_per_tap(new_phone, book, size):
    phone = new_phone(size=size)
    phone.open(book.start(players=4))
    requests = []
    phone.page.on("request", lambda request: requests.append(request.method))
    phone.enter_cards("Ann")
    phone.sees("or drag along a suit")
    for gestures in REFERENCE_GESTURES:
        assert set(requests) <= {"GET"}
        phone.pick(gestures)
        rail = phone.page.locator(".entry-players button").all_text_contents()
        phone.next()
    assert rail == ["Ann ★+45", "Bob+35", "Cy+15", "Di−10"]
    phone.wait_until_saved()
    assert phone.gestures == 27
    (stored,) = book.game(phone.game_id)["rounds"]
    assert card_sets(stored["entries"]) == card_sets(REFERENCE_ROUND["entries"])
    phone.enter_cards("Bob")
    assert phone.page.locator(".entry-hint").text_content() == "Round 2"


def test_four_scores_take_13_touches_and_one_per_minus(phone, book):
    phone.open(book.start(players=4))
    phone.tap("Type scores")
    for typed in ("45", "35", "15", "-10"):
        phone.keys(typed)
        phone.next()
    phone.wait_until_saved()
    assert phone.gestures == 14
    assert book.game(phone.game_id)["totals"] == {"Ann": 45, "Bob": 35, "Cy": 15, "Di": -10}
    assert "primary" in phone.control("Type scores").get_attribute("class")


@pytest.mark.parametrize("size", [(360, 550), (640, 280)])
@pytest.mark.parametrize("players", [8, 12])
def test_the_deck_and_keypad_fit_without_scrolling(new_phone, book, size, players):
    phone = new_phone(size=size)
    phone.open(book.start(players=players))
    phone.enter_cards("Ann")
    for expected_cards in (52, 0):
        buttons = phone.page.locator(".entry-screen button:visible").evaluate_all(
            "(all) => all.map((b) => [!!b.dataset.card, b.getBoundingClientRect().toJSON()])"
        )
        assert sum(is_card for is_card, _ in buttons) == expected_cards
        for index, (is_card, box) in enumerate(buttons):
            assert (box["width"] >= 44, box["height"] >= (36 if is_card else 44)) == (True, True)
            assert 0 <= box["left"] < box["right"] <= size[0]
            assert 0 <= box["top"] < box["bottom"] <= size[1]
            assert not any(overlap(box, other) for _, other in buttons[:index])
        phone.tap("Points" if expected_cards else "Cards")


def overlap(one, other):
    return all(
        min(one[end], other[end]) - max(one[start], other[start]) > 0.5
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def test_points_and_sums_mix_with_cards_and_the_way_is_remembered(phone, book):
    phone.open(book.start())
    phone.enter_cards("Ann")
    phone.tap("Points")
    phone.keys("45+30-5")
    phone.sees("= 70")
    phone.next()
    phone.keys("0")
    phone.next()
    phone.keys("25")
    phone.next()
    phone.wait_until_saved()
    phone.enter_cards("Bob")
    phone.keys("15")
    phone.next()
    phone.tap("Cards")
    phone.pick("2C>8C")
    phone.next()
    phone.pick("AS")
    phone.next()
    phone.wait_until_saved()
    assert [round_["entries"] for round_ in book.game(phone.game_id)["rounds"]] == [
        {"Ann": {"table_points": 70}, "Bob": {"table_points": 0, "hand_points": 25}},
        {"Ann": {"table": "2C 3C 4C 5C 6C 7C 8C", "hand": "AS"}, "Bob": {"table_points": 15}},
    ]


def test_a_minus_after_its_figure_is_never_dropped_silently(phone, book):
    phone.open(book.start())
    phone.tap("Type scores")
    for typed in ("15-", "0"):
        phone.keys(typed)
        phone.next()
    phone.sees("Ann’s score, 15−, is unfinished")
    assert phone.page.get_by_text("Save anyway").count() == 0


def test_flags_and_hints_show_before_saving(phone, book):
    phone.open(book.start(players=3))
    phone.enter_round(cards("KS AS 2S 4-7H", "; 4D", "", out="Ann"))
    phone.sees("K-A-2 turns the corner")
    phone.sees("Bob has 1 card, but was dealt 7")
    phone.sees("Nothing was entered for Cy")
    phone.tap("Fix")
    assert picked(phone) == "AS 2S KS 4H 5H 6H 7H"
    assert book.game(phone.game_id)["rounds"] == []
    phone.tap(phone.page.locator(".entry-players button").last)
    phone.next()
    phone.next()
    phone.sees("They sat out")
    phone.tap("They sat out")
    phone.sees("Save anyway")
    phone.tap("Save anyway")
    phone.wait_until_saved()
    (stored,) = book.game(phone.game_id)["rounds"]
    assert (stored["scores"], codes(stored)) == ({"Ann": 50, "Bob": -5}, ["not_melded"])


def test_someone_elses_card_is_moved_or_doubled_only_when_asked(phone, book):
    phone.open(book.start())
    phone.enter_cards("Ann")
    phone.pick("5H>7H")
    phone.next()
    phone.pick("5H")
    phone.tap("Move it to Bob")
    phone.pick("6H")
    phone.tap("Both have it")
    phone.pick("9H>4H")
    assert picked(phone) == "4H 5H 6H 8H 9H"
    phone.tap("Undo")
    phone.pick("5H")
    assert picked(phone) == "6H"
    assert phone.page.locator(".entry-players button").all_text_contents() == ["Ann ★+10", "Bob+5"]


def test_with_two_decks_a_tap_puts_a_card_back_and_its_twin_has_a_control(phone, book):
    phone.open(book.start(rules={"decks": 2}))
    phone.enter_cards("Ann")
    phone.pick("KS QS 5S 5S")
    phone.tap("Same card")
    phone.tap("king of spades")
    phone.next()
    phone.pick("QS")
    assert phone.page.locator(".entry-players button").all_text_contents() == ["Ann ★+30", "Bob+10"]


def test_a_half_entered_round_survives_a_reload_and_back(phone, book):
    phone.open(book.start())
    phone.enter_cards("Bob")
    phone.pick("5H>7H")
    phone.page.reload()
    phone.sees("Bob’s table")
    assert picked(phone) == "5H 6H 7H"
    phone.page.go_back()
    phone.tap("Carry on")
    assert picked(phone) == "5H 6H 7H"


def test_an_undone_round_can_be_put_back_or_saved_again_after_an_agreed_stop(phone, book):
    phone.open(book.start(scores(50, 20), scores(10, 90), ended=True))
    phone.tap("Undo")
    phone.tap("Close and keep the draft")
    phone.tap("Put it back")
    phone.sees("Bob wins!")
    phone.wait_until_saved()
    phone.tap("Undo")
    phone.next()
    phone.next()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == phone.totals() == {"Ann": 60, "Bob": 110}


def test_a_reopened_round_takes_in_a_player_who_was_left_out(phone, book):
    phone.open(book.start(scores(5, 10), players=3))
    phone.tap("Undo")
    phone.tap(phone.page.locator(".entry-players button").last)
    phone.keys("15")
    phone.next()
    phone.wait_until_saved()
    assert book.game(phone.game_id)["totals"] == {"Ann": 5, "Bob": 10, "Cy": 15}


def test_a_finisher_who_leaves_before_the_round_is_saved_keeps_their_points(phone, book):
    game_id = book.start(players=3, rules={"preset": "basic"})
    phone.open(game_id)
    phone.enter_cards("Ann")
    phone.pick("KS QS")
    phone.next()
    phone.pick("5D")
    book.event(game_id, "set_presence", name="Ann", presence="left")
    phone.tap("Close and keep the draft")
    phone.sees("left")
    phone.tap("Carry on")
    phone.next()
    phone.wait_until_saved()
    assert book.game(game_id)["totals"] == {"Ann": 25, "Bob": 0, "Cy": 0}


def test_changing_to_typed_scores_asks_before_dropping_cards(phone, book):
    phone.open(book.start())
    phone.enter_cards("Ann")
    phone.pick("2C>8C")
    phone.tap("Close and keep the draft")
    phone.tap("Type scores")
    phone.tap("Start again")
    assert phone.page.locator(".entry-players button").all_text_contents() == ["Ann…", "Bob…"]


def test_a_round_that_would_not_count_says_so_before_and_after_saving(phone, book):
    game_id = book.start()
    phone.open(game_id)
    phone.tap("Type scores")
    phone.keys("5")
    book.event(game_id, "end")
    phone.tap("Close and keep the draft")
    phone.sees("share the win")
    phone.tap("Carry on")
    phone.next()
    phone.next()
    phone.sees("kept but not counted")
    phone.tap("Save anyway")
    phone.sees("Not counted, as the game was already over: 1 round")


def test_a_double_tap_moves_one_step_picks_no_card_and_saves_once(phone, book):
    phone.open(book.start())
    phone.tap("Enter cards")
    phone.tap("Ann", times=2)
    assert picked(phone) == ""
    phone.pick("2C>8C")
    phone.next(times=2)
    assert phone.page.locator(".entry-head [aria-current=true]").text_content() == "Bob’s table 0"
    phone.next()
    phone.pick("2D>8D")
    phone.next(times=2)
    phone.wait_until_saved()
    assert len(book.game(phone.game_id)["rounds"]) == 1


def test_the_round_that_ended_the_game_can_be_undone_and_mended(phone, book):
    last = cards("K Q J / 5H 6H 7H", "AS:low 2S 3S ; 4-7D", out="Ann", note="close")
    last["entries"]["Bob"]["adjust"] = 5
    phone.open(book.start(scores(280, 0), last))
    phone.sees("Ann wins!")
    phone.tap("Undo")
    phone.tap("Close and keep the draft")
    assert phone.totals() == {"Ann": 280, "Bob": 0}
    phone.tap("Carry on")
    phone.next()
    phone.next()
    phone.pick("8D")
    phone.next()
    phone.sees("Ann has 6 cards, but was dealt 7")
    phone.tap("Save anyway")
    phone.sees("Ann wins!")
    phone.wait_until_saved()
    mended = book.game(phone.game_id)["rounds"][1]
    assert mended["entries"] == {
        "Ann": {"table": "K Q J / 5H 6H 7H"},
        "Bob": {"table": "AS:low 2S 3S", "hand": "4D 5D 6D 7D 8D", "adjust": 5},
    }
    assert (mended["note"], mended["dealer"]) == ("close", "Bob")


def test_a_touch_on_the_deck_is_not_left_to_the_browser_to_scroll_or_fling(phone, book):
    phone.open(book.start())
    phone.enter_cards("Ann")
    phone.page.evaluate(
        "addEventListener('touchstart', (e) => { window.kept = e.defaultPrevented })"
    )
    phone.pick("2C>8C")
    assert phone.page.evaluate("kept") is True
