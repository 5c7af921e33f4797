"""Scoring. A score is the sum of its receipt's lines, so the two cannot disagree."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.rules.cards import ACE, Cards, shown
from scorekeeper.rules.phrases import mention
from scorekeeper.rules.round import Entry, Round, rules_for
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.traits import Formula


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
    rules, by_seat = rules_for(rules, round_), {}
    for seat, entry in round_.played.items():
        if entry.score is None:
            lines = _FORMULAS[rules.formula](rules, round_, seat)
            if seat == round_.finisher:
                lines += _for_going_out(rules, round_, seat, total(lines))
        else:
            lines = [Line("score", "Score as typed", entry.score, seat)]
        if entry.adjust:
            text = "Bonus" if entry.adjust * rules.direction > 0 else "Penalty"
            lines.append(Line("adjust", text, entry.adjust, seat))
        by_seat[seat] = tuple(lines)
    return by_seat


def total(receipt: Iterable[Line]) -> int:
    return sum(line.points for line in receipt)


def round_scores(rules: Ruleset, round_: Round) -> dict[int, int]:
    return {seat: total(receipt) for seat, receipt in receipts(rules, round_).items()}


def hand_value(rules: Ruleset, entry: Entry) -> int:
    return entry.hand_points or sum(rules.value(card.unmarked) for card in entry.hand or ())


def table_value(rules: Ruleset, entry: Entry) -> int:
    return entry.table_points or sum(map(rules.value, entry.table_cards))


def _for_going_out(rules: Ruleset, round_: Round, seat: int, score: int) -> Iterator[Line]:
    if rules.going_rummy and round_.rummy and score > 0:
        yield Line("rummy", "Doubled for going rummy", score, seat)
    if rules.out_bonus:
        yield Line("out_bonus", "For going out", rules.out_bonus * rules.direction, seat)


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


def _penalty(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    entry = round_.played[seat]
    return [Line("hand", "Hand", hand_value(rules, entry), seat, entry.hand or ())]


def _show(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    entry = round_.played[seat]
    if seat == round_.finisher:
        return [Line("nothing", "Declared", 0, seat)]
    if entry.drop:
        points = rules.first_drop if entry.drop == "first" else rules.middle_drop
        return [Line("drop", f"{entry.drop.capitalize()} drop", points, seat)]
    if entry.wrong_show:
        return [Line("wrong_show", "Wrong show", rules.full_count, seat)]
    lines = _penalty(rules, round_, seat)
    if (excess := total(lines) - rules.full_count) > 0:
        lines.append(Line("cap", f"No hand counts more than {rules.full_count}", -excess, seat))
    return lines


def hand_winner(rules: Ruleset, round_: Round) -> int | None:
    """Who won a round that ends by a knock. None for a drawn hand."""
    if round_.has_scores:
        scores = {seat: entry.score or 0 for seat, entry in round_.played.items()}
        highest = max(scores.values())
        best = [seat for seat, score in scores.items() if score == highest and score > 0]
        return best[0] if len(best) == 1 else None
    if round_.out is None:
        return None
    knocker, defender = round_.out, round_.opponent_of(round_.out)
    rules = rules_for(rules, round_)
    own, other = (hand_value(rules, round_.played[seat]) for seat in (knocker, defender))
    return knocker if own == 0 or own < other else defender


def _gin(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    winner, knocker = hand_winner(rules, round_), round_.out
    if round_.has_scores or winner is None:
        return [Line("nothing", "No score" if round_.has_scores else "A drawn hand", 0, seat)]
    if winner != seat:
        how = "undercut the knock" if seat == knocker else "won the hand"
        return [Line("nothing", f"{mention(winner)} {how}", 0, seat)]
    loser = round_.opponent_of(seat)
    own, other = round_.played[seat], round_.played[loser]
    gained, lost = hand_value(rules, other), hand_value(rules, own)
    if seat != knocker:
        kind, name, bonus = "undercut", "Undercut", rules.undercut_bonus
    elif lost:
        kind, name, bonus = "knock", "Knock", 0
    elif round_.big_gin:
        kind, name = "big_gin", "Big gin"
        bonus = rules.gin_bonus if rules.big_gin_bonus is None else rules.big_gin_bonus
    else:
        kind, name, bonus = "gin", "Gin", rules.gin_bonus
    lines = [Line("taken", f"{name}: {mention(loser)}’s deadwood", gained, loser, other.hand or ())]
    if lost:
        lines.append(Line("hand", "Own deadwood", -lost, seat, own.hand or ()))
    if bonus:
        lines.append(Line(kind, f"{name} bonus", bonus, seat))
    if rules.upcard_rules and round_.upcard and round_.upcard.suit == "S":
        text = f"Doubled, as the upcard was {shown([round_.upcard])}"
        lines.append(Line("spade", text, total(lines), seat))
    return lines


def _no_score(rules: Ruleset, round_: Round, seat: int) -> list[Line]:
    """Where only numbers are kept, an entry with no score of its own has nothing to add up."""
    return [Line("nothing", "No score", 0, seat)]


def knock_limit(rules: Ruleset, round_: Round) -> int:
    if not rules.upcard_rules or round_.upcard is None:
        return rules.knock_limit
    return 0 if round_.upcard.rank == ACE else min(round_.upcard.rank or 10, 10)


_FORMULAS: dict[Formula, Callable[[Ruleset, Round, int], list[Line]]] = {
    Formula.TABLE_MINUS_HAND: _table_minus_hand,
    Formula.WINNER_TAKES_HANDS: _winner_takes_hands,
    Formula.PENALTY: _penalty,
    Formula.GIN: _gin,
    Formula.SHOW: _show,
    Formula.HIGHEST_SCORE: _no_score,
    Formula.LOWEST_SCORE: _no_score,
}
