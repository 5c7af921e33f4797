"""Seeded writes of every kind, for tests that compare two ways of arriving at one game."""

from uuid import UUID

from scorekeeper.rules.presets import PRESETS
from tests.helpers import NAMES
from tests.simulation import round_json


def random_write(game, random):
    """A path under the game's own, and a body that the scored `game` accepts."""
    fresh = str(UUID(int=random.getrandbits(128)))
    rounds, players = game["rounds"], game["players"]
    if random.random() < 0.6:
        after = rounds[-1]["id"] if rounds else None
        return f"rounds/{fresh}", {**random_round(game, random), "after": after}
    if rounds and random.random() < 0.25:
        old = random.choice(rounds)
        new = random_round(game, random) | {"note": fresh}
        return f"rounds/{old['id']}", new | {"base_revision": old["revision"]}
    name = random.choice(players)
    events = [
        {"type": "set_dealer", "name": name},
        {"type": "set_seating", "players": random.sample(players, len(players))},
        {"type": "set_presence", "name": name, "presence": "playing"},
        {"type": "set_presence", "name": name, "presence": random.choice(["sitting-out", "left"])},
        {"type": "set_options", "target": random.choice([None, 20, 100, 300, 900])},
        {"type": "set_options", "rounds": random.choice([None, None, 4, 12])},
        {"type": "set_options", "decks": random.choice([None, 2])},
        {"type": "set_options", "tie": random.choice(["play-on", "shared", "went-out"])},
        {"type": random.choice(["end", "resume", "resume"])},
        {
            "type": "add_player",
            "name": random.choice(NAMES[:8]),
            "left_of": random.choice([None, name]),
            "starting_score": random.choice([0, -20, 50, 320]),
        },
    ]
    if rounds:
        events += [{"type": "void", "round": r["id"]} for r in (rounds[-1], random.choice(rounds))]
    return f"events/{fresh}", random.choice(events)


def random_round(game, random):
    names = [name for name in game["players"] if name not in game["away"]]
    names = names if len(names) > 1 else game["players"]
    out = {"out": random.choice([None, *names])}
    way = random.choice(["cards", "points", "scores", "level"])
    if way == "cards":
        round_ = round_json(PRESETS[game["rules"]["preset"]], names, random)
        if round_["out"] and random.random() < 0.5:
            del round_[random.choice(["out", "out", "entries"])]
    elif way == "points":
        round_ = out | {"entries": {name: _points(random) for name in names}}
    else:
        # "level" draws every total to one figure, since chance alone seldom makes a tie.
        top = max(game["totals"].values()) + random.choice([5, 60])
        figures = {
            name: top - game["totals"][name] if way == "level" else random.randrange(-30, 60, 5)
            for name in names
        }
        round_ = out | {"entries": {name: {"score": points} for name, points in figures.items()}}
    if random.random() < 0.1:
        round_["dealer"] = random.choice(names)
    return round_


def _points(random):
    entry = {
        "table_points": random.randrange(0, 60, 5),
        "hand_points": random.choice([0, 4, 4, 15]),
    }
    return entry | ({"adjust": random.choice([-10, 25])} if random.random() < 0.2 else {})
