from random import Random

from scorekeeper.cli.simulation import round_json
from scorekeeper.rules.presets import PRESETS
from tests.helpers import NAMES, game, score, scores


def test_people_play_a_whole_game_by_touch(phone, book):
    preset = "rummy-point"
    rules, names, random = PRESETS[preset], NAMES[:4], Random(4)
    phone.tap("Start a game")
    for name in names:
        phone.page.get_by_label("New player").fill(name)
        phone.tap("Add")
    phone.tap("Start the game")
    phone.sees("Round 1")

    rounds, expected = [], {"finished": False}
    while not expected["finished"]:
        rounds.append(round_json(rules, names, random, len(rounds) + 1))
        expected = score(game(*rounds, players=len(names), rules={"preset": preset}))
        phone.enter_round(rounds[-1])
        assert phone.totals() == expected["final_totals"]

    phone.sees(f"{expected['winners'][0]} wins!")
    phone.wait_until_saved()
    stored = book.game(phone.game_id)
    assert (stored["totals"], stored["winners"]) == (expected["totals"], expected["winners"])
    assert stored["ending"] == "target"
    assert [round_["flags"] for round_ in stored["rounds"]] == [[]] * len(rounds)


def test_a_rematch_takes_two_taps_passes_the_deal_and_the_win_shows_the_week(phone, book):
    book.start(scores(300, 0, 0), players=3)
    book.start(scores(0, 0, 300), players=3, date="2020-01-01")
    first = book.start(scores(300, 0, 0), players=3, first_dealer="Bob", rules={"target": 250})
    phone.page.locator(".lines a").nth(2).wait_for()  # The list has news of all three.
    phone.open(first)
    phone.sees("Ann leads the week, 2 wins to 0")
    phone.tap("Rematch")
    phone.tap("Start the rematch")
    phone.sees("Cy deals 7 cards")
    phone.wait_until_saved()
    rematch = book.game(phone.game_id)
    assert (rematch["id"] != first, rematch["dealer"], rematch["rules"]["target"]) == (
        True,
        "Cy",
        250,
    )
