"""Any file that can be imported: a game file, an export or a score sheet."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.formats.game_file import GAME_KEYS, GameFile, read_games
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.bgstats import bgstats_grids, is_bgstats
from scorekeeper.formats.sheets.exported import is_exported
from scorekeeper.formats.sheets.game_files import game_file_of
from scorekeeper.formats.sheets.outline import Outline, outline_of
from scorekeeper.formats.sheets.reading import Sheet, read_sheet
from scorekeeper.formats.sheets.recollection import Recollection
from scorekeeper.formats.sheets.text import decode, text_grid
from scorekeeper.formats.values import Json, load_json, optional, quoted, read_list, read_object
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_IMPORTED_GAMES
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.ruleset import Ruleset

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
    outline: Outline | None = None
    """Only a family's sheet has one. Our own files are known by their games' ids."""
    earlier: Recollection = field(default_factory=Recollection)
    """The answers that the sheet was last imported with."""
    reading: Recollection = field(default_factory=Recollection)
    """The answers that it was read with now: the earlier ones, and the user's over those."""

    @property
    def reminder(self) -> str:
        """A sentence that says which earlier answers were put back, if any were."""
        if not (told := list(self.earlier.told())):
            return ""
        return (
            f"This sheet was imported before, as {quoted(self.earlier.file_name)}, so your earlier "
            f"answers are remembered: {listed(told)}."
        )


def read_incoming(
    name: str,
    data: bytes,
    answers: Answers,
    rules: Ruleset | None,
    known: Mapping[str, Ruleset],
    recall: Callable[[Outline], Recollection] = lambda _: Recollection(),
) -> Incoming:
    """Read the games in a file of any kind that can be imported.

    It raises an error only if no answer could help. Other problems and questions are in `sheet`.
    A sheet's games get `rules`. If that is None, a sheet that we exported names one of `known`.
    """
    incoming = Incoming()
    with within(name):
        if data.startswith(_WORKBOOKS):
            # This module is slow to import.
            from scorekeeper.formats.sheets.workbooks import workbook_grids

            grids = workbook_grids(data)
        elif _JSON.match(data) or _WRAPPED_JSON.search(data, 0, 2000):
            if not is_bgstats(content := load_json(data)):
                return replace(_of_json(name, content), reading=Recollection(answers=answers))
            grids = bgstats_grids(read_object(content))
        else:
            text, incoming.encoding = decode(data, answers.encoding)
            grids = [text_grid(text)]
        if not any(map(is_exported, grids)):
            incoming.outline = outline_of(grids)
            incoming.earlier = recall(incoming.outline)
        earlier = incoming.earlier
        answers, rules = earlier.completing(answers), rules or earlier.rules
        # A sheet that has since been saved as Unicode no longer needs its earlier encoding.
        if _is_a_code_page(incoming.encoding) and answers.encoding:
            text, incoming.encoding = decode(data, answers.encoding)
            grids = [text_grid(text)]
        sheet = read_sheet(grids, answers, rules, earlier.parts, is_text=bool(incoming.encoding))
        _check_count(len(sheet.games))
    incoming.sheet = sheet
    incoming.reading = replace(earlier, answers=answers, rules=rules, parts=sheet.part_answers)
    if _is_a_code_page(incoming.encoding):
        sheet.remarks.append(
            f"The file was read as {incoming.encoding}. If a name is wrong, so is that."
        )
    if not sheet.problem:
        try:
            incoming.games = _games_of(name, sheet, rules, known)
        except InputError as error:
            sheet.problem = error
    if sheet.problem:
        sheet.problem.place = (name, *sheet.problem.place)
    return incoming


def _is_a_code_page(encoding: str) -> bool:
    return bool(encoding) and not encoding.startswith(("utf", "ascii"))


def _games_of(
    name: str, sheet: Sheet, rules: Ruleset | None, known: Mapping[str, Ruleset]
) -> list[IncomingGame]:
    games, by_name = [], {name_key(one.name): one for one in known.values()}
    for game in sheet.games:
        place = f"the game from {game.rows[0].row.line}" if game.rows else "a game with no rounds"
        with within(place):
            file = game_file_of(game, rules, by_name, sheet.remarks)
        games.append(IncomingGame(file, (name, place), game.copy_of, from_a_sheet=True))
    sheet.remarks = list(dict.fromkeys(sheet.remarks))
    return games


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
    """Whether the JSON looks like a game file, in which a mistake deserves its own message."""
    rounds, players = game.get("rounds"), game.get("players")
    if isinstance(rounds, list) and rounds:
        return any(isinstance(one, dict) and {"entries", "out"} & one.keys() for one in rounds)
    are_names = isinstance(players, list) and all(isinstance(one, str) for one in players)
    return "format" in game or (are_names and game.keys() <= set(GAME_KEYS))
