"""The referee's answers to questions about cards, each with its reason and its rule."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from scorekeeper.rules.arranger import arrange
from scorekeeper.rules.best_melds import most_melded
from scorekeeper.rules.cards import ACE, JOKER, KING, RANK_WORDS, SUIT_WORDS, Cards, shown
from scorekeeper.rules.cover import OutOfStepsError, Steps
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.melds import SMALLEST_MELD, as_meld, every_meld, is_set, kind_of
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import STEPS_PER_ROUND
from scorekeeper.rules.ruleset import Aces, Ruleset
from scorekeeper.rules.wording import counted, listed, written_sum


@dataclass(frozen=True)
class Ruling:
    answer: str
    reason: str
    rule: str
    """The anchor of the rule that decides it."""
    groups: tuple[tuple[str, Cards], ...]
    """The cards to show, under captions."""
    refused: bool = False


def is_it_a_meld(cards: Cards, rules: Ruleset) -> Ruling:
    cards = _checkable(cards, rules)
    if meld := as_meld(cards, rules.aces):
        why = (
            "they are of one rank, and each of a different suit"
            if is_set(meld)
            else "they are in sequence in one suit"
        )
        reason = f"{shown(meld)} is a {kind_of(meld)} in {rules.name}, because {why}."
        rule = "aces" if not is_set(meld) and any(card.rank == ACE for card in meld) else "melds"
        return Ruling(f"Yes, it is a {kind_of(meld)}", reason, rule, (("", meld),))
    kind, why, rule = _why_no_meld(cards, rules)
    reason = f"{shown(cards)} is no {kind} in {rules.name}, because {why}."
    reason += _elsewhere("It is one in", lambda other: bool(as_meld(cards, other.aces)))
    division = arrange({0: [cards]}, rules.aces, Steps(STEPS_PER_ROUND))
    if division.loose:
        return Ruling("No", reason, rule, (("", cards),), refused=True)
    reason = f"{shown(cards)} is no single meld, but it divides into melds with no card over."
    groups = tuple((meld.kind, meld.cards) for meld in division.melds)
    return Ruling(f"It makes {len(groups)} melds", reason, "melds", groups)


def can_it_be_laid_off(cards: Cards, onto: Cards, rules: Ruleset) -> Ruling:
    cards, onto = _checkable(cards, rules), _checkable(onto, rules)
    meld = as_meld(onto, rules.aces)
    if meld is None:
        kind, why, rule = _why_no_meld(onto, rules)
        reason = f"Nothing can be laid off on {shown(onto)}: it is no {kind}, because {why}."
        return Ruling("No", reason, rule, (("no meld", onto),), refused=True)
    grown = max(
        (m for m in every_meld(rules.aces) if set(meld) <= set(m) <= {*meld, *cards}), key=len
    )
    fitting = tuple(card for card in grown if card not in meld)
    rest = tuple((Counter(cards) - Counter(fitting)).elements())
    groups = [(f"the {kind_of(meld)}", grown)]
    fits = f"{shown(fitting)} can be laid off on {shown(meld)}, which makes {shown(grown)}."
    if not rest:
        return Ruling("Yes", fits, "lay-offs", tuple(groups))
    kind, why, rule = _why_no_meld((*grown, *rest), rules, kind_of(meld))
    reason = f"{shown(rest)} cannot join the {kind} in {rules.name}, because {why}."
    reason += _elsewhere("It can in", lambda other: bool(as_meld((*meld, *cards), other.aces)))
    return Ruling(
        f"Only {shown(fitting)}" if fitting else "No",
        f"{fits} {reason}" if fitting else reason,
        "lay-offs" if rule == "melds" else rule,
        (*groups, ("cannot be laid off", rest)),
        refused=True,
    )


def what_are_they_worth(cards: Cards, rules: Ruleset) -> Ruling:
    _refuse_jokers(cards, rules)
    values = [rules.value(card) for card in cards]
    reason = f"In {rules.name}, {shown(cards)} comes to {written_sum(values)}."
    return Ruling(counted(sum(values), "point"), reason, "card-values", (("", cards),))


def what_is_the_best_to_meld(cards: Cards, rules: Ruleset) -> Ruling:
    cards = _checkable(cards, rules)
    try:
        melded = most_melded(cards, rules, Steps(STEPS_PER_ROUND))
    except OutOfStepsError:
        raise InputError("these are too many cards to be sure of the best. Try fewer.") from None
    division = arrange({0: [melded]}, rules.aces, Steps(STEPS_PER_ROUND))
    left = tuple((Counter(cards) - Counter(melded)).elements())
    tabled, held = (sum(map(rules.value, side)) for side in (melded, left))
    groups = [(meld.kind, meld.cards) for meld in division.melds] or [("melded", melded)]
    shown_groups = tuple(group for group in (*groups, ("left in hand", left)) if group[1])
    if not melded:
        reason = f"No three of these make a set or a run in {rules.name}. They are worth {held}."
        return Ruling("Nothing melds", reason, "melds", shown_groups, refused=True)
    reason = (
        f"Melding {listed(shown(meld) for _, meld in groups)} leaves {shown(left) or 'nothing'} in "
        f"hand. No other way leaves fewer points in {rules.name}."
    )
    return Ruling(f"Meld {counted(tabled, 'point')}, leaving {held}", reason, "melds", shown_groups)


def _why_no_meld(cards: Cards, rules: Ruleset, meant: str = "") -> tuple[str, str, str]:
    """What the cards were most likely meant to be, why they are not, and the rule's anchor."""
    if len(cards) < SMALLEST_MELD:
        return "meld", "a meld needs at least three cards", "melds"
    (rank, of_rank), *_ = Counter(card.rank for card in cards).most_common()
    (suit, of_suit), *_ = Counter(card.suit for card in cards).most_common()
    if meant:
        rank, suit = cards[0].rank, cards[0].suit
    elif max(of_rank, of_suit) * 2 <= len(cards):
        return "meld", "they are neither of one rank nor of one suit", "melds"
    kind = meant or ("set" if of_rank >= of_suit else "run")
    odd = [c for c in cards if (c.rank != rank if kind == "set" else c.suit != suit)]
    if odd:
        shared = f"rank ({RANK_WORDS[rank]})" if kind == "set" else f"suit ({SUIT_WORDS[suit]})"
        verb = "is" if len(odd) == 1 else "are"
        return kind, f"a {kind} is all of one {shared}, and {shown(odd)} {verb} not", "melds"
    if twice := [one for one, other in combinations(cards, 2) if one == other]:
        return kind, f"a {kind} cannot hold {shown(twice[:1])} twice", "melds"
    if as_meld(cards, Aces.HIGH_OR_LOW):
        return kind, "the ace is low", "aces"
    ranks = {card.rank for card in cards}
    if ranks >= {KING, ACE, 2} and sum(rank % KING + 1 not in ranks for rank in ranks) == 1:
        return kind, "K-A-2 turns the corner", "aces"
    run = min((meld for meld in every_meld(rules.aces) if set(cards) <= set(meld)), key=len)
    missing = [card for card in run if card not in cards]
    return kind, f"{shown(missing)} {'is' if len(missing) == 1 else 'are'} missing", "melds"


def _elsewhere(opening: str, holds: Callable[[Ruleset], bool]) -> str:
    names = [preset.name for preset in PRESETS.values() if holds(preset)]
    return f" {opening} {listed(names)}." if names else ""


def _refuse_jokers(cards: Cards, rules: Ruleset) -> None:
    if JOKER in cards:
        raise InputError(f"{rules.name} has no jokers, so a JOKER has no value.")


def _checkable(cards: Cards, rules: Ruleset) -> Cards:
    _refuse_jokers(cards, rules)
    if bare := [card for card in cards if not card.suit]:
        raise InputError(f"melds depend on suits, so give one for {shown(bare)}, as in 7H.")
    return tuple(card.unmarked for card in cards)
