"""Players who join late or by mistake, and rounds that are undone around them."""

import pytest

from tests.api_client import new_id
from tests.helpers import scores
from tests.server import run
from tests.web.pages import text_of

pytestmark = pytest.mark.both_databases


def refusal(api, game_id, kind, **fields):
    answer = api.put(f"games/{game_id}/events/{new_id()}", {"type": kind, **fields})
    assert answer.status_code == 422
    return answer.json["error"]["message"]


def test_a_starting_score_wins_nothing_alone_and_can_be_mended(api):
    game_id = api.start(scores(10, 5))
    api.event(game_id, "add_player", name="Cy", starting_score=500)
    api.record(game_id, scores(10, 5))
    assert api.game(game_id)["finished"] is False
    assert api.event(game_id, "end")["winners"] == ["Ann"]
    assert api.event(game_id, "set_starting_score", name="cy", score=50)["totals"]["Cy"] == 50


def test_a_player_who_never_played_is_removed_without_a_trace(api, owner, book_settings):
    game_id = api.start(scores(10, None, 5), players=3)
    assert "has played a round" in refusal(api, game_id, "remove_player", name="Cy")
    scored = api.event(game_id, "remove_player", name="Bob")
    assert (scored["totals"], scored["away"]) == ({"Ann": 10, "Cy": 5}, [])
    assert api.get("players").json["players"] == ["Ann", "Cy"]
    assert "not in this game" in refusal(api, game_id, "set_dealer", name="Bob")
    for page in ("", "/what-if", "/rounds/new"):
        assert "Bob" not in text_of(owner.get(f"/games/{game_id}{page}"))
    api.event(game_id, "add_player", name="Bob", starting_score=20)
    api.record(game_id, scores(5, 5, 5))
    assert api.get("games").json["games"][0]["totals"] == {"Ann": 15, "Cy": 10, "Bob": 25}
    assert "Bob was removed" in text_of(owner.get(f"/games/{game_id}/trail"))
    assert "all agree" in run(book_settings, "check").stdout


def test_a_seat_is_given_to_someone_else_and_its_old_holder_may_join(api):
    game_id = api.start(scores(10, 5))
    assert "already in" in refusal(api, game_id, "replace_player", name="Bob", **{"with": "ann"})
    api.event(game_id, "replace_player", name="Bob", **{"with": "Ben"})
    assert api.get("players").json["players"] == ["Ann", "Ben"]
    api.record(game_id, scores(10, 5))
    totals = api.event(game_id, "add_player", name="Bob")["totals"]
    assert totals == {"Ann": 20, "Ben": 10, "Bob": 0}


def test_a_round_that_is_entered_again_keeps_its_decks_and_is_marked(api, owner):
    game_id = api.start(players=4)
    first = api.record(game_id, scores(5, 5, 5, 5))
    api.event(game_id, "add_player", name="Eve")
    api.event(game_id, "void", round=first)
    api.record(game_id, scores(10, 5, 5, 5))
    api.record(game_id, scores(5, 5, 5, 5))
    assert [round_["decks"] for round_ in api.game(game_id)["rounds"]] == [1, 2]
    assert owner.get(f"/games/{game_id}").text.count('aria-label="corrected"') == 1
