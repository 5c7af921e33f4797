"""Seeded writes of every kind, for tests that compare two ways of arriving at one game."""

from uuid import UUID

from scorekeeper.book.requests import round_change
from scorekeeper.cli.simulation import round_json
from scorekeeper.formats.event_json import read_event
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.rules.changes import RenameSeat
from scorekeeper.rules.presets import PRESETS
from tests.helpers import NAMES
from tests.helpers import game as game_file


def random_game_file(preset, random):
    """A game with no round yet, with a chance of house rules and of teams."""
    rules = random_house_rules(preset, random) if random.random() < 0.7 else {"preset": preset}
    players = random.randint(2, min(5, PRESETS[preset].most_players))
    fields = {"stake": {"game": 101, "point": 1}}
    if players > 2 and read_rules(rules).takes_teams and random.random() < 0.4:
        fields["teams"] = [NAMES[:players:2], NAMES[1:players:2]]
    return game_file(players=players, rules=rules, **fields)


def random_change(state, scored, random):
    """A change of any kind to a game, which may refuse it. `scored` is that game's JSON."""
    if random.random() < 0.01:
        return RenameSeat(random.choice(state.seating), f"P{random.getrandbits(20)}")
    write = rare_write if random.random() < 0.15 else random_write
    path, body = write(scored, random)
    kind, own_id = path.split("/")
    if kind == "rounds":
        return round_change(state, own_id, body)
    return read_event(body | {"op": own_id}, state, "owner")


def rare_write(game, random):
    """A write of one of the kinds that `random_write` leaves out. The game may refuse it."""
    fresh = str(UUID(int=random.getrandbits(128)))
    events = [
        {"type": "set_details", "title": random.choice(["", "Beach"]), "date": "2026-07-01"},
        {"type": "set_series", "series": random.choice([None, "Week", "Friday"])},
        {"type": "set_stake", "stake": random.choice([None, {"game": 55}, {"point": 3}])},
        {"type": "set_binned", "binned": False},
        {"type": "set_aside", "about": None},
        {"type": "switch_rules", "rules": {"preset": random.choice(list(PRESETS))}},
    ]
    for round_ in game["rounds"][-2:]:
        events.append({"type": "dispute", "round": round_["id"], "claim": "No"})
    for round_ in game["voided"]:
        events += [{"type": "restore", "round": round_["id"]}] * 2
    for dispute in game["disputes"]:
        if not dispute["outcome"]:
            events.append({"type": "close_dispute", "dispute": dispute["id"], "outcome": "stands"})
    return f"events/{fresh}", random.choice(events)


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
    if random.random() < 0.15:
        before = random.choice([None, *(round_["id"] for round_ in rounds)])
        forgotten = {**random_round(game, random), "id": fresh}
        return f"events/{fresh}", {"type": "insert", "round": forgotten, "before": before}
    name, most_players = random.choice(players), game["ruleset"]["most_players"]
    targets = [20, 100, 300, 900] if game["ruleset"]["elimination"] else [None, 20, 100, 300, 900]
    events = [
        {"type": "set_dealer", "name": name},
        {"type": "set_seating", "players": random.sample(players, len(players))},
        {"type": "set_presence", "name": name, "presence": "playing"},
        {"type": "set_presence", "name": name, "presence": random.choice(["sitting-out", "left"])},
        {"type": "set_options", "target": random.choice(targets)},
        {"type": "set_options", "rounds": random.choice([None, None, 4, 12])},
        {"type": "set_options", "decks": random.choice([None, 2])},
        {"type": "set_options", "tie": random.choice(["play-on", "shared", "went-out"])},
        {"type": random.choice(["end", "resume", "resume"])},
        {
            "type": "add_player",
            "name": random.choice(NAMES[:8] if len(players) < most_players else players),
            "left_of": random.choice([None, name]),
            "starting_score": random.choice([0, -20, 50, 320]),
        },
    ]
    events.append({"type": "set_starting_score", "name": name, "score": random.choice([0, 500])})
    if strangers := [other for other in NAMES if other not in players]:
        events.append({"type": "replace_player", "name": name, "with": random.choice(strangers)})
    idle = [seat["name"] for seat in game["seats"] if not seat["has_played"]]
    alone = [team["players"][0] for team in game.get("teams", []) if len(team["players"]) == 1]
    if (idle := [name for name in idle if name not in alone]) and len(players) > 2:
        events += [{"type": "remove_player", "name": random.choice(idle)}] * 3
    if rounds:
        events += [{"type": "void", "round": r["id"]} for r in (rounds[-1], random.choice(rounds))]
    return f"events/{fresh}", random.choice(events)


