"""Changes to the players, the rules and the end."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Game, Presence, Seat
from scorekeeper.rules.limits import MAX_PLAYERS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_headcount, refuse_unscorable
from scorekeeper.rules.ruleset import Ruleset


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
        refuse_headcount(game.rules, len(game.seats) + 1)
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
    """Changes options without judging any round again. A new number of decks applies from now."""

    type = "set_options"
    options: Mapping[str, Any]

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, rules=replace(game.rules, **self.options))


@dataclass(frozen=True)
class SwitchRules(Change):
    """Scores every round again. Points and final scores stay as they were typed."""

    type = "switch_rules"
    rules: Ruleset

    def apply(self, game: Game, referee: Referee) -> Game:
        refuse_headcount(self.rules, len(game.seats))
        for number, recorded in enumerate(game.live_rounds, 1):
            with within(f"round {number}"):
                refuse_unscorable(self.rules, recorded.entered, game.names)
        rounds = []
        for recorded in game.rounds:
            entered, decks = recorded.entered, recorded.decks
            if not entered.decks and decks == game.rules.decks_for(len(entered.played)):
                decks = self.rules.decks_for(len(entered.played))
            verdict = referee.judge(self.rules, entered, decks)
            rounds.append(replace(recorded, decks=decks, verdict=verdict))
        return replace(game, rules=self.rules, rounds=tuple(rounds))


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
