"""From a sheet's bytes to game files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.formats.sheets import running, totals
from scorekeeper.formats.sheets.columns import Column, columns_of, having
from scorekeeper.formats.sheets.exported import is_exported, read_exported
from scorekeeper.formats.sheets.games import SheetGame
from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.questions import Answers, Option, UnsettledError
from scorekeeper.formats.sheets.rows import RowReader
from scorekeeper.formats.sheets.shapes import Table, numbers_in
from scorekeeper.formats.sheets.tables import tables_in
from scorekeeper.formats.sheets.text import text_grid
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_POINTS
from scorekeeper.rules.phrases import figure, listed

_ARCHIVE, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_NAMED = 4


@dataclass
class Sheet:
    games: list[SheetGame] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Sentences that tell the user of everything that was left out or inferred."""


def read_sheet(data: bytes, answers: Answers) -> Sheet:
    sheet = Sheet()
    for grid in _grids(data):
        sheet.remarks += grid.remarks
        with within(*([f"worksheet {quoted(grid.name)}"] if grid.name else [])):
            if is_exported(grid):
                sheet.games += read_exported(grid, answers, guarded=not data.startswith(_ARCHIVE))
            elif grid.name and not any(numbers_in(line) > 1 for line in grid.lines):
                sheet.remarks.append(f"The worksheet {quoted(grid.name)} holds no scores.")
            else:
                for table in tables_in(grid.lines):
                    _read_table(table, answers, sheet)
    if not sheet.games:
        raise InputError("No scores were found in this file.")
    sheet.remarks = list(dict.fromkeys(sheet.remarks))
    return sheet


def _grids(data: bytes) -> list[Grid]:
    if data.startswith(_OLD_EXCEL):
        raise InputError(
            "This is an old Excel file (.xls), or one with a password. Save it as .xlsx or as CSV."
        )
    if not data.startswith(_ARCHIVE):
        return [text_grid(data)]
    from scorekeeper.formats.sheets.workbook import workbook_grids  # openpyxl is slow to import

    return workbook_grids(data)


def _read_table(table: Table, answers: Answers, sheet: Sheet) -> None:
    columns = columns_of(table)
    players, reader = having(Role.PLAYER, columns), RowReader(table, columns)
    games = reader.read(answers.day_first)
    if not games:
        return
    sheet.remarks += _remarks(table, columns, reader.skipped)
    mark = totals.mark_repeated_ends if answers.running_totals else totals.mark_unlabelled_totals
    if marked := mark(games, columns):
        sheet.remarks.append(f"Taken for totals, though not labelled so: {_named(marked)}.")
    games = [game for game in totals.parted_at_totals(games, players) if game.rounds]
    if answers.running_totals is None and _in_doubt(games, players):
        raise UnsettledError(
            f"Figures such as {_first_figures(games)} look like running totals, not each round’s "
            "own scores.",
            "running_totals",
            Option(True, "--running-totals", "They are running totals"),
            Option(False, "--round-scores", "They are each round’s scores"),
        )
    # Columns of totals are checked before running totals become round scores, and rows afterwards.
    if not answers.ignore_totals:
        totals.check_total_columns(games, columns)
    if answers.running_totals and running.to_round_scores(games):
        sheet.remarks.append("The running totals carry on from each game into the next.")
    if not answers.ignore_totals:
        totals.check_total_rows(games, players)
    elif ignored := [row.line for game in games for row in game.rows if row.is_total]:
        sheet.remarks.append(f"Left out as totals, and not checked: {_named(ignored)}.")
    if not any(game.played_on for game in games):
        sheet.remarks.append("The sheet has no column of dates. A game’s page can give it one.")
    for game in games:
        game.players = [column.label for column in players]
        _refuse_excess(game, {column.label: column.index for column in players})
    sheet.games += games


def _first_figures(games: Sequence[SheetGame]) -> str:
    rounds = max((game.rounds for game in games), key=len)
    name = next(iter(rounds[0].scores))
    figures = [figure(row.scores[name]) for row in rounds if name in row.scores]
    return f"{name}’s {', '.join(figures[:5])}"


def _in_doubt(games: Sequence[SheetGame], players: Sequence[Column]) -> bool:
    """Whether the figures may be running totals.

    A final row of totals is the best evidence: it sums round scores, but repeats running totals.
    """
    for game in games:
        last = game.rows[-1]
        if last.is_total and numbers_in(last.line) and len(game.rounds) > 1:
            if not totals.disagreeing(last.line, players, totals.sums_of(game.rounds)):
                return False
            if not totals.disagreeing(last.line, players, running.last_totals(game.rounds)):
                return True
    return running.look_like_running_totals(games)


def _refuse_excess(game: SheetGame, columns: Mapping[str, int]) -> None:
    for row in game.rounds:
        for name, score in row.scores.items():
            if abs(score) > MAX_POINTS:
                problem = (
                    f"a score of {figure(score)} is beyond the limit of ±{MAX_POINTS:,} points."
                )
                raise row.line.refusal(columns[name], problem)


def _remarks(table: Table, columns: Sequence[Column], skipped: Sequence[Line]) -> Iterator[str]:
    if any(column.is_stand_in for column in columns):
        yield "The sheet names no players, so they have stand-in names. Rename them under Players."
    for role, reading in (
        (Role.ROUND, "Read as round numbers"),
        (Role.GAME, "Read as telling games apart"),
        (Role.TOTAL, "Read as totals"),
        (Role.OTHER, "Left out, as not a player’s"),
    ):
        if found := having(role, columns):
            yield f"{reading}: {listed(map(str, found))}."
    if skipped:
        yield f"Left out, as not a round: {_named(skipped)}."


def _named(lines: Sequence[Line]) -> str:
    named = [f"{ln.place(0)[bool(ln.rows)]} ({quoted(' '.join(ln.filled))})" for ln in lines]
    more = len(named) - _MOST_NAMED
    return listed(named[:_MOST_NAMED] + [f"{more} more"] * (more > 0))
