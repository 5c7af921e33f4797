"""Divides all the players' table cards into melds and lay-offs, exactly."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from scorekeeper.rules.arrangement import Arrangement, Meld, Tables, all_placed
from scorekeeper.rules.ruleset import SMALLEST_SET, Ruleset
from scorekeeper.rules.search.budget import OutOfStepsError, Steps
from scorekeeper.rules.search.table_search import TableSearch

# Once the table is known to be legal or not, more searching only makes the answer neater.
_STEPS_TO_TIDY = 3_000
# Reducing the lay-offs matters least, so it gets only a small share of the steps that are left.
_SHARE_FOR_LAY_OFFS = 1 / 150


def arrange(tables: Tables, rules: Ruleset, steps: Steps, *, by_marks: bool = False) -> Arrangement:
    """A legal division if there is one, else one that leaves as few cards loose as can be found.

    With `by_marks`, an ace that is marked low or high must take that position in its meld.
    """
    division = _arrange(tables, rules, steps, by_marks)
    if rules.wilds_meld_alone and division.checked:
        return _with_meld_of_wilds(division, rules)
    return division


def _with_meld_of_wilds(division: Arrangement, rules: Ruleset) -> Arrangement:
    """Make one meld of the wild cards that are left over, if one player can start it."""
    spare = [placed for placed in division.loose if rules.is_wild(placed.card)]
    for owner, count in Counter(placed.seat for placed in spare).most_common(1):
        if count >= SMALLEST_SET:
            loose = tuple(placed for placed in division.loose if placed not in spare)
            return replace(division, melds=(*division.melds, Meld(owner, (*spare,))), loose=loose)
    return division


def _arrange(tables: Tables, rules: Ruleset, steps: Steps, by_marks: bool) -> Arrangement:
    placed = all_placed(tables)
    try:
        steps.spend(len(placed))
        search = TableSearch(tables, rules, steps, by_marks=by_marks)
        division = search.divide()
    except OutOfStepsError:
        return Arrangement(loose=tuple(placed), checked=False)
    with steps.at_most(_STEPS_TO_TIDY):
        if division is None:
            return _fewest_loose(search)
        kept, division = _keeping_groups(search, division)
        with steps.at_most(int(steps.left * _SHARE_FOR_LAY_OFFS)):
            return _fewest_lay_offs(search, kept, division)


def _keeping_groups(search: TableSearch, division: Arrangement) -> tuple[list[int], Arrangement]:
    """The indexes of the written groups that could be kept whole, and a division keeping them."""
    written, kept = list(range(len(search.groups))), list[int]()
    with suppress(OutOfStepsError):
        if written and (whole := search.divide(written)):
            return written, whole
        for group in written:
            if better := search.divide([*kept, group]):
                kept.append(group)
                division = better
    return kept, division


def _fewest_lay_offs(search: TableSearch, groups: list[int], division: Arrangement) -> Arrangement:
    """Improve a legal division by leaving as many cards as possible in their own player's melds."""
    with suppress(OutOfStepsError):
        while count := division.lay_offs:
            better = search.divide(groups, lay_offs=count - 1)
            # `lay_out` may lay off spare wilds that the search did not count, so check the result.
            if better is None or better.lay_offs >= count:
                break
            division = better
    return division


def _fewest_loose(search: TableSearch) -> Arrangement:
    """Divide an illegal table leaving the fewest cards loose, or roughly if the steps run out."""
    spare = 1
    try:
        while (division := search.divide(spare=spare)) is None:
            spare += 1
    except OutOfStepsError:
        return search.roughly()
    return division
