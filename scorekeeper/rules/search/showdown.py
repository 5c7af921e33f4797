"""Arranges the two hands of a round of Gin. Only the defender lays off, and not on a gin."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rules.arrangement import Arrangement, Meld, Placed
from scorekeeper.rules.cards import Card, Cards
from scorekeeper.rules.formulas import hand_value
from scorekeeper.rules.limits import MAX_GIN_HAND
from scorekeeper.rules.melds import Spread, cards_of, readings
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.search.best_melds import Choice, Hand
from scorekeeper.rules.search.budget import Steps


def showdown(rules: Ruleset, round_: Round, steps: Steps) -> tuple[Round, Arrangement]:
    """The round with each whole hand split into a table and deadwood, and how the melds lie.

    Raises `OutOfStepsError` if the search reaches its work limit.
    """
    with_everyone = round_.with_entries_for(rules.seats_in_every_round)
    entries = dict(with_everyone.played)
    knocker = round_.out if round_.out is not None and not round_.has_scores else None
    first = min(entries) if knocker is None else knocker
    second = with_everyone.opponent_of(first)
    own, other = entries[first], entries[second]
    is_whole = other.cards is not None
    held = _cards(other)
    defender = Hand(held, rules, steps, rules.value if is_whole else _one_each)

    def outcomes() -> Iterator[tuple[Choice, Choice]]:
        for division in _divisions(own, rules, steps):
            deadwood = division.points if own.cards is not None else hand_value(rules, own)
            is_open = knocker is not None and deadwood > 0
            yield division, defender.best(division.melds if is_open else ())
            if not is_open or not held:
                return

    # Against a whole hand, the knocker melds so as to leave the defender the most deadwood.
    # A defender's written table gets the division that suits it best: one legal reading is enough.
    choose = max if is_whole else min
    ours, theirs = choose(outcomes(), key=lambda outcome: outcome[1].points)
    melds = [
        Meld(
            first,
            (*_placed(before, second), *_placed(spread, first), *_placed(after, second)),
        )
        for spread, (before, after) in zip(
            ours.melds, theirs.laid_off or [((), ())] * len(ours.melds), strict=True
        )
    ]
    melds += [Meld(second, _placed(spread, second)) for spread in theirs.melds]
    loose = []
    for seat, choice in ((first, ours), (second, theirs)):
        if entries[seat].cards is None:
            loose += [Placed(card, seat) for card in choice.left]
        else:
            groups = (*choice.melds, *(before + after for before, after in choice.laid_off))
            table = tuple(cards_of(spread) for spread in groups if spread)
            entries[seat] = replace(entries[seat], cards=None, table=table, hand=choice.left)
    is_big = knocker is not None and len(own.cards or ()) == MAX_GIN_HAND and not ours.left
    settled = replace(round_, entries=entries, big_gin=round_.big_gin or is_big)
    return round_ if round_.has_scores else settled, Arrangement(tuple(melds), tuple(loose))


def _cards(entry: Entry) -> Cards:
    return entry.table_cards if entry.cards is None else entry.cards


def _one_each(_: Card) -> int:
    return 1


def _divisions(entry: Entry, rules: Ruleset, steps: Steps) -> Iterator[Choice]:
    if entry.cards is not None:
        return Hand(entry.cards, rules, steps, rules.value).every_best()
    kept = [found[0] for group in entry.table or () if (found := readings(group, rules))]
    others = [c for group in entry.table or () if not readings(group, rules) for c in group]
    whole, rest = (Hand(cards, rules, steps, _one_each) for cards in (entry.table_cards, others))
    if not kept or (others and whole.best().points < rest.best().points):
        return whole.every_best()
    return (replace(choice, melds=(*kept, *choice.melds)) for choice in rest.every_best())


def _placed(spread: Spread, seat: int) -> tuple[Placed, ...]:
    return tuple(Placed(card, seat, None if card == face else face) for card, face in spread)
