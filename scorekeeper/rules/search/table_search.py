"""Divides the cards on the table into melds, or proves that they cannot be divided.

The search picks the card that has the fewest ways into a meld, and tries each way in turn. A way is
to put down a *start* (the smallest meld, from one player's own cards), to *stretch* a meld until it
reaches the card, or to do both.

Stretching 3-4-5 to reach an 8 leaves places for a 6 and a 7. Such a place takes that card from any
player while a copy is left, and otherwise takes a wild card. So the search never has to choose
whose copy is laid off or where a wild card sits, which keeps it quick. `lay_out` chooses later.

A *claim* is a pair of a seat and a slot (see `meld_starts`): one player's copies of one card.
A set of starts is held as a bit mask, with one bit for each item of `_starts`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scorekeeper.rules.arrangement import Arrangement, Tables, all_placed
from scorekeeper.rules.cards import ACE, HIGH_ACE, KING, SUITS
from scorekeeper.rules.limits import MAX_CARDS
from scorekeeper.rules.melds import LONGEST_RUN, RUN_BOUNDS
from scorekeeper.rules.ruleset import Aces, Ruleset
from scorekeeper.rules.search.budget import ImpatienceError, Steps
from scorekeeper.rules.search.growing_melds import Grown, lay_out
from scorekeeper.rules.search.meld_starts import (
    IN_A_SET,
    SLOTS,
    STRIDE,
    WILD,
    Start,
    as_starts,
    every_start,
    feet,
    kept_back,
    slot_of,
    unmarked,
)

_FIRST_PATIENCE = 600
# The extra weight of a way that needs no wild, so that cards which rely on wilds are placed first.
_THRIFT = 20
# These rates make a step of the work limit take about the same time, whatever it is spent on.
_STARTS_PER_STEP, _STEPS_PER_STATE = 3, 4


class _State(NamedTuple):
    need: bytearray
    """For each slot, how many copies of that card are not yet in a meld."""
    own: bytearray
    """For each claim, how many copies the player has not yet used in a start."""
    wilds: int
    alive: int
    """The starts still possible: their player has the cards, and they have not been ruled out."""
    melds: tuple[Grown, ...]
    unplaced: bytearray
    """For each claim, how many copies are not yet in one of that player's own melds."""
    lay_offs_left: int = MAX_CARDS
    """How many more cards may go on another player's meld."""

    @property
    def preference(self) -> tuple[int, ...]:
        """A sort key that puts first the states with the fewest lay-offs, then the fewest wilds."""
        return -self.lay_offs_left, -self.wilds, sum(self.need), len(self.melds)


_Move = tuple[int | None, Grown]
"""A meld's index in `_State.melds` (None for a new meld), and the meld as the move leaves it."""


