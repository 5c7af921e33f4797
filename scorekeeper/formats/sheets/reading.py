"""Takes a file through the three steps: cells, layout and games."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import chain, groupby, islice

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets import doubts, running, totals
from scorekeeper.formats.sheets.answers import Answers, Question
from scorekeeper.formats.sheets.dates import Calendar, date_in
from scorekeeper.formats.sheets.exported import is_exported, read_exported
from scorekeeper.formats.sheets.games import GameReader, SheetGame, date_texts, sums_of
from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.guessing import KEEP, OUT, guess_tables, overrule
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_POINTS
from scorekeeper.rules.phrases import figure, listed
from scorekeeper.rules.ruleset import Ruleset

_MOST_NAMED = 8
_READINGS = {
    Role.ROUND: "Read as round numbers",
    Role.GAME: "Read as telling games apart",
    Role.TOTAL: "Read as totals",
    Role.WINNER: "Read as naming the winner",
    Role.OTHER: "Left out, as not a player’s",
}


@dataclass
class Sheet:
    """How a file was read. It has its tables even if it cannot be imported as it is."""

    worksheets: dict[str, Grid] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    """The keys of the worksheets that are left out."""
    tables: list[Table] = field(default_factory=list)
    games: list[SheetGame] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Sentences that tell the user of everything that was left out or inferred."""
    questions: list[Question] = field(default_factory=list)
    problem: InputError | None = None
    matched: set[str] = field(default_factory=set)
    """The keys of the headings that `players` and `skip` matched."""


def read_sheet(grids: Sequence[Grid], answers: Answers, rules: Ruleset, *, is_text: bool) -> Sheet:
    sheet = Sheet({f"sheet{at}": grid for at, grid in enumerate(grids) if grid.lines})
    try:
        _lay_out(sheet, answers, is_text)
        _read_games(sheet, answers, rules)
        if not sheet.games:
            raise InputError("No scores were found in this file.")
    except InputError as error:
        sheet.problem = error
    sheet.remarks = list(dict.fromkeys(sheet.remarks))
    sheet.questions = list({one.key: one for one in reversed(sheet.questions)}.values())[::-1]
    return sheet


def _lay_out(sheet: Sheet, answers: Answers, is_text: bool) -> None:
    for key, grid in sheet.worksheets.items():
        called, skipped = f"The worksheet {quoted(grid.name)}", {*map(name_key, answers.skip)}
        sheet.matched |= skipped & {name_key(grid.name)}
        why = "skipped" if name_key(grid.name) in skipped else grid.why_left_out
        if answers.parts.get(key, OUT if why else KEEP) == OUT:
            sheet.left_out.add(key)
            sheet.remarks.append(f"{called} is {why or 'skipped'}, so it is left out.")
        elif is_exported(grid):
            sheet.games += read_exported(grid, answers, sheet.questions, guarded=is_text)
        elif tables := list(guess_tables(grid, key, answers.players_down)):
            sheet.tables += tables
            seen = {
                n
                for table in tables
                for line in _lines_of(table)
                for n in line.rows or [line.number]
            }
            if unseen := [line for line in grid.lines if line.number not in seen]:
                sheet.remarks.append(f"Left out, as in no table: {_named(unseen)}.")
        elif grid.name:
            sheet.remarks.append(f"{called} holds no scores.")
    for table in sheet.tables:
        sheet.matched |= overrule(table, answers, is_alone=len(sheet.tables) == 1)


def _lines_of(table: Table) -> list[Line]:
    return [*(row.line for row in table.rows), *table.strays]


def _read_games(sheet: Sheet, answers: Answers, rules: Ruleset) -> None:
    tables = [table for table in sheet.tables if not table.is_left_out]
    sheet.remarks += [f"The {table} is left out." for table in sheet.tables if table.is_left_out]
    calendar = Calendar(chain.from_iterable(map(date_texts, tables)), answers)
    read, problems, last_dates = [], [], dict[tuple[int, bool], str]()
    for table in tables:
        grid, place = table.grid, (id(table.grid), table.is_aside)
        try:
            with within(*[f"worksheet {quoted(grid.name)}"] * (len(sheet.worksheets) > 1)):
                played_on = last_dates.get(place) or calendar.read(date_in(grid.name))
                games, last_dates[place] = _games_in(table, calendar, answers, played_on)
                read.append((table, games))
        except InputError as error:
            problems.append(error)
    doubts.mark_summaries(tables, read, answers)
    read = [(table, games) for table, games in read if games and not table.doubt]
    sheet.questions += [q for table in tables for q in doubts.about_the_layout(table, answers)]
    sheet.questions += calendar.questions
    open_figures = list(doubts.about_the_figures(read, answers))
    sheet.questions += open_figures
    for table, games in read:
        questions = _settle(table, games, answers, rules, sheet)
        sheet.questions += [] if open_figures else questions  # their answer changes the sums
    for _, on_one_grid in groupby(read, lambda found: id(found[0].grid)):
        sheet.games += sorted((game for _, games in on_one_grid for game in games), key=_top_of)
    sheet.remarks += [remark for table in tables for remark in _remarks(table, answers)]
    if problems:
        raise problems[0]
    for table, games in read:
        _refuse_excess(table, games)


