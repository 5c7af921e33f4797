"""A sheet's game is stored once however it comes again, and an import can be taken back."""

from pathlib import Path

import pytest

from scorekeeper.book.admin.checking import check_games
from scorekeeper.book.transfer.exporting import Format
from scorekeeper.book.transfer.undoing import plan_take_back, take_back
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.sheets.answers import Answers, UnsettledError
from scorekeeper.rules.presets import BASIC, PRESETS
from tests.book.test_transfers import bring, counts, exported, figures
from tests.helpers import cards, hands, scores

pytestmark = pytest.mark.both_databases

SHEET = b"Ann,Bob,Cy\n45,-15,\n0,80,\n30,5,\n"
MENDED = SHEET.replace(b"45", b"40")


def totals(api):
    return [game["totals"] for game in api.get("games").json["games"]]


def undo(app):
    with app.app_context():
        plan = plan_take_back()
        warnings = list(plan.warnings())
        take_back(plan, Path(app.instance_path))
    return warnings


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
    assert "“Dunes” has been changed since" in undo(app)[0]
    assert totals(api) == [{"Ann": 5, "Bob": 5}]


def test_an_import_stays_on_record_until_its_changed_games_are_in_the_bin(app, api):
    bring(app, b"Cy,Di\n15,20\n5,-10")
    (changed,) = bring(app, SHEET).new
    api.event(changed.stored.id, "resume")
    for _ in range(2):
        assert "stays on record" in undo(app)[1]
    assert len(totals(api)) == 2
    api.event(changed.stored.id, "set_binned", binned=True)
    undo(app)
    assert len(totals(api)) == 1
    undo(app)
    assert totals(api) == []


def test_a_rename_is_no_change_to_a_game_and_outlasts_a_take_back(app, api, owner):
    bring(app, SHEET)
    bring(app, SHEET + b"5,5,20")
    for player, name in ((1, "Annie"), (3, "Cyril")):
        owner.post(f"/players/{player}/rename", data={"name": name})
    assert undo(app) == []
    assert totals(api) == [{"Annie": 75, "Bob": 70}]
    with app.app_context():
        assert [finding.problem for finding in check_games()] == [""]
    assert (undo(app), totals(api)) == ([], [])


def test_taking_an_import_back_puts_back_what_was_remembered(app, api):
    bring(app, SHEET)
    bring(app, MENDED, mend=False)
    assert counts(bring(app, MENDED)) == (0, 0, 1, 0)
    undo(app)
    with pytest.raises(UnsettledError):
        bring(app, MENDED)


LONG = b"Mum,Dad,Tea\n45,-15,30\n0,80,25\n30,5,-20\n65,20,10\n-10,55,40\n"


def keys_of(app, content):
    with app.app_context():
        (table,) = read_incoming("f", content, Answers(), None, PRESETS).sheet.tables
    return [column.key for column in table.columns], [row.key for row in table.rows]


def test_the_answers_about_a_sheet_are_put_back_whatever_its_headings_become(app, api):
    columns, rows = keys_of(app, LONG)
    parts = {f"{columns[1]}-name": "Bob", columns[2]: "other", rows[4]: "opening"}
    bring(app, LONG, rules=BASIC, parts=parts, renames={"Mum": "Ann"}, series="Porch")
    grown = b"Friday rummy\n" + LONG.replace(b"Mum,Dad", b"Mother,Father") + b"5,5,5\n"
    plan = bring(app, grown)
    assert counts(plan) == (0, 1, 1, 0)
    assert "Basic Rummy" in plan.reminders[0]
    assert totals(api) == [{"Ann": 60, "Bob": 80}, {"Ann": 75, "Bob": 70}]
    (new,) = bring(app, grown + b"\nSunday rummy\n15,25,35\n").new
    game = new.stored.game
    assert (game.players, game.rules.name, game.series) == (["Ann", "Bob"], "Basic Rummy", "Porch")


def test_a_marked_row_is_found_again_when_it_is_mended_and_asked_about_when_it_is_rewritten(
    app, api
):
    bring(app, LONG, parts={keys_of(app, LONG)[1][4]: "opening"})
    assert counts(bring(app, LONG.replace(b"65,20", b"60,20"), mend=True)) == (0, 1, 1, 0)
    with pytest.raises(UnsettledError, match="what row 5 was"):
        bring(app, LONG.replace(b"65,20,10", b"15,35,70"))


def test_a_retyped_cell_is_remembered(app, api):
    sheet = SHEET.replace(b"80", b"8O")
    bring(app, sheet, parts={"sheet0-cell-3-1": "80"})
    assert counts(bring(app, sheet + b"5,5,")) == (0, 1, 0, 0)


def test_another_sheet_gets_none_of_the_answers(app):
    bring(app, LONG, skip=["Tea"], rules=BASIC)
    plan = bring(app, b"Mum,Dad,Tea\n20,35,5\n-5,10,60\n70,15,-25\n")
    assert (plan.reminders, plan.new[0].stored.game.players) == ([], ["Mum", "Dad", "Tea"])


