"""A sheet's own totals are checked, and never taken for a round."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain

from scorekeeper.formats.sheets.answers import Option, Question
from scorekeeper.formats.sheets.cells import is_number, is_text, possible_numbers
from scorekeeper.formats.sheets.columns import row_label
from scorekeeper.formats.sheets.game_reader import Scores, SheetGame, sums_of
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role, round_number
from scorekeeper.formats.sheets.layout import Column, Kind, Row, Table
from scorekeeper.formats.values import quoted
from scorekeeper.rules.phrases import figure

_TELLING_ROUNDS = 3


def disagreeing(line: Line, players: Sequence[Column], sums: Counter[str]) -> Column | None:
    stated = (column for column in players if is_number(line[column.index]))
    return next((c for c in stated if sums[c.name] not in possible_numbers(line[c.index])), None)


def unlabelled_totals(table: Table, games: Sequence[SheetGame], are_running: bool) -> Iterator[Row]:
    """The unnumbered rows that are the sum of the rounds above them."""
    counters = [column.index for column in table.having(Role.ROUND)]
    every = [scores for game in games for scores in game.rows]
    unnumbered = {
        id(s) for s in every if all(round_number(s.row.line[at]) is None for at in counters)
    }
    stretches = [game.rows for game in games]
    if len(games) > 1 and not are_running:
        stretches.append(every)
    for rows in stretches:
        last = [len(rows) - 1]
        if are_running:
            # A last row that only repeats the one above is the final total.
            found = last if len(rows) > 1 and rows[-1].by_name == rows[-2].by_name else []
        else:
            found = _sums_among(rows, unnumbered, fewest=2)
            if not (len(found) > 1 or counters or _is_set_apart(rows, *found)):
                found = []
            found = _in_a_pattern(rows) or found
            if not found and _is_misadded(rows):
                found = last
        for scores in (rows[at] for at in found if id(rows[at]) in unnumbered):
            if scores.by_name and not scores.row.is_answered:
                scores.by_name = {}
                yield scores.row


def doubt_possible_totals(table: Table, games: Sequence[SheetGame]) -> None:
    """Doubt a round that is the exact sum of the rounds above it, or of all those below it."""
    if table.having(Role.ROUND):
        return
    for game in games:
        rounds = game.rounds
        found = _sums_among(game.rows, set(map(id, rounds)), fewest=_TELLING_ROUNDS)
        sums = [game.rows[at] for at in found if at >= _TELLING_ROUNDS]
        if len(rounds) > _TELLING_ROUNDS and _scored(rounds[0].by_name) == _scored(
            sums_of(rounds[1:])
        ):
            sums.append(rounds[0])
        for scores in sums:
            if len(_scored(scores.by_name)) > 1 and not scores.row.is_answered:
                line = scores.row.line
                scores.row.doubt = f"The figures in {line} add up other rounds, so may be totals."


def _in_a_pattern(rows: Sequence[Scores]) -> list[int]:
    """Totals after every round, most of which are right, or all the totals after all the rounds."""
    names, half = list(sums_of(rows[:2])), len(rows) // 2
    figures = [[scores.by_name.get(name, 0) for name in names] for scores in rows]
    running = accumulate(figures[:half], lambda *two: list(map(sum, zip(*two, strict=True))))
    if half > 1 and list(running) == figures[half:] and figures[-1] != figures[0]:
        return list(range(half, len(rows)))
    for first in (1, 2):
        places = range(first, len(rows), 2)
        checks = [
            total == own + (figures[at - 2][seat] if at > 1 else 0)
            for at in places
            for seat, (own, total) in enumerate(zip(figures[at - 1], figures[at], strict=True))
            if own and (total != own or at == 1)
        ]
        if len(places) > 1 and len(checks) > 3 and sum(checks) * 4 >= len(checks) * 3:
            return list(places)
    return []


def _sums_among(rows: Sequence[Scores], candidates: set[int], fewest: int) -> list[int]:
    found, so_far, since = [], Counter[str](), Counter[str]()
    scoring_so_far = scoring_since = 0
    for at, scores in enumerate(rows):
        own = _scored(scores.by_name)
        sums = [so_far] if scoring_so_far >= fewest else []
        if scoring_since > 1:
            sums.append(since)
        # One score often equals the sum of two earlier ones by chance, so ask for more evidence.
        is_telling = len(scores.by_name) > 1 and (len(own) > 1 or scoring_so_far > 2)
        is_sum = (
            is_telling and scoring_since and id(scores) in candidates and own in map(_scored, sums)
        )
        if is_sum:
            found.append(at)
        if is_sum or not scores.by_name:
            since, scoring_since = Counter(), 0
        else:
            so_far.update(own)
            since.update(own)
            if own:
                scoring_so_far += 1
                scoring_since += 1
    return found


def _scored(scores: Mapping[str, int]) -> dict[str, int]:
    return {name: score for name, score in scores.items() if score}


def _is_misadded(rows: Sequence[Scores]) -> bool:
    """Whether the last row is misadded totals: at least half are right, and too big for chance."""
    *above, last = rows
    sums = sums_of(above)
    right = [
        name
        for name, score in last.by_name.items()
        if score == sums[name] and all(abs(score) > abs(one.by_name.get(name, 0)) for one in above)
    ]
    return len(above) > 2 and bool(last.by_name) and len(right) * 2 >= len(last.by_name)


def _is_set_apart(rows: Sequence[Scores], at: int = 0) -> bool:
    """Whether the row is the last one, or comes under a ruled or empty line."""
    return at == len(rows) - 1 or rows[at].row.line.number > rows[at - 1].row.line.number + 1


def fresh_starts(table: Table, games: Sequence[SheetGame]) -> Iterator[Row]:
    """The rounds from which the sheet's sums start afresh, after a row of totals."""
    players = table.having(Role.PLAYER)
    for game in games:
        whole_game, stretch, is_first = Counter[str](), list[Scores](), True
        for scores in game.rows:
            whole_game.update(scores.by_name)
            if scores.by_name:
                stretch.append(scores)
            elif stretch:
                line, since = scores.row.line, sums_of(stretch)
                is_afresh = disagreeing(line, players, whole_game) and not disagreeing(
                    line, players, since
                )
                if is_afresh and not is_first and "sub" not in line.text.lower():
                    whole_game = since
                    if not stretch[0].row.is_answered:
                        yield stretch[0].row
                stretch, is_first = [], False


