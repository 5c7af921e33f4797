"""The scoring formulas by name, and what each implies for the rest of the game.

Code outside a formula never asks which game is being played. It asks `rules.traits` for the one
property that it needs, so a new game only has to be described here. The pad is sent this table too.
"""

from dataclasses import dataclass, field
from enum import StrEnum


class Formula(StrEnum):
    TABLE_MINUS_HAND = "table-minus-hand"
    WINNER_TAKES_HANDS = "winner-takes-hands"
    PENALTY = "penalty"
    GIN = "gin"
    SHOW = "show"


@dataclass(frozen=True)
class Traits:
    counts_tables: bool = False
    """The cards on a player's table score points."""
    counts_own_hand: bool = False
    """A player's score can be worked out without anyone else's cards."""
    lowest_wins: bool = False
    is_interchangeable: bool = True
    """A house rule may put this formula in place of another such formula."""
    ends_by_knock: bool = False
    """Whoever ends a round may still hold cards, and a round that nobody ends is drawn."""
    has_showdown: bool = False
    """Melds stay in the hand until the round ends, so the referee can arrange a whole hand."""
    everyone_plays: bool = False
    """Every seat is filled, and has a score in every round even if it has no entry."""
    winner_deals: bool = False
    """The winner of a round deals the next. Otherwise the deal passes to the left."""
    has_end_bonuses: bool = False
    """Bonuses are added to the totals when the game ends."""
    has_declaration: bool = False
    """A wild rank is cut, players may drop, and a hand's melds count only beside its sequences."""
    takes_teams: bool = False
    went_out: str = "went out"
    """What the players say of whoever ended the round."""
    hand: str = "hand"
    """What they call the cards that a player is left with."""
    own_rules: dict[str, str] = field(default_factory=dict)
    """The label of each `Ruleset` field that only this formula scores by: points, or yes or no.
    That makes it a house rule, in the game file, the editor and the pad."""


TRAITS = {
    Formula.TABLE_MINUS_HAND: Traits(counts_tables=True, counts_own_hand=True, takes_teams=True),
    Formula.WINNER_TAKES_HANDS: Traits(),
    Formula.PENALTY: Traits(counts_own_hand=True, lowest_wins=True, takes_teams=True),
    Formula.SHOW: Traits(
        counts_own_hand=True,
        lowest_wins=True,
        is_interchangeable=False,
        has_showdown=True,
        has_declaration=True,
        went_out="declared",
        own_rules={
            "first_drop": "First drop",
            "middle_drop": "Middle drop",
            "full_count": "Full count",
            "spare_lone_sequence": "A lone pure sequence is spared",
        },
    ),
    Formula.GIN: Traits(
        is_interchangeable=False,
        ends_by_knock=True,
        has_showdown=True,
        everyone_plays=True,
        winner_deals=True,
        has_end_bonuses=True,
        went_out="knocked",
        hand="deadwood",
        own_rules={
            "gin_bonus": "Gin bonus",
            "big_gin_bonus": "Big gin bonus",
            "undercut_bonus": "Undercut bonus",
            "box_bonus": "Each box",
            "game_bonus": "Game bonus",
            "shutout_bonus": "Shutout bonus",
        },
    ),
}
OWN_RULES = {key: label for one in TRAITS.values() for key, label in one.own_rules.items()}
