"""Flags for a round that breaks a rule. It is scored as entered, and the players decide."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import gcd

from scorekeeper.rules.arrangement import Arrangement
from scorekeeper.rules.cards import JOKER, RANK_LETTERS, SUITS, Card, Cards, shown
from scorekeeper.rules.faults import why_left_over
from scorekeeper.rules.formulas import hand_value, knock_limit
from scorekeeper.rules.limits import MAX_POINTS
from scorekeeper.rules.phrases import counted, figure, listed, mention, times
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Ruleset


class Code(StrEnum):
    DUPLICATE_CARD = "duplicate_card"
    NOT_MELDED = "not_melded"
    ACE_MARK = "ace_mark"
    UNCHECKED = "unchecked"
    OUT_WITH_CARDS = "out_with_cards"
    SEVERAL_OUT = "several_out"
    IMPOSSIBLE_POINTS = "impossible_points"
    KNOCK_TOO_HIGH = "knock_too_high"
    AFTER_FINISH = "after_finish"
    INVALID_SHOW = "invalid_show"
    ELIMINATED = "eliminated"
    LATE_REJOIN = "late_rejoin"


@dataclass(frozen=True, slots=True)
class Flag:
    code: Code
    text: str
    seats: tuple[int, ...] = ()
    cards: Cards = ()
    side: str = ""
    """The part of the first seat's entry to check: "table", "hand", "score", or empty."""


AFTER_FINISH = Flag(
    Code.AFTER_FINISH, "The game was over before this round, so it is kept but not counted."
)
UNCHECKED = Flag(
    Code.UNCHECKED, "This table has too many possible melds to check. It is scored as entered."
)


def flags_for(
    rules: Ruleset, round_: Round, decks: int, arrangement: Arrangement
) -> tuple[Flag, ...]:
    """The round's flags. There is at most one for each code, covering every case of that fault."""
    if not rules.traits.has_cards:
        return ()
    found = (
        _duplicate_cards(rules, round_, decks) if rules.has_usual_deck else None,
        None if rules.traits.needs_sequences else _unmelded_cards(rules, round_, arrangement),
        _ace_mark(arrangement),
        _knock_too_high(rules, round_) if rules.traits.ends_by_knock else None,
        None if rules.traits.has_showdown else _out_with_cards(round_),
        None if rules.has_last_turn else _several_out(round_),
        _impossible_points(rules, round_) or _impossible_scores(rules, round_),
    )
    return tuple(flag for flag in found if flag)


def _duplicate_cards(rules: Ruleset, round_: Round, decks: int) -> Flag | None:
    held = [(seat, c.unmarked) for seat, entry in round_.played.items() for c in entry.all_cards]
    copies = Counter(card for _, card in held if not card.is_bare)
    doubled = tuple(
        card
        for card, count in copies.items()
        if count > decks * (rules.jokers if card == JOKER else 1)
    )
    # Cards written without a suit cannot be matched as copies, so their ranks are counted instead.
    bare_ranks = {card.rank for _, card in held if card.is_bare}
    ranks = Counter(card.rank for _, card in held if card.rank in bare_ranks)
    crowded = {rank: count for rank, count in ranks.items() if count > len(SUITS) * decks}
    if not doubled and not crowded:
        return None
    too_many = set(doubled)
    seats = _unique(seat for seat, card in held if card in too_many or card.rank in crowded)
    excess = [f"{shown([card])} {times(copies[card])}" for card in doubled]
    excess += [f"{count} cards of rank {RANK_LETTERS[rank]}" for rank, count in crowded.items()]
    text = (
        f"{listed(map(mention, seats))} entered {listed(excess)}, "
        f"which is more than {counted(decks, 'deck')} can hold."
    )
    return Flag(Code.DUPLICATE_CARD, text, seats, doubled)


def _unmelded_cards(rules: Ruleset, round_: Round, arrangement: Arrangement) -> Flag | None:
    if (arrangement.checked and not arrangement.loose) or not tables_are_known(rules, round_):
        return None
    if not arrangement.checked:
        return UNCHECKED
    table = [card.unmarked for entry in round_.played.values() for card in entry.table_cards]
    seats = _unique(placed.seat for placed in arrangement.loose)
    by_reason: dict[str, dict[int, list[Card]]] = {}
    for seat in seats:
        stray = [card.unmarked for card in arrangement.loose_of(seat)]
        by_reason.setdefault(why_left_over(stray, table, rules), {})[seat] = stray
    sentences = []
    for reason, strays in by_reason.items():
        whose = listed(f"{mention(seat)}’s {shown(stray)}" for seat, stray in strays.items())
        verb = "is" if sum(map(len, strays.values())) == 1 else "are"
        sentences.append(f"{whose} {verb} in no meld: {reason}.")
    cards = tuple(placed.card for placed in arrangement.loose)
    return Flag(Code.NOT_MELDED, " ".join(sentences), seats, cards, "table")


def _ace_mark(arrangement: Arrangement) -> Flag | None:
    if not (aces := arrangement.mismarked):
        return None
    claims = listed(f"{mention(ace.seat)}’s {shown([ace.card])} {ace.card.mark}" for ace in aces)
    text = f"The table is legal, but not with {claims}. It is scored as marked."
    seats, cards = _unique(ace.seat for ace in aces), tuple(ace.card for ace in aces)
    return Flag(Code.ACE_MARK, text, seats, cards, "table")