def wrong_total_rows(table: Table, games: Sequence[SheetGame]) -> Iterator[Question]:
    """A row may total its stretch of rounds, its game so far, the whole game or the whole sheet."""
    players, sheet = table.having(Role.PLAYER), sums_of([s for game in games for s in game.rows])
    for game in games:
        whole_game, so_far, since = sums_of(game.rows), Counter[str](), Counter[str]()
        rounds, listed_after = game.rounds, Counter[str]()
        for at, scores in enumerate(game.rows):
            so_far.update(scores.by_name)
            since.update(scores.by_name)
            if scores.row.kind is not Kind.TOTAL:
                continue
            if len(rounds) <= at < 2 * len(rounds):  # Each round's total may follow all the rounds.
                listed_after.update(rounds[at - len(rounds)].by_name)
            sums, line = so_far or whole_game, scores.row.line
            readings_ = (sums, since, whole_game, sheet, listed_after or sums)
            wrong = [disagreeing(line, players, one) for one in readings_]
            if wrong[0] and all(wrong):
                name = wrong[0].name
                question = _mismatch(line, wrong[0].index, f"{name}’s scores", sums[name])
                has_own_label = any(map(is_text, line.cells)) and not row_label(line, None)
                if has_own_label and not scores.row.is_answered:
                    ways = [
                        Option(Kind.ROUND, "It is a round"),
                        Option(
                            Kind.OUT, "Trust the other rounds, and leave it out", "--ignore-totals"
                        ),
                    ]
                    question = Question(scores.row.key, question.doubt, ways)
                yield question
            since = Counter()


def wrong_total_columns(table: Table, games: Sequence[SheetGame]) -> Iterator[Question]:
    """A totals column may hold its row's sum, everyone's running total, or one player's."""
    players = table.having(Role.PLAYER)
    if not players:
        return
    for column in table.having(Role.TOTAL):
        named = (p for p in players if p.name.lower() in column.label.lower().split())
        before = (p for p in reversed(players) if p.index < column.index)
        owner = (column.totals_of or next(chain(named, before), column)).name
        ever = Counter[str]()
        for game in games:
            so_far = Counter[str]()
            for scores in game.rounds:
                so_far.update(scores.by_name)
                ever.update(scores.by_name)
                line, across = scores.row.line, sum(scores.by_name.values())
                sums = {across, so_far.total(), so_far[owner], ever[owner]}
                if is_number(line[column.index]) and sums.isdisjoint(
                    possible_numbers(line[column.index])
                ):
                    yield _mismatch(line, column.index, "the scores beside it", across)


def _mismatch(line: Line, index: int, whose: str, total: int) -> Question:
    return Question(
        "ignore_totals",
        f"{quoted(line[index])} in {', '.join(line.place(index))} stands as a total, but {whose} "
        f"add up to {figure(total)}. One of them is wrong, or else a round lacks its number.",
        [Option("yes", "Trust the rounds, and ignore the sheet’s totals", "--ignore-totals")],
    )
