"""Judges one round: its scores, its melds and its flags."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from scorekeeper.rules.arrangement import Arrangement, Tables, all_placed
from scorekeeper.rules.cards import ACE, HIGH, LOW
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.flags import Code, Flag, flags_for, tables_are_known
from scorekeeper.rules.formulas import round_scores
from scorekeeper.rules.phrases import mention
from scorekeeper.rules.round import Round, rules_for
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.search import aces
from scorekeeper.rules.search.arranger import arrange
from scorekeeper.rules.search.budget import OutOfStepsError, Steps
from scorekeeper.rules.search.declaration import arrange_show, show_hands
from scorekeeper.rules.search.showdown import showdown

# A step takes about 11 µs, so that no round takes a second.
STEPS_PER_ROUND = 65_000
STEPS_PER_REQUEST = 200_000
# Each table is granted enough free steps for an everyday search, even once the budget is spent.
# The grant shrinks whenever a table runs out of steps, or a thousand hard tables would add up.
_MOST_GRANTED, _LEAST_GRANTED = 300, 30
_FACTS = [field.name for field in fields(Round) if field.name != "entries"]


@dataclass(frozen=True)
class Verdict:
    scores: Mapping[int, int]
    flags: tuple[Flag, ...]
    arrangement: Arrangement
    settled: Round | None = None
    """The round as it was scored, if that took marking its aces or arranging a whole hand."""


class Referee:
    """Judges the rounds of one request or command, which share one budget for the meld search.

    It remembers its searches, so that a write can be worked out before the database is locked
    and cheaply again under the lock.
    """

    def __init__(self, budget: int | None = STEPS_PER_REQUEST) -> None:
        self._budget, self._granted = budget, _MOST_GRANTED
        self._known: dict[object, tuple[Round, Arrangement]] = {}

    def judge(self, rules: Ruleset, round_: Round, decks: int) -> Verdict:
        rules = rules_for(rules, round_)
        settled, arrangement = self.settle(rules, round_)
        flags = flags_for(rules, settled, decks, arrangement) + _invalid_show(rules, round_)
        scores = round_scores(rules, settled)
        return Verdict(scores, flags, arrangement, None if settled == round_ else settled)

    def settle(self, rules: Ruleset, round_: Round) -> tuple[Round, Arrangement]:
        if not any(entry.table or entry.cards is not None for entry in round_.entries.values()):
            return _without_search(rules, round_), Arrangement()
        rules = rules_for(rules, round_)
        if not rules.has_usual_deck:
            loose = tuple(all_placed(_tables_of(round_)))
            return _without_search(rules, round_), Arrangement(loose=loose, checked=False)
        if rules.traits.needs_sequences:
            return show_hands(rules, round_)  # Thirteen cards need no limit on the work.
        key = (rules, *round_.entries.items(), *(getattr(round_, key) for key in _FACTS))
        if key not in self._known:
            limit = STEPS_PER_ROUND
            if self._budget is not None:
                limit = min(limit, self._granted + self._budget * 4 // 5)
            steps = Steps(limit)
            settle = _settle_showdown if rules.traits.has_showdown else _settle_tables
            self._known[key] = settle(rules, round_, steps)
            if self._budget is not None:
                self._budget -= max(0, limit - steps.left - self._granted)
                if steps.left == 0:
                    self._granted = max(_LEAST_GRANTED, self._granted - 1)
        return self._known[key]


class Scorer(Referee):
    """Gives scores alone, for pages that replay a game. It searches only where a score needs it."""

    def judge(self, rules: Ruleset, round_: Round, decks: int) -> Verdict:
        rules = rules_for(rules, round_)
        open_aces = rules.counts_low_aces and not all(
            aces.plain_marks(_tables_of(round_), rules).values()
        )
        if round_.has_whole_hands and rules.traits.has_showdown:
            settled = Referee(budget=None).settle(rules, round_)[0]
        else:
            settled = self.settle(rules, round_)[0] if open_aces else _without_search(rules, round_)
        scores = round_scores(rules, settled)
        return Verdict(scores, (), Arrangement(), None if settled == round_ else settled)


def aces_in_doubt(rules: Ruleset, round_: Round, referee: Referee) -> list[aces.Spot]:
    """The tabled aces that the cards do not settle as low or high, so that a player has to."""
    if not rules.counts_low_aces:
        return []
    rules, tables = rules_for(rules, round_), _tables_of(round_)

    def can_lie(spot: aces.Spot, mark: str) -> bool:
        division = referee.settle(rules, with_aces_marked(rules, round_, {spot: mark}))[1]
        return division.checked and not division.loose and not division.mismarked

    unsettled = [spot for spot, mark in aces.plain_marks(tables, rules).items() if not mark]
    if not tables_are_known(rules, round_):
        return unsettled
    return [spot for spot in unsettled if can_lie(spot, LOW) == can_lie(spot, HIGH)]


def with_aces_marked(rules: Ruleset, round_: Round, marks: dict[aces.Spot, str]) -> Round:
    """The round with these marks added to those that it has."""
    rules = rules_for(rules, round_)
    written = {spot: ace.mark for spot, ace in aces.tabled_aces(_tables_of(round_), rules)}
    return _marked(rules, round_, written | marks) if marks else round_


def _invalid_show(rules: Ruleset, round_: Round) -> tuple[Flag, ...]:
    seat = round_.out
    if seat is None or not rules.traits.needs_sequences or not (cards := round_.played[seat].cards):
        return ()
    lack = arrange_show(cards, rules).lack
    text = f"{mention(seat)}’s show is not valid: {lack}."
    return (Flag(Code.INVALID_SHOW, text, (seat,), side="hand"),) if lack else ()


def _tables_of(round_: Round) -> Tables:
    return {seat: entry.table for seat, entry in round_.played.items() if entry.table}


def _without_search(rules: Ruleset, round_: Round) -> Round:
    if rules.traits.everyone_plays and not round_.has_scores:
        round_ = round_.with_entries_for(rules.seats_in_every_round)
    marks = aces.plain_marks(_tables_of(round_), rules) if rules.counts_low_aces else {}
    return _marked(rules, round_, {spot: mark or HIGH for spot, mark in marks.items()})


def _marked(rules: Ruleset, round_: Round, marks: dict[aces.Spot, str]) -> Round:
    """The round with only these aces marked. An ace in a hand always has its full value."""
    cards = (card for entry in round_.entries.values() for card in entry.all_cards)
    if rules.low_ace is None or not any(card.rank == ACE for card in cards):
        return round_
    tables = aces.with_marks(_tables_of(round_), marks)
    entries = {
        seat: replace(
            entry,
            table=tuple(tables[seat]) if seat in tables else entry.table,
            hand=entry.hand and tuple(card.unmarked for card in entry.hand),
        )
        for seat, entry in round_.entries.items()
    }
    return replace(round_, entries=entries)


def _settle_tables(rules: Ruleset, round_: Round, steps: Steps) -> tuple[Round, Arrangement]:
    tables = _tables_of(round_)
    division = arrange(tables, rules, steps)
    if not rules.counts_low_aces:
        return _without_search(rules, round_), division
    if division.loose or not tables_are_known(rules, round_):
        settled = _without_search(rules, round_)
    else:
        marks, division = aces.settle_aces(tables, rules, division, steps)
        settled = _marked(rules, round_, marks)
    return settled, aces.showing_marks(division, _tables_of(settled), rules)


def _settle_showdown(rules: Ruleset, round_: Round, steps: Steps) -> tuple[Round, Arrangement]:
    try:
        settled, division = showdown(rules, round_, steps)
    except OutOfStepsError:
        if round_.has_whole_hands:
            raise InputError(
                "these hands can be arranged in too many ways to be sure of the best. Give each "
                "player’s deadwood instead."
            ) from None
        loose = tuple(all_placed(_tables_of(round_)))
        return _without_search(rules, round_), Arrangement(loose=loose, checked=False)
    return _marked(rules, settled, {}), division
