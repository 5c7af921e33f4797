"""How a game's house rules differ from its preset, in words."""

from typing import Any

from scorekeeper.formats.house_rules import HOUSE_RULES, HouseRule, RuleKind
from scorekeeper.formats.rulesets import house_rules
from scorekeeper.rules.cards import SUIT_SYMBOLS
from scorekeeper.rules.phrases import counted, figure, listed
from scorekeeper.rules.ruleset import Ruleset


def wild_cards(rules: Ruleset) -> list[str]:
    """What is wild in every round."""
    jokers = ["jokers"] if rules.jokers else []
    return jokers + [_wild_card(card) for card in rules.wild]


def house_rules_in_words(rules: Ruleset) -> list[str]:
    sentences = []
    for key, value in house_rules(rules).items():
        rule = HOUSE_RULES[key]
        if rule.kind is RuleKind.VALUES:
            changes = (f"{rank}: {counted(points, 'point')}" for rank, points in value.items())
            sentences.append(f"{'; '.join(changes)}.")
        elif rule.kind is not RuleKind.TEXT:
            sentences.append(f"{rule.label}: {_setting_in_words(rule, value)}.")
    return sentences


def _setting_in_words(rule: HouseRule, value: Any) -> str:
    if value is None:
        return rule.blank.lower()
    if rule.kind is RuleKind.SWITCH:
        return "yes" if value else "no"
    if rule.kind is RuleKind.NUMBER:
        return figure(value)
    if rule.kind is RuleKind.CHOICE:
        return rule.choices[value].lower()
    if not value:
        return "none"
    if rule.kind is RuleKind.SCHEDULE:
        return f"our own, of {counted(len(value), 'round')}"
    return listed(map(_wild_card, value))


def _wild_card(written: str) -> str:
    if written[-1] in SUIT_SYMBOLS:
        return written.translate(str.maketrans(SUIT_SYMBOLS))
    return f"every {written}"
