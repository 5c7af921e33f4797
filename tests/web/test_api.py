import json

import pytest

from scorekeeper.web.views import api as api_module
from tests.api_client import UNKNOWN_ID, new_id
from tests.helpers import REFERENCE_ROUND, cards, codes, game, scores

pytestmark = pytest.mark.both_databases


def test_a_game_is_started_once_and_its_id_is_no_other_games(api):
    path = f"games/{new_id()}"
    assert api.put(path, game(scores(5, 10))).status_code == 201
    assert api.put(path, game(scores(5, 10))).status_code == 200
    assert api.put(path, game(scores(5, 10), op=new_id())).status_code == 200
    conflict = api.put(path, game(players=3))
    assert (conflict.status_code, conflict.json["error"]["code"]) == (409, "conflict")
    assert api.get(path).json["totals"] == {"Ann": 5, "Bob": 10}


def test_a_stored_round_equals_the_same_round_scored_afresh(api):
    content = game(REFERENCE_ROUND, cards("KS AS:high 2S", "; K K K K", note="hm"), players=4)
    fresh = api.post("score", json=content).json["rounds"]
    stored = api.game(api.start(*content["rounds"], players=4))["rounds"]
    assert [
        {key: round_[key] for key in own} for round_, own in zip(stored, fresh, strict=True)
    ] == fresh
    assert stored[0]["entries"] == REFERENCE_ROUND["entries"]
    assert (stored[0]["number"], stored[0]["revision"], stored[0]["out"]) == (1, 1, "Ann")


def test_scoring_stores_nothing(api):
    assert api.post("score", json=game(scores(300, 0))).json["winners"] == ["Ann"]
    assert api.get("games").json == {"games": [], "next": None}


@pytest.mark.parametrize("op", [{}, {"op": UNKNOWN_ID}])
def test_a_repeat_changes_nothing_whatever_happened_in_between(api, op):
    game_id, round_id = api.start(), new_id()
    path, body = f"games/{game_id}/rounds/{round_id}", scores(5, 0, after=None, **op)
    assert api.put(path, body).status_code == 201
    assert api.put(path, scores(15, 0, base_revision=1)).status_code == 200
    api.record(game_id, scores(20, 0))
    before = api.event(game_id, "void", round=round_id)
    repeat = api.put(path, data=json.dumps(body, indent=2, sort_keys=True))
    assert (repeat.status_code, repeat.json) == (200, before)


def test_a_late_repeat_of_a_write_that_had_nothing_to_do_does_nothing(api):
    game_id = api.start()
    round_id = api.record(game_id, scores(5, 0))
    path, restore = f"games/{game_id}/events/{new_id()}", {"type": "restore", "round": round_id}
    api.put(path, restore)
    api.event(game_id, "void", round=round_id)
    assert api.put(path, restore).json["rounds"] == []


def test_the_second_phone_to_send_a_round_gets_a_conflict_until_the_first_is_voided(api):
    game_id = api.start()
    first = api.record(game_id, scores(5, 0))
    second = (f"games/{game_id}/rounds/{new_id()}", scores(10, 0, after=None))
    assert api.put(*second).status_code == 409
    api.event(game_id, "void", round=first)
    assert api.put(*second).status_code == 201
    restored = api.event(game_id, "restore", round=first)
    assert [(r["number"], r["scores"]["Ann"]) for r in restored["rounds"]] == [(1, 5), (2, 10)]


@pytest.mark.parametrize(
    ("place", "status"),
    [
        ({"number": 2}, 201),
        ({"number": 1}, 409),
        ({"number": 3}, 409),
        ({"after": UNKNOWN_ID}, 409),
        ({}, 422),
    ],
)
def test_a_new_round_says_where_it_belongs(api, place, status):
    game_id = api.start(scores(5, 0))
    assert (
        api.put(f"games/{game_id}/rounds/{new_id()}", scores(5, 0, **place)).status_code == status
    )


def test_a_correction_needs_the_current_revision_and_keeps_the_old_one(api):
    game_id = api.start()
    path = f"games/{game_id}/rounds/{api.record(game_id, scores(300, 0))}"
    assert api.put(path, scores(300, 0, op=new_id())).status_code == 200
    assert api.put(path, scores(30, 0)).status_code == 409
    corrected = api.put(path, scores(30, 0, base_revision=1, by="Bob", reason="a slip"))
    assert (corrected.status_code, corrected.json["finished"]) == (200, False)
    assert api.put(path, scores(35, 0, base_revision=1)).status_code == 409
    assert (
        api.put(f"games/{game_id}/rounds/{new_id()}", scores(0, base_revision=1)).status_code == 404
    )
    first, second = api.get(f"{path}/revisions").json["revisions"]
    assert (first["revision"], first["scores"]["Ann"], first["by"]) == (1, 300, None)
    assert (second["entries"]["Ann"], second["by"], second["reason"]) == (
        {"score": 30},
        "Bob",
        "a slip",
    )
    assert second["at"].endswith("+00:00")


