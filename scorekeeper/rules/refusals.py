"""Rounds that cannot be scored at all. Anything else that is wrong with a round is a flag."""

from collections.abc import Sequence

from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_CARDS, TOO_MANY_CARDS
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Formula, Ruleset
from scorekeeper.rules.wording import listed


def refuse_unscorable(rules: Ruleset, round_: Round, names: Sequence[str]) -> None:
    if sum(len(entry.cards) for entry in round_.entries.values()) > MAX_CARDS:
        raise InputError(TOO_MANY_CARDS)
    for seat, entry in round_.entries.items():
        with within(names[seat]):
            _refuse_entry(rules, entry)
    if rules.formula is Formula.WINNER_TAKES_HANDS:
        _refuse_unknown_hands(rules, round_, names)


def _refuse_entry(rules: Ruleset, entry: Entry) -> None:
    table = None if entry.table is None else entry.table_cards
    sides = (("table", table, entry.table_points), ("hand", entry.hand, entry.hand_points))
    for side, cards, points in sides:
        if cards is not None and points is not None:
            raise InputError(f"give cards or points (“{side}” or “{side}_points”), not both.", side)
        if entry.score is not None and (cards, points) != (None, None):
            raise InputError(f"give a final score or a {side}, not both.", "score")
        if JOKER in (cards or ()):
            raise InputError(f"{rules.name} has no jokers, so a JOKER has no value.", side)


def _refuse_unknown_hands(rules: Ruleset, round_: Round, names: Sequence[str]) -> None:
    typed = [seat for seat, entry in round_.entries.items() if entry.score is not None]
    if 0 < len(typed) < len(round_.entries):
        raise InputError(
            f"in {rules.name} a score comes from the other players’ hands, so give a final score "
            f"for everyone or for no one, not just for {listed(names[seat] for seat in typed)}."
        )
    if round_.finisher_unclear:
        empty_handed = listed(names[seat] for seat in round_.empty_handed)
        raise InputError(f"{empty_handed} hold nothing. Say who went out.", "out")
