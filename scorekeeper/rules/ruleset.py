"""The rules of one game, as data."""

from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.rules.cards import ACE, JOKER_RANK, LOW, RANK_LETTERS, RANKS, SUITS, Card
from scorekeeper.rules.limits import MAX_PLAYERS
from scorekeeper.rules.traits import TRAITS, Formula, Traits

SMALLEST_SET = 3
CARDS_IN_A_SHOW = 13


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
"""Pairs of (from this many players, this figure), in rising order."""


@dataclass(frozen=True)
class ScheduledRound:
    """What is special about one round of a game whose rounds differ."""

    cards: int | None = None
    wild: str = ""
    """The letter of the rank that is wild in this round."""
    contract: str = ""
    """The family's own words. A preset writes an S for each set and an R for each run."""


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
    cards: int | None = None
    """A fixed number of cards for each player, or None if the number of players decides."""
    schedule: tuple[ScheduledRound, ...] = ()
    note: str = ""

    suits: int = len(SUITS)
    lowest_rank: int = ACE
    jokers: int = 0
    """How many jokers each deck has."""
    joker_value: int = 15
    wild: tuple[str, ...] = ()
    """The wild ranks and cards, such as "2" or "AH". Jokers are always wild."""
    wild_value: int | None = None
    """What a wild card other than a joker is worth, or None for its own value."""
    wilds_meld_alone: bool = False
    low_ace: int | None = None
    smallest_run: int = 3
    free_sets: bool = False
    """Whether a set may repeat a suit, and so have any size."""

    has_last_turn: bool = False
    """Whether everyone has a turn after a player goes out, so that several may hold nothing."""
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
    def has_usual_deck(self) -> bool:
        """Whether the cards are ordinary ones. No others are checked for melds or for copies."""
        return self.traits.has_cards and self.suits == len(SUITS)

    @property
    def ranks(self) -> range:
        return range(self.lowest_rank, RANKS.stop)

    @property
    def has_wild_rounds(self) -> bool:
        return any(one.wild for one in self.schedule)

    @property
    def scoring(self) -> tuple[object, ...]:
        """The settings that affect scores. Two games' points compare only if these are equal."""
        if not self.traits.has_cards:
            return self.formula.value, self.name.lower()
        settings = (
            self.formula.value,
            self.values,
            self.joker_value if self.jokers else None,
            self.low_ace if self.counts_low_aces else None,
            self.going_rummy,
            self.out_bonus,
            self.upcard_rules,
            *(getattr(self, key) for key in self.traits.own_rules),
        )
        return settings if self.wild_value is None else (*settings, self.wild_value)

    @property
    def takes_teams(self) -> bool:
        return self.traits.takes_teams and not self.elimination

    def holds(self, key: str) -> bool:
        """Whether this field of the ruleset, or of its traits, is set."""
        return bool(getattr(self if hasattr(self, key) else self.traits, key))

    def in_round(self, cut: Card | None = None, wild: str | None = None) -> "Ruleset":
        """The rules of one round. Its own wild rank is wild, and so is that of the cut card."""
        ranks = [wild] if wild else []
        if cut and self.traits.has_wild_cut:
            ranks.append(wild_rank_of(cut))
        added = [rank for rank in ranks if rank not in self.wild]
        return replace(self, wild=(*self.wild, *added)) if added else self

    def value(self, card: Card) -> int:
        if card.rank == JOKER_RANK:
            return self.joker_value
        if self.wild and self.is_wild(card):
            if self.traits.has_wild_cut:
                return 0
            if self.wild_value is not None:
                return self.wild_value
        elif card.mark == LOW and self.low_ace is not None:
            return self.low_ace
        return self.values[card.rank - ACE]

    def is_wild(self, card: Card) -> bool:
        if card.rank == JOKER_RANK:
            return True
        return bool(self.wild) and (
            card.letter in self.wild or card.letter + card.suit in self.wild
        )

    def scheduled(self, round_number: int) -> ScheduledRound:
        """Rounds past the end of the schedule repeat its last."""
        if not self.schedule:
            return ScheduledRound()
        return self.schedule[min(round_number, len(self.schedule)) - 1]

    def scheduled_wild(self, round_number: int) -> str | None:
        """The round's wild rank. It is empty if it has none, and None if no round has one."""
        return self.scheduled(round_number).wild if self.has_wild_rounds else None

    def cards_dealt(self, players: int, round_number: int = 1) -> int:
        fixed = self.scheduled(round_number).cards or self.cards
        return fixed or figure_for(players, self.cards_by_players)

    def contract(self, round_number: int) -> str:
        if self.rounds and round_number > self.rounds:
            return ""
        return self.scheduled(round_number).contract

    def decks_for(self, players: int) -> int:
        return self.decks or figure_for(players, self.decks_by_players)


def wild_rank_of(cut: Card) -> str:
    """The rank that a cut card makes wild. For a joker it is the aces."""
    return RANK_LETTERS[ACE if cut.rank == JOKER_RANK else cut.rank]


def figure_for(count: int, steps: Scale) -> int:
    return next((figure for least, figure in reversed(steps) if count >= least), steps[0][1])
