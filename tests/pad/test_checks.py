"""The pad's own check of a round may miss a fault that Python finds, but never invents one."""

from copy import deepcopy
from random import Random

import pytest

from scorekeeper.cli.simulation import DECK, round_json
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.faults import why_no_meld
from scorekeeper.rules.melds import faces_of, kind_of, readings
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.game_json import write_pad_rules
from tests.helpers import NAMES, cards, hands, score_round, scores
from tests.random_games import random_house_rules

WITH_TABLES = [key for key, rules in PRESETS.items() if not rules.traits.has_showdown]


@pytest.fixture
def both(ask_node):
    """For each (rules, round), Python's flags by their codes, and what the pad finds."""

    def check(cases):
        scored = [score_round(round_, rules=rules) for rules, round_ in cases]
        asked = [
            {"rules": write_pad_rules(read_rules(rules)), "round": round_ | {"decks": one["decks"]}}
            for (rules, round_), one in zip(cases, scored, strict=True)
        ]
        flags = [{flag["code"]: flag["message"] for flag in one["flags"]} for one in scored]
        return list(zip(flags, ask_node("check.js", asked), strict=True))

    return check


def played(rules, random):
    return rules, round_json(read_rules(rules), NAMES[: random.randint(2, 5)], random)


def with_a_wrong_card(case, random):
    """One card of a table is swapped for one that is not in the round, so it is no duplicate."""
    rules, round_ = deepcopy(case)
    entries = round_["entries"].values()
    held = {card for entry in entries for side in entry.values() for card in side.split()}
    unused = [str(card) for card in DECK if str(card) not in held]
    if unused and (tabled := [entry for entry in entries if entry["table"]]):
        table = (entry := random.choice(tabled))["table"].split()
        table[random.randrange(len(table))] = random.choice(unused)
        entry["table"] = " ".join(table)
    return rules, round_


@pytest.mark.parametrize("preset", WITH_TABLES)
def test_no_legal_table_is_flagged_and_most_with_a_wrong_card_are(both, preset):
    """With -s, it prints the share that docs/performance.md gives."""
    random = Random(preset)
    usual = [played({"preset": preset}, random) for _ in range(100)]
    housed = [played(random_house_rules(preset, random), random) for _ in range(25)]
    wrong = [with_a_wrong_card(case, random) for case in usual + housed]
    found = both(wrong + usual + housed)
    for pythons, pads in found:
        assert "unchecked" in pythons or pads["flags"].keys() <= pythons.keys()
    illegal = [pads for pythons, pads in found[: len(usual)] if "not_melded" in pythons]
    caught = sum("not_melded" in pads["flags"] for pads in illegal)
    print(f"\n{preset}: caught {caught} of {len(illegal)}")
    assert caught >= len(illegal) * (0.7 if PRESETS[preset].jokers else 0.9) > 10


@pytest.mark.parametrize(
    ("rules", "round_"),
    [
        ({}, cards("KS AS 2S", "; 4D", out="Ann")),
        ({}, cards("7S JC QC KC", "7H ; 2D", "7D ; 3D", out="Ann")),
        ({}, cards("5H 6H 7H 9C ; 2D", "; 5H 2D", out="Ann")),
        ({}, cards("KS KH KD", "; K K", out="Ann")),
        ({"decks": 2}, cards("7S 7S 7H", "; 4D", out="Ann")),
        ({}, scores(45, -12)),
        ({}, hands(5, 47, out="Ann")),
        ({"preset": "basic-melds"}, cards("QS KS AS", "; 4D", out="Ann")),
        ({"preset": "rummy-500"}, cards("JOKER JOKER JOKER", "; 4D", out="Ann")),
        ({"preset": "contract"}, cards("5H 6H 7H", "9S 9D 9C ; 4D", out="Ann")),
        ({"preset": "contract"}, scores(0, -5, -10)),
        ({"preset": "gin"}, scores(10, 5)),
        ({"preset": "gin"}, hands(11, 20, out="Ann")),
        ({"preset": "oklahoma-gin"}, hands(2, 20, out="Ann", upcard="AS")),
    ],
)
def test_the_pad_raises_pythons_flags_in_the_same_words(both, rules, round_):
    ((pythons, pads),) = both([(rules, round_)])
    assert pads["flags"] == pythons != {}


@pytest.mark.parametrize(
    ("anns", "bobs", "ways"),
    [
        ("2H 2S 2D 3H 3S 3D AH", "JH QH KH", ["low", "high"]),
        ("KH KS KD QH QS QD AH", "2H 3H 4H", ["low", "high"]),
        ("AS 9H 9D 9C", "2S 3S 4S", ["low"]),
        ("AS 9H 9D 9C", "JS QS KS", ["high"]),
        ("AS 9H 9D 9C", "AH AD AC", ["high"]),
        ("AS 9H 9D 9C", "3S 4S 5S JOKER", ["low"]),
        ("AS 9H 9D 9C", "2S 3S", []),
        ("AS 2S 3S", "K K K", ["low", "high"]),
    ],
)
def test_the_ways_in_which_an_ace_can_lie(both, anns, bobs, ways):
    ((_, pads),) = both([({"preset": "rummy-500"}, cards(anns, f"{bobs} ; 5C", out="Ann"))])
    assert pads["aces"][0]["ways"] == ways


def test_check_cards_answers_as_the_referee_does(ask_node):
    random, cases = Random(1), []
    near = [card for card in DECK if card.rank in (1, 2, 3, 4, 12, 13) and card.suit in "SHD"]
    for _ in range(2000):
        rules = read_rules(random_house_rules(random.choice(list(PRESETS)), random))
        alike = [c for c in near if c.suit == "S" or (c.rank == 1 and len(cases) % 2)]
        pool = [*random.choice([near, alike, alike]), JOKER]
        cases.append((rules, tuple(random.choices(pool, k=random.randint(2, 5)))))
    asked = [{"rules": vars(rules), "cards": list(map(str, held))} for rules, held in cases]
    answers = ask_node("check.js", asked)
    for (rules, held), pads in zip(cases, answers, strict=True):
        found = readings(held, rules)
        assert pads == (kind_of(faces_of(found[0])) if found else why_no_meld(held, rules)[1])
    assert {"set", "run", "K-A-2 turns the corner"} < set(answers)