_RULES_OF_THE_DEAL = {
    "cards": [5, 9],
    "smallest_run": [3, 4],
    "free_sets": [True, False],
    "schedule": [
        [{"cards": 4, "wild": "4"}, {"contract": "a long run"}, {"cards": 7, "wild": "K"}] * 2,
        [{"contract": "SR"}, {"cards": 8}] * 4,
        [],
    ],
}


def _random_rules_of_any_game(preset, random):
    options = {
        "name": ["Canasta", "Rummikub"],
        "tie": ["shared", "went-out"],
        "rounds": [3, 8],
        "target": [60, 200],
        "schedule": [[{"contract": "Two sets"}, {}] * 3],
    }
    rules = {key: random.choice(values) for key, values in options.items() if random.random() < 0.5}
    if PRESETS[preset].traits.lowest_wins and random.random() < 0.4:
        rules |= {"elimination": True, "target": 101}
    return {"preset": preset, **rules}


def random_house_rules(preset, random):
    """With a chance of each house rule that the preset takes."""
    if not PRESETS[preset].traits.has_cards:
        return _random_rules_of_any_game(preset, random)
    is_gin = "gin" in preset
    figures = (
        "knock_limit",
        "gin_bonus",
        "big_gin_bonus",
        "undercut_bonus",
        "box_bonus",
        "game_bonus",
    )
    options = {
        "tie": ["shared", "went-out"],
        "rounds": [3, None],
        "target": [60, 200],
        "values": [{"A": 11, "JOKER": 25}, {"2": 20, "K": 13}],
        "low_ace": [None, 5],
        "aces": ["low", "high", "high-or-low", "around"],
        "jokers": [0, 1, 3],
        "wild": [["2"], ["AH", "QS"]],
        "going_rummy": [True],
        "out_bonus": [25, -10],
        "must_go_out": [True],
        "wild_value": [20, None],
        "note": ["No peeking."],
        **({} if PRESETS[preset].traits.has_showdown else _RULES_OF_THE_DEAL),
        **(dict.fromkeys(figures, (0, 31)) if is_gin else {}),
        **({"first_drop": [25], "full_count": [60]} if preset == "indian" else {}),
        **(
            {}
            if is_gin or preset == "indian"
            else {"formula": ["table-minus-hand", "winner-takes-hands", "penalty"]}
        ),
    }
    rules = {key: random.choice(values) for key, values in options.items() if random.random() < 0.3}
    if rules.get("formula", read_rules({"preset": preset}).formula) in ("penalty", "show"):
        rules |= {"going_rummy": False, "must_go_out": False}
        rules |= {"elimination": True, "target": 101} if random.random() < 0.4 else {}
    return {"preset": preset, **rules}


def random_round(game, random):
    rules = read_rules(game["rules"])
    names = [name for name in game["players"] if name not in game["away"] + game["sitting_out"]]
    names = names if len(names) > 1 else game["players"]
    out = {"out": random.choice([None, *names])}
    ways = ["cards", "points", "scores", "level"] if rules.traits.has_cards else ["scores", "level"]
    way = random.choice(ways)
    if way == "cards":
        round_ = round_json(rules, names, random, len(game["rounds"]) + 1)
        if round_["out"] and not rules.traits.has_showdown and random.random() < 0.5:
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
    if rules.traits.ends_by_knock and round_["out"] is None and random.random() < 0.5:
        round_["entries"] = {}
    for name in game.get("eliminated", []):
        if name in round_.get("entries", {}) and random.random() < 0.5:
            round_["entries"][name]["rejoin"] = True
    if rules.has_wild_rounds and random.random() < 0.2:
        round_["wild"] = random.choice([None, "5", "Q"])
    if rules.upcard_rules:
        round_["upcard"] = random.choice(["AS", "7S", "4H", "KD"])
    round_ |= {key: True for key in ("rummy", "big_gin") if random.random() < 0.3}
    if random.random() < 0.1:
        round_["dealer"] = random.choice(names)
    return round_


def _points(random):
    entry = {
        "table_points": random.randrange(0, 60, 5),
        "hand_points": random.choice([0, 4, 4, 15]),
    }
    return entry | ({"adjust": random.choice([-10, 25])} if random.random() < 0.2 else {})
