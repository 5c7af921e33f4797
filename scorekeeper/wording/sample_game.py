"""A round that shows what a set of rules does."""

from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.formats.values import Json
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.ruleset import Aces, Ruleset


def sample_game(rules: Ruleset) -> Game:
    round_: Json = {"out": "Ann", "rummy": rules.going_rummy}
    anns: Json
    held = "JOKER" if rules.jokers else "9C"
    if rules.traits.has_declaration:
        round_["cut"] = "8C"
        anns, bobs = {}, {"cards": "4S 5S 6S 9H 9D 9C KD KC KS 2C 7D 3H 8H"}
    elif rules.traits.ends_by_knock:
        round_["upcard"] = "8S"
        anns = {"table": "3H 4H 5H 6H / KS KD KC / 9S 9H 9D"}
        bobs = {"table": "JC JD JH / 6C 7C 8C", "hand": f"AD 4S 7D {held}"}
    else:
        foot = "5H" if rules.aces is Aces.HIGH else "AH"
        anns = {"table": f"{foot} 2H 3H 4H / KS KD KC"}
        bobs = {"table": "7S 7H 7D", "hand": f"AS QD {held}"}
    round_["entries"] = {"Ann": anns, "Bob": bobs}
    content = {"rules": write_rules(rules), "players": ["Ann", "Bob"], "rounds": [round_]}
    return read_game_file(content).play(Referee())
