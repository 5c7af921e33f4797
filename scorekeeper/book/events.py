"""Reads a game's events back: its replay, and a round's revisions."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import select

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.models import EventRow
from scorekeeper.book.store import StoredGame
from scorekeeper.rules.changes import CorrectRound, RecordRound, find_round
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Round


@dataclass(frozen=True)
class Revision:
    number: int
    entered: Round
    by: str
    reason: str
    at: datetime


def replay(stored: StoredGame) -> Game:
    """The game worked out afresh from its events. The cache must always equal it."""
    start, *events = _events(stored.id)
    game = codec.load_game(start.payload["state"], [(n, ()) for n in start.payload["names"]])
    referee = Referee(budget=None)
    for event in events:
        game = codec.load_change(event.type, event.payload).apply(game, referee)
    return game


def revisions(stored: StoredGame, round_id: str) -> list[Revision]:
    find_round(stored.game, round_id)
    found: list[Revision] = []
    for event in _events(stored.id):
        if event.payload.get("round_id") == round_id:
            change = codec.load_change(event.type, event.payload)
            if isinstance(change, RecordRound | CorrectRound):
                at = event.at.replace(tzinfo=UTC)
                found.append(Revision(len(found) + 1, change.entered, event.by, event.reason, at))
    return found


def _events(game_id: str) -> list[EventRow]:
    query = select(EventRow).filter_by(game_id=game_id, changed=True).order_by(EventRow.number)
    return list(db.session.scalars(query))
