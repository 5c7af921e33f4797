"""A meld as the search grows it, and the cards that fill it in the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from scorekeeper.rules.arrangement import Arrangement, Meld, Placed, Tables, all_placed
from scorekeeper.rules.cards import SUITS, Card, card_at
from scorekeeper.rules.limits import MAX_CARDS
from scorekeeper.rules.melds import LONGEST_RUN, RUN_BOUNDS
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.search.meld_starts import (
    IN_A_SET,
    STRIDE,
    WILD,
    Start,
    slot_at,
    slot_of,
    unmarked,
)


@dataclass(slots=True)
class Grown:
    """A start and what was added to it. It never changes, but freezing would slow the search."""

    start: Start
    foot: int
    top: int
    joined: tuple[int, ...] = ()
    """The suits that were laid off on a set."""

    @classmethod
    def of(cls, start: Start) -> "Grown":
        return cls(start, start.foot, start.first + len(start.slots) - 1)

    def __len__(self) -> int:
        return self.top - self.foot + 1 + len(self.joined)

    def stretched(self, foot: int, top: int) -> "Grown":
        return Grown(self.start, foot, top)

    def joined_by(self, suit: int) -> "Grown":
        return Grown(self.start, self.foot, self.top, (*self.joined, suit))

    def holes(self, since: "Grown | None" = None) -> Iterator[int]:
        """The slots that the meld has gained since its start, or since an earlier form of it."""
        start = self.start
        if start.suit == IN_A_SET:
            new = self.joined[len(since.joined) if since else 0 :]
            return (slot_at(suit, start.first, None) for suit in new)
        foot, top = (
            (since.foot, since.top) if since else (start.first, start.first + len(start.slots) - 1)
        )
        steps = (*range(self.foot, foot), *range(top + 1, self.top + 1))
        return (slot_at(start.suit, step, self.foot) for step in steps)

    def open_suits(self, rules: Ruleset) -> Sequence[int]:
        if rules.free_sets:
            return range(len(SUITS))
        return _open_suits(self.start.slots, self.joined)

    def room(self, rules: Ruleset) -> int:
        """How many more wilds it can take."""
        if self.start.suit != IN_A_SET:
            return LONGEST_RUN - len(self)
        return MAX_CARDS if rules.free_sets else len(SUITS) - len(self)

    def shape(self, rules: Ruleset) -> tuple[int, ...]:
        """A key that is equal for melds that can take the same further cards."""
        if self.start.suit != IN_A_SET:
            return self.start.suit, self.foot, self.top
        return IN_A_SET, self.start.first, self.room(rules), *self.open_suits(rules)


@cache
def _open_suits(started: tuple[int, ...], joined: tuple[int, ...]) -> tuple[int, ...]:
    if len(started) + len(joined) >= len(SUITS):
        return ()
    taken = {*joined, *(slot // STRIDE for slot in started)}
    return tuple(suit for suit in range(len(SUITS)) if suit not in taken)


@dataclass
class _Place:
    seat: int
    """The meld's owner."""
    face: Card
    slot: int
    in_start: bool
    placed: Placed | None = None


def lay_out(
    melds: Sequence[Grown], tables: Tables, rules: Ruleset, *, by_marks: bool
) -> Arrangement:
    """Fill the melds that the search found with the players' actual cards.

    Starts are filled first, then the other places with natural cards, and then with wilds. At each
    stage a meld takes its owner's cards before anyone else's.
    """
    melds = sorted(melds, key=lambda meld: (meld.start.seat, meld.foot, meld.start.suit))
    pool: dict[int, list[Placed]] = {}
    bare = []
    for placed in all_placed(tables):
        if rules.is_wild(placed.card):
            pool.setdefault(WILD, []).append(placed)
        elif placed.card.is_bare:
            bare.append(placed)
        else:
            pool.setdefault(slot_of(placed.card, by_marks=by_marks), []).append(placed)
    places = [list(_places(meld)) for meld in melds]
    every = [place for meld in places for place in meld]
    for place in every:
        if place.in_start:
            _fill(place, pool, place.slot, own=True)
    for wanted in (lambda slot: slot, unmarked, lambda _: WILD):
        for own in (True, False):
            every = [place for place in every if not place.placed]
            for place in every:
                _fill(place, pool, wanted(place.slot), own=own)
    for own in (True, False):
        for meld, laid in zip(melds, places, strict=True):
            _add_spare_wilds(meld, laid, pool, rules, own=own)
    loose = sorted(
        [*bare, *(placed for left in pool.values() for placed in left)], key=lambda p: p.seat
    )
    laid_out = (Meld(laid[0].seat, tuple(p.placed for p in laid if p.placed)) for laid in places)
    return Arrangement(tuple(laid_out), tuple(loose))


def _places(meld: Grown) -> Iterator[_Place]:
    start = meld.start
    if start.suit == IN_A_SET:
        slots = enumerate((*start.slots, *meld.holes()))
        for number, slot in sorted(slots, key=lambda pair: (pair[1] == WILD, pair[1])):
            yield _Place(start.seat, Card(start.first), slot, number < len(start.slots))
        return
    for step in range(meld.foot, meld.top + 1):
        in_start = 0 <= step - start.first < len(start.slots)
        slot = start.slots[step - start.first] if in_start else slot_at(start.suit, step, meld.foot)
        yield _Place(start.seat, card_at(step, SUITS[start.suit]), slot, in_start)


def _fill(place: _Place, pool: dict[int, list[Placed]], slot: int, *, own: bool) -> None:
    copies = () if place.placed else pool.get(slot, ())
    found = next((placed for placed in copies if not own or placed.seat == place.seat), None)
    if found:
        pool[slot].remove(found)
        place.placed = replace(found, stands_for=place.face) if slot == WILD else found


def _add_spare_wilds(
    meld: Grown, laid: list[_Place], pool: dict[int, list[Placed]], rules: Ruleset, *, own: bool
) -> None:
    start = meld.start
    while pool.get(WILD) and len(laid) < len(meld) + meld.room(rules):
        at, face = len(laid), Card(start.first)
        if start.suit != IN_A_SET:
            foot = laid[0].face.rank
            at, step = (at, foot + at) if foot + at <= RUN_BOUNDS[rules.aces][1] else (0, foot - 1)
            face = card_at(step, SUITS[start.suit])
        place = _Place(start.seat, face, WILD, in_start=False)
        _fill(place, pool, WILD, own=own)
        if place.placed is None:
            return
        laid.insert(at, place)
