"""The people who play. A name stands for one person across all games."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import String, cast, delete, exists, func, select

from scorekeeper.book.database import batches, db
from scorekeeper.book.models import GameRow, PlayerRow, SeatRow
from scorekeeper.formats.names import name_key
from scorekeeper.rules.errors import NotFoundError

_LARGEST_ID = 2**31 - 1
_RECENT_GAMES = 200


def players_for(names: Iterable[str]) -> dict[str, PlayerRow]:
    """The players with these names, by name key. Whoever is new is added, so call it in a write."""
    spellings = list(dict.fromkeys(names))
    players = players_named(spellings)
    for name in spellings:
        if (key := name_key(name)) not in players:
            players[key] = PlayerRow(name=name, name_key=key)
            db.session.add(players[key])
    return players


def players_named(names: Iterable[str]) -> dict[str, PlayerRow]:
    """The players with these names who are already known, by name key."""
    return {
        player.name_key: player
        for batch in batches(set(map(name_key, names)))
        for player in db.session.scalars(select(PlayerRow).where(PlayerRow.name_key.in_(batch)))
    }


def present_names() -> dict[str, str]:
    """By the key of every name that a player has or has had, what they are called now."""
    renamed = select(cast(SeatRow.former_names, String), PlayerRow.name).join(PlayerRow).distinct()
    heirs = defaultdict(set)
    for former_names, name in db.session.execute(renamed):
        for former in json.loads(former_names):
            heirs[name_key(former)].add(name)
    former = {key: names.pop() for key, names in heirs.items() if len(names) == 1}
    return former | {player.name_key: player.name for player in every_player(binned=True)}


def find_player(player_id: int) -> PlayerRow:
    player = db.session.get(PlayerRow, min(player_id, _LARGEST_ID))
    if player is None:
        raise NotFoundError("There is no such player. They may have been merged into another.")
    return player


def every_player(*, binned: bool = False, series_id: str | None = None) -> Sequence[PlayerRow]:
    """The players. Those whose games are all in the bin are left out, unless `binned` is set."""
    query = select(PlayerRow).order_by(PlayerRow.name_key)
    seats = select(SeatRow).join(GameRow).where(SeatRow.player_id == PlayerRow.id)
    if series_id:
        seats = seats.where(GameRow.series_id == series_id)
    seats = seats if binned else seats.where(~GameRow.binned)
    return db.session.scalars(query.where(seats.exists())).all()


def games_of(player: PlayerRow) -> int:
    """How many games the player has a seat in, finished or not."""
    seats = select(func.count()).select_from(SeatRow).join(GameRow)
    return db.session.scalar(seats.where(SeatRow.player_id == player.id, ~GameRow.binned)) or 0


def known_players() -> list[str]:
    """Every player's name, beginning with those who played most recently."""
    recent = (
        select(GameRow.id, GameRow.started_at)
        .where(~GameRow.binned)
        .order_by(GameRow.played_on.desc(), GameRow.started_at.desc())
        .limit(_RECENT_GAMES)
        .subquery()
    )
    query = (
        select(PlayerRow.name)
        .join(SeatRow)
        .join(recent, recent.c.id == SeatRow.game_id)
        .group_by(PlayerRow.id)
        .order_by(func.max(recent.c.started_at).desc(), PlayerRow.id)
    )
    return list(dict.fromkeys([*db.session.scalars(query), *(p.name for p in every_player())]))


def forget_unseated() -> None:
    """Delete the players who have no seat in any game. Call it in a write that moves seats."""
    db.session.execute(delete(PlayerRow).where(~exists().where(SeatRow.player_id == PlayerRow.id)))
