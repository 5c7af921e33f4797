"""Any file that can be imported: a game file, an export or a score sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.formats.game_file import GameFile, read_game_file, read_games
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.formats.sheets.exported import split_rules_cell
from scorekeeper.formats.sheets.games import SheetGame
from scorekeeper.formats.sheets.questions import Answers
from scorekeeper.formats.sheets.reading import read_sheet
from scorekeeper.formats.values import load_json, optional, quoted, read_list, read_object
from scorekeeper.rules.errors import within
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.ruleset import Ruleset

# Spots JSON before it is decoded, by skipping a byte-order mark, spaces and the zeros of UTF-16.
_JSON = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*(?:\{|\[[\s\0]*[{\[\]])")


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
    remarks: list[str] = field(default_factory=list)
    rulesets: list[Ruleset] = field(default_factory=list)


def read_incoming(
    name: str, data: bytes, answers: Answers, rules: Ruleset | None, known: Mapping[str, Ruleset]
) -> Incoming:
    """Read the games in a file of any kind that can be imported.

    A sheet's games get `rules`. If that is None, a sheet that we exported names one of `known`.
    """
    with within(name):
        if _JSON.match(data):
            content = read_object(load_json(data))
            files = read_games(content)
            places = [(name, f"game {n}")[: len(files)] for n in range(1, len(files) + 1)]
            rulesets = optional(content, "rulesets", lambda v: list(map(read_rules, read_list(v))))
            return Incoming(list(map(IncomingGame, files, places)), rulesets=rulesets or [])
        sheet = read_sheet(data, answers)
    incoming = Incoming(remarks=sheet.remarks)
    by_name = {name_key(ruleset.name): ruleset for ruleset in known.values()}
    for game in sheet.games:
        rules_name, turned = ("", {}) if rules else split_rules_cell(game.rules_name)
        own = rules or by_name.get(name_key(rules_name))
        if own is None and rules_name:
            remark = f"There are no rules called {quoted(rules_name)} here, so the usual apply."
            incoming.remarks += [remark] * (remark not in incoming.remarks)
        place = (name, _where(game))
        with within(*place):
            file = read_game_file(
                game.as_game_file(write_rules(own or PRESETS[DEFAULT_PRESET]) | turned)
            )
        incoming.games.append(IncomingGame(file, place, game.copy_of, from_a_sheet=True))
    return incoming


def _where(game: SheetGame) -> str:
    if not game.rows:
        return "a game with no rounds"
    line = game.rows[0].line
    return f"the game from {line.place(0)[bool(line.rows)]}"
