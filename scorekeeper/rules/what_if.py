"""The same cards, scored under other rules."""

from dataclasses import dataclass, replace

from scorekeeper.rules.game import Game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.round import Round
from scorekeeper.rules.ruleset import Formula, Ruleset
from scorekeeper.rules.standings import Standings, standings


@dataclass(frozen=True)
class WhatIf:
    game: Game
    result: Standings
    lacking: dict[int, str]
    """By round number, why a round cannot be scored under these rules. It is left out."""

    @property
    def has_nothing(self) -> bool:
        return 0 < len(self.lacking) == len(self.result.rows)


def alternatives(rules: Ruleset) -> list[Ruleset]:
    """The other presets, each to its own target, with the table's other choices kept."""
    return [
        replace(
            preset,
            target=rules.target and preset.target,
            rounds=rules.rounds,
            decks=rules.decks,
            tie=rules.tie,
        )
        for preset in PRESETS.values()
        if preset.preset != rules.preset
    ]


def what_if(game: Game, rules: Ruleset) -> WhatIf:
    rounds, lacking, number = [], {}, 0
    for recorded in game.rounds:
        number += not recorded.voided
        lack = None if recorded.voided else what_is_lacking(recorded.entered, game.rules, rules)
        if lack:
            lacking[number] = lack
        verdict = Scorer().judge(rules, Round({}) if lack else recorded.entered, recorded.decks)
        rounds.append(replace(recorded, verdict=verdict))
    rescored = replace(game, rules=rules, rounds=tuple(rounds))
    return WhatIf(rescored, standings(rescored), lacking)


def what_is_lacking(round_: Round, played_under: Ruleset, other: Ruleset) -> str | None:
    """Typed figures were reckoned under the rules of the day, and carry over only where equal."""
    same_values = played_under.values == other.values
    if same_values and played_under.formula is other.formula:
        return None
    entries = round_.played.values()
    if any(entry.score is not None for entry in entries):
        return "given as final scores"
    if other.formula is Formula.WINNER_TAKES_HANDS and round_.finisher_unclear:
        return "recorded without saying who went out"
    if not same_values and any(entry.hand_points for entry in entries):
        return "given with a hand as points"
    if other.counts_tables:
        if not same_values and any(entry.table_points for entry in entries):
            return "given with a table as points"
        # Where tables did not count, one left out is unknown rather than empty.
        if not played_under.counts_tables and any(
            entry.table is None and entry.table_points is None for entry in entries
        ):
            return "recorded without every table"
    return None
