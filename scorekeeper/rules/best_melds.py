"""The melds and lay-offs that leave one hand the fewest points, chosen together."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from scorekeeper.rules.cards import JOKER, SUITS, Card, Cards, card_at
from scorekeeper.rules.limits import MAX_GIN_HAND
from scorekeeper.rules.melds import (
    LONGEST_RUN,
    RUN_BOUNDS,
    Faced,
    Spread,
    faces_of,
    first_steps,
    is_set,
)
from scorekeeper.rules.ruleset import SMALLEST_SET, Ruleset
from scorekeeper.rules.work import Steps

# Within the search every wild is a joker. The dearest are put in their places afterwards.
_Stock = tuple[int, ...]
_Cost = tuple[int, int]
"""The points left, and then the cards left."""


@dataclass(frozen=True)
class Choice:
    melds: tuple[Spread, ...]
    laid_off: tuple[tuple[Spread, Spread], ...]
    """For each meld on offer, what goes before it and what after."""
    left: Cards
    points: int


class Hand:
    """Its methods may run out of steps."""

    def __init__(
        self, cards: Iterable[Card], rules: Ruleset, steps: Steps, worth: Callable[[Card], int]
    ) -> None:
        self._rules, self._steps, self._worth = rules, steps, worth
        self._cards = [card.unmarked for card in cards]
        self._wilds = sorted(filter(rules.is_wild, self._cards), key=worth, reverse=True)
        held = Counter(card for card in self._cards if not rules.is_wild(card))
        self._kinds = [*sorted(held, key=lambda card: (card.rank, card.suit)), JOKER]
        self._places = {card: place for place, card in enumerate(self._kinds)}
        self._stock = (*(held[card] for card in self._kinds[:-1]), len(self._wilds))
        self._melds: list[list[Spread]] = [[] for _ in self._kinds]
        for spread in self._every_meld():
            self._melds[min(self._places[card] for card, _ in spread)].append(spread)
        self._known: dict[_Stock, tuple[_Cost, tuple[Spread, ...]]] = {}

    def best(self, onto: Sequence[Spread] = ()) -> Choice:
        def lay_off(
            stock: _Stock, at: int
        ) -> tuple[_Cost, tuple[Spread, ...], tuple[tuple[Spread, Spread], ...]]:
            if at == len(onto):
                return *self._least(stock), ()
            results = []
            for before, after in offers[at]:
                if (rest := self._without(stock, before + after)) is not None:
                    cost, melds, later = lay_off(rest, at + 1)
                    results.append((cost, melds, ((before, after), *later)))
            return min(results, key=lambda result: result[0])

        offers = [self._lay_offs(spread) for spread in onto]
        return self._choice(*lay_off(self._stock, 0)[1:])

    def every_best(self) -> Iterator[Choice]:
        """Each division that leaves the fewest points."""

        def divisions(stock: _Stock) -> Iterator[tuple[Spread, ...]]:
            least = self._least(stock)[0][0]
            first = self._first(stock)
            if first is None:
                yield ()
                return
            for melds, rest, (points, _) in self._options(stock, first):
                if points + self._least(rest)[0][0] == least:
                    yield from ((*melds, *others) for others in divisions(rest))

        return (self._choice(melds, ()) for melds in divisions(self._stock))

    def most_laid_off(self, spread: Spread) -> tuple[Spread, Spread]:
        offers = self._lay_offs(spread)
        possible = (
            one for one in offers if self._without(self._stock, one[0] + one[1]) is not None
        )
        return self._choice((), [max(possible, key=lambda one: len(one[0] + one[1]))]).laid_off[0]

    def _lay_offs(self, spread: Spread) -> list[tuple[Spread, Spread]]:
        """All that this hand can put before and after a meld, beginning with nothing."""
        faces = faces_of(spread)
        if is_set(faces):
            taken = [card for card, face in spread if face.suit]
            return [((), more) for more in self._for_a_set(faces[0].rank, taken, len(faces))]
        lowest, highest = RUN_BOUNDS[self._rules.aces]
        suit, foot, room = faces[0].suit, faces[0].rank, LONGEST_RUN - len(faces)
        downward = list(self._along(suit, range(foot - 1, lowest - 1, -1)[:room]))
        upward = list(self._along(suit, range(foot + len(faces), highest + 1)[:room]))
        return [(down[::-1], up) for down in downward for up in upward if len(down + up) <= room]

    def _every_meld(self) -> Iterator[Spread]:
        rules, naturals = self._rules, [card for card in self._kinds if card.suit]
        held = [card for card in self._cards if card in self._places and card.suit]
        ranks, suits = Counter(card.rank for card in held), Counter(card.suit for card in naturals)
        for rank in (rank for rank in ranks if ranks[rank] + len(self._wilds) >= SMALLEST_SET):
            for spread in self._for_a_set(rank, [], 0):
                if len(spread) >= SMALLEST_SET and spread[0].card != JOKER:
                    yield spread
        # A longer run is two shorter ones, so a large hand need not try it.
        splits = not self._wilds and len(self._cards) > MAX_GIN_HAND
        longest = 2 * rules.smallest_run - 1 if splits else LONGEST_RUN
        for suit in (
            suit for suit in SUITS if suits[suit] + len(self._wilds) >= rules.smallest_run
        ):
            for foot in first_steps(rules.aces, rules.smallest_run):
                if not self._wilds and card_at(foot, suit) not in self._places:
                    continue
                for spread in self._along(
                    suit, range(foot, RUN_BOUNDS[rules.aces][1] + 1)[:longest]
                ):
                    if len(spread) >= rules.smallest_run and any(c != JOKER for c, _ in spread):
                        yield spread

    def _for_a_set(self, rank: int, taken: Sequence[Card], size: int) -> Iterator[Spread]:
        free = self._rules.free_sets
        fitting = [
            card
            for card, copies in zip(self._kinds, self._stock, strict=True)
            if card.rank == rank and card.suit and (free or card not in taken)
            for _ in range(copies if free else 1)
        ]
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

    def _along(self, suit: str, steps: range, wilds_used: int = 0) -> Iterator[Spread]:
        """Every way to fill the first so many of these steps."""
        yield ()
        if not steps:
            return
        face = card_at(steps[0], suit)
        if face in self._places:
            yield from (
                (Faced(face, face), *rest) for rest in self._along(suit, steps[1:], wilds_used)
            )
        if wilds_used < len(self._wilds):
            self._steps.spend()
            later = self._along(suit, steps[1:], wilds_used + 1)
            yield from ((Faced(JOKER, face), *rest) for rest in later)

    def _without(self, stock: _Stock, spread: Spread) -> _Stock | None:
        rest = list(stock)
        for card, _ in spread:
            rest[self._places[card]] -= 1
        return None if min(rest) < 0 else tuple(rest)

    @staticmethod
    def _first(stock: _Stock) -> int | None:
        return next((place for place, copies in enumerate(stock[:-1]) if copies), None)

    def _options(
        self, stock: _Stock, first: int
    ) -> Iterator[tuple[tuple[Spread, ...], _Stock, _Cost]]:
        """The first card goes into each meld that it can, or else stays in the hand."""
        self._steps.spend(1 + len(self._melds[first]) // 8)
        for spread in self._melds[first]:
            if (rest := self._without(stock, spread)) is not None:
                yield (spread,), rest, (0, 0)
        rest = (*stock[:first], stock[first] - 1, *stock[first + 1 :])
        yield (), rest, (self._worth(self._kinds[first]), 1)

    def _least(self, stock: _Stock) -> tuple[_Cost, tuple[Spread, ...]]:
        first = self._first(stock)
        if first is None:
            unused = self._wilds[len(self._wilds) - stock[-1] :]
            return (sum(map(self._worth, unused)), len(unused)), ()
        if stock not in self._known:
            results = []
            for melds, rest, (points, cards) in self._options(stock, first):
                cost, others = self._least(rest)
                results.append(((cost[0] + points, cost[1] + cards), melds + others))
                if not results[-1][0][1]:
                    break
            self._known[stock] = min(results, key=lambda result: result[0])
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
