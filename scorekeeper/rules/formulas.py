"""Scoring. A score is the sum of its receipt's lines, so the two cannot disagree."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.rules.cards import Cards
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Formula, Ruleset
from scorekeeper.rules.wording import mention


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    text: str
    points: int
    seat: int
    """Whose cards or figure the line is about."""
    cards: Cards = ()


Receipt = tuple[Line, ...]


def receipts(rules: Ruleset, round_: Round) -> dict[int, Receipt]:
    by_seat = {}
    for seat, entry in round_.played.items():
        if entry.score is None:
            lines = _FORMULAS[rules.formula](rules, round_, seat)
        else:
            lines = [Line("score", "Score as typed", entry.score, seat)]
        if entry.adjust:
            text = "Bonus" if entry.adjust > 0 else "Penalty"
            lines.append(Line("adjust", text, entry.adjust, seat))
        by_seat[seat] = tuple(lines)
    return by_seat


def total(receipt: Receipt) -> int:
    return sum(line.points for line in receipt)


def round_scores(rules: Ruleset, round_: Round) -> dict[int, int]:
    return {seat: total(receipt) for seat, receipt in receipts(rules, round_).items()}


def hand_value(rules: Ruleset, entry: Entry) -> int:
    return entry.hand_points or sum(map(rules.value, entry.hand or ()))


def table_value(rules: Ruleset, entry: Entry) -> int:
    return entry.table_points or sum(map(rules.value, entry.table_cards))


def _table_minus_hand(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    entry = round_.played[seat]
    return [
        Line("table", "Table", table_value(rules, entry), seat, entry.table_cards),
        Line("hand", "Hand", -hand_value(rules, entry), seat, entry.hand or ()),
    ]


def _winner_takes_hands(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    finisher = round_.finisher
    if finisher is None:
        return _lowest_hand_takes_gaps(rules, round_, seat)
    if finisher != seat:
        return [Line("nothing", f"Only {mention(finisher)} scores, for going out", 0, seat)]
    taken = [
        Line("taken", f"{mention(other)}’s hand", hand_value(rules, entry), other, entry.hand or ())
        for other, entry in round_.played.items()
        if other != seat
    ]
    return taken or [Line("nothing", "No other hand was entered", 0, seat)]


def _lowest_hand_takes_gaps(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    hands = {other: hand_value(rules, entry) for other, entry in round_.played.items()}
    lowest = min(hands.values())
    if hands[seat] > lowest:
        return [Line("nothing", "Nobody went out, and only the lowest hand scores", 0, seat)]
    lines = [
        Line(
            "gap",
            f"{mention(other)}’s hand of {held}, less the lowest hand of {lowest}",
            held - lowest,
            other,
            round_.played[other].hand or (),
        )
        for other, held in hands.items()
        if held > lowest
    ]
    if not lines:
        return [Line("nothing", "Nobody went out, and all the hands are level", 0, seat)]
    sharing = len(hands) - len(lines)
    if sharing > 1:
        gaps = sum(line.points for line in lines)
        text = f"{gaps} split between {sharing} level hands, rounded down"
        lines.append(Line("share", text, gaps // sharing - gaps, seat))
    return lines


_FORMULAS: dict[Formula, Callable[[Ruleset, Round, int], list[Line]]] = {
    Formula.TABLE_MINUS_HAND: _table_minus_hand,
    Formula.WINNER_TAKES_HANDS: _winner_takes_hands,
}