def test_a_sheet_that_now_parts_its_games_otherwise_changes_none(app, api):
    sheet = LONG.replace(b"65,", b"\n65,")
    for first in (True, False):
        bring(app, sheet, split_at_gaps=first)
        before = exported(app)
        assert "parts its rounds" in bring(app, sheet, split_at_gaps=not first).diverged[0]
        assert exported(app) == before
        undo(app)


DATED = b"Date,Ann,Bob\n2024-07-14,45,-15\n,0,80\n,30,5\n"


@pytest.mark.parametrize("is_binned", [False, True])
def test_an_unplayed_game_of_that_day_is_left_alone(app, api, is_binned):
    unplayed = api.start(date="2024-07-14", stake={"game": 100})
    api.event(unplayed, "set_binned", binned=is_binned)
    before = exported(app, game_id=unplayed)
    assert counts(bring(app, DATED)) == (1, 0, 0, 0)
    assert exported(app, game_id=unplayed) == before


def test_a_game_from_the_pad_is_skipped_and_never_changed(app, api):
    played = api.start(scores(45, -15), scores(0, 80), scores(30, 5), date="2024-07-14")
    before = exported(app)
    assert counts(bring(app, DATED.replace(b"07-14", b"07-15"), series="Porch")) == (0, 0, 1, 0)
    with pytest.raises(UnsettledError, match="did not come from this sheet"):
        bring(app, DATED + b",5,10", mend=True)
    assert counts(bring(app, DATED + b",5,10", mend=False)) == (0, 0, 0, 1)
    assert exported(app) == before
    api.event(played, "set_binned", binned=True)
    assert "is in the bin" in bring(app, DATED + b",5,10").summary(done=True)[1]


def test_a_short_game_is_known_only_with_its_names_or_its_date(app):
    bring(app, b"Date,Ann,Bob\n2024-07-14,45,-15")
    assert counts(bring(app, b"Date,Cy,Di\n2024-08-01,45,-15")) == (1, 0, 0, 0)
    assert counts(bring(app, b"Date,Ann,Bob\n2024-07-15,45,-15")) == (0, 1, 0, 0)


def test_a_game_of_which_nothing_is_remembered_is_known_by_its_figures(app, other_app, other_api):
    bring(app, LONG, skip=["Tea"], renames={"Mum": "Ann"})
    bring(other_app, exported(app))
    plan = bring(other_app, LONG + b"5,10,15\n\nSunday rummy\n20,25,30", skip=["Tea"])
    assert counts(plan) == (1, 1, 0, 0)
    assert totals(other_api) == [{"Ann": 20, "Dad": 25}, {"Ann": 135, "Dad": 155}]


def test_a_short_game_with_a_mended_date_is_known_by_the_games_beside_it(app, other_app):
    sheet = b"Date,Ann,Bob\n2024-07-14,310,95\n2024-07-21,80,305"
    bring(app, sheet)
    bring(other_app, exported(app))
    assert counts(bring(other_app, sheet.replace(b"07-14", b"07-13"))) == (0, 1, 1, 0)


def test_a_game_whose_headings_were_swapped_is_asked_about(app, other_app, other_api):
    bring(app, DATED)
    bring(other_app, exported(app))
    swapped = DATED.replace(b"Ann,Bob", b"Bob,Ann")
    with pytest.raises(UnsettledError, match="round 1 is 45 here"):
        bring(other_app, swapped)
    bring(other_app, swapped, mend=True)
    assert totals(other_api) == [{"Ann": 70, "Bob": 75}]


def test_a_round_that_the_sheet_lost_and_got_back_is_asked_about(app, api):
    bring(app, DATED)
    bring(app, DATED.replace(b",0,80\n", b""), mend=True)
    with pytest.raises(UnsettledError, match="gained a round 2"):
        bring(app, DATED)
    bring(app, DATED, mend=True)
    assert totals(api) == [{"Ann": 75, "Bob": 70}]


def test_a_sheet_that_was_sorted_the_other_way_keeps_its_games_and_its_answers(app, api):
    rows = [b"2024-03-17,45,20", b"2024-03-17,10,65", b"2024-03-17,80,-10"]
    bring(app, b"\n".join([b"Date,Mum,Dad", *rows]), renames={"Mum": "Grandma"})
    newest_first = b"\n".join([b"Date,Mum,Dad", b"2024-03-31,15,35", *reversed(rows)])
    with pytest.raises(UnsettledError, match="is in the scorebook"):
        bring(app, newest_first)
    bring(app, newest_first, mend=False)
    assert sorted(one["Grandma"] for one in totals(api)) == [15, 135]


def test_our_own_sheet_undoes_nothing_that_was_done_after_its_export(app, api):
    game_id = api.start(scores(5, 0), scores(10, 20), scores(0, 35))
    sheet = exported(app, Format.CSV)
    first, _, last = (one["id"] for one in api.game(game_id)["rounds"])
    api.event(game_id, "void", round=last)
    api.put(f"games/{game_id}/rounds/{first}", scores(15, 0, base_revision=1))
    assert counts(bring(app, sheet)) == (0, 0, 1, 0)
    assert counts(bring(app, sheet + b",,,,,4,,40,0\r\n")) == (0, 1, 0, 0)
    assert totals(api) == [{"Ann": 65, "Bob": 20}]
