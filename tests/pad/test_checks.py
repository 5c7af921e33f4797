"""The pad's own check of a round raises the same flags as Python's, in the same words."""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from scorekeeper.cli.simulation import DECK, round_json
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.faults import why_no_meld
from scorekeeper.rules.melds import faces_of, kind_of, readings
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.game_json import write_pad_rules
from scorekeeper.wording.sentences import short_name
from tests.helpers import NAMES, cards, hands, score, score_round, scores
from tests.random_games import random_game_file, random_house_rules, random_round

WITH_TABLES = [
    key for key, rules in PRESETS.items() if rules.has_usual_deck and not rules.traits.has_showdown
]


@pytest.fixture
def both(ask_node):
    """For each (rules, round), Python's flags by their codes, and what the pad finds."""

    def check(cases):
        scored = [score_round(round_, rules=rules) for rules, round_ in cases]
        asked = [
            {"rules": write_pad_rules(read_rules(rules)), "round": round_ | deal_of(one)}
            for (rules, round_), one in zip(cases, scored, strict=True)
        ]
        flags = [{flag["code"]: flag["message"] for flag in one["flags"]} for one in scored]
        return list(zip(flags, ask_node("check.js", asked), strict=True))

    return check


def deal_of(scored_round):
    return {key: scored_round[key] for key in ("decks", "wild") if key in scored_round}


def assert_same_flags(pythons, pads):
    """There are three exceptions. Python may give up on a table, and so may the pad. And an
    illegal table can often be read in several ways, so the two may name other cards."""
    if "unchecked" in pythons:
        return
    pythons, pads = dict(pythons), dict(pads)
    if pythons.pop("not_melded", None):
        pads.pop("not_melded", None)
    assert pads == pythons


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
        assert_same_flags(pythons, pads["flags"])
    illegal = [pads for pythons, pads in found[: len(usual)] if "not_melded" in pythons]
    caught = sum("not_melded" in pads["flags"] for pads in illegal)
    print(f"\n{preset}: caught {caught} of {len(illegal)}")
    has_wilds = PRESETS[preset].jokers or PRESETS[preset].has_wild_rounds
    assert caught >= len(illegal) * (0.9 if has_wilds else 1)
    assert len(illegal) > 10


@pytest.mark.parametrize(
    ("rules", "round_"),
    [
        ({}, cards("KS AS 2S", "; 4D", out="Ann")),
        ({}, cards("7S JC QC KC", "7H ; 2D", "7D ; 3D", out="Ann")),
        ({}, cards("5H 6H 7H 9C ; 2D", "; 5H 2D", out="Ann")),
        ({}, cards("KS KH KD", "; K K", out="Ann")),
        ({"decks": 2}, cards("7S 7S 7H", "; 4D", out="Ann")),
        ({}, cards("5H 6H 7H", "9S 9D 9C")),
        ({"preset": "rummy-500"}, cards("JH QH KH AH:low", "; 4D")),
        ({"preset": "gin"}, cards("AH 2H 3H 4H 5H 6H 7H 8H 9H 10H", "JH ; 4D", out="Ann")),
        ({"preset": "indian"}, scores(0, 95)),
        ({"preset": "five-crowns"}, hands(0, 2)),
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
        ("2H 2S 2D 3H 3S 3D AH", "JH QH KH", ["high"]),
        ("KH KS KD QH QS QD AH", "2H 3H 4H", ["low"]),
        ("AH 9H 9D 9C", "2H 3H 4H JH QH KH", ["low", "high"]),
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


@pytest.mark.parametrize("preset", PRESETS)
def test_rounds_of_points_and_scores_get_the_same_flags(both, preset):
    random, cases = Random(preset), []
    for _ in range(60):
        file = random_game_file(preset, random)
        round_ = random_round(score(file), random)
        if round_.get("entries") and '"cards"' not in json.dumps(round_):
            round_.pop("dealer", None)
            with suppress(InputError):
                score_round(round_, rules=file["rules"])
                cases.append((file["rules"], round_))
    assert len(cases) > 20
    for pythons, pads in both(cases):
        assert_same_flags(pythons, pads["flags"])


def test_house_rules_come_to_the_same_ruleset_and_words(ask_node):
    random = Random(1)
    houses = [random_house_rules(preset, random) for preset in [*PRESETS] * 20]
    for house, pads in zip(
        houses, ask_node("check.js", [{"house": one} for one in houses]), strict=True
    ):
        pythons = json.loads(json.dumps(write_pad_rules(read_rules(house))))
        for key in ("rulebook", "cards_by_round", "contracts"):  # The pad makes no use of these.
            pythons.pop(key, None)
        assert {key: pads[key] for key in pythons} == pythons


def test_names_are_matched_and_shortened_alike(ask_node):
    names = ["Aslı", "Asli", "İpek", "ipek", "Straße", "STRASSE", "ΟΔΥΣΣΕΑΣ", "Οδυσσεας", "李明"]  # noqa: RUF001
    names += [
        "Christopher Robin",
        "Christopher Lee",
        "Grandmother Rose",
        "Maximiliana1",
        "Maximiliana2",
    ]
    (pads,) = ask_node("check.js", [{"names": names}])
    keys = [key for key, _ in pads]
    pythons = list(map(name_key, names))
    assert list(map(keys.index, keys)) == list(map(pythons.index, pythons))
    assert [short for _, short in pads] == [short_name(name, names) for name in names]


def test_check_cards_answers_as_the_referee_does(ask_node):
    random, cases = Random(1), []
    near = [card for card in DECK if card.rank in (1, 2, 3, 4, 12, 13) and card.suit in "SHD"]
    for _ in range(2000):
        rules = read_rules(random_house_rules(random.choice(WITH_TABLES), random))
        alike = [c for c in near if c.suit == "S" or (c.rank == 1 and len(cases) % 2)]
        pool = [*random.choice([near, alike, alike]), JOKER]
        cases.append((rules, tuple(random.choices(pool, k=random.randint(2, 5)))))
    asked = [
        {"rules": write_pad_rules(rules), "cards": list(map(str, held))} for rules, held in cases
    ]
    answers = ask_node("check.js", asked)
    for (rules, held), pads in zip(cases, answers, strict=True):
        found = readings(held, rules)
        if rules.wilds_meld_alone and len(held) > 2 and all(map(rules.is_wild, held)):
            assert pads == "set"
            continue
        assert pads == (kind_of(faces_of(found[0])) if found else why_no_meld(held, rules)[1])
    assert {"set", "run", "K-A-2 turns the corner"} < set(answers)


def test_a_run_round_the_corner_is_flagged_though_each_half_is_a_meld(both):
    ((_, pads),) = both([({}, cards("QS KS AS 2S 3S", "; 4D", out="Ann"))])
    assert "K-A-2 turns the corner" in pads["flags"]["not_melded"]
