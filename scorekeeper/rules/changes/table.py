"""Changes to the rules and the end."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.rules.changes.after_end import forgetting_undone_end
from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import (
    refuse_endless_pool,
    refuse_headcount,
    refuse_teams,
    refuse_unscorable,
)
from scorekeeper.rules.ruleset import Ruleset


@dataclass(frozen=True)
class SetOptions(Change):
    """Changes options without judging any round again. A new number of decks applies from now."""

    type = "set_options"
    options: Mapping[str, Any]

    def apply(self, game: Game, referee: Referee) -> Game:
        rules = replace(game.rules, **self.options)
        refuse_endless_pool(rules)
        return replace(game, rules=rules)


@dataclass(frozen=True)
class SwitchRules(Change):
    """Scores every round again. Points and final scores stay as they were typed."""

    type = "switch_rules"
    rules: Ruleset

    def apply(self, game: Game, referee: Referee) -> Game:
        refuse_headcount(self.rules, len(game.seats))
        if game.has_teams:
            refuse_teams(self.rules)
        rounds, number = [], 1
        for position, recorded in enumerate(game.rounds):
            entered = replace(recorded.entered, wild=self.rules.scheduled_wild(number))
            if not recorded.voided:
                with within(f"round {number}"):
                    refuse_unscorable(self.rules, entered, game.names)
                number += 1
            decks = entered.decks or self._decks(game, position)
            verdict = referee.judge(self.rules, entered, decks)
            rounds.append(replace(recorded, entered=entered, decks=decks, verdict=verdict))
        return replace(game, rules=self.rules, rounds=tuple(rounds))

    def _decks(self, game: Game, position: int) -> int:
        """A round that had the usual decks for its players gets the new rules' usual decks."""
        recorded = game.rounds[position]
        seated = sum(game.seats[seat].joined_at <= position for seat in game.seating)
        for headcount in (seated, len(recorded.entered.played)):
            if recorded.decks == game.rules.decks_for(headcount):
                return self.rules.decks_for(headcount)
        return recorded.decks


@dataclass(frozen=True)
class EndGame(Change):
    type = "end"

    def apply(self, game: Game, referee: Referee) -> Game:
        if game.ended_at is not None:
            return game
        return replace(forgetting_undone_end(game), ended_at=len(game.rounds))


@dataclass(frozen=True)
class ResumeGame(Change):
    type = "resume"

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, ended_at=None)
