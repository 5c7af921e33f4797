"""Our own score sheets. Their columns are fixed, so a player may be called anything."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from scorekeeper.formats.game_file import write_stake
from scorekeeper.formats.names import name_key, read_name
from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.formats.sheets.answers import Answers, Question
from scorekeeper.formats.sheets.cells import read_score
from scorekeeper.formats.sheets.dates import Calendar
from scorekeeper.formats.sheets.games import Scores, SheetGame
from scorekeeper.formats.sheets.grid import Grid, Line
from scorekeeper.formats.sheets.layout import Kind, Row
from scorekeeper.formats.values import Json, is_uuid, load_json, quoted, read_object
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game, Presence
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset, Tie
from scorekeeper.rules.standings import Standings, standings
from scorekeeper.rules.traits import Formula

Cell = str | int | date | None

_HEADINGS = ["Date", "Title", "Place", "Rules", "Game", "Round", "Notes"]
_DATE, _TITLE, _PLACE, _RULES, _GAME, _ROUND, _NOTES = range(len(_HEADINGS))
_START = "Start"
_EXTRA_KEYS = ("series", "stake", "teams", "away", "rejoins")
_EXTRAS = ' {"series"'
_UNFINISHED = " (unfinished)"
# The first release wrote one of these in place of the rules in full.
_TURNED = {" (highest wins)": Formula.TABLE_MINUS_HAND, " (lowest wins)": Formula.PENALTY}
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
        result = standings(game)
        rules = _rules_cell(game.rules, is_finished=result.outcome is not None)
        if any((extras := _extras(game, result)).values()):
            rules += f" {json.dumps(extras, ensure_ascii=False)}"
        about: list[Cell] = [when, details.title, details.place, rules, game_id]
        needs_finisher = game.rules.must_go_out or game.rules.tie is Tie.WENT_OUT
        rounds = [row.scores for row in result.counted_rows]
        starts = {
            keys[seat]: start
            for seat, total in result.totals.items()
            if (
                start := game.seats[seat].starting_score
                if seat in result.rejoins
                else total - sum(scores.get(seat, 0) for scores in rounds)
            )
        }
        if starts:
            rows.append(([*about, _START, None], starts))
        for row, scores in zip(result.counted_rows, rounds, strict=True):
            by_key = {keys[seat]: score for seat, score in scores.items()}
            out = row.recorded.entered.finisher if needs_finisher else None
            number = row.number if out is None else f"{row.number}, {game.names[out]} out"
            rows.append(([*about, number, " ".join(row.recorded.entered.note.split())], by_key))
    yield [*_HEADINGS, *players.values()]
    for cells, by_key in rows:
        yield [*(None if cell == "" else cell for cell in cells), *map(by_key.get, players)]


def _rules_cell(rules: Ruleset, *, is_finished: bool) -> str:
    """The rules' name, and then the rules in full unless they are a preset's."""
    written, usual = write_rules(rules), write_rules(PRESETS[rules.preset])
    in_full = "" if written == usual else f" {json.dumps(written, ensure_ascii=False)}"
    return rules.name + ("" if is_finished else _UNFINISHED) + in_full


def _extras(game: Game, result: Standings) -> Json:
    """They come last in the Rules cell, since a new column would be taken for a player's."""
    rejoins = [
        [row.number, game.names[seat]]
        for row in result.counted_rows
        for seat, entry in row.recorded.entered.entries.items()
        if entry.rejoin
    ]
    left = game.names_of(Presence.LEFT) if game.rules.elimination else []
    others = {
        "stake": write_stake(game.stake),
        "teams": game.teams,
        "away": left,
        "rejoins": rejoins,
    }
    return {"series": game.series or None} | {key: one for key, one in others.items() if one}


def read_extras(cell: str) -> Json:
    _, mark, rest = cell.partition(_EXTRAS)
    return read_object(load_json((mark + rest).encode()), _EXTRA_KEYS) if mark else {}


def read_rules_cell(cell: str, known: Mapping[str, Ruleset]) -> tuple[Ruleset | None, bool]:
    """The rules, if they are given in full or are known by their name's key, and if it is over."""
    label, mark, rest = cell.partition(_EXTRAS)[0].partition(' {"preset"')
    name = label.removesuffix(_UNFINISHED)
    if mark:
        return read_rules(load_json((mark + rest).encode())), name == label
    for ending, formula in _TURNED.items():
        if name.endswith(ending) and (rules := known.get(name_key(name.removesuffix(ending)))):
            return replace(rules, formula=formula), True
    return known.get(name_key(name)), name == label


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
                rules_cell=text(line[_RULES]) or rules_above.replace(_UNFINISHED, ""),
                copy_of=key if is_uuid(key) else "",
            )
        scores, out = dict(_scores(line, players)), re.fullmatch(".*?, (.*) out", line[_ROUND])
        if line[_ROUND] == _START:
            games[key].starting_scores = scores
        elif scores:
            row = Row(line, Kind.ROUND)
            games[key].rows.append(Scores(row, scores, text(line[_NOTES]), out and out[1]))
    return list(games.values())


def _scores(line: Line, players: dict[int, str]) -> Iterator[tuple[str, int]]:
    for index in range(len(_HEADINGS), len(line.cells)):
        if line[index]:
            with within(*line.place(index)):
                score = read_score(line[index])
            if score is not None:
                yield players[index], score
