"""Python plays seeded games write by write, and Node must get the same from the pad's scoring."""

from random import Random

import pytest

from scorekeeper.book.requests import round_change
from scorekeeper.formats.event_json import read_event
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.places import sides_in_order
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.standings import standings
from scorekeeper.web.game_json import write_stored_game
from scorekeeper.wording.sentences import why_they_won
from tests.helpers import NAMES, game
from tests.random_games import random_house_rules, random_write, rare_write

GAMES, WRITES = 12, 25


def only(keys, whole):
    return {key: whole[key] for key in keys.split()}


def figures(scored):
    def of_round(round_):
        receipts = {
            name: [only("kind text points cards", line) for line in lines]
            for name, lines in round_["receipts"].items()
        }
        return only("out dealer decks scores totals counted", round_) | {
            "receipts": receipts,
            "wild": round_.get("wild"),
            "rejoined_at": round_.get("rejoined_at", {}),
        }

    return only("players totals final_totals winners ending dealer deal", scored) | {
        "bonuses": [[line["player"], line["text"], line["points"]] for line in scored["bonuses"]],
        "details": [scored["title"], scored["date"], scored["series"], scored["ruleset"]["name"]],
        "disputes": [[one["id"], one["outcome"]] for one in scored["disputes"]],
        "eliminated": scored.get("eliminated", []),
        "teams": [team["players"] for team in scored.get("teams", [])],
        "balances": scored.get("balances"),
        "places": scored.get("places", {}),
        "rounds": list(map(of_round, scored["rounds"])),
    }


def figures_not_in_the_api(state):
    result, first_dealer = standings(state), (state.live_rounds or [state.next_deal])[0].dealer
    return {
        "rematch_dealer": state.names[state.left_of(first_dealer, state.in_game)],
        "order": [[state.names[seat] for seat in side] for side in sides_in_order(state, result)],
        "why": why_they_won(state, result),
    }


def play_in_python(rules, players, random):
    """The game as the pad is first sent it, the writes, and the figures after each write."""
    fields = {"stake": {"game": 101, "point": 1}}
    if players > 2 and read_rules(rules).takes_teams and random.random() < 0.5:
        fields["teams"] = [NAMES[:players:2], NAMES[1:players:2]]
    state = read_game_file(game(players=players, rules=rules, **fields)).opening
    opening = scored = write_stored_game(state)
    writes, expected = [], []
    for _ in range(WRITES):
        write = rare_write if random.random() < 0.15 else random_write
        path, body = write(scored, random)
        kind, own_id = path.split("/")
        if body.get("type") == "switch_rules" and state.rules.traits.has_showdown:
            continue  # Whole hands would need arranging, which only the scorebook can do.
        try:
            if kind == "rounds":
                change = round_change(state, own_id, body)
            else:
                change = read_event(body | {"op": own_id}, state, "owner")
            state = change.apply(state, Scorer())
        except InputError:
            continue
        scored = write_stored_game(state)
        content = body["round"] if body.get("type") == "insert" else body
        # The pad settles aces by itself, but the scorebook arranges a whole hand for it.
        is_whole = any("cards" in entry for entry in content.get("entries", {}).values())
        stored = next((one for one in scored["rounds"] if one["id"] == own_id), {})
        writes.append((path, body, stored["settled"]) if is_whole else (path, body))
        expected.append(figures(scored) | figures_not_in_the_api(state))
    return {"opening": opening, "writes": writes}, expected


@pytest.mark.parametrize("preset", PRESETS)
def test_the_pads_figures_and_receipts_equal_pythons(ask_node, preset):
    random, cases = Random(preset), []
    for number in range(GAMES):
        rules = random_house_rules(preset, random) if number > 1 else {"preset": preset}
        players = random.randint(2, min(7, PRESETS[preset].most_players))
        cases.append(play_in_python(rules, players, random))
    on_the_pad = ask_node("play.js", [case for case, _ in cases])
    for (case, expected), found in zip(cases, on_the_pad, strict=True):
        for write, ours, pythons in zip(case["writes"], found, expected, strict=True):
            assert ours == pythons, write
    assert len({step["ending"] for _, expected in cases for step in expected}) > 2
