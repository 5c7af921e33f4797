"""Renaming a player, and merging two. Each of their games gains one event, and loses nothing."""

from uuid import uuid4

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import aliased

from scorekeeper.book.database import execute, writing
from scorekeeper.book.journal import INSERT_EVENT, Signature, event_row
from scorekeeper.book.models import GameRow, PlayerRow, SeatRow
from scorekeeper.book.players import Player, find_player, forget_unseated, players_named
from scorekeeper.book.store import new_stamp
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import write_day
from scorekeeper.rules.changes import RenameSeat
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Seat


def rename_player(player_id: int, name: str, by: str) -> None:
    with writing():
        player = find_player(player_id)
        namesake = players_named([name]).get(name_key(name), player)
        if namesake != player:
            raise InputError(
                f"there is already a player called {namesake.name}. If they are one person, "
                "merge the two instead."
            )
        execute(
            update(PlayerRow).filter_by(id=player.id).values(name=name, name_key=name_key(name))
        )
        _reseat(player, Player(player.id, name), by)


def merge_players(duplicate_id: int, kept_id: int, by: str) -> None:
    with writing():
        duplicate, kept = find_player(duplicate_id), find_player(kept_id)
        if duplicate == kept:
            raise InputError("pick another player to merge with.")
        other = aliased(SeatRow)
        shared = execute(
            select(GameRow.played_on)
            .join(SeatRow)
            .join(other, other.game_id == GameRow.id)
            .where(SeatRow.player_id == duplicate.id, other.player_id == kept.id)
            .limit(1)
        ).scalar()
        if shared is not None:
            when = shared and f", on {write_day(shared)}"
            raise InputError(
                f"{duplicate.name} and {kept.name} sat in the same game{when}, "
                "so they are two people and cannot be merged."
            )
        _reseat(duplicate, kept, by)
        forget_unseated()


def _reseat(old: Player, new: Player, by: str) -> None:
    """Loads no game, since a player may have thousands."""
    query = select(
        SeatRow.game_id, SeatRow.number, SeatRow.name, SeatRow.former_names, GameRow.last_event
    )
    rows = execute(query.join(GameRow).where(SeatRow.player_id == old.id)).all()
    events, games, seats = [], [], []
    for game_id, seat, name, former_names, last_event in rows:
        if name != new.name:
            number, signature = last_event + 1, Signature(str(uuid4()), by)
            events.append(event_row(game_id, number, signature, RenameSeat(seat, new.name)))
            games.append(
                {"game": game_id, "last_event": number, "version": number, "stamp": new_stamp()}
            )
        former = Seat(name, tuple(former_names)).renamed(new.name).former_names
        seats.append({"game": game_id, "seat": seat, "former_names": former})
    of_game = SeatRow.game_id == bindparam("game")
    if events:
        execute(INSERT_EVENT, events)
        execute(update(GameRow).where(GameRow.id == bindparam("game")), games)
    if seats:
        of_seat = update(SeatRow).where(of_game, SeatRow.number == bindparam("seat"))
        execute(of_seat.values(player_id=new.id, name=new.name), seats)
