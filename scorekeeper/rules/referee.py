"""Judges one round: its scores, its melds and its flags."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.rules.arranger import Arrangement, arrange
from scorekeeper.rules.cover import Steps
from scorekeeper.rules.flags import Flag, flags_for
from scorekeeper.rules.formulas import round_scores
from scorekeeper.rules.round import Round
from scorekeeper.rules.ruleset import Ruleset

STEPS_PER_ROUND = 25_000
STEPS_PER_REQUEST = 100_000
# Enough for an everyday table, so that hard tables early in a request don't starve those after.
STEPS_ALWAYS_GRANTED = 150


@dataclass(frozen=True)
class Verdict:
    scores: Mapping[int, int]
    flags: tuple[Flag, ...]
    arrangement: Arrangement


class Referee:
    """Serves one request or command, within one budget for the meld search.

    It remembers its arrangements, so that a write can be worked out before the database is locked
    and cheaply again under the lock.
    """

    def __init__(self, budget: int | None = STEPS_PER_REQUEST) -> None:
        self._budget = budget
        self._arrangements: dict[object, Arrangement] = {}

    def judge(self, rules: Ruleset, round_: Round, decks: int) -> Verdict:
        """The round has passed `refuse_unscorable`."""
        arrangement = self._arrange(rules, round_)
        flags = flags_for(rules, round_, decks, arrangement)
        return Verdict(round_scores(rules, round_), flags, arrangement)

    def _arrange(self, rules: Ruleset, round_: Round) -> Arrangement:
        tables = {seat: entry.table for seat, entry in round_.played.items() if entry.table}
        if not tables:
            return Arrangement()
        key = (rules.aces, *tables.items())
        if (known := self._arrangements.get(key)) is not None:
            return known
        limit = STEPS_PER_ROUND
        if self._budget is not None:
            limit = min(limit, STEPS_ALWAYS_GRANTED + self._budget)
        steps = Steps(limit)
        arrangement = self._arrangements[key] = arrange(tables, rules.aces, steps)
        if self._budget is not None:
            self._budget -= max(0, limit - steps.left - STEPS_ALWAYS_GRANTED)
        return arrangement


class Scorer(Referee):
    """Gives scores alone, for pages that replay a game and must not run the meld search."""

    def judge(self, rules: Ruleset, round_: Round, decks: int) -> Verdict:
        return Verdict(round_scores(rules, round_), (), Arrangement())
