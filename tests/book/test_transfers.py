import io
import json
from random import Random

import pytest
from openpyxl import load_workbook

from scorekeeper.book.errors import ConflictError
from scorekeeper.book.transfer.exporting import Format, export
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.book.transfer.memory import recall_sheet
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import PRESETS
from tests.api_client import new_id
from tests.book.test_properties import KINDS, play
from tests.helpers import REFERENCE_ROUND, game, scores

pytestmark = pytest.mark.both_databases

SHEET = b"Date,Ann,Bob\n2024-07-14,45,-15\n2024-07-14,0,80\n2024-07-15,30,5\n"


def planned(*contents, rules=None, **answers):
    files = [c if isinstance(c, bytes) else json.dumps(c).encode() for c in contents]
    given = Answers(**answers)
    read = [read_incoming("f", data, given, rules, PRESETS, recall_sheet) for data in files]
    for file in read:
        if file.sheet.problem:
            raise file.sheet.problem
    importer = Importer(read, given)
    list(importer.work())
    return importer


def bring(app, *contents, **options):
    with app.app_context():
        importer = planned(*contents, **options)
        importer.store("f")
    return importer.plan


def counts(plan):
    return len(plan.new), len(plan.updated), plan.repeats, len(plan.diverged)


def exported(app, form=Format.JSON, game_id=None):
    with app.app_context():
        return export(form, game_id)


def figures(app):
    games = json.loads(exported(app))["games"]
    return [(g.get("date"), g["players"], [r["entries"] for r in g["rounds"]]) for g in games]


def test_an_export_comes_back_the_same_from_an_empty_book(app, other_app, api, owner, key):
    random = Random(1)
    ids = [play(api, preset, random.choices(KINDS, k=25), random.random()) for preset in PRESETS]
    api.start(REFERENCE_ROUND, scores(5), players=4, away=["Cy"], ended=True, title="Zoë’s")
    owner.post("/players/1/rename", data={"name": "Annie"})
    api.event(ids[0], "set_details", place="Dunes", date="2020-01-02")
    api.event(ids[1], "set_binned", binned=True)
    first = exported(app)
    plan = bring(other_app, first)
    assert (len(plan.new), plan.remarks) == (len(PRESETS) + 1, [])
    assert exported(other_app) == first
    assert key.replace("-", "").encode() not in first
    assert counts(bring(app, first)) == (0, 0, len(PRESETS) + 1, 0)


def test_a_known_game_gains_the_events_that_it_lacks(app, other_app, api):
    game_id = api.start(scores(5, 10))
    early = exported(app)
    bring(other_app, early)
    api.event(game_id, "void", round=api.record(game_id, scores(20, 0)))
    assert counts(bring(other_app, exported(app))) == (0, 1, 0, 0)
    assert exported(other_app) == exported(app)
    assert counts(bring(other_app, early)) == (0, 0, 1, 0)


def test_an_early_and_a_late_copy_in_one_import_make_one_game(app, other_app, api):
    game_id = api.start(scores(5, 10))
    early = exported(app)
    api.record(game_id, scores(20, 0))
    assert counts(bring(other_app, early, exported(app))) == (1, 0, 0, 0)
    assert exported(other_app) == exported(app)


def test_a_game_whose_rounds_were_edited_in_its_file_is_reported_and_left_alone(
    app, other_app, api
):
    api.start(scores(5, 10), title="Dunes")
    bring(other_app, exported(app))
    before, edited = exported(other_app), json.loads(exported(app))
    edited["games"][0]["rounds"][0]["entries"]["Ann"]["score"] = 50
    assert "“Dunes”" in bring(other_app, edited).diverged[0]
    assert exported(other_app) == before


def test_rounds_edited_in_an_export_are_not_overruled_by_its_history(app, other_app, api):
    api.start(scores(5, 10))
    edited = json.loads(exported(app))
    edited["games"][0]["rounds"][0]["entries"]["Ann"]["score"] = 50
    assert counts(bring(app, edited)) == (0, 0, 0, 1)
    assert "without its trail" in bring(other_app, edited).remarks[0]
    assert figures(other_app)[0][2][0]["Ann"] == {"score": 50}


def test_a_history_with_its_first_entries_missing_is_still_a_repeat(app, api):
    api.event(api.start(scores(5, 10)), "end")
    (file,) = json.loads(exported(app))["games"]
    assert counts(bring(app, file | {"history": file["history"][2:]})) == (0, 0, 1, 0)


