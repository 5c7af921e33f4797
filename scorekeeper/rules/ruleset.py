"""The rules of one game, as data."""

from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.rules.cards import ACE, JOKER_RANK, LOW, RANK_LETTERS, Card
from scorekeeper.rules.limits import MAX_PLAYERS
from scorekeeper.rules.traits import TRAITS, Formula, Traits

SMALLEST_SET = 3


class Aces(StrEnum):
    LOW = "low"
    HIGH = "high"
    HIGH_OR_LOW = "high-or-low"
    AROUND = "around"


class Tie(StrEnum):
    PLAY_ON = "play-on"
    SHARED = "shared"
    WENT_OUT = "went-out"


Scale = tuple[tuple[int, int], ...]
"""Pairs of (from this many players or this round, this figure), in rising order."""


@dataclass(frozen=True)
class Ruleset:
    """Rulesets are stored by field name, so a new field needs a default that changes nothing."""

    preset: str
    name: str
    summary: str
    formula: Formula
    values: tuple[int, ...]
    """What each rank is worth, from ace to king."""
    aces: Aces
    cards_by_players: Scale
    decks_by_players: Scale
    target: int | None
    rounds: int | None = None
    decks: int | None = None
    """A fixed number of decks, or None if the number of players decides."""
    tie: Tie = Tie.PLAY_ON
    most_players: int = MAX_PLAYERS

    jokers: int = 0
    """How many jokers each deck has."""
    joker_value: int = 15
    wild: tuple[str, ...] = ()
    """The wild ranks and cards, such as "2" or "AH". Jokers are always wild."""
    low_ace: int | None = None
    smallest_run: int = 3
    free_sets: bool = False
    """Whether a set may repeat a suit, and so have any size."""

    going_rummy: bool = False
    out_bonus: int = 0
    must_go_out: bool = False
    elimination: bool = False
    """Whether a player who reaches the target is out, and the last one in wins."""

    first_drop: int = 20
    middle_drop: int = 40
    full_count: int = 80
    spare_lone_sequence: bool = True

    knock_limit: int = 10
    upcard_rules: bool = False
    """Whether the upcard sets the knock limit, and doubles the hand if it is a spade."""
    gin_bonus: int = 20
    big_gin_bonus: int | None = None
    undercut_bonus: int = 10
    box_bonus: int = 20
    game_bonus: int = 100
    shutout_bonus: int = 100

    # How the cards are played. No score depends on these; the pad and the rules pages tell of them.
    cards_by_round: Scale = ()
    contracts: tuple[str, ...] = ()
    """For each round, an S for each set and an R for each run."""
    draws_for_deal: bool = False
    cuts: bool = False
    buried_treasure: bool = False
    final_discard: bool = False
    caveat: str = ""

    @property
    def traits(self) -> Traits:
        return TRAITS[self.formula]

    @property
    def seats_in_every_round(self) -> range:
        return range(self.most_players if self.traits.everyone_plays else 0)

    @property
    def counts_low_aces(self) -> bool:
        return self.traits.counts_tables and self.low_ace not in (None, self.values[0])

    @property
    def direction(self) -> int:
        """1 if highest wins and -1 if lowest does, so `score * direction` is greater if better."""
        return -1 if self.traits.lowest_wins else 1

    @property
    def scoring(self) -> tuple[object, ...]:
        """The settings that affect scores. Two games' points compare only if these are equal."""
        return (
            self.formula.value,
            self.values,
            self.joker_value if self.jokers else None,
            self.low_ace if self.counts_low_aces else None,
            self.going_rummy,
            self.out_bonus,
            self.upcard_rules,
            *(getattr(self, key) for key in self.traits.own_rules),
        )

    @property
    def takes_teams(self) -> bool:
        return self.traits.takes_teams and not self.elimination

    def with_cut(self, cut: Card | None) -> "Ruleset":
        """The rules of one round, in which the cut card's rank is wild, or for a joker the aces."""
        if cut is None or not self.traits.has_declaration:
            return self
        return replace(self, wild=(*self.wild, RANK_LETTERS[cut.rank or ACE]))

    def value(self, card: Card) -> int:
        if card.rank == JOKER_RANK:
            return self.joker_value
        if self.wild and self.traits.has_declaration and self.is_wild(card):
            return 0
        if card.mark == LOW and self.low_ace is not None and not self.is_wild(card):
            return self.low_ace
        return self.values[card.rank - ACE]

    def is_wild(self, card: Card) -> bool:
        if card.rank == JOKER_RANK:
            return True
        return bool(self.wild) and (
            card.letter in self.wild or card.letter + card.suit in self.wild
        )

    def cards_dealt(self, players: int, round_number: int = 1) -> int:
        if self.cards_by_round:
            return _figure_for(round_number, self.cards_by_round)
        return _figure_for(players, self.cards_by_players)

    def contract(self, round_number: int) -> str:
        return self.contracts[round_number - 1] if round_number <= len(self.contracts) else ""

    def decks_for(self, players: int) -> int:
        return self.decks or _figure_for(players, self.decks_by_players)


def _figure_for(count: int, steps: Scale) -> int:
    return next((figure for least, figure in reversed(steps) if count >= least), steps[0][1])
