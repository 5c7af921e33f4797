"""The people who play. A name stands for one person across all games."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import delete, exists, func, insert, select

from scorekeeper.book.database import batches, execute
from scorekeeper.book.models import GameRow, PlayerRow, SeatRow
from scorekeeper.formats.names import name_key
from scorekeeper.rules.errors import NotFoundError

_LARGEST_ID = 2**31 - 1
_RECENT_GAMES = 200


@dataclass(frozen=True)
class Player:
    id: int
    name: str


def player_ids(names: Iterable[str]) -> dict[str, int]:
    """By name key. Whoever is new is added, so call it within a write."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name_key(name), name)
    known = players_named(spellings)
    if new := [{"name": n, "name_key": key} for key, n in spellings.items() if key not in known]:
        execute(insert(PlayerRow), new)
        known = players_named(spellings)
    return {key: player.id for key, player in known.items()}


def players_named(names: Iterable[str]) -> dict[str, Player]:
    """Those who are known, by name key."""
    query = select(PlayerRow.name_key, PlayerRow.id, PlayerRow.name)
    return {
        key: Player(player_id, name)
        for batch in batches(set(map(name_key, names)))
        for key, player_id, name in execute(query.where(PlayerRow.name_key.in_(batch)))
    }


def usual_spellings(names: list[str]) -> list[str]:
    known = players_named(names)
    return [player.name if (player := known.get(name_key(name))) else name for name in names]


def find_player(player_id: int) -> Player:
    query = select(PlayerRow.name).where(PlayerRow.id == min(player_id, _LARGEST_ID))
    name = execute(query).scalar()
    if name is None:
        raise NotFoundError("There is no such player. They may have been merged into another.")
    return Player(player_id, name)


def every_player() -> list[Player]:
    query = select(PlayerRow.id, PlayerRow.name).order_by(PlayerRow.name_key)
    return [Player(*row) for row in execute(query)]


def known_players() -> list[str]:
    """Those who played most recently come first."""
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
    return list(dict.fromkeys([*execute(query).scalars(), *(p.name for p in every_player())]))


def forget_unseated() -> None:
    """Call it within a write that may have moved seats from one player to another."""
    execute(delete(PlayerRow).where(~exists().where(SeatRow.player_id == PlayerRow.id)))
