"""Divides all the players' table cards into melds and lay-offs, exactly."""

from contextlib import suppress

from scorekeeper.rules.arrangement import Arrangement, Tables, all_placed
from scorekeeper.rules.ruleset import SMALLEST_SET, Ruleset
from scorekeeper.rules.search.budget import OutOfStepsError, Steps
from scorekeeper.rules.search.plain_search import PlainSearch
from scorekeeper.rules.search.table_search import WildSearch

# Once it is known whether the table is legal, what is left is a matter of presentation.
_STEPS_TO_TIDY = 3_000

_Search = PlainSearch | WildSearch


def arrange(tables: Tables, rules: Ruleset, steps: Steps, *, by_marks: bool = False) -> Arrangement:
    """A legal division if there is one, else one that leaves as few cards loose as can be found.

    With `by_marks`, an ace that is marked low or high must lie so.
    """
    placed = all_placed(tables)
    is_plain = not rules.free_sets and rules.smallest_run == SMALLEST_SET and not by_marks
    try:
        steps.spend(len(placed))
        search = (
            PlainSearch(tables, rules, steps)
            if is_plain and not any(rules.is_wild(one.card) for one in placed)
            else WildSearch(tables, rules, steps, by_marks=by_marks)
        )
        division = search.divide()
    except OutOfStepsError:
        return Arrangement(loose=tuple(placed), checked=False)
    with steps.at_most(_STEPS_TO_TIDY):
        return _fewest_loose(search) if division is None else _keeping_groups(search, division)


def _keeping_groups(search: _Search, division: Arrangement) -> Arrangement:
    """Improve on a legal division by keeping all the written groups, or as many as will go."""
    written = range(len(search.groups))
    with suppress(OutOfStepsError):
        if written and (whole := search.divide(written)):
            return whole
        kept: list[int] = []
        for group in written:
            if better := search.divide([*kept, group]):
                kept.append(group)
                division = better
    return division


def _fewest_loose(search: _Search) -> Arrangement:
    """The table is known to be illegal, so running out of steps costs only the neatest answer."""
    spare = 1
    try:
        while (division := search.divide(spare=spare)) is None:
            spare += 1
    except OutOfStepsError:
        return search.roughly()
    return division
