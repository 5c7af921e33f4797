"""Renaming a player, and merging two. Each of their games gains one event, and loses nothing."""

from uuid import uuid4

from sqlalchemy import select, update
from sqlalchemy.orm import aliased, joinedload

from scorekeeper.book.database import db, writing
from scorekeeper.book.journal import Signature, event_row
from scorekeeper.book.models import EventRow, GameRow, PlayerRow, SeatRow
from scorekeeper.book.players import find_player, forget_unseated, games_of, players_named
from scorekeeper.book.store import new_stamp
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import write_day
from scorekeeper.rules.changes import RenameSeat
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Seat


def rename_player(player_id: int, name: str) -> None:
    with writing():
        player = find_player(player_id)
        namesake = players_named([name]).get(name_key(name), player)
        if namesake != player and games_of(namesake):
            raise InputError(
                f"there is already a player called {namesake.name}. If they are one person, "
                "merge the two instead."
            )
        if namesake != player:
            # The namesake is in no list, having only games in the bin, so could not be picked.
            refuse_to_merge(namesake, player)
            db.session.execute(
                update(SeatRow).filter_by(player_id=namesake.id).values(player_id=player.id)
            )
            forget_unseated()
        player.name, player.name_key = name, name_key(name)
        _reseat(player, player)


def merge_players(duplicate_id: int, kept_id: int) -> None:
    with writing():
        duplicate, kept = find_player(duplicate_id), find_player(kept_id)
        refuse_to_merge(duplicate, kept)
        _reseat(duplicate, kept)
        forget_unseated()


def refuse_to_merge(duplicate: PlayerRow, kept: PlayerRow) -> None:
    if duplicate == kept:
        raise InputError("pick another player to merge with.")
    other = aliased(SeatRow)
    shared = db.session.scalar(
        select(GameRow)
        .join(SeatRow)
        .join(other, other.game_id == GameRow.id)
        .where(SeatRow.player_id == duplicate.id, other.player_id == kept.id)
        .order_by(GameRow.binned)
        .limit(1)
    )
    if shared is None:
        return
    when = shared.played_on and f", on {write_day(shared.played_on)}"
    clash = f"{duplicate.name} and {kept.name} sat in the same game{when}"
    if shared.binned:
        raise InputError(
            f"{clash}, which is in the bin. To merge them, restore it, remove one of them or "
            "give the seat to someone else under Seating, and put it back in the bin."
        )
    raise InputError(f"{clash}, so they are two people and cannot be merged.")


def _reseat(old: PlayerRow, new: PlayerRow) -> None:
    """Give the old player's seats to the new. It loads no rounds, as games may be in thousands."""
    query = select(SeatRow).filter_by(player_id=old.id).options(joinedload(SeatRow.game))
    for seat in db.session.scalars(query).all():
        seat.player = new
        if seat.name == new.name:
            continue
        renamed = Seat(seat.name, tuple(seat.former_names)).renamed(new.name)
        seat.name, seat.former_names = renamed.name, list(renamed.former_names)
        game, change = seat.game, RenameSeat(seat.number, new.name)
        game.version = game.last_event = game.last_event + 1
        game.stamp = new_stamp()
        signature = Signature(str(uuid4()))
        db.session.add(EventRow(**event_row(game.id, game.last_event, signature, change)))
