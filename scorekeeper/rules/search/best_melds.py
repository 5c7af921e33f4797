"""The melds and lay-offs that leave one hand the fewest points, chosen together."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter

from scorekeeper.rules.cards import JOKER, KING, SUITS, Card, Cards, card_at
from scorekeeper.rules.limits import MAX_GIN_HAND
from scorekeeper.rules.melds import (
    LONGEST_RUN,
    Faced,
    Spread,
    faces_of,
    is_set,
    run_bounds,
    run_feet,
)
from scorekeeper.rules.ruleset import SMALLEST_SET, Ruleset
from scorekeeper.rules.search.budget import Steps

# The search treats every wild as a joker. `_choice` puts the real ones back, highest value first.
_Stock = int
"""Cards as one number, so that taking a meld from them is one subtraction.

Each kind of card has a field of bits for its count, with the wilds last.
"""
_Cost = tuple[int, int]
"""The points left, and then the cards left."""


@dataclass(frozen=True)
class Choice:
    melds: tuple[Spread, ...]
    laid_off: tuple[tuple[Spread, Spread], ...]
    """For each meld that was open to lay-offs, the cards added before it and those added after."""
    left: Cards
    points: int


class Hand:
    """The search for one hand's best melds. Creating or using it may raise `OutOfStepsError`."""

    def __init__(
        self, cards: Iterable[Card], rules: Ruleset, steps: Steps, worth: Callable[[Card], int]
    ) -> None:
        self._rules, self._steps, self._worth = rules, steps, worth
        self._cards = [card.unmarked for card in cards]
        self._wilds = sorted(filter(rules.is_wild, self._cards), key=worth, reverse=True)
        held = Counter(card for card in self._cards if not rules.is_wild(card))
        self._kinds = [*sorted(held, key=lambda card: (card.rank, card.suit)), JOKER]
        self._width = len(self._cards).bit_length() + 2
        self._units = {card: 1 << place * self._width for place, card in enumerate(self._kinds)}
        # Taking more than a field holds sets its top bit, as it borrows from the next.
        self._overdrawn = sum(self._units.values()) << self._width - 1
        self._stock = sum(self._units.get(card, self._units[JOKER]) for card in self._cards)
        self._by_rank: dict[int, list[Card]] = {}
        for card in self._kinds[:-1]:
            self._by_rank.setdefault(card.rank, []).extend([card] * held[card])
        self._melds: list[list[tuple[Spread, _Stock]]] = [[] for _ in self._kinds]
        for spread in self._every_meld():
            taken = self._as_stock(spread)
            self._melds[self._first(taken)].append((spread, taken))
        self._known: dict[_Stock, tuple[_Cost, tuple[Spread, ...]]] = {}

    def best(self, onto: Sequence[Spread] = ()) -> Choice:
        def lay_off(
            stock: _Stock, at: int
        ) -> tuple[_Cost, tuple[Spread, ...], tuple[tuple[Spread, Spread], ...]]:
            if at == len(onto):
                return *self._least(stock), ()
            results = []
            for offer, taken in offers[at]:
                if not (stock - taken) & self._overdrawn:
                    cost, melds, later = lay_off(stock - taken, at + 1)
                    results.append((cost, melds, (offer, *later)))
            return min(results, key=itemgetter(0))

        offers = [
            [(offer, self._as_stock(offer[0] + offer[1])) for offer in self._lay_offs(spread)]
            for spread in onto
        ]
        return self._choice(*lay_off(self._stock, 0)[1:])

    def every_best(self) -> Iterator[Choice]:
        """Each division that leaves the fewest points."""

        def divisions(stock: _Stock) -> Iterator[tuple[Spread, ...]]:
            least = self._least(stock)[0][0]
            if self._has_only_wilds(stock):
                yield ()
                return
            for melds, rest, (points, _) in self._options(stock):
                if points + self._least(rest)[0][0] == least:
                    yield from ((*melds, *others) for others in divisions(rest))

        return (self._choice(melds, ()) for melds in divisions(self._stock))

    def most_laid_off(self, spread: Spread) -> tuple[Spread, Spread]:
        offers = self._lay_offs(spread)
        possible = (
            (before, after)
            for before, after in offers
            if not (self._stock - self._as_stock(before + after)) & self._overdrawn
        )
        return self._choice((), [max(possible, key=lambda one: len(one[0] + one[1]))]).laid_off[0]

    def _lay_offs(self, spread: Spread) -> list[tuple[Spread, Spread]]:
        """Each (before, after) pair that this hand might add to a meld. The first adds nothing."""
        faces = faces_of(spread)
        if is_set(faces):
            taken = [card for card, face in spread if face.suit]
            return [((), more) for more in self._for_a_set(faces[0].rank, taken, len(faces))]
        lowest, highest = run_bounds(self._rules)
        suit, foot, room = faces[0].suit, faces[0].rank, LONGEST_RUN - len(faces)
        downward = list(self._along(suit, range(foot - 1, lowest - 1, -1)[:room]))
        upward = list(self._along(suit, range(foot + len(faces), highest + 1)[:room]))
        return [(down[::-1], up) for down in downward for up in upward if len(down + up) <= room]

    def _every_meld(self) -> Iterator[Spread]:
        rules, wilds = self._rules, len(self._wilds)
        for rank, held in self._by_rank.items():
            if len(held) + wilds < SMALLEST_SET:
                continue
            for spread in self._for_a_set(rank, [], 0):
                if len(spread) >= SMALLEST_SET and spread[0].card != JOKER:
                    yield spread
        # A long run splits into two legal ones, so a large hand with no wilds skips long runs.
        splits = not self._wilds and len(self._cards) > MAX_GIN_HAND
        longest = 2 * rules.smallest_run - 1 if splits else LONGEST_RUN
        for suit in SUITS:
            ranks = sum(1 << card.rank for card in self._kinds if card.suit == suit)
            if ranks.bit_count() + wilds < rules.smallest_run:
                continue
            for foot in run_feet(rules, rules.smallest_run):
                opening = (ranks | ranks << KING) >> foot & (1 << rules.smallest_run) - 1
                if opening.bit_count() + wilds < rules.smallest_run:
                    continue
                for spread in self._along(suit, range(foot, run_bounds(rules)[1] + 1)[:longest]):
                    if len(spread) >= rules.smallest_run and (
                        len(spread) > wilds or any(card != JOKER for card, _ in spread)
                    ):
                        yield spread

    def _for_a_set(self, rank: int, taken: Sequence[Card], size: int) -> Iterator[Spread]:
        free = self._rules.free_sets
        held = [card for card in self._by_rank.get(rank, ()) if card.suit]
        fitting = held if free else [card for card in dict.fromkeys(held) if card not in taken]
        room = len(self._cards) if free else len(SUITS) - size
        seen: set[Cards] = set()
        for count in range(min(room, len(fitting)) + 1):
            for naturals in combinations(fitting, count):
                if count >= SMALLEST_SET:
                    self._steps.spend()
                if naturals not in seen:
                    seen.add(naturals)
                    for wilds in range(min(room - count, len(self._wilds)) + 1):
                        yield (
                            *(Faced(c, c) for c in naturals),
                            *[Faced(JOKER, Card(rank))] * wilds,
                        )

    def _along(self, suit: str, steps: range) -> Iterator[Spread]:
        """Every way to fill the first n of these steps of a run, for every n from 0 upward."""
        waiting: list[tuple[Spread, int]] = [((), len(self._wilds))]
        while waiting:
            spread, wilds = waiting.pop()
            yield spread
            if len(spread) < len(steps):
                face = card_at(steps[len(spread)], suit)
                if wilds:
                    self._steps.spend()
                    waiting.append(((*spread, Faced(JOKER, face)), wilds - 1))
                if face in self._units:
                    waiting.append(((*spread, Faced(face, face)), wilds))

    def _as_stock(self, spread: Spread) -> _Stock:
        return sum([self._units[card] for card, _ in spread])

    def _first(self, stock: _Stock) -> int:
        return ((stock & -stock).bit_length() - 1) // self._width

    def _has_only_wilds(self, stock: _Stock) -> bool:
        return not stock % self._units[JOKER]

    def _options(self, stock: _Stock) -> Iterator[tuple[tuple[Spread, ...], _Stock, _Cost]]:
        """Each choice for the stock's first card, to meld or keep it, as (melds, rest, cost)."""
        first = self._first(stock)
        self._steps.spend(1 + len(self._melds[first]) // 8)
        for spread, taken in self._melds[first]:
            if not (stock - taken) & self._overdrawn:
                yield (spread,), stock - taken, (0, 0)
        card = self._kinds[first]
        yield (), stock - self._units[card], (self._worth(card), 1)

    def _least(self, stock: _Stock) -> tuple[_Cost, tuple[Spread, ...]]:
        if stock in self._known:
            return self._known[stock]
        results: list[tuple[_Cost, tuple[Spread, ...]]] = []
        if self._has_only_wilds(stock):
            unused = self._wilds[len(self._wilds) - stock // self._units[JOKER] :]
            results.append(((sum(map(self._worth, unused)), len(unused)), ()))
        else:
            for melds, rest, (points, cards) in self._options(stock):
                cost, others = self._least(rest)
                results.append(((cost[0] + points, cost[1] + cards), melds + others))
                if not cost[1] + cards:
                    break
        self._known[stock] = min(results, key=itemgetter(0))
        return self._known[stock]

    def _choice(self, melds: Sequence[Spread], laid_off: Sequence[tuple[Spread, Spread]]) -> Choice:
        wilds, left = iter(self._wilds), self._cards.copy()

        def real(spread: Spread) -> Spread:
            placed = tuple(Faced(next(wilds) if c == JOKER else c, face) for c, face in spread)
            for card, _ in placed:
                left.remove(card)
            return placed

        own = tuple(map(real, melds))
        others = tuple((real(before), real(after)) for before, after in laid_off)
        return Choice(own, others, tuple(left), sum(map(self._worth, left)))