def _top_of(game: SheetGame) -> int:
    line = game.rounds[0].row.line
    return line.rows[0] if line.rows else line.number


def _games_in(
    table: Table, calendar: Calendar, answers: Answers, played_on: str
) -> tuple[list[SheetGame], str]:
    """The table's games, and the date that holds below it.

    Rows that only their sums show to be totals, or to begin a game, need the games to be found. So
    they join the layout here, and the games are read again.
    """
    games = GameReader(table, copy(calendar), answers, played_on).read()
    if table.having(Role.PLAYER) and not (answers.row_per_game or table.grid.row_per_game):
        for row in totals.unlabelled_totals(table, games, bool(answers.running_totals)):
            row.kind = row.guess = Kind.TOTAL
        for row in totals.fresh_starts(table, games):
            row.kind = row.guess = Kind.OPENING
    reader = GameReader(table, calendar, answers, played_on)
    return reader.read(), reader.announced.played_on


def _settle(
    table: Table, games: list[SheetGame], answers: Answers, rules: Ruleset, sheet: Sheet
) -> list[Question]:
    """Turns the figures into each round's scores, and checks them against the rest of the sheet."""
    checks_totals = not answers.ignore_totals
    # Columns of totals are checked before running totals become round scores, and rows afterwards.
    questions = list(islice(totals.wrong_total_columns(table, games), checks_totals))
    if answers.running_totals and running.to_round_scores(games):
        sheet.remarks.append("The running totals carry on from each game into the next.")
    questions += islice(totals.wrong_total_rows(table, games), checks_totals)
    if answers.blank_is_zero is None and not table.grid.row_per_game:
        questions += islice(doubts.about_blanks(table, games, rules), 1)
    for game in games if answers.blank_is_zero else ():
        _fill_blanks(table, game, rules)
    if not answers.trust_rules:
        questions += islice(doubts.about_the_rules(table, games, rules), 1)
    return questions


def _fill_blanks(table: Table, game: SheetGame, rules: Ruleset) -> None:
    """Where lowest wins, someone with an empty column was not there, or they would win with 0."""
    lines = [scores.row.line for scores in game.rows]
    absent = {c.name for c in table.having(Role.PLAYER) if not any(ln[c.index] for ln in lines)}
    present = [name for name in game.players if rules.direction > 0 or name not in absent]
    zeros = dict.fromkeys(present if table.having(Role.PLAYER) else sums_of(game.rows), 0)
    for scores in game.rounds:
        scores.by_name = zeros | scores.by_name


def _refuse_excess(table: Table, games: Sequence[SheetGame]) -> None:
    for scores in (scores for game in games for scores in game.rows):
        for name, score in scores.by_name.items():
            if abs(score) > MAX_POINTS:
                index = next((c.index for c in table.columns if c.name == name), 0)
                problem = f"a score of {figure(score)} is beyond the limit of ±{MAX_POINTS:,}."
                raise scores.row.line.refusal(index, problem)


def _remarks(table: Table, answers: Answers) -> Iterator[str]:
    players, lines = table.having(Role.PLAYER), _lines_of(table)
    if any(column.name.startswith("Player ") and not column.label for column in players):
        yield "The sheet names no players, so they have stand-in names."
    used = [column for column in table.columns if column.filled or column.label]
    for role, reading in _READINGS.items():
        if found := [column for column in used if column.role is role]:
            yield f"{reading}: {listed(map(str, found))}."
    if extra := table.having(Role.DATE)[1:]:
        yield f"Left out, as a game has one date: {listed(map(str, extra))}."
    beside = [c for c in table.columns if c not in used]
    lines = [line for line in lines if any(line[column.index] for column in beside)]
    for reading, kinds, more in (
        ("Read as titles or dates", [Kind.CAPTION], []),
        (f"Read as totals, and {'not ' * bool(answers.ignore_totals)}checked", [Kind.TOTAL], []),
        ("Left out, as not a round", [Kind.OUT], table.strays),
        ("Left out, as in no column", [], lines),
    ):
        if named := [*(row.line for row in table.of_kind(*kinds)), *more]:
            yield f"{reading}: {_named(named)}."


def _named(lines: Sequence[Line]) -> str:
    named = [f"{line} ({quoted(line.text)})" for line in lines[:_MOST_NAMED]]
    return listed(named + [f"{len(lines) - _MOST_NAMED} more"] * (len(lines) > _MOST_NAMED))
