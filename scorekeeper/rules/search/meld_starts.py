"""Lists the *starts*: the smallest melds that one player can put down from their own cards.

The search knows a natural card by its *slot*, the number `suit * STRIDE + rank`. An ace that must
lie low or high has a separate slot. A *step* of a run is a position in it, counted like ranks but
carrying on past the king, and a run's *foot* is its lowest step.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.rules.cards import ACE, HIGH, HIGH_ACE, KING, LOW, SUITS, Card, Cards
from scorekeeper.rules.melds import faces_of, first_steps, is_set, readings
from scorekeeper.rules.ruleset import SMALLEST_SET, Aces, Ruleset

STRIDE = 16
SLOTS = STRIDE * len(SUITS)
LOW_ACE = 0
WILD = -1
IN_A_SET = -1


class Start(NamedTuple):
    seat: int
    suit: int
    """A run's suit as an index into `SUITS`, or `IN_A_SET` for a set."""
    first: int
    """A run's first step, or a set's rank."""
    slots: tuple[int, ...]
    """The slots of its cards in order, with `WILD` for each wild card."""
    foot: int
    """The same as `first`, or one lower if the run turns the corner with a king below its ace."""


def slot_of(card: Card, *, by_marks: bool) -> int:
    mark = card.mark if by_marks else ""
    return SUITS.index(card.suit) * STRIDE + {LOW: LOW_ACE, HIGH: HIGH_ACE}.get(mark, card.rank)


def slot_at(suit: int, step: int, foot: int | None) -> int:
    """The slot that fits this step of a run which begins at `foot`, or this rank of a set."""
    rank = (step - 1) % KING + 1
    if rank == ACE:
        rank = LOW_ACE if step == foot else HIGH_ACE
    return suit * STRIDE + rank


def unmarked(slot: int) -> int:
    return slot - slot % STRIDE + ACE if slot % STRIDE in (LOW_ACE, HIGH_ACE) else slot


def feet(step: int, aces: Aces) -> tuple[int, ...]:
    """The possible feet of a run that reaches down to this step.

    A run never grows below a low ace, so one that turns the corner takes the king at once.
    """
    return (step, step - 1) if aces is Aces.AROUND and step % KING == ACE else (step,)


def every_start(seat: int, own: Counter[int], wilds: int, rules: Ruleset) -> Iterator[Start]:
    fitting: dict[int, list[int]] = {}
    by_rank: dict[int, list[int]] = {}
    steps_held = [0] * len(SUITS)
    for slot in sorted(own):
        suit, rank = divmod(unmarked(slot), STRIDE)
        is_open_ace = slot % STRIDE == ACE
        places = (slot - ACE + LOW_ACE, slot - ACE + HIGH_ACE) if is_open_ace else (slot,)
        for place in places:
            fitting.setdefault(place, []).append(slot)
        if slot % STRIDE != LOW_ACE:
            by_rank.setdefault(rank, []).extend(
                [slot] * min(own[slot], SMALLEST_SET if rules.free_sets else 1)
            )
        steps_held[suit] |= 1 << rank | 1 << rank + KING
    for rank, held in by_rank.items():
        yield from _sets(seat, rank, held, wilds, rules)
    size = rules.smallest_run
    fewest = max(1, size - wilds)
    for suit, mask in enumerate(steps_held):
        if mask.bit_count() < 2 * fewest:
            continue
        for first in first_steps(rules.aces, size):
            held_in_run = (mask >> first) & ((1 << size) - 1)
            if held_in_run.bit_count() < fewest:
                continue
            for foot in feet(first, rules.aces):
                copies = [
                    fitting.get(slot_at(suit, s, foot), ()) for s in range(first, first + size)
                ]
                yield from (
                    Start(seat, suit, first, slots, foot) for slots in _fillings(copies, wilds)
                )


def _fillings(copies: Sequence[Sequence[int]], wilds: int) -> Iterator[tuple[int, ...]]:
    """Each way to fill a run. A wild may replace a held card, which another meld may need."""
    held = [at for at, found in enumerate(copies) if found]
    spare = wilds - (len(copies) - len(held))
    if spare < 0:
        return
    for kept_back in range(min(spare, len(held) - 1) + 1):
        for skipped in combinations(held, kept_back):
            options = [(WILD,) if at in skipped or not c else c for at, c in enumerate(copies)]
            yield from product(*options)


def _sets(seat: int, rank: int, held: list[int], wilds: int, rules: Ruleset) -> Iterator[Start]:
    for size in range(SMALLEST_SET, max(0, SMALLEST_SET - wilds - 1), -1):
        for naturals in dict.fromkeys(combinations(held, size)):
            if rules.free_sets or len({slot // STRIDE for slot in naturals}) == size:
                slots = (*naturals, *[WILD] * (SMALLEST_SET - size))
                yield Start(seat, IN_A_SET, rank, slots, rank)


def kept_back(start: Start, copies: Sequence[int], rules: Ruleset) -> Iterator[int]:
    """The cards that could take a wild's place in this start, with no loss to a later lay-off."""
    if start.suit != IN_A_SET:
        for step, slot in enumerate(start.slots, start.first):
            if slot == WILD:
                yield unmarked(slot_at(start.suit, step, start.foot))
    elif WILD in start.slots:
        suits = {slot // STRIDE for slot in start.slots}
        for suit in range(len(SUITS)):
            slot = suit * STRIDE + start.first
            is_single = suit not in suits and copies[slot] == 1 and start.first != ACE
            if slot not in start.slots and (rules.free_sets or is_single):
                yield slot


def as_starts(seat: int, group: Cards, rules: Ruleset, *, by_marks: bool) -> Iterator[Start]:
    """Each reading of a written group, as a start of any size."""
    for spread in readings(group, rules):
        faces, rest = faces_of(spread), list(group)
        suit = IN_A_SET if is_set(faces) else SUITS.index(faces[0].suit)
        first = faces[0].rank
        slots = []
        for card, _ in spread:
            written = rest.pop([one.unmarked for one in rest].index(card))
            slots.append(WILD if rules.is_wild(card) else slot_of(written, by_marks=by_marks))
        possible_feet = (first,) if suit == IN_A_SET else feet(first, rules.aces)
        for foot in possible_feet:
            steps = [first] * len(slots) if suit == IN_A_SET else range(first, first + len(slots))
            base = None if suit == IN_A_SET else foot
            if all(
                slot in (WILD, fitting := slot_at(slot // STRIDE, step, base), unmarked(fitting))
                for slot, step in zip(slots, steps, strict=True)
            ):
                yield Start(seat, suit, first, tuple(slots), foot)
