"""The people who play. A name stands for one person across all games."""

from sqlalchemy import func, select

from scorekeeper.book.database import db
from scorekeeper.book.models import GameRow, PlayerRow, SeatRow
from scorekeeper.formats.names import name_key


def player_for(name: str) -> int:
    """The id of the player with this name, who is added if new. Call it within a write."""
    player = _find(name)
    if player is None:
        player = PlayerRow(name=name, name_key=name_key(name))
        db.session.add(player)
        db.session.flush()
    return player.id


def usual_spelling(name: str) -> str:
    player = _find(name)
    return player.name if player else name


def known_players() -> list[str]:
    """Those who played most recently come first."""
    return list(
        db.session.scalars(
            select(PlayerRow.name)
            .join(SeatRow)
            .join(GameRow)
            .group_by(PlayerRow.id)
            .order_by(func.max(GameRow.started_at).desc(), PlayerRow.id)
        )
    )


def _find(name: str) -> PlayerRow | None:
    return db.session.scalar(select(PlayerRow).where(PlayerRow.name_key == name_key(name)))
