"""A game at one moment: its rules, seats and rounds, and who deals next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.rules.referee import Verdict
from scorekeeper.rules.round import Round
from scorekeeper.rules.ruleset import Ruleset


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting-out"
    LEFT = "left"


@dataclass(frozen=True)
class Seat:
    name: str
    former_names: tuple[str, ...] = ()
    presence: Presence = Presence.PLAYING
    starting_score: int = 0
    joined_at: int = 0
    """How many rounds the game held when this player joined, voided ones included."""


@dataclass(frozen=True)
class RecordedRound:
    id: str
    entered: Round
    dealer: int
    decks: int
    """Settled when the round is recorded, so that a later arrival changes no earlier round."""
    verdict: Verdict
    revision: int = 1
    voided: bool = False


@dataclass(frozen=True)
class Deal:
    dealer: int
    starter: int
    cards: int
    decks: int


@dataclass(frozen=True)
class Game:
    rules: Ruleset
    seats: tuple[Seat, ...]
    """In order of arrival: a seat's index is its number."""
    seating: tuple[int, ...]
    """Seat numbers in the order that the deal passes."""
    chosen_dealer: int | None
    """Deals the next round, in place of whoever is on the last dealer's left."""
    rounds: tuple[RecordedRound, ...] = ()
    ended_at: int | None = None
    """How many rounds the game held when the players agreed to stop, voided ones included."""

    @classmethod
    def start(cls, rules: Ruleset, names: Sequence[str], first_dealer: int = 0) -> "Game":
        return cls(rules, tuple(map(Seat, names)), tuple(range(len(names))), first_dealer)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def players(self) -> list[str]:
        """The names in seating order."""
        return [self.seats[seat].name for seat in self.seating]

    @property
    def live_rounds(self) -> list[RecordedRound]:
        return [recorded for recorded in self.rounds if not recorded.voided]

    @property
    def last_round(self) -> RecordedRound | None:
        return next((recorded for recorded in reversed(self.rounds) if not recorded.voided), None)

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.seating if self.seats[seat].presence is Presence.PLAYING]

    @property
    def in_game(self) -> list[int]:
        return [seat for seat in self.seating if self.seats[seat].presence is not Presence.LEFT]

    @property
    def next_deal(self) -> Deal:
        playing = self.playing
        dealer = self.dealer_among(playing)
        return Deal(
            dealer=dealer,
            starter=self.left_of(dealer, playing),
            cards=self.rules.cards_dealt(len(playing)),
            decks=self.rules.decks_for(len(self.in_game)),
        )

    @property
    def rematch_dealer(self) -> int:
        """The first deal passes left from one game to the next."""
        live = self.live_rounds
        return self.left_of(live[0].dealer if live else self.next_deal.dealer, self.in_game)

    def position_of(self, round_id: str) -> int | None:
        return next((i for i, recorded in enumerate(self.rounds) if recorded.id == round_id), None)

    def dealer_among(self, players: Collection[int]) -> int:
        """Who deals the next round, passing over those who are not in it."""
        chosen, last = self.chosen_dealer, self.last_round
        if chosen is None:
            return self.left_of(last.dealer if last else self.seating[-1], players)
        return chosen if chosen in players else self.left_of(chosen, players)

    def left_of(self, seat: int, players: Collection[int]) -> int:
        after = self.seating.index(seat) + 1
        circle = self.seating[after:] + self.seating[:after]
        return next((other for other in circle if other in players), circle[0])
