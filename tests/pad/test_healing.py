"""A backup is restored, and a phone knows more of a game than the scorebook does."""

import json
from random import Random

import pytest

from scorekeeper.rules.changes import Change
from tests.api_client import new_id
from tests.book.test_transfers import exported
from tests.helpers import scores
from tests.random_games import random_game_file, random_write, rare_write
from tests.server import run

THREE = [(10, 5), (20, 10), (30, 15)]


@pytest.fixture
def back_up(book_settings, key, tmp_path):
    """Takes a backup, and gives the function that restores it."""

    def take():
        assert run(book_settings, "backup", str(tmp_path / "backup")).returncode == 0
        return lambda: run(book_settings, "restore", str(tmp_path / "backup")).check_returncode()

    return take


@pytest.mark.parametrize(("choice", "expected"), [("mine", THREE), ("theirs", THREE[:1])])
def test_lost_rounds_stay_on_the_phone_until_they_are_sent_or_discarded(
    back_up, two_phones, settled, choice, expected
):
    a, b = two_phones(THREE[0])
    restore = back_up()
    a.save(*THREE[1:])
    a.sync()
    b.sync()
    restore()
    for phone in (a, a, b):
        assert ([one["kind"] for one in phone.sync().questions], len(phone.rounds)) == (["lost"], 3)
    assert settled(a.keep(choice)) == expected
    assert settled(b.keep(choice)) == expected


def test_all_that_happened_since_the_backup_is_sent_again(api, back_up, two_phones, settled):
    a, _ = two_phones(*THREE)
    restore = back_up()
    a.correct(1, Ann=15)
    a.undo()
    a.event("set_options", target=900)
    a.event("add_player", name="Cy", left_of="Ann", starting_score=25)
    a.save((5, 5, 5))
    a.dispute(3)
    a.event("set_presence", name="Bob", presence="left")
    a.event("end")
    a.sync()
    before = api.game(a.game_id)
    restore()
    settled(a.sync().keep("mine"))
    after = api.game(a.game_id)
    for key in ("players", "away", "totals", "ending", "rules", "disputes"):
        assert after[key] == before[key], key


def test_a_round_that_a_script_sent_with_no_op_id_is_given_back(api, back_up, two_phones, settled):
    a, _ = two_phones(THREE[0])
    restore, place = back_up(), a.place["after"]
    api.put(f"games/{a.game_id}/rounds/{new_id()}", scores(*THREE[1], after=place))
    a.sync()
    restore()
    api.record(a.game_id, scores(*THREE[2]))
    assert settled(a.sync().keep("mine")) == THREE


def test_every_kind_of_write_comes_back_op_for_op(app, api, back_up, new_phone):
    random, phone = Random(1), new_phone()
    restore = back_up()
    for preset in ("rummy-point", "contract", "five-crowns", "any-low", "basic", "rummy-500"):
        game_id = phone.game_id = new_id()
        api.put(f"games/{game_id}", random_game_file(preset, random))
        for name in ("Kit", "Lee"):
            api.event(game_id, "add_player", name=name)
        api.event(game_id, "remove_player", name="Kit")
        for _ in range(60):
            write = rare_write if random.random() < 0.3 else random_write
            path, body = write(api.game(game_id), random)
            api.put(f"games/{game_id}/{path}", body | {"by": random.choice(["Ann", None])})
        phone.sync()
    histories = histories_in(app)
    restore()
    for phone.game_id in histories:
        assert [question["kind"] for question in phone.sync().questions] == ["lost"]
        assert [write.get("refusal") for write in phone.keep("mine").unsent] == []
    assert histories_in(app) == histories
    types = {write["body"].get("type") for log in histories.values() for write in log}
    unnamed = {"record", "correct", "rename"}
    assert types - {None} == {change.type for change in Change.__subclasses__()} - unnamed


