"""Finds, for each game on a sheet, the earlier copy that it is a later state of."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from scorekeeper.book.transfer.copies import Comparison, Mark, SheetCopy

_ROUNDS_THAT_IDENTIFY = 3
_MOST_COMPARED = 8
# A clue that more games share than this says nothing about any of them.
_COMMON = 50


def match(earlier: Sequence[SheetCopy], games: Mapping[int, SheetCopy]) -> dict[int, Comparison]:
    """Pair games with earlier copies, one to one and the closest first."""
    unchanged = defaultdict(list)
    for copy in sorted(earlier, key=lambda copy: not copy.is_brought):
        unchanged[copy.dates[0], *copy.marks].append(copy)
    found: dict[int, Comparison] = {}
    for at, game in games.items():
        if game.rounds and (alike := unchanged.get((game.dates[0], *game.marks))):
            found[at] = Comparison(alike.pop(0), game)
    taken = {comparison.then.game_id for comparison in found.values()}
    rest = {at: game for at, game in games.items() if at not in found}
    spare = [copy for copy in earlier if copy.game_id not in taken] if rest else []
    # Earlier releases did not record a game's sheet, so only its other games can show which it is.
    has_old_games = any(_is_from_unknown_sheet(one.then) for one in found.values())
    candidates = [
        (at, comparison)
        for at, comparison in _comparisons(spare, rest)
        if _is_same_game(comparison)
        or _has_swapped_names(comparison)
        or _has_rounds_in_another_order(comparison)
        or (has_old_games and _differs_only_in_date(comparison))
    ]
    for at, comparison in sorted(candidates, key=lambda one: closeness(one[1]), reverse=True):
        if at not in found and comparison.then.game_id not in taken:
            found[at] = comparison
            taken.add(comparison.then.game_id)
    return found


def closeness(comparison: Comparison) -> tuple[int, ...]:
    then, now = comparison.then, comparison.now
    return (
        comparison.same_rounds - comparison.edits,
        now.dates[0] in then.dates,
        comparison.has_same_names,
        then.is_brought,
    )


def _comparisons(
    earlier: Sequence[SheetCopy], games: Mapping[int, SheetCopy]
) -> Iterator[tuple[int, Comparison]]:
    """Compare each game with the few copies that share the most clues with it."""
    shelves = defaultdict(list)
    for number, copy in enumerate(earlier):
        for clue in set(_clues(copy)):
            shelves[clue].append(number)
    for at, game in games.items():
        votes: Counter[int] = Counter()
        for clue in dict.fromkeys(_clues(game)):
            if len(shelf := shelves.get(clue, [])) <= _COMMON:
                votes.update(shelf)
        for number, _ in votes.most_common(_MOST_COMPARED):
            yield at, Comparison(earlier[number], game)


def _clues(copy: SheetCopy) -> Iterator[Hashable]:
    """Things that two copies of a game are likely to share, whatever has been mended."""
    figures = _figures(copy)
    if not figures:
        return
    yield "all", *figures
    yield from (("round", one) for one in figures)
    yield from (("rounds", *figures[at : at + 2]) for at in range(len(figures) - 1))
    for key in copy.seats:
        yield "player", *(scores.get(key) or 0 for scores in copy.rounds[:_ROUNDS_THAT_IDENTIFY])
    for date in filter(None, copy.dates):
        yield "date", date
        yield "names", date, frozenset(copy.seats)


def _is_from_unknown_sheet(copy: SheetCopy) -> bool:
    return copy.is_brought and not copy.sheet_id


def _differs_only_in_date(comparison: Comparison) -> bool:
    then, now = comparison.then, comparison.now
    has_several_figures = sum(map(len, now.marks)) > 1
    return _is_from_unknown_sheet(then) and then.marks == now.marks and has_several_figures


def _has_swapped_names(comparison: Comparison) -> bool:
    """Whether each round has the same figures as before, though under other players' names."""
    then, now = comparison.then, comparison.now
    rounds = list(zip(_figures(then), _figures(now), strict=False))
    if not comparison.has_same_names or any(old != new for old, new in rounds):
        return False
    has_same_date = bool(now.dates[0]) and now.dates[0] in then.dates
    figures = sum(len(old) for old, _ in rounds)
    if has_same_date:
        return figures > 1
    return len(rounds) >= _ROUNDS_THAT_IDENTIFY and figures > len(rounds)


