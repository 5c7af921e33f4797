import html
import io
import re

import pytest

from scorekeeper.web.paging import GAMES_ON_A_PAGE
from tests.api_client import new_id
from tests.helpers import cards, scores
from tests.web.pages import form_in, text_of

pytestmark = pytest.mark.both_databases


def titles(response):
    return re.findall(r"<h3[^>]*>(\w+)", response.text)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Late", "Middle", "Early"]),
        ("player=cy", ["Middle"]),
        ("rules=Basic+Rummy", ["Late"]),
        ("rules=basic", ["Late"]),
        ("since=2024-07-02&until=2024-07-02", ["Middle"]),
        ("status=finished", ["Early"]),
        ("status=unfinished", ["Late", "Middle"]),
        ("q=DUNES", ["Early"]),
        ("q=ice+middle", ["Middle"]),
        ("q=%25", []),
    ],
)
def test_the_history_is_newest_first_and_can_be_narrowed(api, owner, query, expected):
    api.start(scores(5, 0, 0, note="Ice cream"), players=3, title="Middle", date="2024-07-02")
    api.start(title="Late", date="2024-07-03", rules={"preset": "basic"})
    api.start(scores(300, 0), title="Early", date="2024-07-01", place="The dunes")
    assert titles(owner.get(f"/history?{query}")) == expected


def test_pages_of_the_history_keep_the_filter_and_miss_no_game(api, owner):
    for number in range(GAMES_ON_A_PAGE + 2):
        api.start(title=f"G{number}", place="Pier")
    api.start(title="Elsewhere", date="2001-01-01")
    first = owner.get("/history?q=pier")
    second = owner.get(re.search(r'rel="next" href="(.*?)"', first.text)[1].replace("&amp;", "&"))
    assert titles(first) + titles(second) == [f"G{n}" for n in reversed(range(GAMES_ON_A_PAGE + 2))]


def test_details_are_edited_and_the_trail_says_so(api, owner):
    game_id = api.start(title="Old")
    api.event(game_id, "set_details", title="New", date="2020-02-29")
    assert [api.game(game_id)[key] for key in ("title", "date")] == ["New", "2020-02-29"]
    assert "The title went from “Old” to “New”" in text_of(owner.get(f"/games/{game_id}/trail"))


def test_a_game_in_the_bin_counts_nowhere_and_takes_its_queued_round_once_restored(api, owner):
    game_id = api.start(scores(300, 0), title="Gone")
    write = (f"games/{game_id}/rounds/{new_id()}", scores(5, 0, number=2))
    api.get(f"games/{game_id}")
    api.event(game_id, "set_binned", binned=True)
    assert [titles(owner.get(p)) for p in ("/", "/history", "/history?status=bin")] == [
        [],
        [],
        ["Gone"],
    ]
    assert "No players yet" in text_of(owner.get("/players"))
    assert api.put(*write).json["error"]["code"] == api.game(game_id)["error"]["code"] == "in_bin"
    owner.post(f"/games/{game_id}/restore")
    assert api.put(*write).status_code == 201


def test_a_games_story_has_its_chart_its_turns_and_its_result_as_text(api, owner):
    rounds = [scores(50, -40), scores(0, 90), scores(0, 20), scores(255, 5)]
    page = owner.get(f"/games/{api.start(*rounds, date='2024-07-14')}")
    heights = [
        [float(point.split(",")[1]) for point in points.split()]
        for points in re.findall(r'<polyline points="(.*?)"', page.text)
    ]
    assert heights[1][1] > heights[1][0] == heights[0][0] > heights[0][1] > heights[0][4] > 0
    for told in ("Target 300", "2 lead changes", "+255 in round 4", "Ann: 305 Bob: 75"):
        assert told in text_of(page)


def test_a_long_games_sheet_has_every_round_and_its_cards_come_a_page_at_a_time(api, owner):
    path = (
        f"/games/{api.start(*[{'entries': {'Ann': {'hand': '5H'}}}] * 250, rules={'target': None})}"
    )
    pages = [owner.get(path + query).text for query in ("", "?page=1", "?page=all")]
    assert [page.count('id="round-') for page in pages] == [50, 100, 250]
    assert {page.count('<span class="marks">') for page in pages} == {250}


def test_records_count_finished_games_and_rounds_played_alone(api, owner):
    comeback = api.start(scores(10, 100, 0), scores(None, 50, 0), scores(300, 0, 0), players=3)
    api.start(cards("KS KH KD", "; 4D 5D"), scores(270, 310), rules={"tie": "shared"})
    voided = api.start(scores(900, 0), scores(0, 300))
    api.event(voided, "void", round=api.game(voided)["rounds"][0]["id"])
    api.start(scores(290, 0))
    api.start(scores(120, 0), rules={"preset": "basic"})
    assert "Ann 4 3 Bob 4 2 Cy 1 0" in text_of(owner.get("/players"))
    page = owner.get("/players/1")
    for told in (
        "Current streak 1 win",
        "Longest streak 2 wins",
        "Bob 4 2 1 Cy 1 1 0",
        "Average round 122.0 over 5 rounds Best round 300",
        "Biggest comeback 140",
        "Basic Rummy 1 win in 1 game Average round 120.0",
    ):
        assert told in text_of(page)
    assert page.text.count(f"/games/{comeback}") == 2
    assert "Lost to cards held 10 " in text_of(owner.get("/players/2"))