def test_a_file_with_an_id_but_no_history_may_only_add_rounds(app, other_app):
    def file(*rounds):
        return game(*rounds, id="summer-1")

    assert counts(bring(app, file(scores(5, 0, id="1")))) == (1, 0, 0, 0)
    assert counts(bring(app, file(scores(5, 0), scores(0, 5, id="2")))) == (0, 1, 0, 0)
    assert counts(bring(app, file(scores(5, 0)))) == (0, 0, 1, 0)
    assert counts(bring(app, file(scores(6, 0), scores(0, 5)))) == (0, 0, 0, 1)
    longer = file(scores(5, 0), scores(0, 5), scores(5, 5)) | {"rules": {"target": 500}}
    assert counts(bring(app, longer)) == (0, 0, 0, 1)
    bring(other_app, exported(app))
    assert exported(other_app) == exported(app)


def test_our_own_sheet_doubles_no_game_and_hides_no_edit(app, other_app, api, other_api):
    game_id = api.start(scores(5, 10), rules={"preset": "basic", "formula": "penalty"}, ended=True)
    sheet = exported(app, Format.CSV)
    api.record(game_id, scores(20, 0))
    assert counts(bring(app, sheet)) == (0, 0, 1, 0)
    assert counts(bring(app, sheet.replace(b",5,10", b",10,5"), mend=False)) == (0, 0, 0, 1)
    bring(other_app, sheet)
    assert other_api.get("games").json["games"][0]["winners"] == ["Ann"]


def test_rounds_saved_from_a_pad_count_once_when_the_phone_sends_them_too(app, api):
    game_id, op = api.start(), new_id()
    write = {"op": op, "path": f"rounds/{new_id()}", "body": scores(5, 0, after=None)}
    assert counts(bring(app, game(scores(5, 0), id=game_id, history=[write]))) == (0, 1, 0, 0)
    again = api.put(f"games/{game_id}/{write['path']}", write["body"] | {"op": op})
    assert (again.status_code, again.json["totals"]["Ann"]) == (200, 5)


def test_the_same_sheet_is_stored_once_even_after_its_games_are_edited(app, api, owner):
    api.start(players=2, date="2020-01-01")
    assert counts(bring(app, SHEET.replace(b"Ann", b"ANN"), SHEET)) == (2, 0, 2, 0)
    assert api.get("players").json["players"] == ["Ann", "Bob"]
    owner.post("/players/1/rename", data={"name": "Annie"})
    assert counts(bring(app, SHEET)) == (0, 0, 2, 0)


def test_two_games_on_a_sheet_that_went_alike_are_two_games(app):
    sheet = b"Game,Round,Ann,Bob\n1,1,5,0\n2,1,5,0"
    assert [counts(bring(app, sheet)) for _ in range(2)] == [(2, 0, 0, 0), (0, 0, 2, 0)]


def test_of_two_imports_at_once_one_is_stored(app):
    with app.app_context():
        first, second = planned(SHEET), planned(SHEET)
        first.store("f")
        with pytest.raises(ConflictError):
            second.store("f")
    assert len(figures(app)) == 2


def test_one_bad_game_stops_the_whole_import(app):
    with pytest.raises(InputError, match="f, game 2, round 1, Ann"):
        bring(app, SHEET, {"games": [game(scores(5)), game(scores("x"))]})
    assert figures(app) == []


@pytest.mark.parametrize("form", [Format.CSV, Format.XLSX])
def test_a_spreadsheet_comes_back_with_the_same_scores_and_holds_no_formula(
    app, other_app, api, other_api, form
):
    names = ["=1+1", "Total", "'-7", "12"]
    rounds = [
        {
            "entries": {n: {"score": 10 * step - 15} for n in names[step % 2 :]},
            "note": "@home\n1,2,3",
        }
        for step in range(6)
    ]
    content = {"players": names, "rounds": rounds, "title": "+Zoë", "rules": {"preset": "basic"}}
    ids = [api.put(f"games/{new_id()}", content).json["id"], api.start(scores(5, 0))]
    api.event(ids[1], "add_player", name="Cy", starting_score=40)
    data = exported(app, form)
    if form is Format.XLSX:
        cells = [cell for row in load_workbook(io.BytesIO(data)).active for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
    else:
        assert not any(f",{sign}".encode() in data for sign in ("=", "+", "@", '"@'))
    assert counts(bring(app, data)) == (0, 0, 2, 0)
    bring(other_app, data)
    ours, theirs = (
        [
            (g["title"], g.get("date"), g["rules_name"], g["totals"])
            for g in one.get("games").json["games"]
        ]
        for one in (api, other_api)
    )
    assert ours == theirs
