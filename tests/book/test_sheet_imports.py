"""A sheet's game is stored once however it comes again, and an import can be taken back."""

import pytest

from scorekeeper.book.transfer.exporting import Format
from scorekeeper.book.transfer.undoing import undo_import
from scorekeeper.formats.sheets.answers import UnsettledError
from scorekeeper.rules.presets import BASIC
from tests.book.test_transfers import bring, counts, exported, figures
from tests.helpers import cards, hands, scores

pytestmark = pytest.mark.both_databases

SHEET = b"Ann,Bob,Cy\n45,-15,\n0,80,\n30,5,\n"
MENDED = SHEET.replace(b"45", b"40")


def totals(api):
    return [game["totals"] for game in api.get("games").json["games"]]


def undo(app):
    with app.app_context():
        return undo_import()


def test_a_game_that_has_grown_gains_its_round_and_its_player(app, api):
    bring(app, SHEET)
    assert counts(bring(app, SHEET + b"5,5,20")) == (0, 1, 0, 0)
    assert counts(bring(app, SHEET)) == (0, 0, 1, 0)
    assert totals(api) == [{"Ann": 80, "Bob": 75, "Cy": 20}]


@pytest.mark.parametrize(("answer", "anns"), [("mend", [70]), ("keep", [75]), ("new", [70, 75])])
def test_a_mended_figure_is_shown_and_asked_about(app, api, answer, anns):
    bring(app, SHEET)
    with pytest.raises(UnsettledError, match="round 1 is 45 here and 40 on the sheet") as asked:
        bring(app, MENDED)
    bring(app, MENDED, parts={asked.value.questions[0].key: answer})
    assert [one["Ann"] for one in totals(api)] == anns


@pytest.mark.parametrize("otherwise", [{"rules": BASIC}, {"running_totals": True}])
def test_another_reading_of_a_stored_sheet_adds_nothing(app, otherwise):
    bring(app, SHEET)
    plan = bring(app, SHEET, **otherwise)
    assert (counts(plan), "take that import back" in plan.remarks[-1]) == ((0, 0, 1, 0), True)


def test_another_game_of_the_same_players_is_new(app):
    bring(app, SHEET)
    assert counts(bring(app, b"Ann,Bob\n45,-15\n20,10\n5,60")) == (1, 0, 0, 0)


def test_a_row_added_to_our_own_sheet_goes_on_with_its_game(app, api):
    api.start(scores(5, 0), rules={"preset": "basic"})
    api.start(scores(0, 25), rules={"preset": "basic"})
    assert counts(bring(app, exported(app, Format.CSV) + b",,,,,2,,10,0\r\n")) == (0, 1, 1, 0)
    assert totals(api) == [{"Ann": 10, "Bob": 25}, {"Ann": 5, "Bob": 0}]


@pytest.mark.parametrize("form", [Format.CSV, Format.XLSX])
def test_our_own_sheet_comes_back_the_same_and_its_json_then_adds_nothing(
    app, api, other_app, other_api, form
):
    api.start(scores(5, 0))
    api.start(scores(5, 0), ended=True)
    api.start(hands(0, 90, out="Ann"), rules={"preset": "gin", "game_bonus": 50})
    api.start(hands(0, 95, out="Ann"), rules={"preset": "gin"})
    api.start(scores(290, 400), cards("5-7H", "; 4D", out="Ann"), rules={"must_go_out": True})
    bring(other_app, exported(app, form))
    ours, theirs = (
        [
            [game[key] for key in ("totals", "winners", "rules")]
            for game in one.get("games").json["games"]
        ]
        for one in (api, other_api)
    )
    assert ours == theirs
    assert counts(bring(other_app, exported(app))) == (0, 0, 5, 0)


def test_an_old_name_leads_to_the_player_and_a_new_one_can_be_given_to_them(app, api, owner):
    api.start(date="2020-01-01")
    owner.post("/players/1/rename", data={"name": "Annie"})
    assert bring(app, SHEET.replace(b"Bob", b"Dad"), renames={"dad": "bob"}).new_players == []
    assert figures(app)[0][1] == ["Annie", "Bob"]


def test_each_import_is_taken_back_in_turn(app, api):
    api.start(players=2)
    states = []
    for content in (SHEET.replace(b"Bob", b"Di"), (SHEET + b"5,5,20").replace(b"Bob", b"Di")):
        states.append((exported(app), api.get("players").json))
        bring(app, content, {"games": [], "rulesets": [{"name": f"Ours {len(states)}"}]})
    for state in reversed(states):
        undo(app)
        assert (exported(app), api.get("players").json) == state


def test_a_game_that_was_changed_since_is_named_and_left(app, api):
    plan = bring(app, b"Title,Game,Ann,Bob\nDunes,1,5,0\nDunes,1,0,5\nPorch,2,10,0")
    api.event(plan.new[0].stored.id, "resume")
    assert "“Dunes” has been changed since" in undo(app)[1]
    assert totals(api) == [{"Ann": 5, "Bob": 5}]
