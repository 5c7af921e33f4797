"""A sheet's own totals are checked, and never taken for a round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from scorekeeper.formats.sheets.cells import is_number, readings
from scorekeeper.formats.sheets.columns import Column, having
from scorekeeper.formats.sheets.games import Row, SheetGame
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role, round_number
from scorekeeper.formats.sheets.questions import Option, UnsettledError
from scorekeeper.formats.values import quoted
from scorekeeper.rules.phrases import figure


def sums_of(rows: Iterable[Row]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for row in rows:
        sums.update(row.scores)
    return sums


def disagreeing(line: Line, players: Sequence[Column], sums: Counter[str]) -> Column | None:
    stated = (column for column in players if is_number(line[column.index]))
    return next((c for c in stated if sums[c.label] not in readings(line[c.index])), None)


def mark_unlabelled_totals(games: Sequence[SheetGame], columns: Sequence[Column]) -> list[Line]:
    """Mark as totals, and return, the unnumbered rows that are the sum of the rounds above them."""
    counters = [column.index for column in having(Role.ROUND, columns)]
    marked: list[Line] = []
    for rows in (*(game.rows for game in games), [row for game in games for row in game.rows]):
        unnumbered = {
            id(r) for r in rows if all(round_number(r.line[at]) is None for at in counters)
        }
        # On paper a total may follow every round, even the first.
        found = _sums_among(rows, unnumbered, fewest=1)
        if len(found) * 2 < len(rows) or len(found) < 2:
            found = _sums_among(rows, unnumbered, fewest=2)
        if not found and id(rows[-1]) in unnumbered and _is_misadded(rows):
            found = [len(rows) - 1]
        if len(found) == 1 and not (counters or _is_set_apart(rows, found[0])):
            continue  # a single match in the middle of a game may be chance
        for at in found:
            rows[at].scores, rows[at].is_total = {}, True
            marked.append(rows[at].line)
    return marked


def _sums_among(rows: Sequence[Row], candidates: set[int], fewest: int) -> list[int]:
    found, so_far, since = [], Counter[str](), Counter[str]()
    scoring_so_far = scoring_since = 0
    for at, row in enumerate(rows):
        sums = [dict(so_far)] * (scoring_so_far >= fewest) + [dict(since)] * (scoring_since > 1)
        is_sum = (
            id(row) in candidates and scoring_since and _scored(row.scores) in map(_scored, sums)
        )
        # One score often equals the sum of two earlier ones by chance, so ask for more evidence.
        is_sum = (
            is_sum and len(row.scores) > 1 and (len(_scored(row.scores)) > 1 or scoring_so_far > 2)
        )
        if is_sum or row.is_total:
            found += [at] * (not row.is_total)
            since, scoring_since = Counter(), 0
        else:
            so_far.update(row.scores)
            since.update(row.scores)
            scoring_so_far += any(row.scores.values())
            scoring_since += any(row.scores.values())
    return found


def _scored(scores: Mapping[str, int]) -> dict[str, int]:
    return {name: score for name, score in scores.items() if score}


def _is_misadded(rows: Sequence[Row]) -> bool:
    """Whether the last row is misadded totals: at least half are right, and too big for chance."""
    *above, last = rows
    sums = sums_of(above)
    right = [
        name
        for name, score in last.scores.items()
        if score == sums[name] and all(abs(score) > abs(row.scores.get(name, 0)) for row in above)
    ]
    return len(above) > 2 and len(right) * 2 >= len(last.scores) > 0


def mark_repeated_ends(games: Sequence[SheetGame], columns: Sequence[Column]) -> list[Line]:
    """Under running totals, a last row that only repeats the one above is the final total."""
    marked = []
    for *above, last in (game.rows for game in games if len(game.rounds) > 1):
        is_numbered = any(round_number(last.line[c.index]) for c in having(Role.ROUND, columns))
        if last.scores and last.scores == above[-1].scores and not is_numbered:
            last.scores, last.is_total = {}, True
            marked.append(last.line)
    return marked


def _is_set_apart(rows: Sequence[Row], at: int) -> bool:
    """Whether the row is the last one, or comes under a ruled or empty line."""
    return at == len(rows) - 1 or rows[at].line.number > rows[at - 1].line.number + 1


def parted_at_totals(games: Sequence[SheetGame], players: Sequence[Column]) -> Iterator[SheetGame]:
    """Split a game in two wherever the sheet's sums start afresh after a row of totals."""
    for game in games:
        start = stretch = 0
        whole_game, since = Counter[str](), Counter[str]()
        for at, row in enumerate(game.rows):
            whole_game.update(row.scores)
            since.update(row.scores)
            if not row.is_total or not since:
                continue
            is_subtotal = any("sub" in cell.lower() for cell in row.line.cells)
            afresh = disagreeing(row.line, players, whole_game) and not is_subtotal
            if afresh and stretch > start and not disagreeing(row.line, players, since):
                yield replace(game, rows=game.rows[start:stretch])
                start, whole_game = stretch, since
            stretch, since = at + 1, Counter()
        yield replace(game, rows=game.rows[start:])


def check_total_rows(games: Sequence[SheetGame], players: Sequence[Column]) -> None:
    """A row may total its stretch of rounds, its game so far, the whole game or the whole sheet."""
    sheet = sums_of(chain.from_iterable(game.rows for game in games))
    for game in games:
        whole_game, so_far, since = sums_of(game.rows), Counter[str](), Counter[str]()
        for row in game.rows:
            so_far.update(row.scores)
            since.update(row.scores)
            if not row.is_total:
                continue
            sums = so_far or whole_game
            wrong = [disagreeing(row.line, players, s) for s in (sums, since, whole_game, sheet)]
            if wrong[0] and all(wrong):
                name = wrong[0].label
                raise _mismatch(row.line, wrong[0].index, f"{name}’s scores", sums[name])
            since = Counter()


def check_total_columns(games: Sequence[SheetGame], columns: Sequence[Column]) -> None:
    """A totals column may hold its row's sum, everyone's running total, or one player's."""
    players = having(Role.PLAYER, columns)
    for column in having(Role.TOTAL, columns):
        named = (p for p in players if p.label.lower() in column.label.lower().split())
        before = (p for p in reversed(players) if p.index < column.index)
        owner = next((player.label for player in chain(named, before)), "")
        for game in games:
            so_far = Counter[str]()
            for row in game.rounds:
                so_far.update(row.scores)
                cell, across = row.line[column.index], sum(row.scores.values())
                if is_number(cell) and not {across, so_far.total(), so_far[owner]} & {
                    *readings(cell)
                }:
                    raise _mismatch(row.line, column.index, "the scores beside it", across)


def _mismatch(line: Line, index: int, whose: str, total: int) -> UnsettledError:
    return UnsettledError(
        f"{quoted(line[index])} in {', '.join(line.place(index))} stands as a total, but {whose} "
        f"add up to {figure(total)}. One of them is wrong, or else a round lacks its number.",
        "ignore_totals",
        Option(True, "--ignore-totals", "Trust the rounds, and ignore the sheet’s totals"),
    )
