"""Changes to who plays, where they sit and who deals."""

from dataclasses import dataclass, replace

from scorekeeper.rules.changes.after_end import forgetting_undone_end
from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Departure, Game, Presence, Seat
from scorekeeper.rules.limits import MAX_PLAYERS, MAX_SEATS, MIN_PLAYERS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_headcount
from scorekeeper.rules.standings import standings


@dataclass(frozen=True)
class AddPlayer(Change):
    type = "add_player"
    name: str
    left_of: int | None = None
    starting_score: int = 0
    partner: int | None = None
    """Whose team they join. By default it is the smallest."""

    def apply(self, game: Game, referee: Referee) -> Game:
        if self.name in game.players:
            return game
        if len(game.seating) >= MAX_PLAYERS or len(game.seats) >= MAX_SEATS:
            raise InputError(f"a game has at most {MAX_PLAYERS} players.", "name")
        refuse_headcount(game.rules, len(game.seating) + 1)
        team = game.seats[
            min(game.sides, key=len)[0] if self.partner is None else self.partner
        ].team
        game = forgetting_undone_end(game)
        seat = Seat(
            self.name,
            starting_score=self.starting_score,
            joined_at=len(game.rounds),
            team=team,
            joined_after_end=standings(game).outcome is not None,
        )
        place = len(game.seats) if self.left_of is None else game.seating.index(self.left_of) + 1
        seating = (*game.seating[:place], len(game.seats), *game.seating[place:])
        return replace(game, seats=(*game.seats, seat), seating=seating)


@dataclass(frozen=True)
class RemovePlayer(Change):
    type = "remove_player"
    seat: int

    def apply(self, game: Game, referee: Referee) -> Game:
        name = game.names[self.seat]
        if any(self.seat in (*one.verdict.scores, one.dealer) for one in game.rounds):
            raise InputError(
                f"{name} has played a round. Mark them as having left, or give their seat to "
                "another player."
            )
        if len(game.seating) <= MIN_PLAYERS:
            raise InputError(f"a game needs {MIN_PLAYERS} players, so {name} must stay.")
        if len(game.teams) == MIN_PLAYERS and len(game.side_of(self.seat)) == 1:
            raise InputError(f"a game needs {MIN_PLAYERS} teams, so {name} must stay.")
        game = _after_leaving(game, self.seat)
        removed = replace(
            game.seats[self.seat],
            presence=Presence.REMOVED,
            former_names=(),
            former_holders=(),
            team=None,
        )
        seating = tuple(seat for seat in game.seating if seat != self.seat)
        if game.chosen_dealer == self.seat:
            game = replace(game, chosen_dealer=game.left_of(self.seat, seating))
        return replace(game, seating=seating).with_seat(self.seat, removed)


@dataclass(frozen=True)
class ReplacePlayer(Change):
    """Gives a seat, with its scores, to someone else. A rename is of one person in every game."""

    type = "replace_player"
    seat: int
    name: str

    def apply(self, game: Game, referee: Referee) -> Game:
        old = game.seats[self.seat]
        if old.name == self.name:
            return game
        holders = (*old.former_holders, *old.former_names, old.name)
        return game.with_seat(
            self.seat, replace(old, name=self.name, former_names=(), former_holders=holders)
        )


@dataclass(frozen=True)
class SetStartingScore(Change):
    type = "set_starting_score"
    seat: int
    score: int

    def apply(self, game: Game, referee: Referee) -> Game:
        return game.with_seat(self.seat, replace(game.seats[self.seat], starting_score=self.score))


@dataclass(frozen=True)
class SetPresence(Change):
    type = "set_presence"
    seat: int
    presence: Presence

    def apply(self, game: Game, referee: Referee) -> Game:
        if self.presence is Presence.LEFT:
            return _after_leaving(game, self.seat)
        # Marking a player back before another round cancels their leaving.
        seat = game.seats[self.seat]
        departures = seat.departures
        if seat.presence is Presence.LEFT:
            departures = tuple(one for one in departures if game.has_round_from(one.position))
        return game.with_seat(
            self.seat, replace(seat, presence=self.presence, departures=departures)
        )


def _after_leaving(game: Game, number: int) -> Game:
    """The game once a player has left. Leaving again counts only if they have played since."""
    seat = game.seats[number]
    if seat.presence is Presence.LEFT and seat.departures:
        since = game.rounds[seat.departures[-1].position :]
        if all(one.voided or number not in one.verdict.scores for one in since):
            return game
    game = forgetting_undone_end(game)
    seat = game.seats[number]
    departure = Departure(len(game.rounds), is_after_end=standings(game).outcome is not None)
    departures = (*seat.departures, departure)
    return game.with_seat(number, replace(seat, presence=Presence.LEFT, departures=departures))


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
