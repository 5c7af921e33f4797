import json
import unicodedata

import pytest

from scorekeeper.rules.errors import InputError
from tests.helpers import NAMES, cards, game, score, scores

BASIC = {"preset": "basic"}


def entry(**fields):
    return game(scores(0, 0), {"entries": {"Bob": fields}})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    content = {"players": ["Zoë", "Bob"], "rounds": [{"entries": {"Zoë": {"table": "5♥ 6♥ 7♥"}}}]}
    text = json.dumps(content, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    data = (f"\ufeff{text}" if encoding == "utf-16-be" else text).encode(encoding)
    assert score(data)["totals"] == {"Zoë": 15, "Bob": 0}


def test_names_match_loosely_and_are_reported_as_spelled_in_players():
    typed = unicodedata.normalize("NFD", " ZOË ")
    content = {"players": ["Zoë", "Bob"], "rounds": [{"out": typed, "entries": {"bob": {}}}]}
    assert score(content)["rounds"][0]["scores"] == {"Zoë": 0, "Bob": 0}


def test_a_name_is_never_taken_for_a_template():
    content = {"players": ["{1} %s", "{0.__class__}"], "rounds": [{"entries": {}}]}
    content["rounds"][0]["entries"] = {name: {} for name in content["players"]}
    assert "{1} %s and {0.__class__} hold" in score(content)["rounds"][0]["flags"][0]["message"]


def test_every_optional_key_is_read():
    round_ = scores(5, 0, id="first", dealer="Bob", decks=2, rummy=True, big_gin=False, note="hm")
    fields = {"format": 1, "id": "g", "title": "T", "place": "P", "date": "2026-07-01"}
    scored = score(game(round_ | {"upcard": "4s"}, **fields, away=[], ended=False, history=[{}]))
    assert (scored["title"], scored["place"], scored["date"]) == ("T", "P", "2026-07-01")
    assert (scored["rounds"][0]["upcard"], scored["totals"]["Ann"]) == ("4S", 5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (entry(hand="2C 5X"), "round 2, Bob, hand: cannot read “5X”"),
        (entry(hand="JOKER"), "round 2, Bob, hand: Rummy Point has no jokers"),
        (entry(hand=5), "round 2, Bob, hand: expected cards as text"),
        (entry(hnad="2C"), "round 2, Bob: unknown key “hnad”. Did you mean “hand”?"),
        (entry(hand="2C", hand_points=5), "round 2, Bob, hand: give cards or points"),
        (entry(score=5, table=""), "round 2, Bob, score: give a final score or a table"),
        (entry(cards="2C"), "round 2, Bob, cards: a whole unsorted hand is for Gin"),
        (entry(score="45"), "score: expected a whole number, not the text “45”"),
        (entry(score=True), "expected a whole number, not true"),
        (entry(score=4.5), "expected a whole number, not 4.5"),
        (entry(score=None), "expected a whole number, not null"),
        (entry(score=10_000), "limits of -9,999 to 9,999"),
        (entry(hand_points=-5), "limits of 0 to 9,999"),
        (entry(note="x" * 501), "a note has at most 500 characters"),
        (entry(table="2C " * 126, hand="3C " * 125), "round 2: a round holds at most 250 cards"),
        (game({"entries": {"Zed": {}}}), "round 1: “Zed” is not in this game"),
        (game({"entries": {"Ann": {}, "ann": {}}}), "round 1: “Ann” has more than one entry"),
        (game({}), "round 1: “entries” is missing"),
        (game(scores(0, id="a"), scores(0, id="a")), "round 2, id: an earlier round has the id"),
        (game(cards("", ""), rules=BASIC), "round 1, out: Ann and Bob hold nothing"),
        (
            game({"entries": {"Ann": {"score": 5}, "Bob": {}}}, rules=BASIC),
            "everyone or for no one",
        ),
        (game(*[scores(0)] * 5001), "at most 5,000 rounds"),
        (game(rules={"preset": "canasta"}), "rules, preset: expected “rummy-point”"),
        (game(rules={"target": 1_000_001}), "rules, target: expected a number within the limits"),
        (game(rules={"decks": 5}), "rules, decks"),
        (game(rules={"tie": []}), "rules, tie"),
        (game(date="2026-02-30"), "date: expected a date"),
        (game(format=2, novelty=1), "newer Scorekeeper"),
        (game(players=1), "2 to 12 players, not 1"),
        ({"players": [*NAMES, "Max"]}, "2 to 12 players, not 13"),
        ({"players": ["Ann", "ANN "]}, "“ANN” is listed twice"),
        ({"players": ["Ann", "x" * 41]}, "a name has at most 40 characters"),
        ({"players": ["Ann", " \u200b"]}, "a name cannot be empty"),
        ({"players": ["Ann", "B\x1b[2J"]}, "cannot be shown"),
        ({"players": ["Ann", "\ud800"]}, "cannot be shown"),
        ([], "expected an object, not a list"),
        (b"", "empty"),
        (b'{"players": ["Ann",\n "Bob",]}', "line 2, column"),
        (b'{"players": ["Zo\xeb"]}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (
            b'{"players": ["A", "B"], "rounds": [{"entries": {"A": {"score": 1, "score": 2}}}]}',
            "round 1, A: “score” is given more than once",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(InputError) as refusal:
        score(content)
    assert message in str(refusal.value)
