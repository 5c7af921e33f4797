"""The game file: one JSON shape for the command line and the API."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from uuid import uuid4

from scorekeeper.formats.names import Roster, read_players
from scorekeeper.formats.rounds import ROUND_KEYS, read_round
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.formats.values import (
    Json,
    expected,
    given,
    optional,
    quoted,
    read_bool,
    read_date,
    read_id,
    read_list,
    read_object,
    read_title,
    required,
)
from scorekeeper.rules.changes import Change, EndGame, RecordRound, SetPresence
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Game, Presence, Seat
from scorekeeper.rules.limits import MAX_ROUNDS
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Round

FORMAT = 1
GAME_KEYS = (
    "players", "rules", "rounds", "format", "id", "title", "place", "date", "first_dealer",
    "away", "ended", "history",
)  # fmt: skip
_EXPORT_KEYS = ("games", "format", "players", "rulesets")


@dataclass(frozen=True)
class Details:
    """What a game is called, and where and when it was played. No score depends on these."""

    title: str = ""
    place: str = ""
    played_on: date | None = None


@dataclass(frozen=True)
class GameFile:
    id: str | None
    details: Details
    opening: Game
    changes: tuple[Change, ...] = ()

    def play(self, referee: Referee) -> Game:
        game = self.opening
        for change in self.changes:
            game = change.apply(game, referee)
        return game


def is_export(value: object) -> bool:
    return isinstance(value, dict) and "games" in value


def read_export(value: object) -> list[GameFile]:
    optional(read_object(value), "format", _read_format)
    files = []
    for number, game in enumerate(required(read_object(value, _EXPORT_KEYS), "games", read_list)):
        with within(f"game {number + 1}"):
            files.append(read_game_file(game))
    return files


def read_game_file(value: object) -> GameFile:
    optional(read_object(value), "format", _read_format)
    fields = read_object(value, GAME_KEYS)
    names = required(fields, "players", read_players)
    roster = Roster([Seat(name) for name in names])
    rules = optional(fields, "rules", read_rules) or PRESETS[DEFAULT_PRESET]
    opening = Game.start(rules, names, optional(fields, "first_dealer", roster.seat) or 0)
    away = optional(fields, "away", roster.seats) or ()
    optional(fields, "history", read_list)

    rounds = _read_rounds(fields, opening, roster)
    headcounts = _headcounts(list(rounds.values()), len(names), away)
    changes: list[Change] = [
        RecordRound(round_id, entered, headcount)
        for (round_id, entered), headcount in zip(rounds.items(), headcounts, strict=True)
    ]
    changes += [SetPresence(seat, Presence.LEFT) for seat in away]
    if optional(fields, "ended", read_bool):
        changes.append(EndGame())
    details = Details(
        title=optional(fields, "title", read_title) or "",
        place=optional(fields, "place", read_title) or "",
        played_on=optional(fields, "date", read_date),
    )
    return GameFile(optional(fields, "id", read_id), details, opening, tuple(changes))


def _read_format(value: object) -> int:
    if type(value) is int and value > FORMAT:
        raise InputError(f"this is format {value}, from a newer Scorekeeper. Upgrade to read it.")
    if isinstance(value, bool) or value != FORMAT:
        raise expected(str(FORMAT), value)
    return FORMAT


def _read_rounds(game_fields: Json, opening: Game, roster: Roster) -> dict[str, Round]:
    values = given(game_fields, "rounds", read_list) or []
    if len(values) > MAX_ROUNDS:
        raise InputError(f"a game has at most {MAX_ROUNDS:,} rounds, not {len(values):,}.")
    rounds: dict[str, Round] = {}
    for number, value in enumerate(values, 1):
        with within(f"round {number}"):
            fields = read_object(value, ROUND_KEYS)
            round_id = optional(fields, "id", read_id) or str(uuid4())
            if round_id in rounds:
                raise InputError(f"an earlier round has the id {quoted(round_id)} too.", "id")
            rounds[round_id] = read_round(fields, roster)
            refuse_unscorable(opening.rules, rounds[round_id], roster.names)
    return rounds


def _headcounts(rounds: Sequence[Round], players: int, away: Sequence[int]) -> Iterator[int]:
    """A player arrives with their first entry, and one who is away left after their last."""
    stays = []
    for seat in range(players):
        played = [index for index, round_ in enumerate(rounds) if seat in round_.played]
        last = max(played, default=-1) if seat in away else len(rounds)
        stays.append(range(min(played, default=0), last + 1))
    return (sum(index in stay for stay in stays) for index in range(len(rounds)))
