"""Our own score sheets. Their columns are fixed, so a player may be called anything."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from scorekeeper.formats.names import name_key, read_name
from scorekeeper.formats.sheets.cells import read_score
from scorekeeper.formats.sheets.dates import read_dates
from scorekeeper.formats.sheets.games import Row, SheetGame
from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.questions import Answers
from scorekeeper.formats.values import Json, is_uuid
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import standings
from scorekeeper.rules.traits import Formula

Cell = str | int | date | None

_HEADINGS = ["Date", "Title", "Place", "Rules", "Game", "Round", "Notes"]
_DATE, _TITLE, _PLACE, _RULES, _GAME, _ROUND, _NOTES = range(len(_HEADINGS))
_START = "Start"
_TURNED = {1: " (highest wins)", -1: " (lowest wins)"}
_FIRST_SPREADSHEET_DATE = "1900-03-01"
# A spreadsheet runs a CSV cell that begins like a formula, unless an apostrophe comes first.
_RISKY = re.compile(r"'*[=+\-@＝＋－＠]")  # noqa: RUF001


def exported_rows(games: Iterable[tuple[str, Game]]) -> Iterator[list[Cell]]:
    """A header, then one row for each round that counts."""
    players: dict[str, str] = {}
    rows: list[tuple[list[Cell], dict[str, int]]] = []
    for game_id, game in games:
        keys, details = [name_key(name) for name in game.names], game.details
        for seat in game.seating:
            players.setdefault(keys[seat], game.names[seat])
        is_date = details.played_on >= _FIRST_SPREADSHEET_DATE
        when = date.fromisoformat(details.played_on) if is_date else details.played_on
        about: list[Cell] = [when, details.title, details.place, _rules_cell(game.rules), game_id]
        result = standings(game)
        rounds = [row.recorded.verdict.scores for row in result.counted_rows]
        starts = {
            keys[seat]: start
            for seat, total in result.totals.items()
            if (start := total - sum(scores.get(seat, 0) for scores in rounds))
        }
        if starts:
            rows.append(([*about, _START, None], starts))
        for row, scores in zip(result.counted_rows, rounds, strict=True):
            by_key = {keys[seat]: score for seat, score in scores.items()}
            rows.append(([*about, row.number, " ".join(row.recorded.entered.note.split())], by_key))
    yield [*_HEADINGS, *players.values()]
    for cells, by_key in rows:
        yield [*(None if cell == "" else cell for cell in cells), *map(by_key.get, players)]


def _rules_cell(rules: Ruleset) -> str:
    is_usual = rules.direction == PRESETS[rules.preset].direction
    return rules.name + ("" if is_usual else _TURNED[rules.direction])


def split_rules_cell(cell: str) -> tuple[str, Json]:
    """The name of the rules, and a formula to apply if the cell says highest or lowest wins."""
    for direction, formula in ((1, Formula.TABLE_MINUS_HAND), (-1, Formula.PENALTY)):
        if cell.endswith(_TURNED[direction]):
            return cell.removesuffix(_TURNED[direction]), {"formula": formula}
    return cell, {}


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
    return has_headings and all(is_uuid(line[_GAME]) for line in lines[1:])


def read_exported(grid: Grid, answers: Answers, *, guarded: bool) -> list[SheetGame]:
    def text(cell: str) -> str:
        return cell[1:] if guarded and cell.startswith("'") and _RISKY.match(cell) else cell

    header, *lines = grid.lines
    players: dict[int, str] = {}
    for index in range(len(_HEADINGS), max(len(line.cells) for line in grid.lines)):
        with within(*header.place(index)):
            players[index] = read_name(text(header[index]))
        if players[index] in list(players.values())[:-1]:
            raise header.refusal(index, "this player is named twice.")
    dates = read_dates(((line, _DATE) for line in lines if line[_DATE]), answers.day_first)
    games: dict[str, SheetGame] = {}
    for line in lines:
        if line[_GAME] not in games:
            games[line[_GAME]] = SheetGame(
                played_on=dates.get(line[_DATE], ""),
                title=text(line[_TITLE]),
                place=text(line[_PLACE]),
                players=list(players.values()),
                rules_name=text(line[_RULES]),
                copy_of=line[_GAME],
            )
        game, scores = games[line[_GAME]], dict(_scores(line, players))
        if line[_ROUND] == _START:
            game.starting_scores = scores
        else:
            game.rows.append(Row(line, scores, note=text(line[_NOTES])))
    return list(games.values())


def _scores(line: Line, players: dict[int, str]) -> Iterator[tuple[str, int]]:
    for index in range(len(_HEADINGS), len(line.cells)):
        if line[index]:
            with within(*line.place(index)):
                score = read_score(line[index])
            if score is not None:
                yield players[index], score
