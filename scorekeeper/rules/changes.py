"""Everything that can happen to a game, each a pure step from one game to the next.

A change's type and field names are stored in the scorebook's events: add to them, never rename.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game, Presence, RecordedRound, Seat
from scorekeeper.rules.limits import MAX_PLAYERS, MAX_ROUNDS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Round


class UnknownRoundError(LookupError):
    def __init__(self, round_id: str) -> None:
        super().__init__(f"This game has no round with the id {round_id}.")


@dataclass(frozen=True)
class Change(ABC):
    type: ClassVar[str]

    @abstractmethod
    def apply(self, game: Game, referee: Referee) -> Game: ...


@dataclass(frozen=True)
class RecordRound(Change):
    type = "record"
    round_id: str
    entered: Round
    headcount: int | None = None
    """How many were in the game, where a file tells of arrivals only through its rounds."""

    def apply(self, game: Game, referee: Referee) -> Game:
        _check_room_for_round(game)
        entered = self.entered
        headcount = self.headcount or len({*game.in_game, *entered.played})
        decks = entered.decks or game.rules.decks_for(headcount)
        dealer = game.dealer_among(entered.played) if entered.dealer is None else entered.dealer
        verdict = referee.judge(game.rules, entered, decks)
        recorded = RecordedRound(self.round_id, entered, dealer, decks, verdict)
        return replace(game, rounds=(*game.rounds, recorded), chosen_dealer=None)


@dataclass(frozen=True)
class CorrectRound(Change):
    type = "correct"
    round_id: str
    entered: Round

    def apply(self, game: Game, referee: Referee) -> Game:
        old, entered = find_round(game, self.round_id), self.entered
        if entered == old.entered:
            return game
        decks = entered.decks or old.decks
        corrected = replace(
            old,
            entered=entered,
            dealer=old.dealer if entered.dealer is None else entered.dealer,
            decks=decks,
            verdict=referee.judge(game.rules, entered, decks),
            revision=old.revision + 1,
        )
        return _with_round(game, corrected)


@dataclass(frozen=True)
class VoidRound(Change):
    type = "void"
    round_id: str

    def apply(self, game: Game, referee: Referee) -> Game:
        recorded = find_round(game, self.round_id)
        if recorded is game.last_round:
            game = replace(game, chosen_dealer=recorded.dealer)
        return _with_round(game, replace(recorded, voided=True))


@dataclass(frozen=True)
class RestoreRound(Change):
    type = "restore"
    round_id: str

    def apply(self, game: Game, referee: Referee) -> Game:
        recorded = find_round(game, self.round_id)
        if not recorded.voided:
            return game
        _check_room_for_round(game)
        restored = replace(recorded, voided=False)
        game = _with_round(game, restored)
        return replace(game, chosen_dealer=None) if game.last_round is restored else game


@dataclass(frozen=True)
class AddPlayer(Change):
    type = "add_player"
    name: str
    left_of: int | None = None
    starting_score: int = 0

    def apply(self, game: Game, referee: Referee) -> Game:
        if self.name in game.names:
            return game
        if len(game.seats) >= MAX_PLAYERS:
            raise InputError(f"a game has at most {MAX_PLAYERS} players.", "name")
        seat = Seat(self.name, starting_score=self.starting_score, joined_at=len(game.rounds))
        place = len(game.seats) if self.left_of is None else game.seating.index(self.left_of) + 1
        seating = (*game.seating[:place], len(game.seats), *game.seating[place:])
        return replace(game, seats=(*game.seats, seat), seating=seating)


@dataclass(frozen=True)
class SetPresence(Change):
    type = "set_presence"
    seat: int
    presence: Presence

    def apply(self, game: Game, referee: Referee) -> Game:
        seats = list(game.seats)
        seats[self.seat] = replace(seats[self.seat], presence=self.presence)
        return replace(game, seats=tuple(seats))


@dataclass(frozen=True)
class SetDealer(Change):
    type = "set_dealer"
    seat: int

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, chosen_dealer=self.seat)


@dataclass(frozen=True)
class SetSeating(Change):
    type = "set_seating"
    seating: tuple[int, ...]

    def apply(self, game: Game, referee: Referee) -> Game:
        # Someone may have joined from another phone since this order was chosen.
        unnamed = tuple(seat for seat in game.seating if seat not in self.seating)
        return replace(game, seating=self.seating + unnamed)


@dataclass(frozen=True)
class SetOptions(Change):
    """Options leave every round's verdict as it is: a new number of decks holds from now on."""

    type = "set_options"
    options: Mapping[str, Any]

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, rules=replace(game.rules, **self.options))


@dataclass(frozen=True)
class EndGame(Change):
    type = "end"

    def apply(self, game: Game, referee: Referee) -> Game:
        return game if game.ended_at is not None else replace(game, ended_at=len(game.rounds))


@dataclass(frozen=True)
class ResumeGame(Change):
    type = "resume"

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, ended_at=None)


def find_round(game: Game, round_id: str) -> RecordedRound:
    position = game.position_of(round_id)
    if position is None:
        raise UnknownRoundError(round_id)
    return game.rounds[position]


def _with_round(game: Game, new: RecordedRound) -> Game:
    return replace(game, rounds=tuple(new if old.id == new.id else old for old in game.rounds))


def _check_room_for_round(game: Game) -> None:
    if len(game.rounds) >= MAX_ROUNDS and len(game.live_rounds) >= MAX_ROUNDS:
        raise InputError(f"a game has at most {MAX_ROUNDS:,} rounds. Start a new game.")
