"""Receipts, the trail, the referee, what-if and the rules pages."""

import re
from dataclasses import replace

import pytest

from scorekeeper.rules import referee
from scorekeeper.rules.presets import PRESETS, RUMMY_POINT
from scorekeeper.wording.rulebook import rulebook
from tests.api_client import new_id
from tests.helpers import REFERENCE_ROUND, cards, hands, scores
from tests.web.pages import text_of


def receipt(owner, api, round_, seat, **fields):
    game_id = api.start(players=4, **fields)
    return owner.get(f"/games/{game_id}/rounds/{api.record(game_id, round_)}/receipts/{seat}")


def test_a_receipt_copies_as_text_with_values_lay_offs_the_sum_and_the_rule(owner, api):
    page = receipt(owner, api, REFERENCE_ROUND, 1).text
    assert page.partition('plain text">')[2].partition("</textarea>")[0].splitlines() == [
        "Bob’s score in round 1: +35",
        "Table: +45",
        "  A♠ 2♠ 3♠ (run): 15 + 5 + 5 = 25",
        "  Q♥ K♥ (laid off on Ann’s run 9♥ 10♥ J♥): 10 + 10 = 20",
        "Hand: −10",
        "  8♣ 8♦: 5 + 5 = 10",
        "Score: 45 − 10 = 35",
        "Rummy Point: You score the cards that you melded or laid off, minus the cards left in "
        "your hand.",
    ]
    assert "/rules#scoring" in page


@pytest.mark.parametrize(
    ("round_", "preset", "expected"),
    [
        (REFERENCE_ROUND, "basic", "Bob’s hand +16"),
        (REFERENCE_ROUND, "basic", "16 + 13 + 35 = 64"),
        (hands(4, 4, 11, out=None), "basic", "7 split between 2 level hands, rounded down −4"),
        (scores(45, 0), "rummy-point", "given only as a score"),
        (cards("KS AS 2S", "; 4D"), "rummy-point", "K-A-2 turns the corner"),
    ],
)
def test_a_receipt_says_where_the_points_came_from(owner, api, round_, preset, expected):
    assert expected in text_of(receipt(owner, api, round_, 0, rules={"preset": preset}))


@pytest.mark.parametrize("seat", [3, 99])
def test_there_is_no_receipt_without_a_score(owner, api, seat):
    assert receipt(owner, api, scores(5, 5), seat).status_code == 404


def test_the_trail_tells_all_that_happened_with_before_and_after(owner, api, monkeypatch):
    game_id = api.start()
    first = api.record(game_id, cards("5-7H", "; AS"))
    last = api.record(game_id, scores(290, 0))
    change = cards("5-7H", "; 2S", base_revision=1, by="Bob", reason="It was a two")
    api.put(f"games/{game_id}/rounds/{first}", change)
    api.event(game_id, "void", round=last)
    api.event(game_id, "set_options", target=500, tie="shared")
    api.event(game_id, "add_player", name="Cy", left_of="Ann", starting_score=-5)
    api.event(game_id, "set_presence", name="Bob", presence="left")
    raised = api.event(game_id, "dispute", round=first, player="Bob", claim="An ace!")["disputes"]
    api.event(game_id, "close_dispute", dispute=raised[0]["id"], outcome="stands", agreed=["Ann"])
    api.event(game_id, "switch_rules", rules={"preset": "basic"})
    monkeypatch.delattr(referee, "arrange")  # No page may run the meld search.
    text = text_of(owner.get(f"/games/{game_id}/trail"))
    newest_first = [
        "The rules were switched from “Rummy Point · to 500” to “Basic Rummy · to 100”.",
        "Ann 15 → 2",
        "The dispute over Bob’s score in round 1 was closed. The score stands, as agreed by Ann.",
        "An ace!",
        "Bob left the game.",
        "Cy joined on Ann’s left, starting at −5.",
        "The target went from 300 to 500.",
        "The rule for ties went from “Play on” to “Share the win”.",
        "Round 2 was undone.",
        "The result: Ann wins → no winner yet",
        "Round 1 was corrected (revision 2). By Bob",
        "It was a two Bob’s hand A ♠︎ → 2 ♠︎",
        "Bob −15 → −5 −15 → −5",
        "Round 2 was recorded: Ann +290, Bob 0. Ann wins with 305.",
        "Ann and Bob began “Rummy Point · to 300”, with Ann to deal.",
    ]
    places = [text.index(sentence) for sentence in newest_first]
    assert places == sorted(places)
    assert owner.get(f"/games/{game_id}/what-if").status_code == 200


