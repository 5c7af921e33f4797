"""Takes a file through the three steps: cells, layout and games."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import chain, groupby, islice

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets import breaks, claims, doubts, landmarks, running, totals
from scorekeeper.formats.sheets.answers import Answers, Question
from scorekeeper.formats.sheets.cells import is_number
from scorekeeper.formats.sheets.dates import Calendar, date_in
from scorekeeper.formats.sheets.exported import is_exported, read_exported
from scorekeeper.formats.sheets.game_reader import GameReader, SheetGame, date_texts, sums_of
from scorekeeper.formats.sheets.grid import CellError, Grid
from scorekeeper.formats.sheets.guessing import (
    KEEP,
    OUT,
    Overruler,
    column_landmarks,
    guess_tables,
    table_landmarks,
)
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.landmarks import PartAnswers, Retyping, RowFinder
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.formats.sheets.remarks import named_lines, remarks_on
from scorekeeper.formats.sheets.retyping import (
    FaultyCell,
    retyped_cells,
    unreadable_scores,
    with_cells_retyped,
)
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_POINTS
from scorekeeper.rules.phrases import figure
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.ruleset import Ruleset

_MOST_FAULTY_CELLS = 20
_MOST_REASONS = 5


@dataclass
class Sheet:
    """How a file was read. It has its tables even if it cannot be imported as it is."""

    worksheets: dict[str, Grid] = field(default_factory=dict)
    unlikely: set[str] = field(default_factory=set)
    """The keys of the worksheets that are left out unless the preview asks for them."""
    tables: list[Table] = field(default_factory=list)
    games: list[SheetGame] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Sentences that tell the user of everything that was left out or inferred."""
    questions: list[Question] = field(default_factory=list)
    problem: InputError | None = None
    faulty_cells: dict[str, FaultyCell] = field(default_factory=dict)
    """The cells that cannot be read, and those that have been retyped, by their keys."""
    matched: set[str] = field(default_factory=set)
    """The keys of the headings that `players` and `skip` matched."""
    part_answers: PartAnswers = field(default_factory=PartAnswers)
    """The answers about its parts, for the next import of this sheet."""

    @property
    def may_be_mended(self) -> bool:
        """Whether the preview has any choice that could let a refused sheet in."""
        return bool(self.tables or self.games or self.unlikely or self.faulty_cells)


def read_sheet(
    grids: Sequence[Grid],
    answers: Answers,
    rules: Ruleset | None,
    earlier: PartAnswers,
    *,
    is_text: bool,
) -> Sheet:
    sheet = Sheet({f"sheet{at}": grid for at, grid in enumerate(grids) if grid.lines})
    try:
        _lay_out(sheet, answers, earlier, is_text)
        _read_games(sheet, answers, rules)
        if not sheet.games:
            why = islice(dict.fromkeys(sheet.remarks), _MOST_REASONS)
            raise InputError(" ".join(["No scores were found in this file.", *why]))
    except InputError as error:
        sheet.problem = error
    sheet.remarks = list(dict.fromkeys(sheet.remarks))
    sheet.questions = list({one.key: one for one in reversed(sheet.questions)}.values())[::-1]
    return sheet


def _lay_out(sheet: Sheet, answers: Answers, earlier: PartAnswers, is_text: bool) -> None:
    overruler, worksheets = Overruler(answers, earlier), []
    sheet.matched = overruler.matched
    for key, grid in sheet.worksheets.items():
        why = overruler.why_left_out(grid)
        if why:
            sheet.unlikely.add(key)
        choice = answers.parts.get(key, OUT if why else KEEP)
        is_answered = choice != (OUT if grid.why_left_out else KEEP)
        worksheets.append(
            landmarks.of_worksheet(grid)._replace(answer=choice if is_answered else "")
        )
        if choice == OUT:
            called = f"The worksheet {quoted(grid.name)}"
            sheet.remarks.append(f"{called} is {why or 'skipped'}, so it is left out.")
        else:
            _find_tables(sheet, key, answers, earlier, is_text)
    for table in sheet.tables:
        overruler.lay_out(table, is_alone=len(sheet.tables) == 1)
    rows = RowFinder(sheet.tables)
    absent_rows = rows.recall(earlier.rows)
    for table in sheet.tables:
        overruler.overrule_rows(table)
    seen = {
        (table.worksheet, number)
        for table in sheet.tables
        for line in table.lines
        for number in line.rows or [line.number]
    }
    for key in dict.fromkeys(table.worksheet for table in sheet.tables):
        if unseen := [one for one in sheet.worksheets[key].lines if (key, one.number) not in seen]:
            sheet.remarks.append(f"Left out, as in no table: {named_lines(unseen)}.")
    retyped = [Retyping(tuple(c.line.cells), c.index, c.typed) for c in sheet.faulty_cells.values()]
    sheet.part_answers = PartAnswers(
        earlier.worksheets.updated(worksheets),
        earlier.tables.updated(list(table_landmarks(sheet.tables))),
        earlier.columns.updated(list(column_landmarks(sheet.tables))),
        [*rows.landmarks(), *absent_rows],
        list(dict.fromkeys([*earlier.cells, *retyped])),
        sorted({*earlier.skipped, *map(name_key, answers.skip)}),
    )


