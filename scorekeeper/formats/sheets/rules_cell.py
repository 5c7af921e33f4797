"""The Rules cell of our own sheets: the rules' name, and JSON for all that the scores don't say.

That JSON is not given a column of its own, which a reader would take for a player's.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.formats.attendance import ATTENDANCE_KEYS, write_attendance
from scorekeeper.formats.game_file import write_stake
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.formats.values import Json, load_json, read_object, without_none
from scorekeeper.rules.formulas import hand_winner
from scorekeeper.rules.game import Game, Presence
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import Ending, Row, Standings
from scorekeeper.rules.traits import Formula

UNFINISHED = " (unfinished)"
GAME_FILE_KEYS = ("series", "stake", "teams", "players", "sitting_out", "ended", *ATTENDANCE_KEYS)
_ROUND_KEYS = ("rejoins", "ignored", "adjusts")
_RULES_START, _EXTRAS_START = ' {"preset"', ' {"series"'
# The first release wrote one of these in place of the rules in full.
_TURNED = {" (highest wins)": Formula.TABLE_MINUS_HAND, " (lowest wins)": Formula.PENALTY}


@dataclass(frozen=True)
class RulesCell:
    rules: Ruleset | None
    """It is None if the cell has only a name, and no rules here have that name."""
    is_over: bool
    extras: Json


def rules_label(game: Game, result: Standings) -> str:
    return game.rules.name + ("" if result.outcome else UNFINISHED)


def write_rules_cell(game: Game, result: Standings, implied_players: Sequence[str]) -> str:
    """The cell of a game's first row. `implied_players` is the seating that the columns suggest."""
    cell, rules = rules_label(game, result), write_rules(game.rules)
    if rules != write_rules(PRESETS[game.rules.preset]):
        cell += f" {json.dumps(rules, ensure_ascii=False)}"
    is_agreed = result.outcome is not None and result.outcome.ending is Ending.AGREEMENT
    extras = {
        "stake": write_stake(game.stake),
        "teams": game.teams,
        "players": game.players if game.players != implied_players else None,
        "sitting_out": game.names_of(Presence.SITTING_OUT),
        "ended": is_agreed and game.rules.traits.has_end_bonuses,
        **_attendance(game, result),
        **_about_rounds(game, result),
    }
    extras = {key: value for key, value in extras.items() if value}
    if game.series or extras:
        cell += f" {json.dumps({'series': game.series or None} | extras, ensure_ascii=False)}"
    return cell


def _attendance(game: Game, result: Standings) -> Json:
    """Comings and goings after the last counted round are dated at that round."""
    if result.rounds_counted < len(game.live_rounds):
        end = game.position_of(game.live_rounds[result.rounds_counted].id) or 0
        # Someone who came after the end is no part of the result, whatever their starting score.
        seats = [
            replace(seat, joined_at=end, starting_score=0) if seat.joined_at > end else seat
            for seat in game.seats
        ]
        game = replace(game, seats=tuple(seats), rounds=game.rounds[:end]).with_departures(
            lambda _, one: (
                replace(one, position=end, is_after_end=True) if one.position > end else one
            )
        )
    attendance = write_attendance(game)
    # The Start row has the starting scores, where a person can see them.
    for arrival in attendance.get("late", {}).values():
        del arrival["score"]
    return attendance


def _about_rounds(game: Game, result: Standings) -> Json:
    """Each list has a round's number and a player's name, and then any points."""
    found: dict[str, list[list[object]]] = {key: [] for key in _ROUND_KEYS}
    for row in result.counted_rows:
        scores = row.recorded.verdict.scores
        found["rejoins"] += ([row.number, game.names[seat]] for seat in row.rejoined)
        found["ignored"] += ([row.number, game.names[seat], scores[seat]] for seat in row.ignored)
        found["adjusts"] += ([row.number, game.names[s], n] for s, n in _telling_adjusts(game, row))
    return without_none(**found)


def _telling_adjusts(game: Game, row: Row) -> Iterator[tuple[int, int]]:
    """Where hands won earn a bonus, the part of each figure that hides who won the hand."""
    if not game.rules.traits.has_end_bonuses:
        return
    winner = hand_winner(game.rules, row.recorded.scored)
    gainers = [seat for seat, score in row.scores.items() if score > 0]
    if gainers != ([] if winner is None else [winner]):
        for seat, score in row.scores.items():
            gain = max(1, score - row.recorded.scored.played[seat].adjust) if seat == winner else 0
            if score != gain:
                yield seat, score - gain


def read_rules_cell(cell: str, known: Mapping[str, Ruleset]) -> RulesCell:
    """`known` has the rules that may be named, by their names' keys."""
    cell, start, rest = cell.partition(_EXTRAS_START)
    extras = (
        read_object(load_json((start + rest).encode()), GAME_FILE_KEYS + _ROUND_KEYS)
        if start
        else {}
    )
    label, start, rest = cell.partition(_RULES_START)
    name = label.removesuffix(UNFINISHED)
    if start:
        return RulesCell(read_rules(load_json((start + rest).encode())), name == label, extras)
    for ending, formula in _TURNED.items():
        if name.endswith(ending) and (rules := known.get(name_key(name.removesuffix(ending)))):
            return RulesCell(replace(rules, formula=formula), True, extras)
    return RulesCell(known.get(name_key(name)), name == label, extras)


def without_extras(cell: str) -> str:
    """The cell's rules alone, for a game that was added by hand below this one."""
    return cell.partition(_EXTRAS_START)[0].replace(UNFINISHED, "")
