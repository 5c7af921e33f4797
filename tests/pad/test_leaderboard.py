"""The pad's standings equal the server's, whichever of the games it has to work out itself."""

from random import Random

from scorekeeper.rules.presets import PRESETS
from scorekeeper.wording.sentences import who_leads
from tests.helpers import scores
from tests.random_games import random_house_rules


def random_series(api, name, preset, random):
    choices = [random_house_rules(preset, random) for _ in range(random.choice((1, 1, 2)))]
    for _ in range(random.randint(1, 6)):
        players = random.randint(2, min(5, PRESETS[preset].most_players))
        # Few different figures make for shared wins, and for ties in the standings.
        figures = (0, 5, 15) if players == 2 else (0, 5, 15, None)
        rounds = [
            scores(
                *(random.choice(figures[:3] if seat < 2 else figures) for seat in range(players))
            )
            for _ in range(random.randint(0, 3))
        ]
        stake = {"game": random.choice((0, 25, 101)), "point": random.choice((0, 1, 7))}
        fields = {"rules": random.choice(choices), "stake": stake, "ended": random.random() < 0.8}
        yield api.start(*rounds, players=players, series=name, **fields)


def test_the_pads_standings_equal_the_servers(api, ask_node):
    random, cases, expected = Random(1), [], []
    for number, preset in enumerate([*PRESETS] * 3):
        ids = list(random_series(api, f"Week {number}", preset, random))
        listed = {game["id"]: game for game in api.get("pad").json["games"]}
        part = random.randint(0, len(ids))
        cases.append(
            {"listed": [listed[id_] for id_ in ids[:part]], "held": [*map(api.game, ids[part:])]}
        )
        table = api.get(f"standings?series=Week {number}").json
        wins = {place["name"]: place["wins"] for place in table["players"]}
        expected.append([table, who_leads(wins, "the week")])

        left = {place["name"]: place["balance"] for place in table["players"]}
        assert len(table["payments"]) < max(1, sum(map(bool, left.values())))
        for payment in table["payments"]:
            left[payment["from"]] += payment["amount"]
            left[payment["to"]] -= payment["amount"]
        assert not any(left.values())
    assert ask_node("leaderboard.js", cases) == expected
    kinds = {table["players"][0]["points"] is None for table, _ in expected if table["players"]}
    assert kinds == {True, False}
