"""Correcting, voiding, inserting and disputing on the pages, without JavaScript."""

from unittest.mock import ANY

import pytest

from tests.helpers import cards, scores
from tests.web.pages import form_in, text_of


@pytest.fixture
def game_id(api):
    first = cards("5-7H / K-AS", "; AS:low 2D", out="Ann", dealer="Bob", rummy=True, note="hm")
    first["entries"]["Ann"] = {"table": "5H 6H 7H / QS KS AS", "hand": ""}
    first["entries"]["Bob"] = {"hand": "AD 2D", "adjust": -5, "note": "slow"}
    return api.start(first, scores(250, 295), players=3)


@pytest.fixture
def round_url(api, game_id):
    return f"/games/{game_id}/rounds/{api.game(game_id)['rounds'][0]['id']}"


def submit(owner, path, page=None, **fields):
    typed = {name.replace("__", "-"): value for name, value in fields.items()}
    return owner.post(path, data=form_in(page or owner.get(path)) | typed)


def test_a_correction_is_previewed_then_signed_and_marked(owner, api, game_id, round_url):
    path = f"{round_url}/correct"
    preview = submit(
        owner, path, seats__1__hand="", seats__1__adjust="25", by="Zoë; 1", reason="Why"
    )
    assert "Bob’s hand A ♦︎ 2 ♦︎ → nothing" in text_of(preview)
    assert "Bob −25 → +25 270 → 320" in text_of(preview)
    assert "The result: Ann wins → Bob wins" in text_of(preview)
    assert api.game(game_id)["winners"] == ["Ann"]
    assert [submit(owner, path, preview).status_code for _ in "ab"] == [303, 303]
    first, second = api.get(f"{round_url[1:]}/revisions").json["revisions"]
    assert (second["by"], second["reason"], second["rummy"]) == ("Zoë; 1", "Why", True)
    assert second["entries"]["Ann"] == first["entries"]["Ann"]
    assert 'aria-label="corrected"' in owner.get(f"/games/{game_id}").text
    assert form_in(owner.get(f"{round_url}/void"))["by"] == "Zoë; 1"


def test_an_untouched_form_changes_nothing(owner, api, game_id, round_url):
    preview = submit(owner, f"{round_url}/correct", by="Bob")
    assert "No card, score or total changes" in text_of(preview)
    submit(owner, f"{round_url}/correct", preview)
    assert api.game(game_id)["rounds"][0]["revision"] == 1


def test_a_change_need_not_be_signed(owner, round_url):
    previewed = submit(owner, f"{round_url}/void")
    assert (previewed.status_code, "Give your name" in previewed.text) == (303, False)


def test_the_second_of_two_correctors_sees_the_first_and_keeps_their_input(
    owner, api, game_id, round_url
):
    path = f"{round_url}/correct"
    mine = submit(owner, path, seats__1__hand="9C", by="Ann")
    api.put(round_url[1:], scores(50, 5, base_revision=1, by="Bob", reason="Mine first"))
    clash = submit(owner, path, mine)
    assert clash.status_code == 409
    assert "(revision 2). By Bob" in text_of(clash)
    assert "Bob −25 → +5" in text_of(clash)
    assert form_in(clash)["seats-1-hand"] == "9C"
    submit(owner, path, submit(owner, path, clash))
    assert api.game(game_id)["rounds"][0]["entries"]["Bob"]["hand"] == "9C"


def test_a_round_is_voided_restored_and_put_back(owner, api, game_id, round_url):
    original = api.game(game_id)["rounds"][0]
    assert "Ann wins → no winner yet" in text_of(owner.get(f"{round_url}/void"))
    submit(owner, f"{round_url}/void", by="Cy")
    assert len(api.game(game_id)["rounds"]) == 1
    assert round_url in owner.get(f"/games/{game_id}").text
    submit(owner, f"{round_url}/restore")
    api.put(round_url[1:], scores(5, 5, base_revision=1))
    assert f"{round_url}/revisions/1" in owner.get(round_url).text
    submit(owner, f"{round_url}/revisions/1")
    assert api.game(game_id)["rounds"][0] == original | {"revision": 3, "versions": ANY}


def test_a_preview_that_has_gone_stale_is_shown_again(owner, api, game_id, round_url):
    preview = owner.get(f"{round_url}/void")
    api.put(round_url[1:], scores(5, 5, base_revision=1))
    again = submit(owner, f"{round_url}/void", preview, by="Cy")
    assert (again.status_code, len(api.game(game_id)["rounds"])) == (409, 2)
    assert [submit(owner, f"{round_url}/void", again).status_code for _ in "ab"] == [303, 303]


def test_a_forgotten_round_is_inserted(owner, api, game_id):
    path = f"/games/{game_id}/rounds/insert?before={api.game(game_id)['rounds'][1]['id']}"
    typed = {f"seats__{seat}__score": points for seat, points in enumerate(("10", "20", "0"))}
    preview = submit(owner, path, by="Cy", **typed)
    assert "Ann none → +10 300 → 310" in text_of(preview)
    submit(owner, path, preview)
    assert [round_["scores"]["Ann"] for round_ in api.game(game_id)["rounds"]] == [50, 10, 250]


def test_the_rules_are_switched_after_a_preview(owner, api, game_id):
    path = f"/games/{game_id}/switch/basic-melds"
    assert "Round 2 was given as final scores: typed figures stay" in text_of(owner.get(path))
    submit(owner, path, by="Cy")
    switched = api.game(game_id)
    assert (switched["rules"]["target"], switched["rounds"][0]["scores"]["Ann"]) == (100, 39)
    assert switched["rounds"][0]["flags"][0]["code"] == "not_melded"


def test_a_dispute_marks_the_sheet_until_it_is_closed(owner, api, game_id, round_url):
    about = {"round": round_url[-36:], "player": "Bob", "claim": "No ace", "by": "Bob"}
    (dispute,) = api.event(game_id, "dispute", **about)["disputes"]
    sheet = owner.get(f"/games/{game_id}")
    assert "Bob disputes Bob’s score in round 1: “No ace”" in text_of(sheet)
    assert (sheet.text.count('class="disputed"'), "Provisional" in sheet.text) == (1, True)
    api.put(round_url[1:], scores(55, 0, base_revision=1))
    closing = {"dispute": dispute["id"], "outcome": "corrected", "agreed": ["Ann", "Bob"]}
    api.event(game_id, "close_dispute", **closing)
    assert "Corrected in revision 2, as agreed by Ann and Bob" in text_of(owner.get(round_url))
    assert "Provisional" not in owner.get(f"/games/{game_id}").text


def test_only_a_change_whose_form_shows_a_name_is_signed(owner, api, game_id, round_url):
    submit(owner, f"{round_url}/void", by="Ben")
    api.event(game_id, "set_details", title="Later")
    owner.post("/players/1/rename", data={"name": "Anne"})
    assert text_of(owner.get(f"/games/{game_id}/trail")).count("By Ben") == 1


@pytest.mark.parametrize("house", [{}, {"target": 250, "values": {"K": 20}, "tie": "shared"}])
def test_rules_that_a_game_has_had_can_be_put_back_exactly(owner, api, house):
    game_id = api.start(scores(300, 5, 0, 0, 0), scores(5, 5, 5, 5), players=5, rules=house)
    before = api.game(game_id)
    for preset in ("contract", "basic", "rummy-point"):
        assert submit(owner, f"/games/{game_id}/switch/{preset}", by="Ann").status_code == 303
    assert [api.game(game_id)[key] for key in ("rules", "winners", "rounds")] == [
        before[key] for key in ("rules", "winners", "rounds")
    ]
