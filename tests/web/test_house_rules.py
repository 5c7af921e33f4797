import json
import re

import pytest

from scorekeeper.book.database import writing
from scorekeeper.book.saved_rules import find_rules, put_rules
from scorekeeper.formats.rulesets import read_rules
from tests.book.test_transfers import bring, exported
from tests.helpers import cards, scores
from tests.web.pages import form_in, text_of

GRANDMAS = {"preset": "basic-melds", "name": "Grandma’s", "values": {"A": 11}, "wild": ["2", "QS"]}
EDITED = GRANDMAS | {"values": {"A": 20}}


def save(api, rules, replaces=None):
    reply = api.post("rulesets", json={"rules": rules, "replaces": replaces})
    assert reply.status_code == 200, reply.json
    return [one["house"] | {"preset": one["preset"]} for one in reply.json["rulesets"]]


def test_saved_rules_are_picked_like_a_preset_and_an_edit_reaches_no_started_game(owner, api):
    game = api.game(api.start(rules=save(api, GRANDMAS)[0]))
    key = re.search(r"/rules/(saved-\d+)", owner.get("/rules").text)[1]
    assert save(api, EDITED, replaces=GRANDMAS) == [EDITED]
    api.record(game["id"], cards("5H 2C 7H", "; AS"))
    assert api.game(game["id"])["totals"] == {"Ann": 14, "Bob": -11}
    assert "Ann 14 Bob −20" in text_of(owner.get(f"/games/{game['id']}/what-if"))
    assert "Yes, it is a run" in owner.get(f"/referee?cards=5H+QS+7H&preset={key}").text
    assert save(api, None, replaces=EDITED) == []
    assert "A: 11 points" in text_of(owner.get(f"/games/{game['id']}/rules"))


def test_rules_saved_before_there_was_a_preset_of_their_name_are_still_found(app):
    with app.app_context():
        with writing():
            put_rules(read_rules(GRANDMAS | {"name": "Five Crowns"}))
        assert find_rules("five crowns").preset == "basic-melds"
        assert find_rules("five-crowns").preset == "five-crowns"


def test_of_two_phones_rules_under_one_name_neither_is_lost_or_doubled(api):
    theirs = GRANDMAS | {"jokers": 1}
    save(api, GRANDMAS)
    save(api, theirs, replaces=GRANDMAS)
    both = [theirs, EDITED | {"name": "Grandma’s (2)"}]
    assert [save(api, EDITED, replaces=GRANDMAS) for _ in range(2)] == [both, both]
    assert save(api, None, replaces=GRANDMAS) == both


def test_saved_rules_travel_with_an_export_and_keep_both_of_a_name(app, other_app, api, other_api):
    save(api, GRANDMAS)
    save(other_api, EDITED)
    for _ in range(2):
        bring(other_app, exported(app))
        bring(app, exported(other_app))
    kept = [(one["name"], one["values"]) for one in json.loads(exported(other_app))["rulesets"]]
    assert kept == [("Grandma’s", {"A": 20}), ("Grandma’s (2)", {"A": 11})]


def test_a_receipt_says_why_a_card_was_worth_20(owner, api):
    assert "threes are wild, and each counts 20" in receipt(
        owner, api, "five-crowns", cards("", "; 3 K"), 1
    )


def test_a_typed_correction_changes_a_rounds_wild_rank(owner, api):
    game = api.game(api.start(cards("", "; 3 4"), rules={"preset": "five-crowns"}))
    path = f"/games/{game['id']}/rounds/{game['rounds'][0]['id']}/correct"
    form = form_in(owner.get(path))
    preview = owner.post(path, data=form | {"wild": ""})
    assert (form["wild"], "Wild rank" in preview.text) == ("3", True)
    token = re.search(r'name="accept" value="(\w+)"', preview.text)[1]
    owner.post(path, data=form | {"wild": "", "accept": token})
    assert (game["totals"]["Bob"], api.game(game["id"])["totals"]["Bob"]) == (24, 7)