def _has_rounds_in_another_order(comparison: Comparison) -> bool:
    """Whether all the earlier copy's rounds are still there, as when a sheet has been sorted."""
    then, now = comparison.then, comparison.now
    if not comparison.has_same_names or not Counter(then.marks) <= Counter(now.marks):
        return False
    has_same_date = bool(now.dates[0]) and now.dates[0] in then.dates
    return len(set(then.marks) - {Mark()}) >= (2 if has_same_date else _ROUNDS_THAT_IDENTIFY)


def _figures(copy: SheetCopy) -> list[tuple[int, ...]]:
    return [tuple(sorted(score for _, score in mark)) for mark in copy.marks]


def _is_same_game(comparison: Comparison) -> bool:
    then, now = comparison.then, comparison.now
    has_same_date = bool(now.dates[0]) and now.dates[0] in then.dates
    is_same_sheet = bool(now.sheet_id) and now.sheet_id == then.sheet_id
    # A column that only one copy has is no evidence either way: it may have been left out.
    keys = then.seats.keys() & now.seats.keys()
    agreeing = differing = agreeing_rounds = 0
    for old, new in comparison.shared():
        cells = [(then.rounds[old].get(key) or 0, now.rounds[new].get(key) or 0) for key in keys]
        agreeing += sum(one == other and one != 0 for one, other in cells)
        differing += sum(one != other for one, other in cells)
        if all(one == other for one, other in cells):
            agreeing_rounds += 1
    shared_rounds = len(list(comparison.shared()))
    differing += comparison.last_shared - shared_rounds
    if len(keys) < 2 or not shared_rounds:
        return False
    if agreeing_rounds >= _ROUNDS_THAT_IDENTIFY and agreeing >= 3 * max(differing, 1):
        return True
    if (
        not then.is_brought
        and comparison.has_news
        and not (has_same_date and comparison.has_same_names)
    ):
        return False
    if comparison.has_same_names and shared_rounds > 1 and comparison.is_read_otherwise:
        return True
    if has_same_date and comparison.has_same_names and is_same_sheet:
        return True
    if not has_same_date:
        has_another_date = bool(now.dates[0] and then.dates[0])
        fewest = 4 if has_another_date else 2
        if is_same_sheet:
            fewest = 1
        is_linked = comparison.has_same_names or (is_same_sheet and agreeing > 1)
        if not is_linked or agreeing < fewest:
            return False
    is_one_figure_mended = differing == 1 and (shared_rounds > 1 or has_same_date or is_same_sheet)
    enough_agreeing = 3 if differing == 1 else 2 * differing
    return agreeing > 0 and (is_one_figure_mended or agreeing >= enough_agreeing)


def divided_otherwise(
    earlier: Iterable[SheetCopy], games: Mapping[int, SheetCopy], found: Mapping[int, Comparison]
) -> set[int]:
    """The games that have gained rounds which another has lost, and those that have lost them."""
    matched = {comparison.then.game_id for comparison in found.values()}
    lost: dict[Mark, list[tuple[int | None, SheetCopy, list[Mark]]]] = defaultdict(list)
    for copy in earlier:
        if copy.game_id not in matched and copy.is_brought and copy.marks:
            lost[copy.marks[0]].append((None, copy, copy.marks))
    for at, comparison in found.items():
        for run in comparison.runs_only_in(comparison.then):
            lost[run[0]].append((at, comparison.then, run))
    affected = set()
    for at, game in games.items():
        gains = found[at].runs_only_in(game) if at in found else [game.marks]
        for gain in filter(None, gains):
            for loser, copy, run in lost.get(gain[0], []):
                is_same_sheet = bool(copy.sheet_id) and copy.sheet_id == game.sheet_id
                is_near = loser is not None or is_same_sheet or copy.dates[0] == game.dates[0]
                has_moved = gain[: len(run)] == run or (
                    loser is not None and run[: len(gain)] == gain
                )
                if loser != at and is_near and has_moved and sum(map(len, run)) > 1:
                    affected |= {at} if loser is None else {at, loser}
    return affected
