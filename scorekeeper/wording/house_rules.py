"""How a game's house rules differ from its preset, in words."""

from scorekeeper.formats.rulesets import house_rules
from scorekeeper.rules.cards import SUIT_SYMBOLS
from scorekeeper.rules.phrases import counted, figure, listed
from scorekeeper.rules.ruleset import Aces, Ruleset
from scorekeeper.rules.traits import OWN_RULES, Formula

FORMULAS = {
    Formula.TABLE_MINUS_HAND: "Table minus hand",
    Formula.WINNER_TAKES_HANDS: "The winner takes the hands",
    Formula.PENALTY: "Hands are penalties; lowest wins",
    Formula.GIN: "Gin",
    Formula.SHOW: "Indian Rummy",
}
ACES = {
    Aces.LOW: "Low only",
    Aces.HIGH: "High only",
    Aces.HIGH_OR_LOW: "High or low",
    Aces.AROUND: "Around the corner",
}
LABELS = {
    "formula": "Scoring",
    "values": "Card values",
    "knock_limit": "Knock limit",
    **OWN_RULES,
    "elimination": "Out at the target",
    "out_bonus": "Bonus for going out",
    "going_rummy": "Going rummy doubles",
    "must_go_out": "Must go out to win",
    "aces": "Aces in runs",
    "low_ace": "Low ace in a run",
    "jokers": "Jokers a deck",
    "wild": "Wild cards",
}


def wild_cards(rules: Ruleset) -> list[str]:
    symbols = str.maketrans(SUIT_SYMBOLS)
    return [c.translate(symbols) if c[-1] in SUIT_SYMBOLS else f"every {c}" for c in rules.wild]


def setting_in_words(rules: Ruleset, key: str) -> str:
    value = getattr(rules, key)
    if key == "wild":
        return listed(wild_cards(rules) or ["none"])
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "as gin" if key == "big_gin_bonus" else "as any ace"
    return figure(value) if isinstance(value, int) else (FORMULAS.get(value) or ACES[value]).lower()


def house_rules_in_words(rules: Ruleset) -> list[str]:
    sentences = []
    for key, value in house_rules(rules).items():
        if key == "values":
            changes = (f"{rank}: {counted(points, 'point')}" for rank, points in value.items())
            sentences.append(f"{'; '.join(changes)}.")
        elif key in LABELS:
            sentences.append(f"{LABELS[key]}: {setting_in_words(rules, key)}.")
    return sentences