def test_a_team_in_any_game_has_one_score_which_counts_for_each_member(owner, api):
    rules, teams = {"preset": "any-high", "name": "Canasta"}, [["Ann", "Cy"], ["Bob", "Di"]]
    game_id = api.start(players=4, rules=rules | {"target": 500}, teams=teams)
    path = f"/games/{game_id}/rounds/new"
    form = form_in(owner.get(path))
    assert [key for key in form if key.endswith("score")] == ["seats-0-score", "seats-1-score"]
    owner.post(path, data=form | {"seats-0-score": "547", "seats-1-score": "-35"})
    assert api.game(game_id)["totals"] == {"Ann": 547, "Bob": -35, "Cy": 0, "Di": 0}
    api.start(scores(1, 2), rules={"preset": "any-high", "name": "Rummikub"}, ended=True)
    points = {
        one["name"]: one["points"] for one in api.get("standings?rules=canasta").json["players"]
    }
    assert points == {"Ann": 547, "Cy": 547, "Bob": -35, "Di": -35}
    assert api.get("standings").json["players"][0]["points"] is None


def test_the_pages_of_any_game_give_a_teams_score_under_the_teams_name(owner, api):
    teams = [["Ann", "Cy"], ["Bob", "Di"]]
    game_id = api.start(players=4, rules={"preset": "any-high"}, teams=teams)
    round_id = api.record(game_id, scores(540, -35, 0, 0))
    api.put(f"games/{game_id}/rounds/{round_id}", scores(450, -35, 0, 0) | {"base_revision": 1})

    def page(path):
        return text_of(owner.get(f"/games/{game_id}{path}"))

    assert "Ann & Cy’s score in round 1 +450" in page(f"/rounds/{round_id}/receipts/2")
    assert "Ann & Cy +450 Score as typed +450 Bob & Di −35" in page(f"/rounds/{round_id}")
    assert "Round 1 was recorded: Ann & Cy +540, Bob & Di −35." in page("/trail")
    assert "Ann & Cy +540 → +450 540 → 450" in page("/trail")
    assert "deck" not in page(f"/rounds/{round_id}")
    assert "Card values" not in page(f"/rounds/{round_id}/receipts/0")
    assert "Best round. Ann & Cy , with +450" in page("")
    assert "Cy 0" not in page("").replace("\xa0", " ")


def accept(owner, path, **typed):
    """Sends a page's form with these fields changed, and accepts its preview."""
    form = form_in(owner.get(path)) | {"by": "Ann"} | typed
    form = {key: value for key, value in form.items() if value is not None}
    preview = owner.post(path, data=form)
    if preview.status_code == 200:
        owner.post(path, data=form | form_in(preview))


def test_editing_a_teams_score_replaces_it_after_a_change_of_seats(owner, api):
    teams = [["Ann", "Cy"], ["Bob", "Di"]]
    game_id = api.start(players=4, rules={"preset": "any-high"}, teams=teams)
    round_id = api.record(game_id, scores(500, 200, 0, 0))
    api.event(game_id, "set_seating", players=["Cy", "Bob", "Ann", "Di"])
    path = f"/games/{game_id}/rounds/{round_id}/correct"
    assert form_in(owner.get(path))["seats-0-score"] == "500"
    accept(owner, path, **{"seats-0-score": "550"})
    assert api.game(game_id)["totals"] == {"Ann": 550, "Bob": 200, "Cy": 0, "Di": 0}


def test_a_team_that_an_edit_adds_to_a_round_comes_with_all_its_members(owner, api):
    teams = [["Ann", "Cy"], ["Bob", "Di"]]
    game_id = api.start(players=4, rules={"preset": "any-high"}, teams=teams)
    round_id = api.record(game_id, scores(50, None, 0))
    typed = {"seats-1-score": "20", "seats-1-sat_out": None}
    accept(owner, f"/games/{game_id}/rounds/{round_id}/correct", **typed)
    assert api.game(game_id)["rounds"][0]["scores"] == {"Ann": 50, "Bob": 20, "Cy": 0, "Di": 0}


def test_a_games_name_is_one_in_any_letter_case(owner, api):
    for name, points in (("Canasta", 900), ("canasta", 100)):
        api.start(scores(points, 1), rules={"preset": "any-high", "name": name}, ended=True)
    for query in ("", "?rules=Canasta", "?rules=canasta"):
        first = api.get(f"standings{query}").json["players"][0]
        assert (first["games"], first["points"]) == (2, 1000)


