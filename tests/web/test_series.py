"""A series is a thing of its own, and its name is only a label."""

import pytest

from scorekeeper.web import paging
from tests.api_client import Api, new_id
from tests.helpers import game, scores
from tests.server import run
from tests.web.pages import text_of
from tests.web.test_access import link
from tests.web.test_standings import listed


def guest_of(app, owner, series_id):
    return Api(app, link(owner, series_id, "score", "series").rpartition("/")[2])


def names_of(api):
    return [one["name"] for one in api.get("pad").json["series"]]


@pytest.mark.both_databases
def test_a_link_opens_no_later_series_of_its_name(app, api, owner):
    binned, moved = api.start(series="Friday"), api.start(series="Friday")
    old_id = api.series_id("Friday")
    guest = guest_of(app, owner, old_id)
    api.event(binned, "set_binned", binned=True)
    api.event(moved, "set_series", series="Other")
    later = api.start(series="friday")
    assert api.series_id("friday") != old_id
    assert guest.get(f"games/{later}").json["error"]["code"] == "revoked"
    assert guest.put(f"games/{new_id()}", game(series="Friday")).status_code == 403
    api.event(binned, "set_binned", binned=False)
    assert guest.get(f"games/{binned}").status_code == 403
    assert [one["games"] for one in api.get("pad").json["series"]] == [2, 1]


@pytest.mark.both_databases
def test_a_rename_keeps_links_addresses_and_games_queued_under_the_old_name(app, api, owner):
    first = api.start(scores(300, 0), series="Week")
    series_id, before = api.series_id("Week"), api.get(f"games/{first}")
    guest = guest_of(app, owner, series_id)
    assert guest.put(f"series/{series_id}", {"name": "Mine"}).status_code == 403
    assert api.put(f"series/{series_id}", {"name": "July"}).status_code == 200
    after = api.get(f"games/{first}", headers={"If-None-Match": before.headers["ETag"]})
    assert (after.json["series"], after.json["version"]) == ("July", before.json["version"])
    for sender in (guest, api):
        assert sender.game(sender.start(scores(300, 0), series="week"))["series"] == "July"
    assert (names_of(api), guest.get("standings?series=Week").json["games"]) == (["July"], 3)
    assert "July" in owner.get(f"/series/{series_id}").text


def test_a_name_means_the_series_that_has_it_before_one_that_had_it(api, owner):
    api.start(series="Week")
    api.start(series="Other")
    week, other = api.series_id("Week"), api.series_id("Other")
    refusal = owner.post(f"/series/{other}/rename", data={"name": "week"})
    assert "already a series called “Week”" in text_of(refusal)
    owner.post(f"/series/{week}/rename", data={"name": "July"})
    owner.post(f"/series/{other}/rename", data={"name": "Week"})
    assert api.start(series="week") in listed(owner.get(f"/series/{other}"))


def test_a_restore_gives_a_link_to_no_other_series(app, api, owner, book_settings, tmp_path):
    old = api.start(series="Friday")
    run(book_settings, "backup", backup := str(tmp_path / "copy"))
    api.event(old, "set_series", series=None)
    api.start(series="Friday")
    guest = guest_of(app, owner, api.series_id("Friday"))
    run(book_settings, "restore", backup)
    assert (api.game(old)["series"], guest.get(f"games/{old}").status_code) == ("Friday", 403)


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_a_guests_export_names_no_other_series(app, api, owner, other_app, ending):
    game_id = api.start(scores(5, 0), series="Secret")
    for series in ("Hidden", "Week"):
        api.event(game_id, "set_series", series=series)
    guest = app.test_client()
    guest.get(link(owner, game_id, "watch"))
    file = guest.get(f"/games/{game_id}/export.{ending}").text
    assert [name in file for name in ("Secret", "Hidden", "Week")] == [False, False, True]


def test_a_series_page_is_paged(api, owner, monkeypatch):
    monkeypatch.setattr(paging, "GAMES_ON_A_PAGE", 2)
    games = [api.start(series="Week", date=f"2026-07-0{day}") for day in (3, 2, 1)]
    path = f"/series/{api.series_id('Week')}"
    assert listed(first := owner.get(path)) == games[:2]
    assert f'href="{path}?before={games[1]}#games"' in first.text
    assert listed(owner.get(f"{path}?before={games[1]}")) == games[2:]


def test_standings_are_provisional_while_a_dispute_is_open(api, owner):
    game_id = api.start(scores(300, 0), series="Week")
    round_id, page = api.game(game_id)["rounds"][0]["id"], f"/series/{api.series_id('Week')}"
    (dispute,) = api.event(game_id, "dispute", round=round_id, claim="No")["disputes"]
    assert (
        api.get("standings").json["provisional"],
        "provisional" in text_of(owner.get(page)),
    ) == (
        True,
        True,
    )
    api.event(game_id, "close_dispute", dispute=dispute["id"], outcome="stands")
    assert api.get("standings").json["provisional"] is False


def test_a_game_with_no_round_is_in_no_standings(api):
    api.start(series="Week", ended=True)
    assert api.get("standings?series=Week").json["games"] == 0


def test_revoking_the_link_of_no_series_is_not_found(owner):
    assert owner.post("/series/%00/share/watch/revoke").status_code == 404