def test_the_trail_tells_when_a_change_was_made_and_how_an_ace_was_marked(owner, api):
    game_id = api.start(rules={"preset": "rummy-500"})
    path = f"games/{game_id}/rounds/{new_id()}"
    long_ago = {"after": None, "made_at": "2024-07-14T18:30:00+02:00"}
    api.put(path, cards("AH:low 2-4H", "J-KH ; 5C", **long_ago))
    api.put(path, cards("AH:high 2-4H", "J-KH ; 5C", base_revision=1))
    text = text_of(owner.get(f"/games/{game_id}/trail"))
    assert ("14 Jul 2024, 16:30 UTC · arrived" in text, text.count("arrived")) == (True, 1)
    assert re.search(r"A ♥\S* low .* → A ♥\S* high", text)


def test_house_rules_are_not_explained_by_their_presets_words(owner):
    house = {"name": "Ours", "preset": "rummy-point", "aces": "around"}
    owner.post("/api/v1/rulesets", json={"rules": house})
    page = re.search(r'href="(/rules/saved-\d+)"', owner.get("/rules").text)[1]
    assert RUMMY_POINT.summary not in text_of(owner.get(page))
    ruling = owner.get(f"/referee?cards=KS+AS+2S&preset={page.rpartition('/')[2]}")
    assert f'href="{page}#aces"' in ruling.text


def test_what_if_scores_the_same_cards_side_by_side_and_stores_nothing(owner, api):
    game_id = api.start(*[REFERENCE_ROUND] * 3, players=4)
    before = api.game(game_id)
    text = text_of(owner.get(f"/games/{game_id}/what-if"))
    for told in (
        "Rummy Point As played Ann 135 Bob 105 Cy 45 Di −30 Nobody has won yet",
        "Basic Rummy To 100 Ann 128 , won Bob 0 Cy 0 Di 0 Ann wins in round 2",
        "Ann 144 , won Cy 114 Bob 30 Di −54 Ann wins in round 3",
        "Contract Rummy 7 rounds · lowest wins Ann 0 Bob 48 Cy 81 Di 105",
    ):
        assert told in text
    assert "Gin" not in text
    assert api.game(game_id) == before


@pytest.mark.parametrize(
    ("preset", "round_", "expected"),
    [
        ("rummy-point", scores(5, 5), "Round 2 was given as final scores"),
        ("rummy-point", hands(0, 15), "Round 2 was given with a hand as points"),
        ("rummy-point", cards("5-7H", "5-7S"), "Round 2 was recorded without saying who went out"),
        ("basic", cards("", "; 5S"), "Round 2 was recorded without every table"),
    ],
)
def test_what_if_says_where_a_round_lacks_the_cards(owner, api, preset, round_, expected):
    game_id = api.start(REFERENCE_ROUND, round_, players=4, rules={"preset": preset})
    text = text_of(owner.get(f"/games/{game_id}/what-if"))
    assert expected in text
    assert "Leaves out 1 round" in text


def test_the_referee_answers_by_a_preset_or_by_a_games_rules(owner, api):
    game_id = api.start(rules={"preset": "basic"})
    assert "Yes, it is a run" in text_of(owner.get("/referee?cards=q-ah"))
    for path in ("/referee?preset=basic&", f"/games/{game_id}/referee?"):
        page = owner.get(f"{path}cards=q-ah")
        assert "because the ace is low" in text_of(page)
        assert "#aces" in page.text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("cards=5X", "Cannot read “5X”"),
        ("cards=", "Type the cards"),
        ("cards=5H&question=lay-off", "Give the meld"),
        ("cards=5H&preset=poker", "Not a valid choice"),
    ],
)
def test_the_referee_says_what_it_cannot_read(owner, query, message):
    page = owner.get(f"/referee?{query}")
    assert (page.status_code, message in text_of(page)) == (422, True)


@pytest.mark.parametrize("preset", [key for key in PRESETS if PRESETS[key].traits.has_cards])
def test_each_rule_has_an_anchor(owner, preset):
    page = owner.get(f"/rules/{preset}").text
    for anchor in ("dealing", "turn", "buried-treasure", "lay-offs", "aces", "card-values",
                   "scoring", "ties", "empty-stock"):  # fmt: skip
        assert f'id="{anchor}"' in page


def test_a_games_rules_page_has_its_own_settings(owner, api):
    game_id = api.start(rules={"target": 450, "rounds": 9, "decks": 3, "tie": "shared"})
    text = text_of(owner.get(f"/games/{game_id}/rules"))
    for expected in ("reaches 450, after 9 rounds", "Play with 3 decks", "target, they share"):
        assert expected in text


def test_the_rules_figures_come_from_the_ruleset():
    assert rulebook(RUMMY_POINT)["card-values"].sentences == ("A: 15; 2 to 9: 5; 10 to K: 10.",)
    changed = rulebook(replace(PRESETS["basic"], values=(11, *PRESETS["basic"].values[1:])))
    assert changed["card-values"].sentences == ("A: 11; 2 to 10: as printed; J to K: 10.",)
    assert "worth 11 points" in changed["aces"].sentences[1]
