import pytest

from tests.api_client import new_id
from tests.book.test_transfers import exported
from tests.helpers import REFERENCE_ROUND, scores
from tests.web.pages import text_of

pytestmark = pytest.mark.both_databases


def hand_in(api, game_id, player="Ann", entry=None, slip_id=None, **fields):
    body = {"player": player, "entry": entry or {"score": 5}, "after": None, **fields}
    return api.put(f"games/{game_id}/slips/{slip_id or new_id()}", body)


def test_a_slip_replaces_its_players_last_and_moves_no_score(api):
    game_id = api.start()
    etag = api.get(f"games/{game_id}").headers["ETag"]
    hand_in(api, game_id, "Bob", {"hand": "king of spades"})
    hand_in(api, game_id, "ann", {"table_points": 5})
    response = hand_in(api, game_id, "Ann", {"table": "5-7h"}, out=True)
    assert (response.status_code, response.json["totals"]) == (201, {"Ann": 0, "Bob": 0})
    assert response.json["slips"] == [
        {"player": "Ann", "entry": {"table": "5H 6H 7H"}, "out": True},
        {"player": "Bob", "entry": {"hand": "KS"}, "out": False},
    ]
    assert api.get(f"games/{game_id}", headers={"If-None-Match": etag}).json == response.json


def test_a_repeat_changes_nothing_whatever_came_between(api):
    game_id, first = api.start(), new_id()
    hand_in(api, game_id, slip_id=first)
    newer = hand_in(api, game_id, entry={"score": 10}, slip_id=first).json["slips"]
    repeat = hand_in(api, game_id, slip_id=first)
    assert (repeat.status_code, repeat.json["slips"]) == (200, newer)
    api.record(game_id, scores(10, 0))
    repeat = hand_in(api, game_id, slip_id=first)
    assert (repeat.status_code, repeat.json["slips"]) == (200, [])


@pytest.mark.parametrize("is_inserted", [False, True])
def test_a_slip_never_outlasts_its_round(api, is_inserted):
    game_id = api.start()
    hand_in(api, game_id)
    if is_inserted:
        api.event(game_id, "insert", round=scores(5, 0))
    else:
        api.record(game_id, scores(5, 0))
    late = hand_in(api, game_id, "Bob")
    assert (late.status_code, late.json["error"]["code"]) == (409, "conflict")
    assert api.event(game_id, "void", round=api.game(game_id)["rounds"][0]["id"])["slips"] == []


def test_slips_wait_through_changes_to_earlier_rounds(api):
    game_id = api.start(players=3)
    last = api.record(game_id, scores(5, 0))
    for name in ("Bob", "Cy"):
        hand_in(api, game_id, name, after=last)
    api.event(game_id, "insert", round=scores(0, 5), before=last)
    api.event(game_id, "remove_player", name="Cy")
    api.event(game_id, "replace_player", name="Bob", **{"with": "Ben"})
    assert api.event(game_id, "void", round=last)["slips"] == []
    assert [one["player"] for one in api.event(game_id, "restore", round=last)["slips"]] == ["Ben"]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"player": "Zed"}, "Zed"),
        ({"entry": {"hand": "5H 1X"}}, "1X"),
        ({"entry": {"hand": "JOKER"}}, "no jokers"),
        ({"entry": {"hand": "5H", "score": 5}}, "not both"),
        ({"entry": {"drop": "first"}}, "no drop"),
        ({"out": "Ann"}, "out"),
        ({"cards": "5H"}, "cards"),
    ],
)
def test_a_slip_that_cannot_be_read_is_refused_by_name(api, fields, named):
    response = hand_in(api, game_id := api.start(), **fields)
    assert (response.status_code, named in response.json["error"]["message"]) == (422, True)
    assert api.game(game_id)["slips"] == []


def test_a_slip_must_say_which_round_it_follows(api):
    response = api.put(f"games/{api.start()}/slips/{new_id()}", {"player": "Ann", "entry": {}})
    assert "needs “after”" in response.json["error"]["message"]


def test_only_a_receipt_tells_of_slips_and_only_while_their_cards_stand(app, api, owner):
    game_id = api.start(players=4)
    before = exported(app), owner.get(f"/games/{game_id}/trail").text
    hand_in(api, game_id, "Ann", {"table": "4D 5C 5D 5S 9-JH"}, out=True)
    hand_in(api, game_id, "Bob", REFERENCE_ROUND["entries"]["Bob"])
    hand_in(api, game_id, "Cy", {"hand": "2C"})
    assert (exported(app), owner.get(f"/games/{game_id}/trail").text) == before

    path = f"games/{game_id}/rounds/{api.record(game_id, REFERENCE_ROUND)}"
    assert "Ann and Bob handed in their own cards" in text_of(owner.get(f"/{path}/receipts/1"))
    entries = REFERENCE_ROUND["entries"] | {"Bob": {"score": 5}}
    corrected = api.put(path, {"entries": entries, "base_revision": 1}).json
    assert corrected["rounds"][0]["handed_in"] == ["Ann"]


def test_a_slip_for_the_next_round_is_not_credited_to_one_that_is_entered_again(api):
    game_id = api.start()
    hand_in(api, game_id, after=(first := api.record(game_id, scores(10, 0))))
    api.event(game_id, "void", round=first)
    api.record(game_id, scores(5, 0))
    assert "handed_in" not in api.game(game_id)["rounds"][0]
