"""Divides a table that has no wild cards, by an exact cover over all the melds that it holds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from scorekeeper.rules.arrangement import Arrangement, Meld, Placed, Tables, all_placed
from scorekeeper.rules.cards import SUITS, Card, Cards
from scorekeeper.rules.melds import every_meld, readings, smallest_melds_in
from scorekeeper.rules.ruleset import Aces, Ruleset
from scorekeeper.rules.search.budget import Steps
from scorekeeper.rules.search.cover import Cover


# A set of different cards is a bit mask in here: the search tests thousands of them.
def _bit(card: Card) -> int:
    return 1 << (card.rank * len(SUITS) + SUITS.index(card.suit))


def _mask(cards: Iterable[Card]) -> int:
    return sum({_bit(card) for card in cards})


@dataclass(frozen=True, slots=True)
class _Shape:
    """A meld that a deck can make, and the smallest melds that it can have started as."""

    cards: Cards
    bits: tuple[int, ...]
    mask: int
    starts: tuple[int, ...]


@cache
def _shapes(aces: Aces) -> list[_Shape]:
    return [
        _Shape(meld, tuple(map(_bit, meld)), _mask(meld), (*map(_mask, smallest_melds_in(meld)),))
        for meld in every_meld(aces)
    ]


@dataclass(frozen=True, slots=True)
class _Way:
    """A meld, with the cards that its owner started it with. The rest may be anyone's."""

    shape: _Shape
    owner: int
    start: int
    group: int | None = None


class PlainSearch:
    def __init__(self, tables: Tables, rules: Ruleset, steps: Steps) -> None:
        self._steps = steps
        self._aces = rules.aces
        self._placed = all_placed(tables)
        self._owned = Counter((p.seat, _bit(p.card)) for p in self._placed if p.card.suit)
        self._copies: Counter[int] = Counter()
        self._held = dict.fromkeys(tables, 0)
        for (seat, bit), copies in self._owned.items():
            self._copies[bit] += copies
            self._held[seat] |= bit
        # Whose copy of a card starts a meld matters only if another player has one as well.
        self._contested = sum({b for (_, b), n in self._owned.items() if n < self._copies[b]})
        self.groups = [
            (seat, _mask(group))
            for seat, groups in tables.items()
            for group in groups
            if readings(group, rules)
        ]
        self._ways = self._ways_to_meld()
        self._cover = self._cover_of(self._ways)

    def divide(self, groups: Sequence[int] = (), spare: int = 0) -> Arrangement | None:
        ways = self._ways_to_keep(self._ways, groups) + self._ways if groups else self._ways
        picked = (self._cover_of(ways) if groups else self._cover).solve(spare)
        return None if picked is None else self._lay_out([ways[index] for index in picked])

    def roughly(self) -> Arrangement:
        return self._lay_out([self._ways[index] for index in self._cover.greedy()])

    def _ways_to_meld(self) -> list[_Way]:
        """Those with the fewest lay-offs come first, and of those the longest."""
        absent = ~sum(self._copies)
        ways: list[_Way] = []
        for shape in _shapes(self._aces):
            if shape.mask & absent:
                continue
            by_claim = {
                (seat, start & self._contested): _Way(shape, seat, start)
                for seat, held in self._held.items()
                for start in shape.starts
                if start & held == start
            }
            self._steps.spend(1 + len(by_claim))
            unrivalled = [way for (_, claim), way in by_claim.items() if not claim]
            ways.extend(unrivalled or by_claim.values())
        return sorted(ways, key=self._preference)

    def _ways_to_keep(self, ways: Sequence[_Way], groups: Iterable[int]) -> list[_Way]:
        """The melds that hold one of these written groups whole."""
        shapes = {id(way.shape): way.shape for way in ways}.values()
        keeping = [
            _Way(shape, owner, cards, group)
            for group in groups
            for owner, cards in [self.groups[group]]
            for shape in shapes
            if shape.mask & cards == cards
        ]
        self._steps.spend(len(keeping) + len(ways))
        return sorted(keeping, key=self._preference)

    def _preference(self, way: _Way) -> tuple[int, int]:
        return (way.shape.mask & ~self._held[way.owner]).bit_count(), -len(way.shape.bits)

    def _cover_of(self, ways: Sequence[_Way]) -> Cover:
        """Every card and kept group must be used; a player's own copies must not be overdrawn."""
        groups = {("group", way.group): 1 for way in ways if way.group is not None}
        claims = {key: n for key, n in self._owned.items() if key[1] & self._contested}
        stock: dict[Hashable, int] = dict([*self._copies.items(), *groups.items(), *claims.items()])
        items = {key: item for item, key in enumerate(stock)}
        options = []
        for way in ways:
            option = [items[bit] for bit in way.shape.bits]
            if claimed := way.start & self._contested:
                option += [items[way.owner, bit] for bit in way.shape.bits if bit & claimed]
            if way.group is not None:
                option.append(items["group", way.group])
            options.append(option)
        required = len(self._copies) + len(groups)
        parts: dict[int, list[int]] = {}
        for seat, bit in claims:
            parts.setdefault(items[bit], []).append(items[seat, bit])
        return Cover(list(stock.values()), required, parts, options, self._steps)

    def _lay_out(self, ways: Sequence[_Way]) -> Arrangement:
        """Say whose copy of each card lies where: starts first, then owners' own, then lay-offs."""
        pool: dict[int, list[Placed]] = {}
        for placed in self._placed:
            pool.setdefault(_bit(placed.card) if placed.card.suit else 0, []).append(placed)
        ways = sorted(ways, key=lambda way: (way.owner, way.shape.bits))
        laid: list[dict[int, Placed]] = [{} for _ in ways]
        for turn in ("start", "own", "any"):
            for way, meld in zip(ways, laid, strict=True):
                for bit in way.shape.bits:
                    if bit in meld or (turn == "start" and not bit & way.start):
                        continue
                    for index, placed in enumerate(pool[bit]):
                        if turn == "any" or placed.seat == way.owner:
                            meld[bit] = pool[bit].pop(index)
                            break
        melds = tuple(
            Meld(way.owner, tuple(meld[bit] for bit in way.shape.bits))
            for way, meld in zip(ways, laid, strict=True)
        )
        loose = (placed for copies in pool.values() for placed in copies)
        return Arrangement(melds, tuple(sorted(loose, key=lambda placed: placed.seat)))
