"""A game at one moment: its rules, seats and rounds, and who deals next."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from scorekeeper.rules.formulas import hand_winner
from scorekeeper.rules.referee import Verdict
from scorekeeper.rules.round import Round
from scorekeeper.rules.ruleset import Ruleset


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting-out"
    LEFT = "left"
    REMOVED = "removed"
    """They were seated by mistake. The seat keeps its number, but is in no seating."""


@dataclass(frozen=True)
class Departure:
    """A time at which a player left the game, or was removed from it."""

    position: int
    """How many rounds the game held then, voided ones included."""
    is_after_end: bool = False
    """The game was already over, so the departure does not change how it ended."""


@dataclass(frozen=True)
class Seat:
    name: str
    former_names: tuple[str, ...] = ()
    presence: Presence = Presence.PLAYING
    starting_score: int = 0
    joined_at: int = 0
    """How many rounds the game held when this player joined, voided ones included."""
    former_holders: tuple[str, ...] = ()
    """The names of other players who had this seat, which a phone's unsent rounds may use."""
    team: int | None = None
    departures: tuple[Departure, ...] = ()
    """The earliest comes first. One stays on record when its player comes back later."""
    joined_after_end: bool = False
    """The game was already over, so the arrival does not change how it ended."""

    def renamed(self, name: str) -> "Seat":
        former = tuple(old for old in (*self.former_names, self.name) if old != name)
        return replace(self, name=name, former_names=former)


@dataclass(frozen=True)
class RecordedRound:
    id: str
    entered: Round
    dealer: int
    decks: int
    """Fixed when the round is recorded, so that a player who joins later does not change it."""
    verdict: Verdict
    revision: int = 1
    voided: bool = False
    replaces: str | None = None
    """The id of the undone round that this one was entered in place of."""

    @property
    def is_corrected(self) -> bool:
        return self.revision > 1 or self.replaces is not None

    @property
    def scored(self) -> Round:
        """The round as it was scored, with any aces marked and any whole hands arranged."""
        return self.verdict.settled or self.entered

    def is_as_in(self, other: Round) -> bool:
        """Whether `other` is the same round, even if it states what this one only implied."""
        mine, theirs = (
            replace(
                entered,
                entries=entered.played,
                out=entered.finisher,
                out_stated=not entered.finisher_unclear,
                dealer=self.dealer if entered.dealer is None else entered.dealer,
                decks=entered.decks or self.decks,
                wild=entered.with_usual_wild(self.entered.wild).wild or "",
            )
            for entered in (self.entered, other)
        )
        return mine == theirs


class Settlement(StrEnum):
    STANDS = "stands"
    CORRECTED = "corrected"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Dispute:
    id: str
    round_id: str
    seat: int | None
    """Whose score is challenged, or None for the whole round."""
    claim: str
    by: str
    revision: int
    """The round's revision when it was challenged."""
    settlement: Settlement | None = None
    note: str = ""
    agreed: tuple[int, ...] = ()
    corrected_in: int | None = None


@dataclass(frozen=True)
class Deal:
    dealer: int
    starter: int
    cards: int
    decks: int
    contract: str
    wild: str


@dataclass(frozen=True)
class Details:
    """What a game is called, and where and when it was played. No score depends on these."""

    title: str = ""
    place: str = ""
    played_on: str = ""
    """The players' own day as YYYY-MM-DD; empty for an old sheet that bears no date."""


@dataclass(frozen=True)
class Stake:
    """What each loser pays, in cents: so much for the game, and so much for each point behind."""

    game: int = 0
    point: int = 0


