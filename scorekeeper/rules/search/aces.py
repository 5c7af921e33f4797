"""Settles each tabled ace as low or high, where a low ace has a value of its own."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rules.arrangement import Arrangement, Placed, Tables
from scorekeeper.rules.cards import ACE, HIGH, LOW, Card, Cards
from scorekeeper.rules.melds import faces_of, is_low_ace, readings
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.search.arranger import arrange
from scorekeeper.rules.search.budget import OutOfStepsError, Steps
from scorekeeper.rules.search.table_search import TableSearch

Spot = tuple[int, int, int]
"""Where a card was written: the seat, the index of the group, and the index within that group."""


def tabled_aces(tables: Tables, rules: Ruleset) -> Iterator[tuple[Spot, Card]]:
    """Each ace on the tables that is not wild, with its spot, in seat order."""
    for seat, groups in tables.items():
        for number, group in enumerate(groups):
            for at, card in enumerate(group):
                if card.rank == ACE and not rules.is_wild(card):
                    yield (seat, number, at), card


def by_its_group(ace: Card, group: Cards, rules: Ruleset) -> str:
    """The mark that an ace's group implies: high if it could be either, and empty if no meld."""
    lies_low = [
        is_low_ace(faces_of(spread), [faced.card for faced in spread].index(ace.unmarked))
        for spread in readings(group, rules)
    ]
    if not lies_low:
        return ""
    return LOW if all(lies_low) else HIGH


def plain_marks(tables: Tables, rules: Ruleset) -> dict[Spot, str]:
    """Each ace's mark, as written or as its group implies, or empty if only a search can tell."""
    return {
        spot: ace.mark or by_its_group(ace, tables[spot[0]][spot[1]], rules)
        for spot, ace in tabled_aces(tables, rules)
    }


def with_marks(tables: Tables, marks: dict[Spot, str]) -> Tables:
    return {
        seat: tuple(
            tuple(
                Card(ACE, card.suit, marks.get((seat, number, at), ""))
                if card.rank == ACE
                else card
                for at, card in enumerate(group)
            )
            for number, group in enumerate(groups)
        )
        for seat, groups in tables.items()
    }


def settle_aces(
    tables: Tables, rules: Ruleset, division: Arrangement, steps: Steps
) -> tuple[dict[Spot, str], Arrangement]:
    """Mark every ace of a legal table, and find a division that fits the marks if there is one.

    If the steps run out, any undecided aces count as high and make the division unchecked.
    """
    marks = plain_marks(tables, rules)
    held: dict[Spot, str] = {}
    written, mismarked = dict(tabled_aces(tables, rules)), list[Placed]()
    witness = division

    def stays_legal(more: dict[Spot, str]) -> bool:
        nonlocal witness
        marked = with_marks(tables, held | more)
        if not _bears_out(witness, marked, rules):
            found = TableSearch(marked, rules, steps, by_marks=True).divide()
            if found is None:
                return False
            witness = found
        held.update(more)
        return True

    try:
        stated = {spot: mark for spot, mark in marks.items() if mark}
        if not stays_legal(stated):
            # A written mark comes before one that a group only implies.
            for spot in sorted(stated, key=lambda spot: not written[spot].mark):
                if not stays_legal({spot: stated[spot]}) and written[spot].mark:
                    mismarked.append(Placed(written[spot], spot[0]))
        for spot in [spot for spot, mark in marks.items() if not mark]:
            marks[spot] = HIGH if stays_legal({spot: HIGH}) else LOW
            held[spot] = marks[spot]
    except OutOfStepsError:
        division = replace(division, checked=all(marks.values()))
        return {spot: mark or HIGH for spot, mark in marks.items()}, division
    marked = with_marks(tables, held)
    if witness is not division and any(readings(g, rules) for t in tables.values() for g in t):
        with_groups = arrange(marked, rules, steps, by_marks=True)
        witness = witness if with_groups.loose else with_groups
    return marks, replace(witness, mismarked=tuple(mismarked))


def _bears_out(division: Arrangement, marked: Tables, rules: Ruleset) -> bool:
    lying = [
        (placed.seat, placed.card.suit, LOW if is_low_ace(meld.faces, at) else HIGH)
        for meld in division.melds
        for at, placed in enumerate(meld.placed)
        if placed.card.rank == ACE and not placed.stands_for
    ]
    wanted = [(spot[0], ace.suit, ace.mark) for spot, ace in tabled_aces(marked, rules) if ace.mark]
    return all(wanted.count(one) <= lying.count(one) for one in wanted)


def showing_marks(division: Arrangement, marked: Tables, rules: Ruleset) -> Arrangement:
    """The division with each ace bearing its settled mark, so that it shows its true value."""
    waiting = [(spot[0], ace) for spot, ace in tabled_aces(marked, rules)]
    melds = [list(meld.placed) for meld in division.melds]
    loose = list(division.loose)
    places = [
        (cards, at, LOW if meld and is_low_ace(meld.faces, at) else HIGH)
        for cards, meld in [*zip(melds, division.melds, strict=True), (loose, None)]
        for at, placed in enumerate(cards)
        if placed.card.rank == ACE and not rules.is_wild(placed.card)
    ]
    for exactly in (True, False):
        for cards, at, lies in places.copy():
            placed = cards[at]
            for seat, ace in waiting:
                if (seat, ace.suit) == (placed.seat, placed.card.suit) and (
                    ace.mark == lies or not exactly
                ):
                    cards[at] = replace(placed, card=ace)
                    waiting.remove((seat, ace))
                    places = [p for p in places if p[0] is not cards or p[1] != at]
                    break
    laid = (
        replace(meld, placed=tuple(cards))
        for meld, cards in zip(division.melds, melds, strict=True)
    )
    return replace(division, melds=tuple(laid), loose=tuple(loose))
