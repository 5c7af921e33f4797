"""A game as a sheet has it, and how two such copies line up. Nothing here reads the database."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import dropwhile, groupby, product

from scorekeeper.formats.names import name_key
from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import standings

Scores = dict[str, int]
"""A round's scores by the keys of the players' names."""
Mark = frozenset[tuple[str, int]]
Pair = tuple[int | None, int | None]
"""A round's place in the earlier copy and in the later. It is None in the one that lacks it."""

_WIDEST_SEARCH = 20


@dataclass(frozen=True)
class SheetCopy:
    rounds: list[Scores]
    seats: dict[str, int | None]
    """The seat that each name on the sheet has in the stored game, if it has one."""
    dates: list[str]
    """Each date that the sheet has given the game, the latest first."""
    round_ids: list[str | None]
    """The stored round for each of `rounds`. It is None for one that the user did not take."""
    game_id: str = ""
    sheet_id: str = ""
    is_brought: bool = False
    """Whether the game came from a sheet. No other game is changed by one."""

    @cached_property
    def marks(self) -> list[Mark]:
        return list(map(mark_of, self.rounds))

    def renamed(self, keys: Mapping[str, str]) -> "SheetCopy":
        new = {key: keys.get(key, key) for key in self.seats}
        if all(old == key for old, key in new.items()) or len(set(new.values())) < len(new):
            return self
        rounds = [{new[key]: score for key, score in one.items()} for one in self.rounds]
        return replace(self, rounds=rounds, seats={new[k]: seat for k, seat in self.seats.items()})


def copy_of(game: Game, game_id: str = "") -> SheetCopy:
    """The game as our own export would have it."""
    keys = [name_key(name) for name in game.names]
    rows = [row for row in standings(game).counted_rows if row.scores]
    return SheetCopy(
        rounds=[{keys[seat]: score for seat, score in row.scores.items()} for row in rows],
        seats={keys[seat]: seat for seat in game.seating},
        dates=[game.details.played_on],
        round_ids=[row.recorded.id for row in rows],
        game_id=game_id,
    )


def mark_of(scores: Scores) -> Mark:
    """A zero and a blank have the same mark, since sheets use either for both."""
    return frozenset((key, score) for key, score in scores.items() if score)


@dataclass
class Comparison:
    """An earlier copy of a game, lined up with what may be a later one."""

    then: SheetCopy
    """It is given the later copy's names, where a heading has changed."""
    now: SheetCopy
    has_same_names: bool = field(init=False)
    pairs: list[Pair] = field(init=False)

    def __post_init__(self) -> None:
        old, new = self.then.seats.keys(), self.now.seats.keys()
        self.has_same_names = old <= new or new <= old
        self.then = self.then.renamed(_changed_headings(self.then, self.now))
        self.pairs = list(_line_up(self.then.marks, self.now.marks))

    @cached_property
    def last_shared(self) -> int:
        """How many pairs come before the rounds that only one of the copies ends with."""
        return len(list(dropwhile(lambda pair: None in pair, reversed(self.pairs))))

    @cached_property
    def same_rounds(self) -> int:
        return sum(self.then.marks[old] == self.now.marks[new] for old, new in self.shared())

    @property
    def edits(self) -> int:
        """How many rounds were changed, gained or lost, other than at the end."""
        return self.last_shared - self.same_rounds

    @property
    def has_news(self) -> bool:
        return self.same_rounds < len(self.now.rounds)

    @property
    def is_read_otherwise(self) -> bool:
        """Whether one copy has running totals where the other has each round's scores."""
        copies = ((self.then, self.now), (self.now, self.then))
        count = min(len(self.then.rounds), len(self.now.rounds))
        return bool(self.edits) and any(
            list(_running_totals(one.rounds[:count])) == other.marks[:count]
            for one, other in copies
        )

    def shared(self) -> Iterator[tuple[int, int]]:
        return ((old, new) for old, new in self.pairs if old is not None and new is not None)

    def runs_only_in(self, copy: SheetCopy) -> Iterator[list[Mark]]:
        """Each run of rounds that one of the two copies has and the other lacks."""
        side = int(copy is self.now)
        for is_alone, pairs in groupby(self.pairs, lambda pair: pair[1 - side] is None):
            if is_alone:
                yield [copy.marks[pair[side] or 0] for pair in pairs]


def _changed_headings(then: SheetCopy, now: SheetCopy) -> dict[str, str]:
    """For each name that is gone, the new name under which most of its figures now stand."""
    gone = [key for key in then.seats if key not in now.seats]
    come = [key for key in now.seats if key not in then.seats]

    def figures(copy: SheetCopy, key: str) -> Counter[int]:
        return Counter(scores[key] for scores in copy.rounds if key in scores)

    shared = {
        (old, new): (figures(then, old) & figures(now, new)).total()
        for old, new in product(gone, come)
    }
    found: dict[str, str] = {}
    for old, new in sorted(shared, key=lambda names: -shared[names]):
        fewest = min(figures(then, old).total(), figures(now, new).total())
        shares_most = fewest > 0 and shared[old, new] * 2 >= fewest
        if old not in found and new not in found.values() and shares_most:
            found[old] = new
    return found


def _line_up(then: Sequence[Mark], now: Sequence[Mark]) -> Iterator[Pair]:
    # The common start is set aside, as a round that recurs could be paired with a later one.
    differing = (at for at, (old, new) in enumerate(zip(then, now, strict=False)) if old != new)
    start = next(differing, min(len(then), len(now)))
    yield from ((at, at) for at in range(start))
    matcher = SequenceMatcher(None, then[start:], now[start:], autojunk=len(then) > 500)
    for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        olds, news = (
            range(start + old_from, start + old_to),
            range(start + new_from, start + new_to),
        )
        if len(olds) <= len(news):
            yield from _pair_each(olds, then, news, now)
        else:
            yield from ((old, new) for new, old in _pair_each(news, now, olds, then))


def _pair_each(
    few: range, few_marks: Sequence[Mark], many: range, many_marks: Sequence[Mark]
) -> Iterator[Pair]:
    """Pair each of the few rounds, in order, with the most alike of the many."""
    start = many.start
    for at in few:
        choices = range(start, many.stop - (few.stop - at - 1))[:_WIDEST_SEARCH]
        likeness = [len(few_marks[at] & many_marks[other]) for other in choices]
        best = choices[likeness.index(max(likeness))]
        yield from ((None, other) for other in range(start, best))
        yield at, best
        start = best + 1
    yield from ((None, other) for other in range(start, many.stop))


def _running_totals(rounds: Sequence[Scores]) -> Iterator[Mark]:
    totals: Counter[str] = Counter()
    for scores in rounds:
        totals.update(scores)
        yield mark_of({key: totals[key] for key in scores})
