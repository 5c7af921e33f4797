"""Breaks among a game's rounds, any of which may really end the game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.formats.sheets.answers import Question, yes_or_no
from scorekeeper.formats.sheets.cells import is_blank
from scorekeeper.formats.sheets.game_reader import SheetGame
from scorekeeper.formats.sheets.grid import usual_step
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.layout import Kind, Row, Table


def rounds_after_gaps(table: Table, step: int = 1) -> Iterator[Row]:
    """The rounds that come after an empty row or a row of dashes."""
    has_gap = False
    for above, row in pairwise(table.rows):
        has_gap = has_gap or row.line.number > above.line.number + step
        if all(map(is_blank, row.line.cells)):
            has_gap = True
        elif row.kind in (Kind.ROUND, Kind.OPENING):
            if has_gap and not row.is_answered:
                yield row
            has_gap = False


def about_breaks(table: Table, games: Sequence[SheetGame]) -> Iterator[Question]:
    """Ask about an empty row within a game, unless numbers or a later total settle it."""
    if table.having(Role.ROUND) or table.having(Role.GAME):
        return
    if any(column.totals_of for column in table.having(Role.TOTAL)):
        return
    lines = [row.line for row in table.of_kind(Kind.ROUND, Kind.OPENING)]
    step = usual_step(lines if len(lines) > 2 else [row.line for row in table.rows])
    after_gaps = {id(row) for row in rounds_after_gaps(table, step)}
    for game in games:
        totals = [at for at, scores in enumerate(game.rows) if scores.row.kind is Kind.TOTAL]
        for scores in game.rows[max(totals, default=0) + 1 :]:
            if id(scores.row) in after_gaps and scores is not game.rounds[0]:
                yield yes_or_no(
                    "split_at_gaps",
                    f"The gap before {scores.row.line} may end a game, or may mean nothing.",
                    ("Each gap begins a new game", "--split-at-gaps"),
                    ("The game goes on", "--ignore-gaps"),
                )
                return
