"""Our own score sheets. Their columns are fixed, so a player may be called anything."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from scorekeeper.formats.names import name_key, read_name
from scorekeeper.formats.sheets.answers import Answers, Question
from scorekeeper.formats.sheets.cells import read_score
from scorekeeper.formats.sheets.dates import Calendar
from scorekeeper.formats.sheets.game_reader import Scores, SheetGame
from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.layout import Kind, Row
from scorekeeper.formats.sheets.rules_cell import rules_label, without_extras, write_rules_cell
from scorekeeper.formats.values import is_uuid, quoted
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Game
from scorekeeper.rules.ruleset import Tie
from scorekeeper.rules.standings import Standings, standings

Cell = str | int | date | None

_HEADINGS = ["Date", "Title", "Place", "Rules", "Game", "Round", "Notes"]
_DATE, _TITLE, _PLACE, _RULES, _GAME, _ROUND, _NOTES = range(len(_HEADINGS))
_START = "Start"
_ROUND_LABEL = re.compile(r"(?P<number>[0-9]{1,9})?.*?(?:, (?P<out>.*) out)?", re.DOTALL)
_FIRST_SPREADSHEET_DATE = "1900-03-01"
# A spreadsheet runs a CSV cell that begins like a formula, unless an apostrophe comes first.
_RISKY = re.compile(r"'*[=+\-@＝＋－＠]")  # noqa: RUF001


def exported_rows(games: Iterable[tuple[str, Game]]) -> Iterator[list[Cell]]:
    """A header, then one row for each round that counts."""
    players: dict[str, str] = {}
    rows: list[tuple[list[Cell], dict[str, int]]] = []
    for game_id, game in games:
        keys, details, result = list(map(name_key, game.names)), game.details, standings(game)
        for seat in game.seating:
            players.setdefault(keys[seat], game.names[seat])
        is_date = details.played_on >= _FIRST_SPREADSHEET_DATE
        when = date.fromisoformat(details.played_on) if is_date else details.played_on
        own_rows = list(_rows_of(game, result))
        shown = {keys[seat]: game.names[seat] for *_, scores in own_rows for seat in scores}
        rules = write_rules_cell(game, result, [shown[key] for key in players if key in shown])
        for label, note, scores in own_rows:
            cells: list[Cell] = [when, details.title, details.place, rules, game_id, label, note]
            rows.append((cells, {keys[seat]: score for seat, score in scores.items()}))
            rules = rules_label(game, result)
    yield [*_HEADINGS, *players.values()]
    for cells, by_key in rows:
        yield [*(None if cell == "" else cell for cell in cells), *map(by_key.get, players)]


def _rows_of(game: Game, result: Standings) -> Iterator[tuple[str | int, str, dict[int, int]]]:
    """Each row's Round cell, note and scores. Any starting scores come first."""
    starts = {}
    for seat, total in result.totals.items():
        if seat in result.rejoins:
            starts[seat] = game.seats[seat].starting_score
        else:
            starts[seat] = total - sum(row.scores.get(seat, 0) for row in result.counted_rows)
    if any(starts.values()):
        yield _START, "", {seat: score for seat, score in starts.items() if score}
    needs_finisher = game.rules.must_go_out or game.rules.tie is Tie.WENT_OUT
    for row in result.counted_rows:
        out = row.recorded.entered.finisher if needs_finisher else None
        label = row.number if out is None else f"{row.number}, {game.names[out]} out"
        yield label, " ".join(row.recorded.entered.note.split()), row.scores


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The rows as UTF-8 CSV with a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _RISKY.match(cell) else cell


def is_exported(grid: Grid) -> bool:
    """Whether we exported this sheet. Game ids tell it from a family's with the same headings."""
    lines = grid.lines
    has_headings = bool(lines) and list(lines[0].cells[: len(_HEADINGS)]) == _HEADINGS
    return has_headings and (len(lines) == 1 or any(is_uuid(line[_GAME]) for line in lines))


def read_exported(
    grid: Grid, answers: Answers, questions: list[Question], *, guarded: bool
) -> list[SheetGame]:
    def text(cell: str) -> str:
        return cell[1:] if guarded and cell.startswith("'") and _RISKY.match(cell) else cell

    header, *lines = grid.lines
    players: dict[int, str] = {}
    for index in range(len(_HEADINGS), max(len(line.cells) for line in grid.lines)):
        with within(*header.place(index)):
            players[index] = read_name(text(header[index]))
        if players[index] in list(players.values())[:-1]:
            raise header.refusal(index, "this player is named twice.")
    calendar = Calendar((line[_DATE] for line in lines), answers)
    questions += calendar.questions
    games: dict[str, SheetGame] = {}
    key = ""
    for line in lines:
        played_on = calendar.read(line[_DATE])
        if line[_DATE] and not played_on:
            raise line.refusal(_DATE, f"cannot read {quoted(line[_DATE])} as a date.")
        # A row that was added by hand may have no id. It goes on with the game above if it can.
        goes_on = key and line[_ROUND] != "1" and played_on in ("", games[key].played_on)
        rules_above = games[key].rules_cell if key else ""
        key = line[_GAME] or (key if goes_on else f"row {line.number}")
        if key not in games:
            games[key] = SheetGame(
                played_on=played_on,
                title=text(line[_TITLE]),
                place=text(line[_PLACE]),
                players=list(players.values()),
                rules_cell=text(line[_RULES]) or without_extras(rules_above),
                copy_of=key if is_uuid(key) else "",
            )
        game, scores = games[key], dict(_scores(line, players))
        # The row that has the rules in full need not be the first once the sheet has been sorted.
        if line[_RULES].endswith("}") and not game.rules_cell.endswith("}"):
            game.rules_cell = text(line[_RULES])
        if line[_ROUND] == _START:
            game.starting_scores = scores
        elif label := _ROUND_LABEL.fullmatch(line[_ROUND]):
            number = int(label["number"]) if label["number"] else None
            note = text(line[_NOTES])
            game.rows.append(Scores(Row(line, Kind.ROUND), scores, note, label["out"], number))
    return [game for game in games.values() if game.rounds or game.starting_scores]


def _scores(line: Line, players: dict[int, str]) -> Iterator[tuple[str, int]]:
    for index in range(len(_HEADINGS), len(line.cells)):
        if line[index]:
            try:
                score = read_score(line[index])
            except InputError as error:
                raise line.refusal(index, error.problem) from None
            if score is not None:
                yield players[index], score
