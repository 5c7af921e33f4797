"""The pad's JavaScript and the server's Python play the same seeded games, write by write."""

from random import Random

import pytest

from scorekeeper.rules.presets import PRESETS
from tests.random_games import random_write

GAMES, WRITES = 12, 30

PLAY_ON_THE_PAD = """async ([opening, writes]) => {
    const main = document.querySelector("script[type=module]").src;
    const { applyWrite } = await import(new URL("changes.js", main));
    const { dealFor, names, standings } = await import(new URL("scoring.js", main));
    let game = opening;
    return writes.map(([path, body]) => {
        game = applyWrite(game, { op: "", path, body });
        const { rows, totals, outcome } = standings(game);
        const { dealer, ...deal } = dealFor(game);
        return {
            players: names(game),
            totals: Object.fromEntries(totals),
            winners: outcome?.winners ?? [],
            ending: outcome?.ending ?? null,
            dealer,
            deal,
            rounds: rows.map(({ round, totals, counted }) => ({
                out: round.out,
                dealer: round.dealer,
                decks: round.decks,
                scores: round.scores,
                totals: Object.fromEntries(totals),
                counted,
            })),
        };
    });
}"""


def figures(scored):
    of_round = ("out", "dealer", "decks", "scores", "totals", "counted")
    of_game = ("players", "totals", "winners", "ending", "dealer", "deal")
    rounds = [{key: round_[key] for key in of_round} for round_ in scored["rounds"]]
    return {key: scored[key] for key in of_game} | {"rounds": rounds}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_pads_figures_equal_pythons(phone, api, preset):
    random, endings = Random(preset), set()
    for _ in range(GAMES):
        rules = {"preset": preset, "tie": random.choice(["play-on", "shared", "went-out"])}
        rules["rounds"] = random.choice([None, None, 3])
        opening = scored = api.game(api.start(players=random.randint(2, 7), rules=rules))
        writes, expected = [], []
        for _ in range(WRITES):
            path, body = random_write(scored, random)
            scored = api.put(f"games/{opening['id']}/{path}", body).json
            writes.append((path, body))
            expected.append(figures(scored))
            endings.add(scored["ending"])
        on_the_pad = phone.page.evaluate(PLAY_ON_THE_PAD, [opening, writes])
        for write, ours, pythons in zip(writes, on_the_pad, expected, strict=True):
            assert ours == pythons, write
    assert endings == {None, "target", "rounds", "agreement"}