class TableSearch:
    def __init__(self, tables: Tables, rules: Ruleset, steps: Steps, *, by_marks: bool) -> None:
        self._tables, self._rules, self._steps, self._by_marks = tables, rules, steps, by_marks
        held: dict[int, Counter[int]] = {seat: Counter() for seat in tables}
        for placed in all_placed(tables):
            if rules.is_wild(placed.card):
                held[placed.seat][WILD] += 1
            elif not placed.card.is_bare:
                held[placed.seat][slot_of(placed.card, by_marks=by_marks)] += 1
        owned = {(seat, slot): n for seat, own in held.items() for slot, n in own.items()}
        self._claims = {claim: index for index, claim in enumerate(owned)}
        self._starts: list[Start] = []
        for seat, own in held.items():
            wilds = own.pop(WILD, 0)
            found = list(every_start(seat, own, wilds, rules))
            steps.spend(len(found) // _STARTS_PER_STEP + len(own))
            self._starts += found
        self._starts.sort(key=lambda start: start.slots.count(WILD))
        need = bytearray(SLOTS)
        for own in held.values():
            for slot, copies in own.items():
                need[slot] += copies
        wilds = sum(n for (_, slot), n in owned.items() if slot == WILD)
        copies_owned, every = bytearray(owned.values()), (1 << len(self._starts)) - 1
        self._opening = _State(need, copies_owned, wilds, every, (), copies_owned)
        self._slots = [slot for slot in range(SLOTS) if need[slot]]
        self._index_starts()
        self._runs = ~sum(self._of_rank)
        self._grown = list(map(Grown.of, self._starts))
        self.groups = [
            starts
            for seat, groups in tables.items()
            for group in groups
            if (starts := list(as_starts(seat, group, rules, by_marks=by_marks)))
        ]
        self._dead: dict[object, int] = {}
        self._failures = [1] * SLOTS
        self._restart_at = 0
        self._limits_lay_offs = False

    def _index_starts(self) -> None:
        self._wanting = [[0] * 5 for _ in self._claims]
        """`_wanting[claim][n]` is the starts that need more than n copies of that claim."""
        self._using = [0] * SLOTS
        self._with_wilds = [0] * 4
        """`_with_wilds[n]` is the starts that hold more than n wilds."""
        self._of_rank = [0] * STRIDE
        self._of_span: list[dict[tuple[int, int], int]] = [{} for _ in SUITS]
        self._wasteful: dict[int, int] = {}
        """For each claim, the starts that use a wild where that card would fit.

        They are skipped while the player still has the card, since card and wild could swap places.
        That does not hold if the player has two more wilds, with which the card could start a meld.
        """
        for index, start in enumerate(self._starts):
            bit = 1 << index
            if (wilds := start.slots.count(WILD)) and self._opening.own[
                self._claims[start.seat, WILD]
            ] < wilds + 2:
                for slot in kept_back(start, self._opening.need, self._rules):
                    if (claim := self._claims.get((start.seat, slot))) is not None:
                        self._wasteful[claim] = self._wasteful.get(claim, 0) | bit
            for slot in set(start.slots):
                for left in range(start.slots.count(slot)):
                    self._wanting[self._claims[start.seat, slot]][left] |= bit
                    if slot == WILD:
                        self._with_wilds[left] |= bit
                if slot != WILD:
                    self._using[slot] |= bit
            if start.suit == IN_A_SET:
                self._of_rank[start.first] |= bit
            else:
                spans, span = (
                    self._of_span[start.suit],
                    (start.foot, start.first + len(start.slots) - 1),
                )
                spans[span] = spans.get(span, 0) | bit

    def divide(
        self, groups: Sequence[int] = (), spare: int = 0, lay_offs: int = MAX_CARDS
    ) -> Arrangement | None:
        """A division that keeps these written groups whole, or None if there is none.

        It leaves at most `spare` cards loose, and lays off at most `lay_offs`.
        """
        opening = self._opening._replace(lay_offs_left=lay_offs)
        self._limits_lay_offs = lay_offs < MAX_CARDS
        patience = _FIRST_PATIENCE
        while True:
            self._restart_at = self._steps.left - patience
            try:
                melds = self._keep(opening, groups, spare)
            except ImpatienceError:
                patience += patience // 4
            else:
                return None if melds is None else self._lay_out(melds)

    def roughly(self) -> Arrangement:
        """A quick, greedy division, which may leave more cards loose than it has to."""
        state = self._opening
        for slot in self._slots:
            while state.need[slot] and (following := self._following(state, slot)):
                state = following[0][1]
        return self._lay_out(state.melds)

    def _lay_out(self, melds: Sequence[Grown]) -> Arrangement:
        return lay_out(melds, self._tables, self._rules, by_marks=self._by_marks)

    def _keep(self, state: _State, groups: Sequence[int], spare: int) -> tuple[Grown, ...] | None:
        if not groups:
            return self._search(state, spare)
        for start in self.groups[groups[0]]:
            self._steps.spend()
            following = self._after(state, (None, Grown.of(start)))
            if following and (melds := self._keep(following, groups[1:], spare)) is not None:
                return melds
        return None

    def _search(self, state: _State, spare: int) -> tuple[Grown, ...] | None:
        key = self._key(state)
        self._steps.spend()
        if self._dead.get(key, -1) >= spare:
            return None
        self._steps.spend(_STEPS_PER_STATE + len(state.melds) // 3 + len(self._slots) // 8)
        if self._steps.left < self._restart_at:
            raise ImpatienceError
        slot, stranded = self._tightest(state)
        if stranded <= spare:
            if slot is None and state.wilds - self._room(state) <= spare - stranded:
                return state.melds
            # With only wilds left over, one more meld may make room for them.
            for bare_start, following in self._following(state, slot):
                following = following._replace(alive=following.alive & state.alive)
                if (melds := self._search(following, spare)) is not None:
                    return melds
                # No division from this state uses that start, so the later branches skip it.
                state = state._replace(alive=state.alive & ~bare_start)
            if slot is not None and spare > stranded:
                need = state.need.copy()
                need[slot] -= 1
                if (melds := self._search(state._replace(need=need), spare - 1)) is not None:
                    return melds
        if slot is not None and stranded <= spare:
            self._failures[slot] += 1
        self._dead[key] = spare
        return None

    def _key(self, state: _State) -> object:
        shapes = sorted(meld.shape(self._rules) for meld in state.melds)
        lay_offs = (state.lay_offs_left, bytes(state.unplaced)) if self._limits_lay_offs else None
        return bytes(state.need), bytes(state.own), state.wilds, lay_offs, *shapes

    def _room(self, state: _State) -> int:
        return sum(meld.room(self._rules) for meld in state.melds)

    def _affordable(self, state: _State) -> tuple[int, int]:
        """Two masks: the starts that may be worth trying, and those of them that cost no wild."""
        alive, reclaiming = state.alive, 0
        for claim, starts in self._wasteful.items():
            if state.own[claim]:
                alive &= ~starts
        for slot in self._slots:
            if not state.need[slot] and not state.need[unmarked(slot)]:
                reclaiming |= self._using[slot]
        if state.wilds < len(self._with_wilds):
            at_limit = self._with_wilds[state.wilds - 1] if state.wilds else -1
            alive &= ~self._with_wilds[state.wilds] & ~(reclaiming & at_limit)
        return alive, alive & ~reclaiming & ~self._with_wilds[0]

    def _tightest(self, state: _State) -> tuple[int | None, int]:
        """The slot of the card with the fewest ways into a meld, and how many cards have no way.

        Ways may be overcounted. A card that has led to dead ends before is picked sooner.
        """
        (alive, thrifty), need = self._affordable(state), state.need

        def weight(starts: int) -> int:
            return (alive & starts).bit_count() + _THRIFT * (thrifty & starts).bit_count()

        by_rank = list(map(weight, self._of_rank))
        ways = [0] * SLOTS
        for suit, spans in enumerate(self._of_span):
            for (foot, top), starts in spans.items():
                if alive & starts:
                    wilds = state.wilds if thrifty & starts else state.wilds - 1
                    self._count_reach(need, ways, suit, (foot, top), wilds, weight(starts))
                    if foot < top - self._rules.smallest_run + 1:
                        ways[suit * STRIDE + KING] += 1
        for meld in state.melds:
            if meld.start.suit != IN_A_SET:
                span = (meld.foot, meld.top)
                self._count_reach(need, ways, meld.start.suit, span, state.wilds, _THRIFT)
            else:
                for suit in meld.open_suits(self._rules):
                    ways[suit * STRIDE + meld.start.first] += _THRIFT
        tightest, fewest, stranded = None, float("inf"), 0
        for slot in self._slots:
            if need[slot]:
                plain = unmarked(slot)
                count = (
                    ways[plain] + by_rank[plain % STRIDE] + weight(self._using[slot] & self._runs)
                )
                if not count:
                    stranded += need[slot]
                    self._failures[slot] += 1
                elif (room := count / need[slot] / self._failures[slot]) < fewest:
                    tightest, fewest = slot, room
        return tightest, stranded

    def _count_reach(
        self,
        need: bytearray,
        ways: list[int],
        suit: int,
        span: tuple[int, int],
        wilds: int,
        weight: int,
    ) -> None:
        base = suit * STRIDE
        for slots in _slots_beyond(suit, span, self._rules.aces):
            left, count = wilds, weight
            for slot in slots:
                if need[slot] or (slot == base + ACE and (need[base] or need[base + HIGH_ACE])):
                    ways[slot] += count
                elif (left := left - 1) < 0:
                    break
                else:
                    count = 1

    def _following(self, state: _State, slot: int | None) -> list[tuple[int, _State]]:
        """The states in which this card has a place, in the order that they should be tried.

        Each is paired with its start's bit if the move only put down a start, and otherwise with 0.
        """
        alive, _ = self._affordable(state)
        if slot is None:
            following = self._started(state, alive)
        else:
            suit, rank = divmod(unmarked(slot), STRIDE)
            nearby = alive & (self._of_rank[rank] | sum(self._of_span[suit].values()))
            new_melds = ((None, self._grown[index]) for index in _bits(nearby))
            stretched = self._stretched(state, slot, [*enumerate(state.melds), *new_melds])
            following = self._started(state, alive & self._using[slot])
            following += [(0, one) for one in stretched]
        return sorted(following, key=lambda pair: pair[1].preference)

    def _started(self, state: _State, starts: int) -> list[tuple[int, _State]]:
        found = ((1 << i, self._after(state, (None, self._grown[i]))) for i in _bits(starts))
        return [(bit, one) for bit, one in found if one]

    def _stretched(self, state: _State, slot: int, bases: Iterable[_Move]) -> list[_State]:
        suit, rank = divmod(unmarked(slot), STRIDE)
        moves: list[_Move] = []
        for place, meld in bases:
            if meld.start.suit == suit:
                if place is None and meld.foot < meld.start.first:
                    moves.append((place, meld))  # The card may be the king below the start's ace.
                up, down = _beyond(meld.foot, meld.top, self._rules.aces)
                if (step := meld.top + 1 + (rank - meld.top - 1) % KING) in up:
                    moves.append((place, meld.stretched(meld.foot, step)))
                step = meld.foot - 1 - (meld.foot - 1 - rank) % KING
                lower = (foot for foot in feet(step, self._rules.aces) if foot in down)
                moves += ((place, meld.stretched(foot, meld.top)) for foot in lower)
                continue
            is_set_of_its_rank = (meld.start.suit, meld.start.first) == (IN_A_SET, rank)
            if is_set_of_its_rank and suit in meld.open_suits(self._rules):
                moves.append((place, meld.joined_by(suit)))
        found = (self._after(state, move) for move in moves)
        return [one for one in found if one and one.need[slot] < state.need[slot]]

    def _after(self, state: _State, move: _Move) -> _State | None:
        """The state after a move, or None if it breaks a limit or needs cards that are gone."""
        (place, meld), (need, own, wilds, alive, melds, unplaced, lay_offs_left) = move, state
        start = meld.start
        if place is None:
            if len(meld) > LONGEST_RUN and start.suit != IN_A_SET:
                return None
            taken, melds = [*start.slots, *meld.holes()], (*melds, meld)
        else:
            taken = list(meld.holes(melds[place]))
            melds = (*melds[:place], meld, *melds[place + 1 :])
        need, unplaced = need.copy(), unplaced.copy()
        for slot in taken:
            if slot != WILD and (need[slot] or need[slot := unmarked(slot)]):
                need[slot] -= 1
            elif wilds:
                slot, wilds = WILD, wilds - 1
            else:
                return None
            owners_copy = self._claims.get((start.seat, slot))
            if owners_copy is not None and unplaced[owners_copy]:
                unplaced[owners_copy] -= 1
            elif (lay_offs_left := lay_offs_left - 1) < 0:
                return None
        if place is None:
            own = own.copy()
            for slot in start.slots:
                claim = self._claims[start.seat, slot]
                if not own[claim]:
                    return None
                own[claim] -= 1
                if own[claim] < len(self._wanting[claim]):
                    alive &= ~self._wanting[claim][own[claim]]
        return _State(need, own, wilds, alive, melds, unplaced, lay_offs_left)


def _beyond(foot: int, top: int, aces: Aces) -> tuple[range, range]:
    """The positions that a run may grow into: those above it, and those below it."""
    lowest, highest = RUN_BOUNDS[aces]
    lowest = foot if foot % KING == ACE else max(lowest, top - LONGEST_RUN + 1)
    highest = min(highest, foot + LONGEST_RUN - 1)
    return range(top + 1, highest + 1), range(foot - 1, lowest - 1, -1)


@cache
def _slots_beyond(suit: int, span: tuple[int, int], aces: Aces) -> list[list[int]]:
    return [[suit * STRIDE + (step - 1) % KING + 1 for step in way] for way in _beyond(*span, aces)]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
