"""The parts of a round, and of an entry, that only some rummies record.

Each is a field of `Round` or `Entry`, and a row here. The game file, the database, the previews,
the typed form and the pad all work from these rows. Only its formula knows what an extra means.
"""

from dataclasses import dataclass

from scorekeeper.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Extra:
    """One extra. Its value is true or false, unless it is a card or has choices."""

    key: str
    label: str
    asked_if: str
    """The field of a ruleset, or of its traits, that calls for it."""
    prompt: str = ""
    """What a form says, where the label alone would not do."""
    is_card: bool = False
    choices: tuple[str, ...] = ()
    values_cards: bool = False
    """It is needed only where cards are given."""
    replaces_hand: bool = False

    def is_asked(self, rules: Ruleset) -> bool:
        return rules.holds(self.asked_if)


ROUND_EXTRAS = (
    Extra("rummy", "Went rummy", "going_rummy", "Went rummy, with the whole hand in one turn"),
    Extra("big_gin", "Big gin", "ends_by_knock"),
    Extra("upcard", "Upcard", "upcard_rules", "Which was the upcard?", is_card=True),
    Extra("cut", "Cut", "has_wild_cut", "Which card was cut?", is_card=True, values_cards=True),
)
ENTRY_EXTRAS = (
    Extra("drop", "Drop", "has_drops", choices=("first", "middle"), replaces_hand=True),
    Extra("wrong_show", "Wrong show", "has_drops", replaces_hand=True),
    Extra("rejoin", "Rejoin", "elimination"),
)
