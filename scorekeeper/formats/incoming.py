"""Any file that can be imported: a game file, an export or a score sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.formats.game_file import GAME_KEYS, GameFile, read_game_file, read_games
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.bgstats import bgstats_grids, is_bgstats
from scorekeeper.formats.sheets.exported import read_extras, read_rules_cell
from scorekeeper.formats.sheets.games import SheetGame, sums_of
from scorekeeper.formats.sheets.reading import Sheet, read_sheet
from scorekeeper.formats.sheets.text import decode, text_grid
from scorekeeper.formats.values import (
    Json,
    load_json,
    optional,
    quoted,
    read_list,
    read_object,
    without_none,
)
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_IMPORTED_GAMES, MAX_NOTE, MAX_TITLE, MIN_PLAYERS
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import standings

# Spots JSON before it is decoded, by skipping a byte-order mark, spaces and the zeros of UTF-16.
_JSON = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*(?:\{|\[[\s\0]*[{\[\]])")
_WRAPPED_JSON = re.compile(rb'\{\s*"(?!preset)\w+"\s*:\s*[\["{]|"players"\s*:')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FOREIGN = (
    "This JSON is not a game file of Scorekeeper’s, or an export of BG Stats. Export the scores "
    "from that program as CSV or a spreadsheet, or copy them into one with a column per player."
)


@dataclass(frozen=True)
class IncomingGame:
    file: GameFile
    place: tuple[str, ...]
    """Where the game is in the imported file, for use in messages."""
    copy_of: str = ""
    from_a_sheet: bool = False


@dataclass
class Incoming:
    games: list[IncomingGame] = field(default_factory=list)
    rulesets: list[Ruleset] = field(default_factory=list)
    sheet: Sheet = field(default_factory=Sheet)
    encoding: str = ""


def read_incoming(
    name: str, data: bytes, answers: Answers, rules: Ruleset | None, known: Mapping[str, Ruleset]
) -> Incoming:
    """Read the games in a file of any kind that can be imported.

    It raises an error only if no answer could help. Other problems and questions are in `sheet`.
    A sheet's games get `rules`. If that is None, a sheet that we exported names one of `known`.
    """
    encoding = ""
    with within(name):
        if data.startswith(_WORKBOOKS):
            from scorekeeper.formats.sheets.workbooks import workbook_grids  # slow to import

            grids = workbook_grids(data)
        elif _JSON.match(data) or _WRAPPED_JSON.search(data, 0, 2000):
            if not is_bgstats(content := load_json(data)):
                return _of_json(name, content)
            grids = bgstats_grids(read_object(content))
        else:
            text, encoding = decode(data, answers.encoding)
            grids = [text_grid(text)]
        sheet = read_sheet(grids, answers, rules or PRESETS[DEFAULT_PRESET], is_text=bool(encoding))
        _check_count(len(sheet.games))
    if encoding and not encoding.startswith(("utf", "ascii")):
        sheet.remarks.append(f"The file was read as {encoding}. If a name is wrong, so is that.")
    incoming, by_name = (
        Incoming(sheet=sheet, encoding=encoding),
        {name_key(r.name): r for r in known.values()},
    )
    try:
        for game in () if sheet.problem else sheet.games:
            place = (
                f"the game from {game.rows[0].row.line}" if game.rows else "a game with no rounds"
            )
            with within(place):
                file = _game_file(game, rules, by_name, sheet)
            incoming.games.append(
                IncomingGame(file, (name, place), game.copy_of, from_a_sheet=True)
            )
    except InputError as error:
        sheet.problem = error
    if sheet.problem:
        sheet.problem.place = (name, *sheet.problem.place)
    return incoming


def _check_count(games: int) -> None:
    if games > MAX_IMPORTED_GAMES:
        raise InputError(f"A file holds at most {MAX_IMPORTED_GAMES:,} games. Split it up.")


def _of_json(name: str, content: object) -> Incoming:
    games = content.get("games", [content]) if isinstance(content, dict) else [content]
    if isinstance(games, list):
        _check_count(len(games))
    first = next(iter(games), {"format": 1}) if isinstance(games, list) else None
    if not isinstance(first, dict) or not _is_meant_for_us(first):
        raise InputError(_FOREIGN)
    files = read_games(content)
    places = [(name, f"game {n}")[: len(files)] for n in range(1, len(files) + 1)]
    rulesets = optional(
        read_object(content), "rulesets", lambda v: list(map(read_rules, read_list(v)))
    )
    return Incoming(list(map(IncomingGame, files, places)), rulesets or [])


def _is_meant_for_us(game: Json) -> bool:
    """If it is, a mistake in it deserves a message of its own."""
    rounds, players = game.get("rounds"), game.get("players")
    if isinstance(rounds, list) and rounds:
        return any(isinstance(one, dict) and {"entries", "out"} & one.keys() for one in rounds)
    are_names = isinstance(players, list) and all(isinstance(one, str) for one in players)
    return "format" in game or (are_names and game.keys() <= set(GAME_KEYS))


def _game_file(
    game: SheetGame, chosen: Ruleset | None, known: Mapping[str, Ruleset], sheet: Sheet
) -> GameFile:
    """A family's game is over where its sheet ends. One that we exported keeps its own ending."""
    own, is_over = (
        (None, True) if chosen or not game.rules_cell else read_rules_cell(game.rules_cell, known)
    )
    if own is None and game.rules_cell and not chosen:
        remark = f"There are no rules called {quoted(game.rules_cell)} here, so the usual apply."
        sheet.remarks += [remark] * (remark not in sheet.remarks)
    if own is not None:
        file = read_game_file(_as_json(game, own))
        result = standings(file.play(Scorer(budget=None)))
        if result.rounds_counted == len(game.rounds):
            is_ended = is_over and result.outcome is None
            return read_game_file(_as_json(game, own) | {"ended": True}) if is_ended else file
    rules = replace(
        own or chosen or PRESETS[DEFAULT_PRESET], target=None, rounds=None, elimination=False
    )
    return read_game_file(_as_json(game, rules) | {"ended": True})


def _as_json(game: SheetGame, rules: Ruleset) -> Json:
    extras = read_extras(game.rules_cell)
    rejoins = optional(extras, "rejoins", read_list) or []
    unsuited = {"rejoins"} if rules.takes_teams else {"rejoins", "teams"}
    extras = {key: value for key, value in extras.items() if key not in unsuited}
    partners = optional(extras, "teams", lambda v: [n for t in read_list(v) for n in read_list(t)])
    named = [*(partners or ()), *(optional(extras, "away", read_list) or ())]
    scored = {*sums_of(game.rows), *game.starting_scores, *(n for n in game.players if n in named)}
    idle = [name for name in game.players if name not in scored]
    seated = scored | {*idle[: max(0, MIN_PLAYERS - len(scored))]}
    return {
        "title": _cut(game.title, MAX_TITLE),
        "place": _cut(game.place, MAX_TITLE),
        "date": game.played_on or None,
        "rules": write_rules(rules),
        **extras,
        "players": [name for name in game.players if name in seated],
        "late": {name: {"score": score} for name, score in game.starting_scores.items()},
        "rounds": [
            without_none(
                entries={
                    name: {
                        "score": score,
                        "rejoin": rules.elimination and [number, name] in rejoins,
                    }
                    for name, score in scores.by_name.items()
                },
                note=_cut(scores.note, MAX_NOTE) or None,
                out=scores.out,
            )
            for number, scores in enumerate(game.rounds, 1)
        ],
    }


def _cut(text: str, most: int) -> str:
    """Shorten an overlong title or note, which is better than refusing the scores with it."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"
