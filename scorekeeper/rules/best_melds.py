"""The melds that leave one hand the fewest points."""

from collections import Counter
from collections.abc import Iterable

from scorekeeper.rules.cards import Card, Cards
from scorekeeper.rules.cover import Steps
from scorekeeper.rules.melds import SMALLEST_MELD, every_meld
from scorekeeper.rules.ruleset import Ruleset


def most_melded(hand: Iterable[Card], rules: Ruleset, steps: Steps) -> Cards:
    """The cards to meld, which divide into melds with none over. It may run out of steps."""
    held = Counter(card.unmarked for card in hand)
    cards = sorted(held, key=lambda card: (card.rank, card.suit))
    places = {card: place for place, card in enumerate(cards)}
    # A longer run is two shorter ones, so it need not be tried.
    melds = [
        [places[card] for card in meld]
        for meld in every_meld(rules.aces)
        if len(meld) < 2 * SMALLEST_MELD and all(card in places for card in meld)
    ]
    melds_with = [[meld for meld in melds if min(meld) == place] for place in range(len(cards))]
    known: dict[tuple[int, ...], tuple[int, tuple[int, ...]]] = {}

    def least_left(stock: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
        """The least that can be left of this stock, in points, and the cards left."""
        first = next((place for place, copies in enumerate(stock) if copies), None)
        if first is None:
            return 0, ()
        if stock not in known:
            steps.spend()
            options = []
            for meld in melds_with[first]:
                if all(stock[place] for place in meld):
                    options.append(least_left(_without(stock, meld)))
                    if not options[-1][1]:
                        break
            else:
                points, left = least_left(_without(stock, [first]))
                options.append((points + rules.value(cards[first]), (first, *left)))
            known[stock] = min(options, key=lambda option: (option[0], len(option[1])))
        return known[stock]

    _, left = least_left(tuple(held[card] for card in cards))
    return tuple((held - Counter(cards[place] for place in left)).elements())


def _without(stock: tuple[int, ...], places: list[int]) -> tuple[int, ...]:
    return tuple(copies - (place in places) for place, copies in enumerate(stock))