def test_a_round_queued_under_an_old_name_survives_a_rename_and_a_merge(api, owner):
    first = api.start(scores(5, 0))
    api.put(f"games/{new_id()}", {"players": ["Annie", "Bob"]})
    assert "merge the two" in owner.post("/players/1/rename", data={"name": "annie"}).text
    owner.post("/players/1/rename", data={"name": "Anne"})
    assert owner.post("/players/1/merge", data={"into": 3, "confirmed": ""}).status_code == 303
    api.record(first, scores(10, 0))
    assert api.game(first)["totals"] == {"Annie": 15, "Bob": 0}
    assert sorted(api.get("players").json["players"]) == ["Annie", "Bob"]
    trail = text_of(owner.get(f"/games/{first}/trail"))
    assert all(told in trail for told in ("Ann +5", "Ann is now called Anne", "Anne is now called"))


def test_a_merge_starts_blank_and_waits_to_be_confirmed(api, owner):
    api.start()
    api.put(f"games/{new_id()}", {"players": ["Annie", "Bob"]})
    assert '<option selected value="">' in owner.get("/players/1").text
    assert "Choose a player." in owner.post("/players/1/merge", data={"into": ""}).text
    question = owner.post("/players/1/merge", data={"into": 3})
    assert "Ann 1 game Annie 1 game" in text_of(question)
    assert len(api.get("players").json["players"]) == 3
    owner.post("/players/1/merge", data=form_in(question))
    assert sorted(api.get("players").json["players"]) == ["Annie", "Bob"]


def test_two_who_sat_in_one_game_cannot_be_merged(api, owner):
    api.start(date="2024-07-14")
    refused = owner.post("/players/1/merge", data={"into": 2})
    assert "Ann and Bob sat in the same game, on Sun 14 Jul 2024" in text_of(refused)


def upload(owner, content):
    return owner.post("/import", data={"file": (io.BytesIO(content), "old.csv")})


def test_an_import_asks_previews_and_stores_only_when_confirmed(api, owner):
    path = upload(owner, b"Date,Ann,Bob\n1/2/24,5,10").location
    assert "It is Thu 1 Feb 2024" in text_of(owner.get(path))
    assert "needs an answer" in owner.post(path, follow_redirects=True).text
    choices = {"day_first": "no", "rules": "basic", "apply": ""}
    preview = owner.post(path, data=choices, follow_redirects=True)
    assert "read again with your choices. Would add 1 game with 1 round" in text_of(preview)
    assert api.get("games").json["games"] == []
    # A second tap, a reload and Back all tell what the first tap did.
    for done in [owner.post(path, data=form_in(preview), follow_redirects=True) for _ in range(2)]:
        assert "Added 1 game" in done.text
    assert "Added 1 game" in owner.get(path).text
    (game,) = api.get("games").json["games"]
    assert (game["date"], game["rules_name"], game["winners"]) == (
        "2024-01-02",
        "Basic Rummy",
        ["Bob"],
    )
    assert (game["rules"]["target"], game["rules"]["rounds"]) == (None, None)
    link = html.unescape(re.search('href="(/import/undo[^"]*)"', done.text)[1])
    question = owner.get(link)
    assert "Would delete 1 game. The game “Ann and Bob”" in text_of(question)
    assert len(api.get("games").json["games"]) == 1
    for told in ("was taken back", "already been taken back"):
        assert told in owner.post(link, data=form_in(question), follow_redirects=True).text
    assert api.get("players").json["players"] == []


def test_a_long_import_shows_its_progress_as_it_goes(api, owner):
    rows = "".join(f"{n},1,{n * 37 % 90},{n * 53 % 70}\n" for n in range(200))
    with owner.post(upload(owner, f"Game,Round,Ann,Bob\n{rows}".encode()).location) as response:
        assert "Content-Length" not in response.headers
        assert "Scored 100 of 200 games" in response.text
        assert "Added 200 games" in response.text


def test_an_unreadable_cell_is_told_with_its_place_until_the_import_is_cancelled(owner):
    page = owner.get(path := upload(owner, b"Ann,Bob\n5,1O").location)
    assert (page.status_code, "old.csv, row 2, column 2" in page.text) == (422, True)
    mended = owner.post(path, data={"sheet0-cell-2-1": "10", "apply": ""}, follow_redirects=True)
    assert ("sheet0-cell-2-1" in form_in(page), "Bob wins" in text_of(mended)) == (True, True)
    owner.post(path, data={"cancel": ""})
    assert owner.get(path).status_code == 404


@pytest.mark.parametrize("content", [b"\x89PNG\0\0", b"Just words", b'{"app": 1}'])
def test_a_file_that_no_choice_can_mend_is_not_kept(owner, content):
    path = upload(owner, content).location
    assert [owner.get(path).status_code for _ in range(2)] == [422, 404]


@pytest.mark.parametrize("path", ["/history", "/players"])
def test_an_empty_page_says_what_to_do_next(owner, path):
    assert "Start a game Import old scores" in text_of(owner.get(path))
