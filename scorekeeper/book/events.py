"""Reads a game's events back: its replay, and a round's revisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC

from sqlalchemy import select

from scorekeeper.book import codec
from scorekeeper.book.database import db, end_reading
from scorekeeper.book.models import EventRow
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.trail import Step
from scorekeeper.rules.changes import CorrectRound, InsertRound, RecordRound, find_round
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.referee import Referee, Scorer


@dataclass(frozen=True)
class Revision:
    step: Step
    recorded: RecordedRound
    """Scored under the rules of the time."""


def steps(stored: StoredGame, referee: Referee | None = None) -> Iterator[Step]:
    """Each event with the game before and after it; by default with scores but no melds."""
    query = select(EventRow.type, EventRow.payload, EventRow.by, EventRow.reason, EventRow.at)
    query = query.filter_by(game_id=stored.id, changed=True).order_by(EventRow.number)
    start, *later = db.session.execute(query.where(EventRow.number <= stored.version))
    end_reading()
    game = codec.load_game(start.payload["state"], [(n, ()) for n in start.payload["names"]])
    yield Step(None, game, game, start.by, start.reason, start.at.replace(tzinfo=UTC))
    referee = referee or Scorer()
    for event in later:
        change = codec.load_change(event.type, event.payload)
        before, game = game, change.apply(game, referee)
        yield Step(change, before, game, event.by, event.reason, event.at.replace(tzinfo=UTC))


def replay(stored: StoredGame) -> Game:
    """The game worked out afresh from its events. The cache must always equal it."""
    for step in steps(stored, Referee(budget=None)):
        game = step.after
    return game


def revisions(stored: StoredGame, round_id: str) -> list[Revision]:
    find_round(stored.game, round_id)
    return [
        Revision(step, find_round(step.after, round_id))
        for step in steps(stored)
        if isinstance(step.change, RecordRound | InsertRound | CorrectRound)
        and step.change.round_id == round_id
    ]
