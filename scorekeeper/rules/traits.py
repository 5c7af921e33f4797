"""The scoring formulas by name, and what each implies for the rest of the game.

Code outside a formula never asks which game is being played. It asks `rules.traits` for the one
property that it needs, so a new game only has to be described here. The pad is sent this table too.
"""

from dataclasses import dataclass
from enum import StrEnum


class Formula(StrEnum):
    TABLE_MINUS_HAND = "table-minus-hand"
    WINNER_TAKES_HANDS = "winner-takes-hands"
    PENALTY = "penalty"
    GIN = "gin"
    SHOW = "show"
    HIGHEST_SCORE = "highest-score"
    LOWEST_SCORE = "lowest-score"


@dataclass(frozen=True)
class Traits:
    has_cards: bool = True
    """Rounds may be entered as cards. Otherwise the game is one that we only keep numbers for."""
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
    has_wild_cut: bool = False
    """A card is cut in each round. Its rank is wild, and wild cards count nothing."""
    has_drops: bool = False
    """A player may give up a round for a fixed score, and no hand counts more than a full count."""
    needs_sequences: bool = False
    """A hand's melds count only if it has enough sequences."""
    takes_teams: bool = False
    went_out: str = "went out"
    """What the players say of whoever ended the round."""
    hand: str = "hand"
    """What they call the cards that a player is left with."""
    own_rules: tuple[str, ...] = ()
    """The fields of `Ruleset` that only this formula scores by."""


TRAITS = {
    Formula.TABLE_MINUS_HAND: Traits(counts_tables=True, counts_own_hand=True, takes_teams=True),
    Formula.WINNER_TAKES_HANDS: Traits(),
    Formula.PENALTY: Traits(counts_own_hand=True, lowest_wins=True, takes_teams=True),
    Formula.SHOW: Traits(
        counts_own_hand=True,
        lowest_wins=True,
        is_interchangeable=False,
        has_showdown=True,
        has_wild_cut=True,
        has_drops=True,
        needs_sequences=True,
        went_out="declared",
        own_rules=("first_drop", "middle_drop", "full_count", "spare_lone_sequence"),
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
        own_rules=(
            "gin_bonus",
            "big_gin_bonus",
            "undercut_bonus",
            "box_bonus",
            "game_bonus",
            "shutout_bonus",
        ),
    ),
    Formula.HIGHEST_SCORE: Traits(
        has_cards=False, counts_own_hand=True, is_interchangeable=False, takes_teams=True
    ),
    Formula.LOWEST_SCORE: Traits(
        has_cards=False,
        counts_own_hand=True,
        lowest_wins=True,
        is_interchangeable=False,
        takes_teams=True,
    ),
}
