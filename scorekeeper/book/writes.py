"""Starting and changing games. Every write has an op id and can be repeated safely."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from sqlalchemy import func, insert, select

from scorekeeper.book import codec, store
from scorekeeper.book.database import db, end_reading, writing
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.models import EventRow, now
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.values import Json, read_uuid
from scorekeeper.rules.changes import Change, RecordRound
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee

START = "start"


@dataclass(frozen=True)
class Signature:
    op: str
    by: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Written:
    stored: StoredGame
    change: Change | None = None
    repeat: bool = False


def digest(*content: object) -> str:
    """Stands in for an op id: equal for equal JSON, however it was laid out."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def start_game(game_id: str, file: GameFile, content_digest: str, signature: Signature) -> Written:
    if repeat := _repeated_start(game_id, content_digest, signature):
        return repeat
    end_reading()
    for number, change in enumerate(file.changes, 1):
        if isinstance(change, RecordRound):
            with within(f"round {number}", "id"):
                read_uuid(change.round_id)
    details = replace(
        file.details, played_on=file.details.played_on or datetime.now().astimezone().date()
    )
    stored = StoredGame(game_id, 1 + len(file.changes), details, file.play(Referee()))
    opening = {
        "names": file.opening.names,
        "state": codec.dump_game(file.opening),
        "title": details.title,
        "place": details.place,
        "date": str(details.played_on),
        "digest": content_digest,
    }
    events = [_event(game_id, 1, signature, START, opening)]
    for number, change in enumerate(file.changes, 2):
        part = replace(signature, op=str(uuid4()))
        events.append(_event(game_id, number, part, change.type, codec.dump_change(change)))
    with writing():
        if repeat := _repeated_start(game_id, content_digest, signature):
            return repeat
        store.save(stored, None, started_at=now())
        db.session.execute(insert(EventRow), events)
    return Written(stored)


def _repeated_start(game_id: str, content_digest: str, signature: Signature) -> Written | None:
    start = db.session.scalar(select(EventRow).filter_by(game_id=game_id, number=1))
    if start is None:
        return None
    if start.op != signature.op and start.payload["digest"] != content_digest:
        raise ConflictError("Another game already has this id. Give the new game a new id.")
    return Written(store.load(game_id), repeat=True)


def change_game(game_id: str, signature: Signature, decide: Callable[[Game], Change]) -> Written:
    """Apply the change that `decide` makes of the game as it stands.

    The work, and above all the meld search, is done before the lock is taken. It is done again
    under the lock only if another write came between.
    """
    referee = Referee()
    before = store.load(game_id)
    if is_applied(game_id, signature.op):
        return Written(before, repeat=True)
    end_reading()
    change = decide(before.game)
    game = change.apply(before.game, referee)
    with writing():
        if is_applied(game_id, signature.op):
            return Written(store.load(game_id), repeat=True)
        if store.version_of(game_id) != before.version:
            before = store.load(game_id)
            change = decide(before.game)
            game = change.apply(before.game, referee)
        last = db.session.scalar(select(func.max(EventRow.number)).filter_by(game_id=game_id))
        number = (last or 0) + 1
        event = _event(game_id, number, signature, change.type, codec.dump_change(change))
        changed = game != before.game
        db.session.execute(insert(EventRow), [event | {"changed": changed}])
        after = replace(before, version=number, game=game) if changed else before
        if changed:
            store.save(after, before.game)
    return Written(after, change)


def is_applied(game_id: str, op: str) -> bool:
    query = select(EventRow.number).filter_by(game_id=game_id, op=op)
    return db.session.scalar(query) is not None


def _event(game_id: str, number: int, signature: Signature, type_: str, payload: Json) -> Json:
    return {
        "game_id": game_id,
        "number": number,
        "type": type_,
        "payload": payload,
        "changed": True,
        "at": now(),
        **vars(signature),
    }
