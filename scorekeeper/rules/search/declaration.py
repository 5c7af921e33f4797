"""Arranges a hand of Indian Rummy for the least count, and says what it lacks as a show.

Each pure sequence is tried in turn. Beside it, wild cards are interchangeable, so only their number
matters. No sequence longer than five is tried, since a longer one divides into two.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, combinations

from scorekeeper.rules.arrangement import Arrangement, Meld, Placed
from scorekeeper.rules.cards import RANKS, SUITS, Card, Cards, card_at, shown
from scorekeeper.rules.melds import Faced, Spread, cards_of, first_steps, is_set
from scorekeeper.rules.round import Round, rules_for
from scorekeeper.rules.ruleset import SMALLEST_SET, Aces, Ruleset

_SIZES = (3, 4, 5)

Plan = tuple[Cards, Cards]
"""A meld's faces in order, and those of them that are held. Wild cards stand for the others."""


@dataclass(frozen=True)
class Show:
    melds: tuple[Spread, ...]
    """Those that are spared from the count, beginning with the pure sequence."""
    left: Cards
    lack: str
    """Why it is no valid declaration. It is empty if it is one."""


@lru_cache(maxsize=64)
def arrange_show(written: Cards, rules: Ruleset) -> Show:
    """The arrangement that counts least. `rules` must have the round's cut."""
    cards = tuple(sorted(card.unmarked for card in written))

    def weight(some: Cards) -> int:
        """Points come first, and of equal points the fewest cards."""
        return sum(rules.value(card) * len(cards) * 2 + 1 for card in some)

    @cache
    def best(held: Cards, wilds: int, needs_run: bool) -> tuple[int, tuple[Plan, ...]] | None:
        if not held:
            all_wild = ((_runs(rules.aces, SUITS[0], _SIZES[0])[0], ()),) if needs_run else ()
            return None if needs_run and wilds < _SIZES[0] else (0, all_wild)
        found = []
        if rest := best(held[1:], wilds, needs_run):
            found.append((rest[0] + weight(held[:1]), rest[1]))
        for faces, own in _melds_with_first(held, wilds, rules.aces):
            spare = wilds - len(faces) + len(own)
            if rest := best(_without(held, own), spare, needs_run and is_set(faces)):
                found.append((rest[0], ((faces, own), *rest[1])))
        return min(found, key=lambda one: (one[0], len(one[1])), default=None)

    shows, lack = [Show((), cards, "")], "it has no pure sequence"
    pures = [run for run in _every_run(rules.aces) if set(run) <= set(cards)]
    has_two = False
    for pure in pures:
        rest, spread = _without(cards, pure), tuple(Faced(card, card) for card in pure)
        wilds = [card for card in rest if rules.is_wild(card)]
        naturals = _without(rest, tuple(wilds))
        if found := best(naturals, len(wilds), True):
            melded = tuple(chain.from_iterable(own for _, own in found[1]))
            melds = (spread, *_laid_out(found[1], wilds, rules.aces))
            shows.append(Show(melds, _without(naturals, melded), ""))
            has_two = True
        elif rules.spare_lone_sequence:
            shows.append(Show((spread,), rest, ""))
    show = min(shows, key=lambda one: weight(one.left))
    if has_two:
        lack = f"{shown(show.left)} {'is' if len(show.left) == 1 else 'are'} in no meld"
    elif pures:
        lack = "it has no second sequence"
    return replace(show, lack=lack if show.left else "")


def show_hands(rules: Ruleset, round_: Round) -> tuple[Round, Arrangement]:
    """The round with each whole hand split into its melds and the cards that count."""
    entries, melds, unchecked = dict(round_.entries), [], []
    for seat, entry in round_.entries.items():
        unchecked += [Placed(card, seat) for card in entry.table_cards]
        if entry.cards is not None:
            show = arrange_show(entry.cards, rules_for(rules, round_))
            table = tuple(map(cards_of, show.melds))
            entries[seat] = replace(entry, cards=None, table=table, hand=show.left)
            melds += [
                Meld(seat, tuple(Placed(c, seat, None if c == face else face) for c, face in one))
                for one in show.melds
            ]
    return replace(round_, entries=entries), Arrangement(tuple(melds), tuple(unchecked))


def _melds_with_first(held: Cards, wilds: int, aces: Aces) -> Iterator[Plan]:
    first, others = held[0], sorted(set(held) - {held[0]})
    alike = [card for card in others if card.rank == first.rank]
    for mates in _subsets(alike, SMALLEST_SET - 1 - wilds):
        own = (first, *mates)
        yield (*own, *[Card(first.rank)] * (SMALLEST_SET - len(own))), own
    for run in _runs_through(first, aces):
        for mates in _subsets([card for card in others if card in run], len(run) - 1 - wilds):
            yield run, (first, *mates)


def _laid_out(plans: tuple[Plan, ...], wilds: list[Card], aces: Aces) -> Iterator[Spread]:
    """Wild cards that no meld needs go to lengthen the first sequence."""
    extra, spare = len(wilds) - sum(len(faces) - len(own) for faces, own in plans), iter(wilds)
    for faces, own in sorted(plans, key=lambda plan: is_set(plan[0])):
        longer = _runs(aces, faces[0].suit, len(faces) + extra) if extra else (faces,)
        run, extra = next(one for one in longer if set(faces) <= set(one)), 0
        yield tuple(Faced(face if face in own else next(spare), face) for face in run)


def _subsets(cards: list[Card], least: int) -> Iterator[Cards]:
    sizes = range(len(cards), max(0, least) - 1, -1)
    return chain.from_iterable(combinations(cards, size) for size in sizes)


def _without(cards: Cards, taken: Cards) -> Cards:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


@cache
def _runs(aces: Aces, suit: str, size: int) -> tuple[Cards, ...]:
    firsts = first_steps(aces, size) if size <= len(RANKS) else ()
    return tuple(tuple(card_at(first + n, suit) for n in range(size)) for first in firsts)


@cache
def _every_run(aces: Aces) -> tuple[Cards, ...]:
    return tuple(run for size in _SIZES[::-1] for suit in SUITS for run in _runs(aces, suit, size))


@cache
def _runs_through(card: Card, aces: Aces) -> tuple[Cards, ...]:
    return tuple(run for run in reversed(_every_run(aces)) if card in run)
