"""The referee's answers to questions about cards, each with its reason and its rule."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from scorekeeper.rules.arrangement import Arrangement
from scorekeeper.rules.cards import ACE, LOW, Card, Cards, shown
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.faults import why_no_meld
from scorekeeper.rules.melds import Spread, cards_of, faces_of, is_set, kind_of, readings
from scorekeeper.rules.phrases import counted, listed, standing_for, written_sum
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_bare, refuse_jokers
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import SMALLEST_SET, Ruleset
from scorekeeper.rules.search.aces import by_its_group
from scorekeeper.rules.search.arranger import arrange
from scorekeeper.rules.search.best_melds import Choice, Hand
from scorekeeper.rules.search.budget import OutOfStepsError, Steps
from scorekeeper.rules.search.declaration import arrange_show

_STEPS = 25_000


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
    if _is_meld_of_wilds(cards, rules):
        reason = f"In {rules.name}, wild cards alone make a meld."
        return Ruling("Yes, it is a meld", reason, "wild-cards", (("", cards),))
    for spread in readings(cards, rules):
        meld, faces = _as_tabled(cards_of(spread), rules), faces_of(spread)
        different = "" if rules.free_sets else ", and each of a different suit"
        why = (
            f"they are of one rank{different}"
            if is_set(faces)
            else "they are in sequence in one suit"
        )
        reason = f"{shown(meld)} is a {kind_of(faces)} in {rules.name}, because {why}."
        rule = "aces" if not is_set(faces) and any(face.rank == ACE for face in faces) else "melds"
        return Ruling(
            f"Yes, it is a {kind_of(faces)}", reason + _wilds(spread), rule, (("", meld),)
        )
    kind, why, rule = why_no_meld(cards, rules)
    reason = f"{shown(cards)} is no {kind} in {rules.name}, because {why}."
    reason += _elsewhere("It is one in", cards, lambda other: bool(readings(cards, other)))
    division = _alone_on_the_table((cards,), rules)[1]
    if division.loose:
        return Ruling("No", reason, rule, (("", cards),), refused=True)
    reason = f"{shown(cards)} is no single meld, but it divides into melds with no card over."
    groups = tuple((meld.kind, meld.cards) for meld in division.melds)
    return Ruling(f"It makes {len(groups)} melds", reason, "melds", groups)


def _is_meld_of_wilds(cards: Cards, rules: Ruleset) -> bool:
    return rules.wilds_meld_alone and len(cards) >= SMALLEST_SET and all(map(rules.is_wild, cards))


def can_it_be_laid_off(cards: Cards, onto: Cards, rules: Ruleset) -> Ruling:
    cards, onto = _checkable(cards, rules), _checkable(onto, rules)
    spreads = readings(onto, rules)
    if not spreads:
        kind, why, rule = why_no_meld(onto, rules)
        reason = f"Nothing can be laid off on {shown(onto)}: it is no {kind}, because {why}."
        return Ruling("No", reason, rule, (("no meld", onto),), refused=True)
    with _within_limit() as steps:
        hand = Hand(cards, rules, steps, rules.value)
        meld, more = max(
            ((s, hand.most_laid_off(s)) for s in spreads), key=lambda m: len(m[1][0] + m[1][1])
        )
    whole, fitting = more[0] + meld + more[1], cards_of(more[0] + more[1])
    grown, rest = cards_of(whole), tuple((Counter(cards) - Counter(fitting)).elements())
    groups = [(f"the {kind_of(faces_of(meld))}", _as_tabled(grown, rules))]
    fits = (
        f"{shown(fitting)} can be laid off on {shown(cards_of(meld))}, which makes {shown(grown)}."
    )
    if not rest:
        return Ruling("Yes", fits + _wilds(whole), "lay-offs", tuple(groups))
    kind, why, rule = why_no_meld((*grown, *rest), rules, faces_of(meld))
    reason = f"{shown(rest)} cannot join the {kind} in {rules.name}, because {why}."
    if rule != "wild-cards":
        reason += _elsewhere(
            "It can in", onto + cards, lambda o: all(readings(c, o) for c in (onto, onto + cards))
        )
    return Ruling(
        f"Only {shown(fitting)}" if fitting else "No",
        f"{fits} {reason}" if fitting else reason,
        "lay-offs" if rule == "melds" else rule,
        (*groups, ("cannot be laid off", rest)),
        refused=True,
    )


def what_are_they_worth(groups: tuple[Cards, ...], rules: Ruleset) -> Ruling:
    """The cards' value in a hand, and on the table with each meld among them laid down."""
    cards = tuple(chain.from_iterable(groups))
    refuse_jokers(cards, rules)
    held = [rules.value(card.unmarked) for card in cards]
    tabled, loose = _melded_where_possible(groups, rules)
    values = list(map(rules.value, tabled))
    answer, reason = counted(sum(held), "point"), f"In {rules.name}, {shown(cards)} comes to "
    if not rules.traits.counts_tables:
        answer += " in a hand"
        reason += f"{written_sum(held)}. Cards on the table score nothing."
    elif sum(values) == sum(held):
        answer += ", on the table or in a hand"
        reason += f"{written_sum(held)}."
    else:
        answer = f"{counted(sum(values), 'point')} on the table, {sum(held)} in a hand"
        low = shown(card for card in tabled if card.mark == LOW)
        reason += f"{written_sum(values)} on the table, with {low} low. In a hand, an ace is high."
    open_aces = [c for c in loose if c.rank == ACE and not c.mark and not rules.is_wild(c)]
    if rules.counts_low_aces and open_aces:
        lowered = sum(values) - rules.value(open_aces[0]) + (rules.low_ace or 0)
        answer += f", or {lowered} with an ace tabled low"
        reason += f" An ace that lies low in a run on the table is worth {rules.low_ace}."
    return Ruling(answer, reason, "card-values", (("", tabled),))