@dataclass(frozen=True)
class Game:
    rules: Ruleset
    seats: tuple[Seat, ...]
    """In order of arrival: a seat's index is its number."""
    seating: tuple[int, ...]
    """Seat numbers in the order that the deal passes."""
    chosen_dealer: int | None
    """The seat chosen to deal the next round, or None if the deal passes as usual."""
    rounds: tuple[RecordedRound, ...] = ()
    ended_at: int | None = None
    """How many rounds the game held when the players agreed to stop, voided ones included."""
    disputes: tuple[Dispute, ...] = ()
    details: Details = Details()
    binned: bool = False
    undone: tuple[str, ...] = ()
    """The ids of rounds that were undone and not yet entered again, the latest undo last."""
    series: str = ""
    stake: Stake | None = None
    follows: str = ""
    """The id of the game of which this is a rematch."""

    @classmethod
    def start(
        cls, rules: Ruleset, names: Sequence[str], details: Details, first_dealer: int = 0
    ) -> "Game":
        seating = tuple(range(len(names)))
        return cls(rules, tuple(map(Seat, names)), seating, first_dealer, details=details)

    @cached_property
    def names(self) -> list[str]:
        """The names by seat number."""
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

    def names_of(self, presence: Presence) -> list[str]:
        return [seat.name for seat in self.seats if seat.presence is presence]

    @cached_property
    def sides(self) -> list[tuple[int, ...]]:
        """Those who win or lose together: the teams, or else each player alone."""
        if not self.has_teams:
            return [(seat,) for seat in self.seating]
        teams = sorted({self.seats[seat].team or 0 for seat in self.seating})
        return [tuple(s for s in self.seating if self.seats[s].team == team) for team in teams]

    @property
    def has_teams(self) -> bool:
        return self.seats[self.seating[0]].team is not None

    @property
    def teams(self) -> list[list[str]]:
        return [[self.names[seat] for seat in side] for side in self.sides if self.has_teams]

    @property
    def scores_by_team(self) -> bool:
        """Whether a team has one score, which is stored as that of its first member who plays."""
        return self.has_teams and not self.rules.traits.has_cards

    @property
    def scorers(self) -> list[tuple[int, ...]]:
        """Those who have one score a round: each player alone, or each team if it has only one."""
        return self.sides if self.scores_by_team else [(seat,) for seat in self.seating]

    def scorer_of(self, seat: int) -> tuple[int, ...]:
        return self.side_of(seat) if self.scores_by_team else (seat,)

    def scorer_name(self, seat: int) -> str:
        return self.side_name(self.scorer_of(seat))

    def by_scorer(self, points: Mapping[int, int]) -> dict[str, int]:
        """Figures that are kept by seat, under the names that a screen shows them with."""
        return {
            self.side_name(scorer): sum(points.get(seat, 0) for seat in scorer)
            for scorer in self.scorers
            if any(seat in points for seat in scorer)
        }

    def side_of(self, seat: int) -> tuple[int, ...]:
        return next((side for side in self.sides if seat in side), (seat,))

    def side_name(self, side: Sequence[int]) -> str:
        return " & ".join(self.names[seat] for seat in side)

    @property
    def in_game(self) -> list[int]:
        return [seat for seat in self.seating if self.seats[seat].presence is not Presence.LEFT]

    @property
    def open_disputes(self) -> list[Dispute]:
        return [dispute for dispute in self.disputes if dispute.settlement is None]

    @property
    def next_deal(self) -> Deal:
        return self.deal_without(())

    def deal_without(self, eliminated: Collection[int]) -> Deal:
        playing = [seat for seat in self.playing if seat not in eliminated]
        dealer = self.dealer_among(playing)
        number = self.number_at(None) if self.rules.schedule else 1
        return Deal(
            dealer=dealer,
            starter=self.left_of(dealer, playing),
            cards=self.rules.cards_dealt(len(playing), number),
            decks=self.decks_among(playing),
            contract=self.rules.contract(number),
            wild=self.rules.scheduled(number).wild,
        )

    @property
    def last_round_id(self) -> str | None:
        return self.last_round.id if self.last_round else None

    def is_disputed(self, round_id: str, *seats: int) -> bool:
        return any(d.round_id == round_id and d.seat in (*seats, None) for d in self.open_disputes)

    def position_of(self, round_id: str) -> int | None:
        # Search from the end, since the round that is wanted is usually a recent one.
        for position in reversed(range(len(self.rounds))):
            if self.rounds[position].id == round_id:
                return position
        return None

    def number_at(self, position: int | None) -> int:
        """The number on the sheet of a round at this position, or of the next round."""
        return 1 + sum(not recorded.voided for recorded in self.rounds[:position])

    def rounds_before(self, position: int) -> int:
        """How many rounds on the sheet come before this position, which may lie in the future."""
        return position - sum(recorded.voided for recorded in self.rounds[:position])

    def has_round_from(self, position: int) -> bool:
        return any(not recorded.voided for recorded in self.rounds[position:])

    def number_of(self, round_id: str) -> int:
        """A round's number on the sheet. A voided round gets the one it would have if restored."""
        return self.number_at(self.position_of(round_id))

    def dealer_among(self, players: Collection[int]) -> int:
        """Who deals the next round, passing over those who are not in it."""
        chosen, last = self.chosen_dealer, self.last_round
        if self.rules.traits.everyone_plays:
            players = self.seating  # A player with no entry, as in a drawn hand, may still deal.
        if chosen is None and last and self.rules.traits.winner_deals:
            winner = hand_winner(self.rules, last.scored)
            return last.dealer if winner is None else winner
        if chosen is None:
            return self.left_of(last.dealer if last else self.seating[-1], players)
        return chosen if chosen in players else self.left_of(chosen, players)

    def decks_among(self, players: Collection[int]) -> int:
        """The next round's decks. An undone round keeps its own, whoever has come or gone since."""
        if self.undone and not self.rules.decks:
            undone = next(one for one in reversed(self.rounds) if one.id == self.undone[-1])
            if set(players) <= undone.entered.played.keys():
                return undone.decks
        return self.rules.decks_for(len({*self.in_game, *players}))

    def with_seat(self, number: int, seat: Seat) -> "Game":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_departures(self, changed: Callable[[int, Departure], Departure]) -> "Game":
        """The game with each departure replaced by what `changed` makes of its seat and itself."""
        seats = (
            replace(seat, departures=tuple(changed(number, one) for one in seat.departures))
            for number, seat in enumerate(self.seats)
        )
        return replace(self, seats=tuple(seats))

    def left_of(self, seat: int, players: Collection[int]) -> int:
        after = self.seating.index(seat) + 1
        circle = self.seating[after:] + self.seating[:after]
        return next((other for other in circle if other in players), circle[0])
