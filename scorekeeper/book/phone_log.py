"""A game's log as a phone is sent it: the writes that it lacks, in the form of a history."""

from collections.abc import Sequence

from sqlalchemy import select

from scorekeeper.book.database import db, end_reading
from scorekeeper.book.event_log import Event, events_of, walk
from scorekeeper.book.journal import digest
from scorekeeper.book.models import EventRow, WithdrawnOpRow
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.exported_events import name_series, write_step
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.values import Json
from scorekeeper.rules.changes import CorrectRound, InsertRound, RecordRound, find_round
from scorekeeper.rules.referee import Scorer
from scorekeeper.wording.trail import Step


def ops_of(stored: StoredGame) -> Sequence[str]:
    query = select(EventRow.op).filter_by(game_id=stored.id).order_by(EventRow.number)
    return db.session.scalars(query.limit(stored.last_event)).all()


def token_of(ops: Sequence[str]) -> str:
    """A name for a log, by which it is known again as the start of a longer one."""
    return f"{len(ops)}-{digest(*ops)[:16]}"


def log_after(stored: StoredGame, token: str, *, for_guest: bool) -> Json:
    """The writes after those that the token names, or all if the log no longer begins so."""
    ops, count = ops_of(stored), token.partition("-")[0]
    known = int(count) if count.isascii() and count.isdigit() and len(count) < 10 else 0
    if token != token_of(ops[:known]):
        known = 0
    withdrawn = [] if known else withdrawn_ops(stored.id)
    writes = []
    if known < len(ops):
        events = events_of([stored.id])[stored.id][: len(ops)]
        end_reading()
        writes = [_write_for_phone(event, step) for event, step in walk(events, Scorer())]
        name_series(writes, stored.game.series, for_guest)
    return {"is_whole": not known, "writes": writes[known:], "withdrawn": withdrawn}


def withdrawn_ops(game_id: str) -> list[str]:
    return list(db.session.scalars(select(WithdrawnOpRow.op).filter_by(game_id=game_id)))


def _write_for_phone(event: Event, step: Step) -> Json:
    """Add what the phone could not work out when it replays the write, or sends it again."""
    written, change = write_step(event, step), step.change
    if isinstance(change, RecordRound | InsertRound | CorrectRound):
        recorded = find_round(step.after, change.round_id)
        if recorded.verdict.settled:
            written["settled"] = write_round(recorded.verdict.settled, step.after.names)
        usual_decks = step.before.decks_among(change.entered.played)
        if isinstance(change, RecordRound) and recorded.decks != usual_decks:
            written["body"]["decks"] = recorded.decks
    return written
