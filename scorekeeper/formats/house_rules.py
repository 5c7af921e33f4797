"""Every house rule, declared once. The game file, the pad's editor and the rules pages follow."""

from dataclasses import dataclass, field
from enum import StrEnum

from scorekeeper.rules.limits import (
    MAX_CARDS_DEALT,
    MAX_DECKS,
    MAX_JOKERS,
    MAX_NAME,
    MAX_NOTE,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_SCHEDULED_ROUNDS,
    MAX_TARGET,
)
from scorekeeper.rules.ruleset import Aces, Ruleset, Tie
from scorekeeper.rules.traits import Formula


class RuleKind(StrEnum):
    NUMBER = "number"
    CHOICE = "choice"
    SWITCH = "switch"
    TEXT = "text"
    VALUES = "values"
    WILD = "wild"
    SCHEDULE = "schedule"


@dataclass(frozen=True)
class HouseRule:
    key: str
    """Its key in a game file, which is also its field of `Ruleset`."""
    label: str
    kind: RuleKind = RuleKind.NUMBER
    least: int = 0
    most: int = MAX_POINTS
    """The greatest number, or the greatest length of a text or a schedule."""
    blank: str = ""
    """What it means to leave a number out. If this is empty, the number cannot be left out."""
    choices: dict[StrEnum, str] = field(default_factory=dict)
    needs: tuple[str, ...] = ("has_cards",)
    """It applies to rules of which all these hold, and none of `unless`: see `Ruleset.holds`."""
    unless: tuple[str, ...] = ()
    is_common: bool = False
    """Families often change it, so the editor shows it first."""
    is_option: bool = False
    """It can change during a game, since no round's score depends on it."""

    def applies_to(self, rules: Ruleset) -> bool:
        return all(map(rules.holds, self.needs)) and not any(map(rules.holds, self.unless))


TIES: dict[StrEnum, str] = {
    Tie.PLAY_ON: "Play on",
    Tie.SHARED: "Share the win",
    Tie.WENT_OUT: "Whoever went out wins",
}
_FORMULAS: dict[StrEnum, str] = {
    Formula.TABLE_MINUS_HAND: "Table minus hand",
    Formula.WINNER_TAKES_HANDS: "The winner takes the hands",
    Formula.PENALTY: "Hands are penalties; lowest wins",
}
_ACES: dict[StrEnum, str] = {
    Aces.LOW: "Low only",
    Aces.HIGH: "High only",
    Aces.HIGH_OR_LOW: "High or low",
    Aces.AROUND: "Around the corner",
}
_GIN, _INDIAN, _MELDS = ("has_end_bonuses",), ("has_drops",), ("has_usual_deck",)

# The order is that of the editor, and of the sentences that say how a game differs from its preset.
_DECLARED = (
    HouseRule("name", "Name", RuleKind.TEXT, most=MAX_NAME, needs=()),
    HouseRule(
        "target", "Play to", least=1, most=MAX_TARGET, blank="No target",
        needs=(), is_common=True, is_option=True,
    ),
    HouseRule(
        "rounds", "Rounds", least=1, most=MAX_ROUNDS, blank="No limit",
        needs=(), is_common=True, is_option=True,
    ),
    HouseRule(
        "cards", "Cards dealt", least=1, most=MAX_CARDS_DEALT, blank="As usual",
        unless=("has_showdown",), is_common=True,
    ),
    HouseRule(
        "decks", "Decks", least=1, most=MAX_DECKS, blank="As usual", is_common=True, is_option=True
    ),
    HouseRule("jokers", "Jokers a deck", most=MAX_JOKERS, is_common=True),
    HouseRule(
        "elimination", "Out at the target", RuleKind.SWITCH, needs=("lowest_wins",), is_common=True
    ),
    HouseRule("values", "Card values", RuleKind.VALUES, is_common=True),
    HouseRule("knock_limit", "Knock limit", needs=_GIN, unless=("upcard_rules",), is_common=True),
    HouseRule("gin_bonus", "Gin bonus", needs=_GIN, is_common=True),
    HouseRule("big_gin_bonus", "Big gin bonus", blank="As gin", needs=_GIN, is_common=True),
    HouseRule("undercut_bonus", "Undercut bonus", needs=_GIN, is_common=True),
    HouseRule("box_bonus", "Each box", needs=_GIN, is_common=True),
    HouseRule("game_bonus", "Game bonus", needs=_GIN),
    HouseRule("shutout_bonus", "Shutout bonus", needs=_GIN),
    HouseRule("first_drop", "First drop", needs=_INDIAN, is_common=True),
    HouseRule("middle_drop", "Middle drop", needs=_INDIAN, is_common=True),
    HouseRule("full_count", "Full count", needs=_INDIAN, is_common=True),
    HouseRule(
        "spare_lone_sequence", "A lone pure sequence is spared", RuleKind.SWITCH, needs=_INDIAN
    ),
    HouseRule(
        "schedule", "Rounds that differ", RuleKind.SCHEDULE, most=MAX_SCHEDULED_ROUNDS,
        needs=(), unless=("has_showdown",), is_common=True,
    ),
    HouseRule(
        "formula", "Scoring", RuleKind.CHOICE, choices=_FORMULAS, needs=("is_interchangeable",)
    ),
    HouseRule("wild", "Wild cards", RuleKind.WILD),
    HouseRule("wild_value", "A wild card is worth", blank="Its own value", unless=_INDIAN),
    HouseRule("out_bonus", "Bonus for going out", least=-MAX_POINTS),
    HouseRule("aces", "Aces in runs", RuleKind.CHOICE, choices=_ACES, needs=_MELDS),
    HouseRule("low_ace", "Low ace in a run", blank="As any ace", needs=(*_MELDS, "counts_tables")),
    HouseRule("smallest_run", "Cards in a run", least=3, most=4, needs=_MELDS, unless=_INDIAN),
    HouseRule("free_sets", "A set may repeat suits", RuleKind.SWITCH, needs=_MELDS, unless=_INDIAN),
    HouseRule("going_rummy", "Going rummy doubles", RuleKind.SWITCH, unless=("lowest_wins", *_GIN)),
    HouseRule("must_go_out", "Must go out to win", RuleKind.SWITCH, unless=("lowest_wins", *_GIN)),
    HouseRule(
        "tie", "If the leaders tie", RuleKind.CHOICE, choices=TIES,
        needs=(), unless=("elimination", "must_go_out"), is_option=True,
    ),
    HouseRule("note", "Our rules, in our own words", RuleKind.TEXT, most=MAX_NOTE, needs=()),
)  # fmt: skip

HOUSE_RULES = {rule.key: rule for rule in _DECLARED}
OPTIONS = tuple(rule.key for rule in _DECLARED if rule.is_option)