def test_a_round_sent_back_as_it_was_read_is_no_correction(api):
    game_id = api.start(cards("5-7H", "; 2C"))
    (read,) = api.game(game_id)["rounds"]
    same = {key: read[key] for key in ("entries", "out", "dealer", "decks")}
    response = api.put(f"games/{game_id}/rounds/{read['id']}", same)
    assert (response.status_code, response.json["rounds"]) == (200, [read])


def test_a_forgotten_round_goes_before_an_arrival_and_an_agreed_stop(api):
    game_id = api.start(scores(5, 0, 0, 0), players=4)
    api.event(game_id, "add_player", name="Eve", starting_score=400)
    second = api.record(game_id, scores(10, 0, 0, 0, 0))
    api.event(game_id, "set_options", target=None)
    api.event(game_id, "end")
    api.event(game_id, "insert", round=scores(20, 0, 0, 0), before=second)
    rounds = api.event(game_id, "insert", round=scores(40, 0, 0, 0, 0))["rounds"]
    assert [(r["totals"]["Ann"], r["totals"]["Eve"], r["decks"]) for r in rounds] == [
        (5, 0, 1), (25, 0, 1), (35, 400, 2), (75, 400, 2)
    ]  # fmt: skip


def test_a_win_is_provisional_until_its_dispute_is_closed(api):
    game_id = api.start()
    round_id = api.record(game_id, scores(300, 0))
    raised = api.event(game_id, "dispute", round=round_id, player="ann", claim="It was 30")
    assert raised["provisional"] is api.get("games").json["games"][0]["provisional"] is True
    closing = {"dispute": raised["disputes"][0]["id"], "outcome": "corrected", "agreed": ["Bob"]}
    too_soon = api.put(f"games/{game_id}/events/{new_id()}", {"type": "close_dispute", **closing})
    assert "Correct it first" in too_soon.json["error"]["message"]
    api.put(f"games/{game_id}/rounds/{round_id}", scores(305, 0, base_revision=1))
    closed = api.event(game_id, "close_dispute", **closing)
    assert (closed["finished"], closed["provisional"]) == (True, False)
    assert (closed["disputes"][0]["revision"], closed["disputes"][0]["agreed"]) == (2, ["Bob"])


def test_rules_are_not_switched_under_a_round_that_they_cannot_score(api):
    game_id = api.start(scores(5, 0), cards("5-7H", "5-7S"))
    switch = {"type": "switch_rules", "rules": {"preset": "basic"}}
    refused = api.put(f"games/{game_id}/events/{new_id()}", switch)
    assert "round 2, out: Ann and Bob hold nothing" in refused.json["error"]["message"]
    unclear = api.game(game_id)["rounds"][1]["id"]
    api.event(game_id, "void", round=unclear)
    assert api.put(f"games/{game_id}/events/{new_id()}", switch).status_code == 201
    restore = {"type": "restore", "round": unclear}
    assert api.put(f"games/{game_id}/events/{new_id()}", restore).status_code == 422


def test_the_etag_holds_until_the_game_changes(api):
    game_id = api.start()
    known = {"If-None-Match": api.get(f"games/{game_id}").headers["ETag"]}
    api.event(game_id, "add_player", name=" ANN")
    assert api.get(f"games/{game_id}", headers=known).status_code == 304
    api.event(game_id, "end")
    assert api.get(f"games/{game_id}", headers=known).status_code == 200


def test_a_fifth_player_changes_no_earlier_round(api):
    game_id = api.start(cards("; KS", "; KS", "; 2C", "; 3C"), players=4)
    before = api.game(game_id)
    after = api.event(game_id, "add_player", name="Eve", left_of="Ann", starting_score=25)
    assert after["players"] == ["Ann", "Eve", "Bob", "Cy", "Di"]
    assert after["totals"] == {**before["totals"], "Eve": 25}
    assert codes(after["rounds"][0]) == ["duplicate_card"]
    assert (after["deal"]["cards"], after["deal"]["decks"]) == (6, 2)


def test_a_latecomer_wins_no_finish_from_before_they_came(api):
    game_id = api.start()
    round_id = api.record(game_id, scores(30, 0))
    api.event(game_id, "add_player", name="Cy", starting_score=400)
    path = f"games/{game_id}/rounds/{round_id}"
    assert api.put(path, scores(300, 0, base_revision=1)).json["winners"] == ["Ann"]


def test_a_round_after_an_agreed_stop_counts_once_the_game_resumes(api):
    game_id = api.start(scores(5, 0), ended=True)
    api.record(game_id, scores(0, 50))
    assert api.game(game_id)["winners"] == ["Ann"]
    assert codes(api.game(game_id)["rounds"][1]) == ["after_finish"]
    assert api.event(game_id, "resume")["totals"] == {"Ann": 5, "Bob": 50}


def test_raising_the_target_counts_later_rounds_again(api):
    game_id = api.start(scores(300, 0), scores(0, 50))
    raised = api.event(game_id, "set_options", target=500)
    assert (raised["finished"], raised["totals"]["Bob"]) == (False, 50)


def test_undoing_the_last_round_gives_its_dealer_the_deal_again(api):
    game_id = api.start(scores(0, 0, 0), players=3)
    api.event(game_id, "set_dealer", name="Cy")
    round_id = api.record(game_id, scores(0, 0, 0))
    assert api.event(game_id, "void", round=round_id)["dealer"] == "Cy"
    assert api.event(game_id, "restore", round=round_id)["dealer"] == "Ann"


