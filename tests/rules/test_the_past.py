"""The past stands: what happens later changes no round that has been played."""

from random import Random
from uuid import UUID

import pytest

from scorekeeper.book.requests import round_change
from scorekeeper.formats.event_json import read_event
from scorekeeper.formats.game_file import read_game_file, write_game_file
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.rules import changes
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.standings import standings
from scorekeeper.web.game_json import write_stored_game
from tests.helpers import NAMES, game, scores
from tests.random_games import random_change, random_game_file

POOL = {"preset": "indian", "target": 101}
MAY_CHANGE_THE_PAST = (
    changes.CorrectRound,
    changes.VoidRound,
    changes.RestoreRound,
    changes.InsertRound,
    changes.SetStartingScore,
    changes.SetOptions,
    changes.SwitchRules,
)


class Table:
    """A game that is changed as the API would change it."""

    def __init__(self, content):
        self.game, self._ids = read_game_file(content).play(Scorer()), Random(0)

    def round(self, round_):
        body = round_ | {"after": self.game.last_round_id}
        self.game = round_change(self.game, self._id(), body).apply(self.game, Scorer())

    def event(self, kind, **fields):
        change = read_event({"type": kind, "op": self._id(), **fields}, self.game)
        self.game = change.apply(self.game, Scorer())

    def mark(self, name, presence):
        self.event("set_presence", name=name, presence=presence)

    @property
    def scored(self):
        return write_scored_game(self.game)

    def _id(self):
        return str(UUID(int=self._ids.getrandbits(128)))


def rejoining(name, *points):
    round_ = scores(*points)
    round_["entries"][name]["rejoin"] = True
    return round_


def played(state):
    """Each counted round's totals, for the players who had a score in it or before."""
    seen, rows = set(), []
    for row in standings(state).counted_rows:
        seen |= row.scores.keys()
        rows.append((row.recorded.id, row.scores, {seat: row.totals[seat] for seat in seen}))
    return rows


def result_of(state):
    scored = write_scored_game(state)
    keys = ("totals", "final_totals", "winners", "places", "balances", "eliminated")
    rounds = [(one["totals"], one["counted"]) for one in scored["rounds"]]
    return {key: scored.get(key) for key in keys}, rounds


def seeded_steps(label, games):
    """Yields each change of some seeded games, with the game before and after it."""
    random = Random(label)
    for _ in range(games):
        preset = random.choice(["indian", "indian", "contract", *PRESETS])
        state = read_game_file(random_game_file(preset, random)).opening
        for _ in range(30):
            try:
                change = random_change(state, write_stored_game(state), random)
                after = change.apply(state, Scorer())
            except InputError:
                continue
            yield change, state, after
            state = after


def test_only_a_change_to_the_past_changes_it():
    kinds = set()
    for change, before, after in seeded_steps("past", 80):
        kinds.add(type(change))
        takes_a_starting_score = (
            isinstance(change, changes.RemovePlayer)
            and before.has_teams
            and before.seats[change.seat].starting_score
        )
        if isinstance(change, MAY_CHANGE_THE_PAST) or takes_a_starting_score:
            continue
        then, now = played(before), played(after)
        assert now[: len(then)] == then, change
        was, has_scores = standings(before), any(scores for _, scores, _ in then)
        reopens = isinstance(change, changes.ResumeGame) or (
            isinstance(change, changes.SetPresence) and change.presence != "left"
        )
        if was.outcome and has_scores and not reopens:
            assert set(standings(after).winners) & was.scorers == set(was.winners) & was.scorers
    assert kinds == set(changes.Change.__subclasses__())


def test_a_game_file_gives_the_same_result_as_the_game_that_it_was_written_from():
    for change, _, after in seeded_steps("files", 30):
        again = read_game_file(write_game_file(after)).play(Scorer())
        assert result_of(again) == result_of(after), change