def histories_in(app):
    """Each game's writes, without the times at which they were stored."""
    return {
        game["id"]: [
            {key: write.get(key) for key in ("op", "path", "body", "by")}
            for write in game["history"]
        ]
        for game in json.loads(exported(app))["games"]
    }


def test_lost_rounds_are_lined_up_with_unsent_ones_and_with_those_entered_since(
    back_up, two_phones, settled
):
    a, b = two_phones(THREE[0])
    restore = back_up()
    a.save(THREE[1])
    a.sync()
    restore()
    a.save(THREE[2])
    a.correct(2, Bob=0)
    b.save((20, 0))
    b.sync()
    assert settled(a) == [THREE[0], (20, 0), THREE[2]]


@pytest.mark.parametrize("rounds", [2, 3])
def test_a_whole_game_is_sent_again(api, back_up, two_phones, settled, rounds):
    restore = back_up()
    a, b = two_phones(*THREE[:2])
    restore()
    a.save(*THREE[2:rounds])
    assert api.get(f"games/{a.game_id}").status_code == 404
    b.sync()
    assert settled(a.sync().keep("mine")) == THREE[:rounds]
    assert settled(b) == THREE[:rounds]


def test_a_rename_that_was_lost_does_not_add_a_player(owner, back_up, two_phones, settled):
    a, _ = two_phones(THREE[0])
    restore = back_up()
    owner.post("/players/2/rename", data={"name": "Robert"})
    a.sync().save({"entries": {"Ann": {"score": 20}, "Robert": {"score": 10}}})
    a.sync()
    restore()
    assert settled(a.sync().keep("mine")) == THREE[:2]


def test_two_phones_that_send_a_mended_round_again_do_not_double_it(
    api, back_up, two_phones, settled
):
    a, b = two_phones(THREE[0])
    restore = back_up()
    a.save((15, 5), undone=a.undo())
    a.sync()
    b.sync()
    restore()
    for points in THREE[1:]:
        api.record(a.game_id, scores(*points))
    assert settled(a.sync().keep("mine")) == settled(b) == [(15, 5), *THREE[1:]]


def test_a_phone_that_was_away_does_not_take_back_a_correction_that_was_sent_again(
    back_up, two_phones, settled
):
    a, b = two_phones(THREE[0])
    restore = back_up()
    a.save(THREE[1])
    a.sync()
    b.sync()
    a.correct(2, Ann=70)
    a.sync()
    restore()
    assert settled(a.sync().keep("mine")) == settled(b) == [THREE[0], (70, 10)]


@pytest.mark.parametrize("corrections", [[15], [15, 25]])
def test_a_lost_correction_and_later_ones_all_hold(back_up, two_phones, settled, corrections):
    a, b = two_phones((10, 5))
    restore = back_up()
    a.correct(1, Ann=50)
    a.sync()
    restore()
    for points in corrections:
        b.correct(1, Bob=points)
    b.sync()
    assert settled(a.sync().keep("mine")) == [(50, corrections[-1])]


def test_a_lost_undo_is_noticed_after_another_phone_has_gone_on(back_up, two_phones, settled):
    a, b = two_phones((10, 5), (10, 5))
    restore = back_up()
    a.undo()
    a.sync()
    restore()
    b.save((20, 10))
    b.sync()
    assert settled(a.sync().keep("mine")) == THREE[:2]


def test_a_round_that_was_brought_back_and_corrected_is_sent_whole(back_up, two_phones, settled):
    a, b = two_phones((10, 5))
    a.undo()
    a.sync()
    restore = back_up()
    b.correct(1, Bob=20)
    b.sync().keep("mine")
    restore()
    assert settled(b.sync().keep("mine")) == [(10, 20)]


def test_two_phones_may_both_send_a_lost_game(back_up, two_phones, settled):
    restore = back_up()
    a, b = two_phones(THREE[0])
    a.event("set_options", target=900)
    a.sync()
    b.save(THREE[1])
    restore()
    a.sync()
    b.sync()
    a.keep("mine")
    assert settled(b.keep("mine")) == THREE[:2]
