"""Divides all the players' table cards into melds and lay-offs, exactly."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from scorekeeper.rules.cards import SUITS, Card, Cards
from scorekeeper.rules.cover import Cover, OutOfStepsError, Steps
from scorekeeper.rules.melds import as_meld, every_meld, kind_of, smallest_melds_in
from scorekeeper.rules.ruleset import Aces

# Once it is known whether the table is legal, what is left is a matter of presentation.
_STEPS_TO_TIDY = 3_000

Tables = Mapping[int, Sequence[Cards]]
"""Each seat's table, in the groups that were written."""


@dataclass(frozen=True, slots=True)
class Placed:
    card: Card
    seat: int


@dataclass(frozen=True, slots=True)
class Meld:
    """Cards from any seat but the owner's are lay-offs."""

    owner: int
    placed: tuple[Placed, ...]

    @property
    def cards(self) -> Cards:
        return tuple(placed.card for placed in self.placed)

    @property
    def kind(self) -> str:
        return kind_of(self.cards)

    def cards_of(self, seat: int) -> Cards:
        return tuple(placed.card for placed in self.placed if placed.seat == seat)


@dataclass(frozen=True, slots=True)
class Arrangement:
    melds: tuple[Meld, ...] = ()
    loose: tuple[Placed, ...] = ()
    """Cards in no meld."""
    checked: bool = True
    """False if the work limit came before the search could tell whether the table is legal."""

    def loose_of(self, seat: int) -> Cards:
        return tuple(placed.card for placed in self.loose if placed.seat == seat)


def arrange(tables: Tables, aces: Aces, steps: Steps) -> Arrangement:
    """A legal division if there is one, else one that leaves as few cards loose as can be found."""
    table = _Table(tables, aces, steps)
    if not table.copies:
        return table.lay_out([])
    try:
        ways = table.ways_to_meld()
        cover = table.cover(ways)
        picked = cover.solve()
    except OutOfStepsError:
        return Arrangement(loose=table.lay_out([]).loose, checked=False)
    steps.trim(_STEPS_TO_TIDY)
    if picked is None:
        return table.lay_out([ways[index] for index in _fewest_loose(cover)])
    return table.lay_out(_keeping_groups(table, ways, [ways[index] for index in picked]))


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


class _Table:
    def __init__(self, tables: Tables, aces: Aces, steps: Steps) -> None:
        self._steps = steps
        self._aces = aces
        self._placed = [
            Placed(card, seat) for seat, groups in tables.items() for g in groups for card in g
        ]
        self._owned = Counter((p.seat, _bit(p.card)) for p in self._placed if p.card.suit)
        self.copies: Counter[int] = Counter()
        self._held = dict.fromkeys(tables, 0)
        for (seat, bit), copies in self._owned.items():
            self.copies[bit] += copies
            self._held[seat] |= bit
        # Whose copy of a card starts a meld matters only if another player has one as well.
        self._contested = sum({b for (_, b), n in self._owned.items() if n < self.copies[b]})
        self.groups = [
            (seat, _mask(group))
            for seat, groups in tables.items()
            for group in groups
            if as_meld(group, aces)
        ]

    def ways_to_meld(self) -> list[_Way]:
        """Those with the fewest lay-offs come first, and of those the longest."""
        absent = ~sum(self.copies)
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

    def ways_to_keep(self, ways: Sequence[_Way], groups: Iterable[int]) -> list[_Way]:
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

    def cover(self, ways: Sequence[_Way]) -> Cover:
        """Every card and kept group must be used; a player's own copies must not be overdrawn."""
        groups = {("group", way.group): 1 for way in ways if way.group is not None}
        claims = {key: n for key, n in self._owned.items() if key[1] & self._contested}
        stock: dict[Hashable, int] = dict([*self.copies.items(), *groups.items(), *claims.items()])
        items = {key: item for item, key in enumerate(stock)}
        options = []
        for way in ways:
            option = [items[bit] for bit in way.shape.bits]
            if claimed := way.start & self._contested:
                option += [items[way.owner, bit] for bit in way.shape.bits if bit & claimed]
            if way.group is not None:
                option.append(items["group", way.group])
            options.append(option)
        required = range(len(self.copies) + len(groups))
        parts: dict[int, list[int]] = {}
        for seat, bit in claims:
            parts.setdefault(items[bit], []).append(items[seat, bit])
        return Cover(list(stock.values()), required, parts, options, self._steps)

    def lay_out(self, ways: Sequence[_Way]) -> Arrangement:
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


def _keeping_groups(table: _Table, ways: list[_Way], division: list[_Way]) -> list[_Way]:
    """Improve on a legal division by keeping all the written groups, or as many as will go."""

    def divide(groups: list[int]) -> list[_Way] | None:
        offered = table.ways_to_keep(ways, groups) + ways
        picked = table.cover(offered).solve()
        return None if picked is None else [offered[index] for index in picked]

    written = list(range(len(table.groups)))
    with suppress(OutOfStepsError):
        if not written:
            return division
        if whole := divide(written):
            return whole
        kept: list[int] = []
        for group in written:
            if better := divide([*kept, group]):
                kept.append(group)
                division = better
    return division


def _fewest_loose(cover: Cover) -> list[int]:
    """The table is known to be illegal, so running out of steps costs only the neatest answer."""
    spare = 1
    try:
        while (picked := cover.solve(spare)) is None:
            spare += 1
    except OutOfStepsError:
        return cover.greedy()
    return picked