def test_putting_a_revision_back_puts_back_its_wild_rank_unless_the_rules_were_switched(owner, api):
    game_id = api.start(rules={"preset": "romme", "wild_value": 30})
    held = {"entries": {"Ann": {"hand": "9"}, "Bob": {"hand": "3"}}}
    round_id = api.record(game_id, held)
    api.put(f"games/{game_id}/rounds/{round_id}", held | {"wild": "9", "base_revision": 1})
    path = f"/games/{game_id}/rounds/{round_id}/revisions"
    assert "Round 1 loses its own wild rank" in owner.get(f"/games/{game_id}/switch/contract").text
    accept(owner, f"{path}/1")
    assert api.game(game_id)["totals"] == {"Ann": 9, "Bob": 3}
    api.event(game_id, "switch_rules", rules={"preset": "five-crowns"})
    accept(owner, f"{path}/2")
    assert api.game(game_id)["totals"] == {"Ann": 9, "Bob": 20}


def test_a_run_in_five_crowns_begins_at_the_three(owner):
    def ruling(**asked):
        return text_of(owner.get("/referee", query_string=asked | {"preset": "five-crowns"}))

    assert "stands for 5♥" in ruling(question="meld", cards="JOKER 3H 4H")
    assert "a run has 11 cards at most" in ruling(question="meld", cards="JOKER 3-KH")


def test_what_if_offers_no_switch_that_would_be_refused(owner, api):
    rejoin = {"entries": {"Ann": {"hand": "5"}, "Bob": {"rejoin": True}, "Cy": {"hand": "9"}}}
    rules = {"preset": "romme", "target": 100, "elimination": True}
    game_id = api.start(scores(0, 100, 10), rejoin, players=3, rules=rules)
    page = text_of(owner.get(f"/games/{game_id}/what-if"))
    assert "cannot switch to these rules: round 2, Bob, rejoin" in page
    assert "Switch to Contract Rummy" not in page


@pytest.mark.parametrize("preset", ["five-crowns", "any-low"])
def test_a_games_pages_open_without_the_usual_deck(owner, api, preset):
    game = api.game(api.start(scores(0, 47), rules={"preset": preset, "note": "No peeking."}))
    round_url = f"/rounds/{game['rounds'][0]['id']}"
    for page in ("", "/what-if", "/trail", round_url, f"{round_url}/receipts/1", "/rounds/new"):
        assert owner.get(f"/games/{game['id']}{page}").status_code == 200
    assert "Our rules No peeking." in text_of(owner.get(f"/games/{game['id']}/rules"))


def receipt(owner, api, preset, round_, seat):
    game = api.game(api.start(round_, rules={"preset": preset}))
    return text_of(
        owner.get(f"/games/{game['id']}/rounds/{game['rounds'][0]['id']}/receipts/{seat}")
    )


def test_a_receipt_says_what_a_joker_stood_for_and_why_an_ace_is_low(owner, api):
    text = receipt(owner, api, "rummy-500", cards("AD 2D 3D 8C JOKER 10C", "4D ; 5S"), 0)
    assert "The joker stands for" in text
    text = receipt(owner, api, "rummy-500", cards("AD 2D 3D 8C 9C 10C", "; 5S"), 0)
    assert "A♦ counts low, for 1, as the table is legal only with it low." in text


def test_a_receipt_says_when_the_knockers_melds_are_unknown(owner, api):
    round_ = {"out": "Ann", "entries": {"Ann": {"hand_points": 3}, "Bob": {"cards": "A-9S KH"}}}
    assert "Ann’s melds are unknown, so nothing was laid off." in receipt(
        owner, api, "gin", round_, 0
    )


def test_oklahoma_is_typed_with_its_upcard_and_its_end_is_itemised(owner, api):
    game_id = api.start(rules={"preset": "oklahoma-gin", "target": 50})
    path = f"/games/{game_id}/rounds/new"
    typed = {"out": "0", "upcard": "9s", "seats-0-cards": "A-10H", "seats-1-hand": "KS"}
    page = owner.post(path, data=form_in(owner.get(path)) | typed, follow_redirects=True)
    assert "hands 60 1 box at 20 +20 Game bonus +100 Shutout +100 Ann in all 280" in text_of(page)


def test_where_lowest_wins_the_records_know_it(owner, api):
    api.start(
        cards("; KS", "; 2C"), cards("", "; KH QH"), rules={"preset": "contract", "rounds": 2}
    )
    text = text_of(owner.get("/players/1"))
    assert all(told in text for told in ("Bob 1 1 0", "Best round 0", "Biggest comeback 8"))