def _find_tables(
    sheet: Sheet, key: str, answers: Answers, earlier: PartAnswers, is_text: bool
) -> None:
    retyped = retyped_cells(key, sheet.worksheets[key], answers.parts, earlier.cells)
    for cell in retyped:
        sheet.faulty_cells[cell.key] = cell
        sheet.remarks.append(
            f"Retyped: {cell.place}, from {quoted(cell.text)} to {quoted(cell.typed)}."
        )
    grid = with_cells_retyped(sheet.worksheets[key], retyped)
    sheet.remarks += grid.remarks
    if ragged := [line for line in grid.lines if line.is_ragged]:
        starts = ((line.number, list(map(is_number, line.cells))) for line in ragged)
        _note_faults(sheet, key, ((n, are.index(True) + 1 if any(are) else 1) for n, are in starts))
        raise InputError(
            "this row has fewer cells than the others or more, and the columns do not line up. "
            "Write - for a player who sat out.",
            str(ragged[0]),
        )
    if is_exported(grid):
        try:
            sheet.games += read_exported(grid, answers, sheet.questions, guarded=is_text)
        except CellError as error:
            _note_faults(sheet, key, [error.position])
            raise
    elif tables := list(guess_tables(grid, key, answers.players_down)):
        sheet.tables += tables
    elif grid.name:
        sheet.remarks.append(f"The worksheet {quoted(grid.name)} holds no scores.")


def _note_faults(sheet: Sheet, worksheet: str, positions: Iterable[tuple[int, int]]) -> None:
    lines = {line.number: line for line in sheet.worksheets[worksheet].lines}
    for row, column in islice(positions, _MOST_FAULTY_CELLS):
        cell = FaultyCell(worksheet, lines[row], column - 1)
        sheet.faulty_cells.setdefault(cell.key, cell)


def _read_games(sheet: Sheet, answers: Answers, chosen: Ruleset | None) -> None:
    tables = [table for table in sheet.tables if not table.is_left_out]
    sheet.remarks += [f"The {table} is left out." for table in sheet.tables if table.is_left_out]
    calendar = Calendar(chain.from_iterable(map(date_texts, tables)), answers)
    read, problems, last_dates = [], list[InputError](), dict[tuple[int, bool], str]()
    for table in tables:
        grid, place = table.grid, (id(table.grid), table.is_aside)
        worksheet = [f"worksheet {quoted(grid.name)}"] if len(sheet.worksheets) > 1 else []
        try:
            with within(*worksheet):
                played_on = last_dates.get(place) or calendar.read(date_in(grid.name))
                games, last_dates[place] = _games_in(table, calendar, answers, played_on)
                read.append((table, games))
        except InputError as error:
            if isinstance(error, CellError) and not problems:
                _note_faults(
                    sheet, table.worksheet, chain([error.position], unreadable_scores(table))
                )
            problems.append(error)
    doubts.mark_summaries(tables, read)
    read = [(table, games) for table, games in read if games and not table.doubt]
    sheet.questions += [q for table in tables for q in doubts.about_the_layout(table, answers)]
    sheet.questions += calendar.questions
    open_figures = list(doubts.about_the_figures(read, answers))
    sheet.questions += open_figures
    directions = {table.grid.direction for table in tables}
    for table, games in read:
        rules = _rules_for(table.grid, chosen, directions)
        questions = _settle(table, games, answers, rules, sheet)
        # The answer to these questions changes the sums.
        sheet.questions += [] if open_figures else questions
    for _, on_one_grid in groupby(read, lambda found: id(found[0].grid)):
        sheet.games += sorted((game for _, games in on_one_grid for game in games), key=_top_of)
    sheet.remarks += [remark for table in tables for remark in remarks_on(table, answers)]
    if problems:
        raise problems[0]
    for table, games in read:
        try:
            _refuse_excess(table, games)
        except CellError as error:
            _note_faults(sheet, table.worksheet, [error.position])
            raise


def _rules_for(grid: Grid, chosen: Ruleset | None, directions: set[int]) -> Ruleset:
    """The chosen rules, or the usual. A file of several games may need other rules for each."""
    usual = PRESETS[DEFAULT_PRESET]
    if chosen and (grid.direction == chosen.direction or chosen.direction not in directions):
        return chosen
    if grid.direction < 0:
        named = (one for one in PRESETS.values() if name_key(one.name) == name_key(grid.name))
        return next((one for one in named if one.direction < 0), chosen or usual)
    return chosen if chosen and chosen.direction > 0 else usual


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
    for line, index in doubts.lost_figures(table):
        problem = f"{quoted(line[index])} has several figures in one cell. Give each its own."
        raise line.refusal(index, problem)
    games = GameReader(table, copy(calendar), answers, played_on).read()
    if table.having(Role.PLAYER) and not (answers.row_per_game or table.grid.row_per_game):
        for row in totals.unlabelled_totals(table, games, bool(answers.running_totals)):
            row.kind = row.guess = Kind.TOTAL
        for row in totals.fresh_starts(table, games):
            row.kind = row.guess = Kind.OPENING
        if not answers.running_totals:
            totals.doubt_possible_totals(table, games)
    if answers.split_at_gaps:
        for row in list(breaks.rounds_after_gaps(table)):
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
    if answers.split_at_gaps is None:
        questions += breaks.about_breaks(table, games)
    if answers.blank_is_zero is None and not table.grid.row_per_game:
        questions += islice(doubts.about_blanks(table, games, rules), 1)
    for game in games:
        game.rules = rules
        if answers.blank_is_zero:
            _fill_blanks(table, game, rules)
        if game.teams and rules.takes_teams:
            _count_team_scores_once(game)
    if not answers.trust_rules:
        questions += islice(claims.about_the_rules(table, games, rules), 1)
    return questions


def _count_team_scores_once(game: SheetGame) -> None:
    """A figure that every partner has is the team's, and would otherwise be added up."""
    for scores in game.rounds:
        for team in game.teams:
            if len({scores.by_name.get(name) for name in team}) == 1:
                scores.by_name |= dict.fromkeys(team[1:], 0)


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
