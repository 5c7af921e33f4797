"""Short ways to make and score games."""

import json
import os

import pytest

from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.values import load_json
from scorekeeper.rules.referee import Referee

NAMES = ["Ann", "Bob", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee"]

REFERENCE_ROUND = {
    "out": "Ann",
    "entries": {
        "Ann": {"table": "9H 10H JH / 5S 5D 5C / 4D"},
        "Bob": {"table": "AS 2S 3S / QH KH", "hand": "8C 8D"},
        "Cy": {"table": "KS KD KC / 7S 7H 7D", "hand": "AC 2H 10S"},
        "Di": {"table": "4S 4H 4C / 5H", "hand": "JC QD 6D 9S"},
    },
}


def need(program, problem):
    """A developer's machine may lack a program, but CI must not."""
    if not program:
        pytest.fail(problem) if os.environ.get("CI") else pytest.skip(problem)


def game(*rounds, players=2, rules=None, **fields):
    return {"players": NAMES[:players], "rules": rules or {}, "rounds": list(rounds), **fields}


def scores(*points, **fields):
    """A round of final scores in seating order; None sits out."""
    entries = {n: {"score": p} for n, p in zip(NAMES, points, strict=False) if p is not None}
    return {"entries": entries, **fields}


def cards(*sides, **fields):
    """A round of "table ; hand" texts in seating order."""
    entries = {}
    for name, written in zip(NAMES, sides, strict=False):
        table, _, hand = (part.strip() for part in written.partition(";"))
        entries[name] = {key: text for key, text in (("table", table), ("hand", hand)) if text}
    return {"entries": entries, **fields}


def hands(*points, **fields):
    entries = {name: {"hand_points": held} for name, held in zip(NAMES, points, strict=False)}
    return {"entries": entries, **fields}


def score(content):
    """The scored game, as a script would read it."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = read_game_file(load_json(data))
    return json.loads(json.dumps(write_scored_game(file.play(Referee()))))


def score_round(round_, **options):
    options.setdefault("players", max(2, len(round_["entries"])))
    return score(game(round_, **options))["rounds"][0]


def codes(scored_round):
    return [flag["code"] for flag in scored_round["flags"]]
