"""The pad's JavaScript and the server's Python play the same seeded games, write by write."""

from random import Random

import pytest

from scorekeeper.rules.presets import PRESETS
from tests.helpers import game, score
from tests.random_games import random_house_rules, random_write

GAMES, WRITES = 10, 25

PLAY_ON_THE_PAD = """async ([opening, writes]) => {
    const main = document.querySelector("script[type=module]").src;
    const { applyWrite } = await import(new URL("changes.js", main));
    const { dealFor, finalTotals, names, standings } = await import(new URL("scoring.js", main));
    let game = opening;
    return writes.map(([path, body]) => {
        game = applyWrite(game, { op: "", path, body });
        const result = standings(game);
        const { rows, totals, outcome } = result;
        const { dealer, ...deal } = dealFor(game);
        return {
            players: names(game),
            totals: Object.fromEntries(totals),
            final_totals: Object.fromEntries(finalTotals(game, result)),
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
    of_game = ("players", "totals", "final_totals", "winners", "ending", "dealer", "deal")
    rounds = [{key: round_[key] for key in of_round} for round_ in scored["rounds"]]
    return {key: scored[key] for key in of_game} | {"rounds": rounds}


def as_the_pad_would_send(scored, body):
    """It marks its aces, and has the server arrange a whole hand."""
    if "entries" not in body:
        return body
    round_ = {key: value for key, value in body.items() if key not in ("after", "base_revision")}
    file = game(round_, rules=scored["rules"]) | {"players": scored["players"]}
    return body | score(file)["rounds"][0].get("settled", {})


@pytest.mark.parametrize("preset", PRESETS)
def test_the_pads_figures_equal_pythons(phone, api, preset):
    random, endings = Random(preset), set()
    for number in range(GAMES):
        rules = random_house_rules(preset, random) if number > 1 else {"preset": preset}
        players = random.randint(2, min(7, PRESETS[preset].most_players))
        opening = scored = api.game(api.start(players=players, rules=rules))
        writes, expected = [], []
        for _ in range(WRITES):
            path, body = random_write(scored, random)
            body = as_the_pad_would_send(scored, body)
            scored = api.put(f"games/{opening['id']}/{path}", body).json
            writes.append((path, body))
            expected.append(figures(scored))
            endings.add(scored["ending"])
        on_the_pad = phone.page.evaluate(PLAY_ON_THE_PAD, [opening, writes])
        for write, ours, pythons in zip(writes, on_the_pad, expected, strict=True):
            assert ours == pythons, write
    assert len(endings) > 2
