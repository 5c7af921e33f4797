"""Standings, series, stakes and rivalries."""

import html
import re

import pytest

from tests.api_client import new_id
from tests.book.test_transfers import bring, exported
from tests.helpers import game, scores
from tests.server import run
from tests.web.pages import text_of

WEEK = {"series": "Cayman week", "stake": {"game": 200, "point": 1}}


@pytest.fixture
def week(api):
    api.start(scores(0, 300), date="2025-01-01", rules={"preset": "basic"})
    api.start(scores(5, 5), date="2026-07-04", **WEEK)
    return [
        api.start(scores(300, 260, 100), players=3, date="2026-07-01", **WEEK),
        api.start(scores(310, 0), date="2026-07-02", series="CAYMAN  week"),
        api.start(scores(0, 305, None), players=3, date="2026-07-03", series="cayman week"),
    ]


def table(api, query):
    return [tuple(row.values()) for row in api.get(f"standings?{query}").json["players"]]


def listed(response):
    return re.findall(r'game-(?:row|link stack tight)" href="/games/(.*?)"', response.text)


def test_the_standings_of_each_kind_of_selection(api, week):
    assert api.get("standings?series=cayman week").json == {
        "games": 3,
        "players": [
            {"name": "Ann", "games": 3, "wins": 2, "points": 610, "balance": 640},
            {"name": "Bob", "games": 3, "wins": 1, "points": 565, "balance": -240},
            {"name": "Cy", "games": 1, "wins": 0, "points": 100, "balance": -400},
        ],
        "payments": [
            {"from": "Cy", "to": "Ann", "amount": 400},
            {"from": "Bob", "to": "Ann", "amount": 240},
        ],
        "provisional": False,
    }
    assert table(api, "")[:2] == [("Ann", 4, 2, None, 640), ("Bob", 4, 2, None, -240)]
    assert table(api, "rules=basic") == [("Bob", 1, 1, 300, 0), ("Ann", 1, 0, 0, 0)]
    assert table(api, "since=2026-07-02&until=2026-07-03") == [
        ("Ann", 2, 1, 310, 0),
        ("Bob", 2, 1, 305, 0),
    ]
    assert api.get("standings?player=cy&player=Ann").json["games"] == 2
    api.event(week[0], "set_binned", binned=True)
    assert api.get("standings?series=Cayman week").json["payments"] == []


def test_winners_share_each_payment_and_a_correction_moves_it(api):
    fields = {"players": 4, "ended": True, "stake": {"game": 101}}
    game_id = api.start(scores(0, 50, 50, 10), **fields)
    assert api.game(game_id)["balances"] == {"Ann": -101, "Bob": 102, "Cy": 100, "Di": -101}
    path = f"games/{game_id}/rounds/{api.game(game_id)['rounds'][0]['id']}"
    api.put(path, scores(0, 50, 55, None) | {"base_revision": 1})
    assert api.game(game_id)["balances"] == {"Ann": -101, "Bob": -101, "Cy": 202, "Di": 0}
    assert table(api, "")[0] == ("Cy", 1, 1, 55, 202)
    assert "balances" not in api.event(game_id, "set_stake", stake=None)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"stake": {"game": -1}}, "stake, game: expected a whole number of cents"),
        ({"stake": {"point": 0.5}}, "stake, point: expected a whole number of cents"),
        ({"stake": {"hand": 5}}, "hand"),
        ({"series": "x" * 41}, "at most 40 characters"),
    ],
)
def test_a_bad_stake_or_series_is_named(api, fields, message):
    event = {"type": f"set_{next(iter(fields))}", **fields}
    for response in (
        api.put(f"games/{new_id()}", game(**fields)),
        api.put(f"games/{api.start()}/events/{new_id()}", event),
    ):
        assert (response.status_code, message in response.json["error"]["message"]) == (422, True)


@pytest.mark.parametrize("query", ["series=Nope", "player=Nope", "rules=Nope", "since=Nope"])
def test_an_unknown_filter_is_named(owner, week, query):
    for path in ("/api/v1/standings", "/history", "/players", "/players/1", "/players/1/against/2"):
        response = owner.get(f"{path}?{query}")
        assert (response.status_code, "“Nope”" in response.text) == (422, True)


@pytest.mark.parametrize("on", ["players", "history", "series"])
def test_each_figure_leads_to_the_games_behind_it(owner, week, on):
    series = re.search(r'href="(/series/\w+)"', owner.get("/players").text)[1]
    page = owner.get(series if on == "series" else f"/{on}?series=Cayman week")
    assert "Cy pays Ann 4.00" in text_of(page)
    links = [html.unescape(link) for link in re.findall(r'<td><a href="(.*?)"', page.text)]
    assert listed(owner.get(links[1])) == [week[1], week[0]]
    assert listed(owner.get(links[8])) == [week[0]]


def test_a_series_page_has_its_lead_race_and_records(owner, week):
    page = owner.get(re.search(r'href="(/series/\w+)"', owner.get(f"/games/{week[2]}").text)[1])
    for told in (
        "Cayman week Ann leads the series, 2 wins to 1",
        "Longest streak 2 Ann",
        "Best round 310 Ann",
    ):
        assert told in text_of(page)
    assert (page.text.count("<polyline"), len(listed(page))) == (3, 4)


def test_a_rivalry_and_a_players_records_take_the_filters(owner, week):
    text = text_of(owner.get("/players/1/against/2?series=Cayman week"))
    assert "Ann 2 wins ahead in 2 of 3 Bob 1 win ahead in 1 of 3" in text
    assert "Widest margin 310 Ann, Thu 2 Jul 2026 Current streak 1 game Bob ahead" in text
    assert "Wins 1 of 2 games" in text_of(owner.get("/players/1?since=2026-07-02"))


def test_many_games_are_moved_at_once_from_the_history(owner, api, week):
    owner.post("/history/series", data={"series": "Best of", "game": week[:2]})
    assert api.get("standings?series=best of").json["games"] == 2
    owner.post("/history/series?player=Cy", data={"take-out": "", "all": "on"})
    assert [api.game(one)["series"] for one in week] == [None, "Best of", None]
    assert "taken out of the series “Best of”" in owner.get(f"/games/{week[0]}/trail").text


def test_series_and_stakes_survive_an_export(app, other_app, owner, api, week, tmp_path):
    api.event(week[1], "set_stake", stake={"point": 2})
    api.event(week[2], "set_series", series="Another")
    bring(other_app, exported(app))
    assert exported(other_app) == exported(app)
    again = run(
        tmp_path / "new", "import", "-", "--dry-run", "--json", stdin=owner.get("/export.csv").text
    )
    assert again.stdout.count('"series": "Cayman week", "stake": {"game": 200, "point": 1}') == 2


def test_an_import_names_a_series_even_for_games_that_it_brought_before(tmp_path):
    sheet, data = "Ann,Bob\n45,-5\n-10,30", tmp_path / "new"
    run(data, "import", "-", stdin=sheet)
    assert (
        "Brought 1 game up to date"
        in run(data, "import", "-", "--series", "Old", stdin=sheet).stdout
    )
    assert '"series": "Old"' in run(data, "export").stdout
    assert "not stored twice" in run(data, "import", "-", "--series", "Old", stdin=sheet).stdout
