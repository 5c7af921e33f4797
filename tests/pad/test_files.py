"""The stand-alone pad saves its games as a file, for another phone and for a scorebook."""

import json
from random import Random

import pytest

from scorekeeper.rules.presets import PRESETS
from tests.api_client import new_id
from tests.book.test_transfers import bring, exported
from tests.helpers import game, scores
from tests.random_games import random_game_file, random_write, rare_write

RESULT = ("players", "totals", "winners", "places", "leaders", "finished", "rounds_counted")


def start(phone, file):
    phone.game_id = new_id()
    phone.send("", file | {"date": "2026-07-01"})
    return phone.sync()


def results(summaries):
    return {one["id"]: {key: one[key] for key in RESULT} for one in summaries}


def play_on(phone, guide, random, writes):
    """Makes random writes. `guide` is another scorebook, which weeds out those that don't fit."""
    for _ in range(writes):
        write = rare_write if random.random() < 0.15 else random_write
        path, body = write(guide.game(phone.game_id), random)
        needs_scorebook = '"cards"' in json.dumps(body) or body.get("type") == "switch_rules"
        if (
            not needs_scorebook
            and guide.put(f"games/{phone.game_id}/{path}", body).status_code < 300
        ):
            phone.send(path, body)
    phone.sync()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_phone_and_the_scorebook_that_imports_its_files_agree(
    app, api, other_api, new_phone, preset
):
    random, phone, other_phone = Random(preset), new_phone(alone=True), new_phone(alone=True)
    for _ in range(2):
        file = random_game_file(preset, random)
        other_api.put(f"games/{start(phone, file).game_id}", file | {"date": "2026-07-01"})
        for _ in range(2):
            play_on(phone, other_api, random, 12)
            saved = phone.act("saveFile")
            assert bring(app, saved.encode()).diverged == []
            assert other_phone.act("loadFile", saved)["failed"] == 0
    held = phone.act("summaries")
    assert results(api.get("games").json["games"]) == results(held["games"])
    assert results(other_phone.act("summaries")["games"]) == results(held["games"])
    assert api.get("standings").json == held["standings"]

    before = exported(app)
    bring(app, saved.encode())
    assert exported(app) == before
    assert not any(other_phone.act("loadFile", saved).values())


def test_a_later_file_doubles_nothing_after_renames_on_both_sides(app, api, owner, new_phone):
    phone = start(new_phone(alone=True), game())
    phone.save((10, 5))
    bring(app, phone.act("saveFile").encode())
    owner.post("/players/1/rename", data={"name": "Annie"})
    phone.act("rename", "Bob", "Robert")
    later = {"entries": {"Ann": {"score": 20}, "Robert": {"score": 10}}}
    phone.save(later)
    start(phone, {"players": ["Ann", "Robert"]}).save(later)
    for _ in range(2):
        bring(app, phone.act("saveFile").encode())
    totals = [one["totals"] for one in api.get("games").json["games"]]
    assert totals == [{"Annie": 20, "Robert": 10}, {"Annie": 30, "Robert": 15}]
    assert sorted(api.get("players").json["players"]) == ["Annie", "Robert"]


def test_the_servers_pad_takes_a_later_file_after_a_correction_at_home(api, new_phone, settled):
    away, home = start(new_phone(alone=True), game()), new_phone()
    home.game_id = away.game_id
    away.save((10, 5))
    home.act("loadFile", away.act("saveFile"))
    home.sync().correct(1, Ann=15)
    away.save((20, 10))
    for _ in range(2):
        home.sync().act("loadFile", away.act("saveFile"))
        assert settled(home) == [(15, 5), (20, 10)]


@pytest.mark.parametrize("has_earlier_file", [True, False])
def test_the_servers_pad_takes_a_file_with_a_rename(api, new_phone, has_earlier_file):
    away, home = start(new_phone(alone=True), game()), new_phone()
    home.game_id = away.game_id
    away.save((10, 5))
    if has_earlier_file:
        home.act("loadFile", away.act("saveFile"))
    away.act("rename", "Ann", "Annie")
    away.save({"entries": {"Annie": {"score": 20}, "Bob": {"score": 10}}})
    for _ in range(2):
        home.sync().act("loadFile", away.act("saveFile"))
        home.sync()
        assert api.game(away.game_id)["totals"] == {"Annie": 30, "Bob": 15}
    assert sorted(api.get("players").json["players"]) == ["Annie", "Bob"]


@pytest.fixture
def ann_renamed(api, owner, new_phone):
    """A stand-alone pad with a game of Ann's, and the pad of a scorebook that calls her Annie."""
    api.start(players=2)
    owner.post("/players/1/rename", data={"name": "Annie"})
    return start(new_phone(alone=True), game()), new_phone()


def test_the_servers_pad_gives_a_files_new_game_to_a_renamed_player(api, ann_renamed):
    away, home = ann_renamed
    for points in (10, 20):
        away.save((points, 5))
        home.act("loadFile", away.act("saveFile"))
        home.sync()
    assert api.game(away.game_id)["totals"] == {"Annie": 30, "Bob": 10}
    assert sorted(api.get("players").json["players"]) == ["Annie", "Bob"]


def test_a_renamed_player_is_not_merged_with_a_latecomer_of_that_name(api, ann_renamed):
    away, home = ann_renamed
    away.event("add_player", name="Annie")
    away.save({"entries": {"Ann": {"score": 1}, "Bob": {"score": 2}, "Annie": {"score": 3}}})
    home.act("loadFile", away.act("saveFile"))
    home.sync()
    assert api.game(away.game_id)["totals"] == {"Ann": 1, "Bob": 2, "Annie": 3}


def test_a_round_that_both_copies_have_counts_once_after_a_rename(new_phone):
    a, b = start(new_phone(alone=True), game()), new_phone(alone=True)
    b.game_id = a.game_id
    b.act("loadFile", a.act("saveFile"))
    a.act("rename", "Ann", "Annie")
    a.save({"entries": {"Annie": {"score": 30}, "Bob": {"score": 40}}})
    b.save((30, 40), (5, 0))
    assert a.sync().act("loadFile", b.act("saveFile"))["undecided"] == 0
    assert [one["scores"]["Annie"] for one in a.rounds] == [30, 5]


def test_copies_that_have_parted_are_lined_up_like_two_phones(new_phone):
    a, b = start(new_phone(alone=True), game()), new_phone(alone=True)
    b.game_id = a.game_id
    b.act("loadFile", a.act("saveFile"))
    a.save((10, 5), (20, 10))
    b.save((10, 5), (25, 10), (30, 15))
    assert b.sync().act("loadFile", a.act("saveFile"))["undecided"] == 1
    b.keep("theirs")
    a.sync().act("loadFile", b.act("saveFile"))
    for phone in (a.sync(), b):
        assert ([one["scores"]["Ann"] for one in phone.rounds], phone.questions) == (
            [10, 20, 30],
            [],
        )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "cut short"),
        (
            lambda text: text.replace('"score":10', '"score":"ten"'),
            "Game 1, “Ann and Bob”, is damaged",
        ),
        (lambda text: text.replace('"format":1', '"format":2'), "newer Scorekeeper"),
        (lambda _: json.dumps(game(scores(5, 0))), "not saved by a pad"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_changes_nothing(new_phone, damage, cause):
    a, b = start(new_phone(alone=True), game()), new_phone(alone=True)
    a.save((10, 5))
    assert cause in b.act("loadFile", damage(a.act("saveFile")))
    assert b.act("summaries")["games"] == []
