"""Reads and writes the cached state of games."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BindParameter, bindparam, insert, select, update

from scorekeeper.book import codec
from scorekeeper.book.database import batches, execute
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.models import GameRow, RoundRow, SeatRow
from scorekeeper.book.players import player_ids
from scorekeeper.book.recent import Recent
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import Json
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.game_stats import showings
from scorekeeper.rules.standings import standings

# Statements are built once, since building one costs more than running it.
_IDS: BindParameter[list[str]] = bindparam("ids", expanding=True)
_GAMES = select(GameRow.id, GameRow.last_event, GameRow.version, GameRow.stamp, GameRow.state)
_GAMES = _GAMES.where(GameRow.id.in_(_IDS))
_SEATS = select(SeatRow.game_id, SeatRow.name, SeatRow.former_names)
_SEATS = _SEATS.where(SeatRow.game_id.in_(_IDS)).order_by(SeatRow.number)
_ROUNDS = select(RoundRow.game_id, RoundRow.id, RoundRow.voided, RoundRow.state)
_ROUNDS = _ROUNDS.where(RoundRow.game_id.in_(_IDS)).order_by(RoundRow.position)
_HEAD = select(GameRow.last_event, GameRow.stamp).where(GameRow.id == bindparam("id"))

_GAME: BindParameter[str] = bindparam("of_game")
_KEY: BindParameter[object] = bindparam("key")
_INSERT_GAME, _INSERT_SEAT, _INSERT_ROUND = insert(GameRow), insert(SeatRow), insert(RoundRow)
_UPDATE_GAME = update(GameRow).where(GameRow.id == _GAME)
_UPDATE_SEAT = update(SeatRow).where(SeatRow.game_id == _GAME, SeatRow.number == _KEY)
_UPDATE_ROUND = update(RoundRow).where(RoundRow.game_id == _GAME, RoundRow.id == _KEY)


@dataclass(frozen=True)
class StoredGame:
    id: str
    last_event: int
    version: int
    stamp: str
    game: Game


@dataclass(frozen=True)
class Revised:
    """A game to be written. Only what differs from `before` is."""

    stored: StoredGame
    before: Game | None
    started_at: datetime | None = None
    """For a game that is not stored yet."""


_RECENT: Recent[StoredGame] = Recent(room=600)
"""Sized in rounds."""


def new_stamp() -> str:
    return secrets.token_hex(8)


def head_of(game_id: str) -> tuple[int, str] | None:
    """The number of a game's last event, and its stamp."""
    head = execute(_HEAD, {"id": game_id}).first()
    return None if head is None else (head[0], head[1])


def load(game_id: str) -> StoredGame:
    head = head_of(game_id)
    if head is None:
        raise UnknownGameError
    stored = _RECENT.find(game_id, head)
    if stored is None:
        remember(stored := next(load_each([game_id])))
    return stored


def remember(stored: StoredGame) -> None:
    _RECENT.keep(stored.id, (stored.last_event, stored.stamp), stored, 5 + len(stored.game.rounds))


def load_each(game_ids: Collection[str]) -> Iterator[StoredGame]:
    """In the order given, passing over unknown ids."""
    for batch in batches(game_ids):
        wanted = {"ids": batch}
        rows = {row.id: row for row in execute(_GAMES, wanted)}
        names, rounds = defaultdict(list), defaultdict(list)
        for game_id, name, former_names in execute(_SEATS, wanted):
            names[game_id].append((name, former_names))
        for game_id, round_id, voided, state in execute(_ROUNDS, wanted):
            rounds[game_id].append(codec.load_recorded(round_id, voided, state))
        for row in (rows[game_id] for game_id in batch if game_id in rows):
            game = codec.load_game(row.state, names[row.id], rounds[row.id])
            yield StoredGame(row.id, row.last_event, row.version, row.stamp, game)


def save(games: Sequence[Revised]) -> None:
    """Call it within a write."""
    players = player_ids(name for revised in games for name in _new_names(revised).values())
    new_games, new_seats, new_rounds = list[Json](), list[Json](), list[Json]()
    old_games, old_seats, old_rounds = list[Json](), list[Json](), list[Json]()
    for revised in games:
        stored, before = revised.stored, revised.before
        of_game, of_seats = summary_columns(stored.game)
        of_game.update(last_event=stored.last_event, version=stored.version, stamp=stored.stamp)
        if before is None:
            new_games.append({"id": stored.id, "started_at": revised.started_at, **of_game})
        else:
            old_games.append({"of_game": stored.id, **of_game})
        new_names = _new_names(revised)
        for number, seat in enumerate(stored.game.seats):
            columns = of_seats[number]
            named = number in new_names and {
                "player_id": players[name_key(seat.name)],
                "name": seat.name,
                "former_names": seat.former_names,
            }
            if before is None or number >= len(before.seats):
                new_seats.append(
                    {"game_id": stored.id, "number": number, **columns, **(named or {})}
                )
                continue
            old_seats.append({"of_game": stored.id, "key": number, **columns})
            if named:
                execute(_UPDATE_SEAT, {"of_game": stored.id, "key": number, **named})
        for recorded, is_new, columns in _changed_rounds(stored.game, before):
            if is_new:
                new_rounds.append({"game_id": stored.id, "id": recorded.id, **columns})
            else:
                old_rounds.append({"of_game": stored.id, "key": recorded.id, **columns})
    for statement, rows in (
        (_INSERT_GAME, new_games),
        (_INSERT_SEAT, new_seats),
        (_INSERT_ROUND, new_rounds),
        (_UPDATE_GAME, old_games),
        (_UPDATE_SEAT, old_seats),
        (_UPDATE_ROUND, old_rounds),
    ):
        if rows:
            execute(statement, rows)


def summary_columns(game: Game) -> tuple[Json, list[Json]]:
    """What lists and records read in place of a game's rounds: its own row, and each seat's."""
    result = standings(game)
    of_game = {
        "played_on": game.details.played_on,
        "binned": game.binned,
        "finished": result.outcome is not None,
        "rounds_counted": result.rounds_counted,
        "rules_name": game.rules.name,
        "scoring": hashlib.sha256(repr(game.rules.scoring).encode()).hexdigest()[:16],
        "search_text": "\n".join(map(name_key, filter(None, _searchable(game)))),
        "state": codec.dump_game(game),
    }
    of_seats = [
        {"total": result.final_totals[seat], "won": seat in result.winners, **vars(showing)}
        for seat, showing in enumerate(showings(game, result))
    ]
    return of_game, of_seats


def _searchable(game: Game) -> Iterator[str]:
    yield from (game.details.title, game.details.place)
    for recorded in game.live_rounds:
        yield recorded.entered.note
        yield from (entry.note for entry in recorded.entered.entries.values())


def _new_names(revised: Revised) -> dict[int, str]:
    old = revised.before.seats if revised.before else ()
    return {
        number: seat.name
        for number, seat in enumerate(revised.stored.game.seats)
        if number >= len(old)
        or (seat.name, seat.former_names) != (old[number].name, old[number].former_names)
    }


def _changed_rounds(game: Game, before: Game | None) -> Iterator[tuple[RecordedRound, bool, Json]]:
    old = {r.id: (position, r) for position, r in enumerate(before.rounds if before else ())}
    for position, recorded in enumerate(game.rounds):
        if old.get(recorded.id) != (position, recorded):
            state = codec.dump_recorded(recorded)
            columns = {"position": position, "voided": recorded.voided, "state": state}
            yield recorded, recorded.id not in old, columns