def test_each_game_spells_a_name_its_own_way_but_it_is_one_player(api):
    api.start()
    assert api.put(f"games/{new_id()}", {"players": ["ANN", "Cy"]}).json["players"] == ["ANN", "Cy"]
    assert sorted(api.get("players").json["players"]) == ["Ann", "Bob", "Cy"]


def test_a_pad_is_sent_the_newest_games_and_those_in_play(api, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.lists_json._NEWEST", 2)
    in_play = api.start(date="2026-01-01")
    finished = [api.start(ended=True, date=f"2026-02-{day}") for day in (20, 19, 18)]
    assert [game["id"] for game in api.get("pad").json["games"]] == [*finished[:2], in_play]


def test_games_are_listed_newest_first_in_pages(api, monkeypatch):
    monkeypatch.setattr(api_module, "PAGE_SIZE", 2)
    started = [api.start() for _ in range(3)]
    first = api.get("games").json
    api.start()
    second = api.get(first["next"].removeprefix("/api/v1/")).json
    assert [listed["id"] for listed in first["games"] + second["games"]] == started[::-1]
    assert second["next"] is None


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("rounds/{new}", cards("; 5X", after=None), 422, "round 1, Ann, hand: cannot read “5X”"),
        ("rounds/{new}", scores(5, after=None, id=UNKNOWN_ID), 422, "different ids"),
        ("rounds/{new}", scores(5, after=7), 422, "after: expected text"),
        ("rounds/first", scores(5, after=None), 422, "expected a UUID"),
        ("rounds/{new}", {"note": "x" * 1_100_000}, 413, "1 MB"),
        ("events/{new}", {"type": "shuffle"}, 422, "type: expected “void”"),
        ("events/{new}", {"type": "void", "round": UNKNOWN_ID}, 404, "no round"),
        ("events/{new}", {"type": "add_player", "name": "Max"}, 422, "at most 12 players"),
        ("events/{new}", {"type": "set_dealer", "name": "Zed"}, 422, "“Zed” is not in this game"),
        ("events/{new}", {"type": "set_seating", "players": ["Ann", "ann"]}, 422, "twice"),
        ("events/{new}", {"type": "end", "now": 1}, 422, "unknown key “now”"),
        ("events/{new}", [], 422, "expected an object"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(api, path, body, status, message):
    game_id = api.start(players=12)
    before = api.game(game_id)
    response = api.put(f"games/{game_id}/{path.format(new=new_id())}", body)
    assert response.status_code == status
    assert message in response.json["error"]["message"]
    assert api.game(game_id) == before


def test_a_game_with_one_bad_round_stores_nothing_at_all(api):
    assert api.put(f"games/{new_id()}", game(scores(5), scores(5, id="2"))).status_code == 422
    assert (api.get("games").json["games"], api.get("players").json["players"]) == ([], [])


@pytest.mark.parametrize("path", [f"games/{UNKNOWN_ID}", "games/nonsense", "nowhere"])
def test_what_does_not_exist_is_a_json_404(api, path):
    assert api.get(path).json["error"]["code"] == "not_found"


def test_a_voided_round_takes_no_correction(api):
    game_id = api.start()
    api.event(game_id, "void", round=(round_id := api.record(game_id, scores(5, 0))))
    refused = api.put(f"games/{game_id}/rounds/{round_id}", scores(10, 0, base_revision=1))
    assert (refused.status_code, refused.json["error"]["code"]) == (409, "conflict")
    assert api.event(game_id, "restore", round=round_id)["totals"]["Ann"] == 5


@pytest.mark.parametrize("event", [{"type": "void"}, {"type": "dispute", "claim": "No"}])
def test_a_void_or_a_dispute_may_name_the_revision_that_it_is_about(api, event):
    game_id = api.start()
    round_id = api.record(game_id, scores(5, 0))
    api.put(f"games/{game_id}/rounds/{round_id}", scores(10, 0, base_revision=1))
    bodies = (event | {"round": round_id, "base_revision": known} for known in (1, 2))
    answers = [api.put(f"games/{game_id}/events/{new_id()}", body) for body in bodies]
    assert [answer.status_code for answer in answers] == [409, 201]


def test_a_write_with_a_stamp_is_taken_only_while_nothing_has_changed(api):
    game_id = api.start()
    stamp = api.game(game_id)["stamp"]
    first, second = (f"games/{game_id}/events/{new_id()}?stamp={stamp}" for _ in range(2))
    answers = [api.put(path, {"type": "end"}) for path in (first, first, second)]
    assert [answer.status_code for answer in answers] == [201, 200, 409]


def test_games_are_listed_by_when_they_began_and_not_by_when_they_arrived(api):
    for hour in (12, 10, 13, 11):
        api.start(title=str(hour), date="2024-07-14", made_at=f"2024-07-14T{hour}:00:00+02:00")
    assert [one["title"] for one in api.get("games").json["games"]] == ["13", "12", "11", "10"]