def _melded_where_possible(groups: tuple[Cards, ...], rules: Ruleset) -> tuple[Cards, Cards]:
    """All the cards, with the aces of any melds marked, and then those that are in no meld."""
    division = arrange({0: groups}, rules, Steps(_STEPS))
    loose = tuple(placed.card for placed in division.loose)
    if not loose or not rules.counts_low_aces:
        return _alone_on_the_table(groups, rules)[0].played[0].table_cards, loose
    melds = tuple(meld.cards for meld in division.melds)
    return _alone_on_the_table(melds, rules)[0].played[0].table_cards + loose, loose


def _alone_on_the_table(groups: tuple[Cards, ...], rules: Ruleset) -> tuple[Round, Arrangement]:
    if rules.traits.has_showdown:
        cards = tuple(tuple(card.unmarked for card in group) for group in groups)
        return Round({0: Entry(table=cards)}), arrange({0: cards}, rules, Steps(_STEPS))
    return Referee(_STEPS).settle(rules, Round({0: Entry(table=groups)}))


def what_is_the_best_to_meld(cards: Cards, rules: Ruleset) -> Ruling:
    def tabled_value(choice: Choice) -> int:
        melds = (_as_tabled(cards_of(spread), rules) for spread in choice.melds)
        return sum(map(rules.value, chain.from_iterable(melds)))

    cards = _checkable(cards, rules)
    if _is_meld_of_wilds(cards, rules):
        return is_it_a_meld(cards, rules)
    with _within_limit() as steps:
        hand = Hand(cards, rules, steps, rules.value)
        best = hand.best()
        if tabled_value(best) + best.points < sum(map(rules.value, cards)):  # An ace lies low.
            best = max(hand.every_best(), key=tabled_value)
    groups = [(kind_of(faces_of(s)), _as_tabled(cards_of(s), rules)) for s in best.melds]
    shown_groups = tuple(group for group in (*groups, ("left in hand", best.left)) if group[1])
    if not groups:
        reason = f"None of these make a set or a run in {rules.name}. They are worth {best.points}."
        return Ruling("Nothing melds", reason, "melds", shown_groups, refused=True)
    left = shown(best.left) or "nothing"
    reason = (
        f"Melding {listed(shown(meld) for _, meld in groups)} leaves {left} "
        f"in hand. No other way leaves fewer points in {rules.name}."
    ) + "".join(map(_wilds, best.melds))
    answer = f"Meld {counted(tabled_value(best), 'point')}, leaving {best.points}"
    return Ruling(answer, reason, "melds", shown_groups)


def is_it_a_show(cards: Cards, rules: Ruleset) -> Ruling:
    """Rule on a whole hand of Indian Rummy. `rules` must have the round's cut."""
    show = arrange_show(_checkable(cards, rules), rules)
    melds = [(kind_in_a_show(cards_of(one), faces_of(one)), cards_of(one)) for one in show.melds]
    wilds = "".join(map(_wilds, show.melds))
    if not show.lack:
        reason = "Every card is in a meld, with two sequences of which one is pure."
        return Ruling("Yes, it is a valid show", reason + wilds, "going-out", tuple(melds))
    count = sum(map(rules.value, show.left))
    capped = f" No hand counts more than {rules.full_count}." if count > rules.full_count else ""
    reason = f"It is no valid show: {show.lack}. No arrangement leaves less than {count}."
    answer = f"It counts {min(count, rules.full_count)}"
    groups = (*melds, ("these count", show.left))
    return Ruling(answer, reason + capped + wilds, "scoring", groups, refused=True)


def kind_in_a_show(cards: Cards, faces: Cards) -> str:
    if is_set(faces):
        return "set"
    return "pure sequence" if cards == faces else "sequence"


@contextmanager
def _within_limit() -> Iterator[Steps]:
    try:
        yield Steps(_STEPS)
    except OutOfStepsError:
        raise InputError("these are too many cards to be sure of the best. Try fewer.") from None


def _as_tabled(cards: Cards, rules: Ruleset) -> Cards:
    def lies_low(card: Card) -> bool:
        is_open = rules.counts_low_aces and card.rank == ACE and not card.mark
        return is_open and by_its_group(card, cards, rules) == LOW

    return tuple(Card(ACE, card.suit, LOW) if lies_low(card) else card for card in cards)


def _wilds(spread: Spread) -> str:
    return "".join(f" {standing_for(card, face)}." for card, face in spread if card != face)


def _elsewhere(opening: str, cards: Cards, holds: Callable[[Ruleset], bool]) -> str:
    has_jokers = any(not card.suit for card in cards)
    usual = (preset for preset in PRESETS.values() if preset.has_usual_deck)
    names = [one.name for one in usual if holds(one) and (one.jokers or not has_jokers)]
    return f" {opening} {listed(names)}." if names else ""


def _checkable(cards: Cards, rules: Ruleset) -> Cards:
    refuse_jokers(cards, rules)
    refuse_bare(cards)
    return tuple(card.unmarked for card in cards)