def tables_are_known(rules: Ruleset, round_: Round) -> bool:
    entries = round_.played.values()
    return rules.has_usual_deck and all(_table_known(rules, entry) for entry in entries)


def _table_known(rules: Ruleset, entry: Entry) -> bool:
    if entry.score is not None or entry.table_points:
        return False
    if entry.table is None:
        return rules.traits.counts_tables or entry.table_points == 0
    return not any(card.is_bare for card in entry.table_cards)


def _out_with_cards(round_: Round) -> Flag | None:
    if round_.out is None or not (entry := round_.played[round_.out]).holds_cards:
        return None
    held = shown(entry.hand) if entry.hand else counted(entry.hand_points or 0, "point")
    text = f"{mention(round_.out)} went out but still holds {held}."
    return Flag(Code.OUT_WITH_CARDS, text, (round_.out,), entry.hand or (), "hand")


def _knock_too_high(rules: Ruleset, round_: Round) -> Flag | None:
    if round_.out is None:
        return None
    entry, limit = round_.played[round_.out], knock_limit(rules, round_)
    if (deadwood := hand_value(rules, entry)) <= limit:
        return None
    allowed = f"the limit is {limit}" if limit else "only gin is allowed"
    why = (
        f" with {shown([round_.upcard])} turned up" if rules.upcard_rules and round_.upcard else ""
    )
    text = f"{mention(round_.out)} knocked with {deadwood} deadwood, but {allowed}{why}."
    return Flag(Code.KNOCK_TOO_HIGH, text, (round_.out,), entry.hand or (), "hand")


def _several_out(round_: Round) -> Flag | None:
    if not round_.finisher_unclear:
        return None
    seats = tuple(round_.empty_handed)
    text = f"{listed(map(mention, seats))} hold nothing, but only one player can go out."
    return Flag(Code.SEVERAL_OUT, text, seats, side="hand")


def _impossible_points(rules: Ruleset, round_: Round) -> Flag | None:
    in_hand = rules.values[rules.lowest_rank - 1 :]
    if rules.jokers:
        in_hand += (rules.joker_value,)
    if rules.wild and rules.wild_value is not None:
        in_hand += (rules.wild_value,)
    on_table = in_hand if rules.low_ace is None else (*in_hand, rules.low_ace)
    cases = []
    for seat, entry in round_.played.items():
        for side, points in (("table", entry.table_points), ("hand", entry.hand_points)):
            if points and not _is_sum_of(on_table if side == "table" else in_hand, points):
                cases.append((seat, side, points))
        is_plain = rules.traits.counts_tables and not rules.out_bonus
        if entry.score and is_plain and entry.score % (gcd(*on_table) or MAX_POINTS + 1):
            cases.append((seat, "score", entry.score))
    if not cases:
        return None
    figures = listed((f"{mention(s)}’s {side} of {figure(n)}" for s, side, n in cases), "or")
    values = listed(map(str, sorted(set(on_table))), "or")
    text = f"No cards make {figures}: each card is worth {values}."
    return Flag(Code.IMPOSSIBLE_POINTS, text, _unique(c[0] for c in cases), side=cases[0][1])


def _impossible_scores(rules: Ruleset, round_: Round) -> Flag | None:
    typed = {seat: entry.score for seat, entry in round_.played.items() if entry.score}
    gainers = tuple(seat for seat, score in typed.items() if score > 0)
    if rules.traits.ends_by_knock and len(gainers) > 1:
        text = f"{listed(map(mention, gainers))} both scored, but only one player wins a hand."
        return Flag(Code.IMPOSSIBLE_POINTS, text, gainers, side="score")
    losers = tuple(seat for seat, score in typed.items() if score < 0)
    if rules.traits.lowest_wins and not rules.out_bonus and losers:
        figures = listed((f"{mention(s)}’s score of {figure(typed[s])}" for s in losers), "or")
        text = f"No cards make {figures}: a hand is never worth less than nothing."
        return Flag(Code.IMPOSSIBLE_POINTS, text, losers, side="score")
    over = tuple(seat for seat, score in typed.items() if score > rules.full_count)
    if rules.traits.has_drops and over:
        figures = listed((f"{mention(s)}’s score of {typed[s]}" for s in over), "or")
        text = f"No cards make {figures}: no hand counts more than {rules.full_count}."
        return Flag(Code.IMPOSSIBLE_POINTS, text, over, side="score")
    return None


def _is_sum_of(values: tuple[int, ...], points: int) -> bool:
    return bool(_sums_of(values) >> points & 1)


@lru_cache(maxsize=64)
def _sums_of(values: tuple[int, ...]) -> int:
    """A bit mask in which bit n is set if cards of these values can add up to n points."""
    sums = 1
    for value in filter(None, values):
        while value <= MAX_POINTS:
            sums |= sums << value
            value *= 2
        sums &= (2 << MAX_POINTS) - 1
    return sums


def _unique(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(seats))
