"""Makes a game file of each game that was read from a sheet."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.formats.game_file import GameFile, read_game_file
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.formats.sheets.game_reader import SheetGame, sums_of
from scorekeeper.formats.sheets.rules_cell import GAME_FILE_KEYS, read_rules_cell
from scorekeeper.formats.values import (
    Json,
    optional,
    quoted,
    read_list,
    read_object,
    read_points,
    read_string,
    without_none,
)
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_NOTE, MAX_TITLE, MIN_PLAYERS
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import standings

_UNSURE_BONUSES = (
    "Some games of Gin end where their rules do not. A sheet from Scorekeeper 0.1.0 does not give "
    "a game’s target or say if it was finished, so their end bonuses may differ from the original."
)


def game_file_of(
    game: SheetGame, chosen: Ruleset | None, known: Mapping[str, Ruleset], remarks: list[str]
) -> GameFile:
    """A family's game is over where its sheet ends. One that we exported keeps its own ending."""
    cell = read_rules_cell(game.rules_cell, known)
    own = None if chosen else cell.rules
    if game.rules_cell and not (own or chosen):
        remarks.append(
            f"There are no rules called {quoted(game.rules_cell)} here, so the usual apply."
        )
    if own:
        fields = _fields(game, own, cell.extras)
        file = read_game_file(fields)
        result = standings(file.play(Scorer(budget=None)))
        is_whole = result.rounds_counted == len(fields["rounds"])
        if is_whole and (result.outcome or not cell.is_over):
            return file
        if own.traits.has_end_bonuses and not game.rules_cell.endswith("}"):
            remarks.append(_UNSURE_BONUSES)
        if is_whole:
            return read_game_file(fields | {"ended": True})
    rules = own or game.rules or chosen or PRESETS[DEFAULT_PRESET]
    rules = replace(rules, target=None, rounds=None, elimination=False)
    return read_game_file(_fields(game, rules, cell.extras) | {"ended": True})


def _fields(game: SheetGame, rules: Ruleset, extras: Json) -> Json:
    fields = {key: value for key, value in extras.items() if key in GAME_FILE_KEYS}
    if game.teams:
        fields["teams"] = game.teams
    if not rules.takes_teams:
        fields.pop("teams", None)
    rounds = _rounds(game, rules, extras)
    players = _players(game, fields)
    return fields | {
        "title": _cut(game.title, MAX_TITLE),
        "place": _cut(game.place, MAX_TITLE),
        "date": game.played_on or None,
        "rules": write_rules(rules),
        "players": players,
        "late": _arrivals(game, fields, players),
        "rounds": rounds,
    }


def _arrivals(game: SheetGame, fields: Json, players: list[str]) -> Json:
    """Earlier releases did not say when a latecomer came, which is taken to be when they played."""
    late = {
        name_key(key): one for key, one in (optional(fields, "late", read_object) or {}).items()
    }
    arrivals = {}
    for name in players:
        arrivals[name] = {"score": game.starting_scores.get(name)}
        if name_key(name) in late:
            arrivals[name] |= read_object(late[name_key(name)])
        elif name in game.starting_scores:
            played = (at for at, scores in enumerate(game.rounds) if name in scores.by_name)
            arrivals[name]["after"] = next(played, 0)
    return arrivals


def _players(game: SheetGame, fields: Json) -> list[str]:
    """The seating that the Rules cell gives, and then the others in the order of their columns."""
    teams = optional(fields, "teams", read_list) or []
    seating, away = (optional(fields, key, read_list) or [] for key in ("players", "away"))
    named = [*seating, *away, *(name for team in teams for name in read_list(team))]
    present = [*map(read_string, named), *sums_of(game.rows), *game.starting_scores]
    keys = set(map(name_key, present))
    idle = [name for name in game.players if name_key(name) not in keys]
    keys |= set(map(name_key, idle[: max(0, MIN_PLAYERS - len(keys))]))
    order = {name_key(read_string(name)): at for at, name in enumerate(seating)}
    players = [name for name in game.players if name_key(name) in keys]
    return sorted(players, key=lambda name: order.get(name_key(name), len(order)))


def _rounds(game: SheetGame, rules: Ruleset, extras: Json) -> list[Json]:
    rejoins, ignored, adjusts = (
        _by_round(extras, key) for key in ("rejoins", "ignored", "adjusts")
    )
    if not rules.elimination:
        rejoins, ignored = {}, {}
    rounds = []
    for scores in game.rows:
        figures = {name_key(name): score for name, score in scores.by_name.items()}
        own_adjusts = adjusts.get(scores.number, {})
        entries = {
            key: {
                "score": score - own_adjusts.get(key, 0),
                "adjust": own_adjusts.get(key, 0),
                "rejoin": key in rejoins.get(scores.number, {}),
            }
            for key, score in (ignored.get(scores.number, {}) | figures).items()
        }
        if entries:
            note = _cut(scores.note, MAX_NOTE) or None
            rounds.append(without_none(entries=entries, note=note, out=scores.out))
    return rounds


def _by_round(extras: Json, key: str) -> dict[int | None, dict[str, int]]:
    """One of the Rules cell's lists, as points by round number and by the key of a name."""
    found: dict[int | None, dict[str, int]] = {}
    with within(key):
        for item in map(read_list, read_list(extras.get(key, []))):
            if len(item) < 2:
                raise InputError("give a round’s number and a name.")
            number, name, points, *_ = (*item, 0)
            found.setdefault(read_points(number), {})[name_key(read_string(name))] = read_points(
                points
            )
    return found


def _cut(text: str, most: int) -> str:
    """Shorten an overlong title or note, which is better than refusing the scores with it."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"