def test_leaving_a_pool_changes_no_rejoin_that_came_before():
    table = Table(game(scores(0, 60, 75, 20), scores(0, 60, 0, 0), players=4, rules=POOL))
    table.mark("Cy", "sitting-out")
    table.round(rejoining("Bob", 0, 30, None, 0))
    table.mark("Cy", "left")
    scored = table.scored
    assert (scored["totals"]["Bob"], scored["eliminated"]) == (106, ["Bob", "Cy"])
    assert (scored["left_after"], scored["rounds"][2]["rejoined_at"]) == ({"Cy": 3}, {"Bob": 76})


def test_leaving_ends_a_pool_at_once_and_coming_straight_back_cancels_it():
    table = Table(game(scores(0, 110, 20), scores(30, None, 0), players=3, rules=POOL))
    table.mark("Cy", "left")
    assert table.scored["places"] == {"Ann": 1, "Cy": 2, "Bob": 3}
    table.mark("Cy", "playing")
    assert (table.scored["finished"], table.scored["left_after"]) == (False, {})


def test_one_who_left_before_a_round_returns_only_by_a_rejoin():
    table = Table(game(scores(0, 10, 20), players=3, rules=POOL))
    table.mark("Cy", "left")
    table.round(scores(0, 30))
    table.mark("Cy", "playing")
    assert table.scored["eliminated"] == ["Cy"]
    table.round(rejoining("Cy", 0, 5, 5))
    assert (table.scored["totals"]["Cy"], table.scored["left_after"]) == (46, {"Cy": 1})


def test_leaving_a_finished_pool_changes_nothing():
    table = Table(game(scores(0, 10, 20), players=3, rules=POOL, ended=True))
    table.mark("Ann", "left")
    assert table.scored["places"] == {"Ann": 1, "Bob": 2, "Cy": 3}


def test_a_latecomer_does_not_reopen_a_pool_that_ended_when_someone_left():
    table = Table(game(scores(0, 110, 60), players=3, rules=POOL))
    table.mark("Cy", "left")
    table.event("add_player", name="Di")
    assert table.scored["places"] == {"Ann": 1, "Cy": 2, "Bob": 3}
    table.mark("Cy", "playing")
    table.mark("Cy", "left")
    assert not table.scored["finished"]


def test_a_latecomers_starting_score_does_not_win_an_ended_game_for_their_team():
    teams = [["Ann", "Cy"], ["Bob", "Di"]]
    table = Table(game(scores(50, 20, 0, 0), players=4, teams=teams, ended=True))
    table.event("add_player", name="Eve", partner="Bob", starting_score=200)
    assert table.scored["winners"] == ["Ann", "Cy"]


@pytest.mark.parametrize("seed", range(4))
def test_no_coming_or_going_changes_the_winner_of_a_finished_pool(seed):
    random, checked = Random(seed), 0
    for _ in range(60):
        table = Table(game(scores(10, 110, 40, 70), players=4, rules=POOL))
        for _ in range(12):
            name, before = random.choice(table.game.players), table.scored
            kind = random.choice(["left", "left", "left", "playing", "playing", "add", "end"])
            if kind == "add":
                table.event("add_player", name=random.choice(NAMES[4:7]))
            elif kind == "end":
                table.event("resume" if table.game.ended_at else "end")
            else:
                table.mark(name, kind)
            if before["finished"] and kind in ("left", "add"):
                assert table.scored["winners"] == before["winners"]
                checked += 1
            again = read_game_file(write_game_file(table.game)).play(Scorer())
            assert standings(again).winners == standings(table.game).winners
    assert checked > 100


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (game(scores(300, 50, 50, 10), players=4), [1, 2, 2, 4]),
        (game(scores(300, None, -50), players=3), [1, None, 2]),
        (game(scores(0, 101, 20), scores(0, None, 150), players=3, rules=POOL), [1, 3, 2]),
        (game(scores(0, 120, 110), players=3, rules=POOL), [1, 3, 2]),
        (
            game(scores(9, 5, 0), scores(9, 50), players=3, rules={"preset": "onze"}, ended=True),
            [1, 2, 3],
        ),
        (game(scores(0, 280, 300), players=4, teams=[NAMES[0:4:2], NAMES[1:4:2]]), [1, 3, 1, 3]),
    ],
)
def test_the_finishing_order(content, expected):
    found = Table(content).scored["places"]
    assert [found.get(name) for name in content["players"]] == expected
