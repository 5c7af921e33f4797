"""What holds after any sequence of rounds and corrections."""

import re
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from scorekeeper.book import event_log, store
from scorekeeper.book.database import db
from scorekeeper.book.models import SeatRow
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.standings import standings
from scorekeeper.wording.receipts import evidence
from scorekeeper.wording.trail import trail
from tests.api_client import new_id
from tests.random_games import random_house_rules, random_round, random_write

KINDS = ["any", "any", "correct", "correct", "void", "restore", "insert", "switch", "dispute"]
seeded_games = given(
    st.sampled_from(list(PRESETS)),
    st.lists(st.sampled_from(KINDS), min_size=5, max_size=20),
    st.integers(0, 10**6),
)
# Each example starts a game of its own, so one scorebook serves them all.
quick = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


def play(api, preset, kinds, seed):
    random, players = Random(seed), min(3, PRESETS[preset].most_players)
    game = api.game(api.start(players=players, rules=random_house_rules(preset, random)))
    known = {api.record(game["id"], random_round(game, random)): 1}
    for kind in kinds:
        game = api.game(game["id"])
        known |= {round_["id"]: round_["revision"] for round_ in game["rounds"]}
        target, path = random.choice(list(known)), f"events/{new_id()}"
        if kind == "any":
            path, body = random_write(game, random)
        elif kind == "correct":
            revisions = api.get(f"games/{game['id']}/rounds/{target}/revisions").json["revisions"]
            path = f"rounds/{target}"
            body = random_round(game, random) | {"base_revision": len(revisions)}
        elif kind == "insert":
            before = random.choice([None, target])
            body = {"type": kind, "round": random_round(game, random), "before": before}
        elif kind == "switch":
            body = {"type": "switch_rules", "rules": {"preset": random.choice(list(PRESETS))}}
        else:
            body = {"type": kind, "round": target} | ({"claim": "No"} if kind == "dispute" else {})
        response = api.put(f"games/{game['id']}/{path}", body)
        # Other rules may be unable to score a round that is there, or voided.
        may_be_refused = (422,) if kind in ("switch", "restore") else ()
        is_voided = kind == "correct" and target not in (one["id"] for one in game["rounds"])
        expected = (409,) if is_voided else (200, 201, *may_be_refused)
        assert response.status_code in expected, response.json
    return game["id"]


@quick
@seeded_games
def test_stored_totals_equal_a_fresh_replay(app, api, preset, kinds, seed):
    game_id = play(api, preset, kinds, seed)
    with app.app_context():
        (stored,) = store.load_each([game_id])
        replayed = event_log.replay(event_log.events_of([game_id])[game_id], Referee())
        assert replayed == stored.game
        result = standings(replayed)
        seats = db.session.scalars(select(SeatRow).filter_by(game_id=game_id))
        assert {seat.number: (seat.total, seat.won) for seat in seats} == {
            seat: (total, seat in result.winners) for seat, total in result.final_totals.items()
        }
        steps = list(event_log.steps(stored))
        assert len({told.sentence for told in trail(steps)} - {""}) > 1
        assert len(trail(steps)) == len(steps)


@quick
@seeded_games
def test_a_receipts_lines_add_up_to_its_score(app, api, preset, kinds, seed):
    game_id = play(api, preset, kinds, seed)
    for round_ in api.game(game_id)["rounds"]:
        for name, lines in round_["receipts"].items():
            assert sum(line["points"] for line in lines) == round_["scores"][name]
            for line in lines:
                if line["cards"] and line["kind"] != "gap":
                    assert abs(line["points"]) == sum(line["values"])
    with app.app_context():
        game = store.load(game_id).game
    for recorded in game.rounds:
        for seat, score in recorded.verdict.scores.items():
            written = evidence(game, recorded, seat).sum.replace("−", "-").replace(" ", "")
            assert sum(map(int, re.findall(r"[+-]?\d+", written.partition("=")[0]))) == score
