"""Reads a game's events back: its replay, and a round's revisions."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC

from sqlalchemy import select

from scorekeeper.book import codec
from scorekeeper.book.database import db, end_reading
from scorekeeper.book.journal import START, Signature
from scorekeeper.book.models import EventRow
from scorekeeper.book.store import StoredGame
from scorekeeper.rules.changes import (
    Change,
    CorrectRound,
    InsertRound,
    RecordRound,
    SwitchRules,
    find_round,
)
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.referee import Referee, Scorer
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.trail import Step


@dataclass(frozen=True)
class Revision:
    step: Step
    recorded: RecordedRound
    """The round as it stood after this step, scored under the rules of that time."""


@dataclass(frozen=True)
class Event:
    signature: Signature
    changed: bool
    content: Change | Game
    """A game's first event is the game as it opened."""
    digest: str = ""
    """A digest of the request that started the game. Only the first event has one."""

    @classmethod
    def of_row(cls, row: EventRow) -> "Event":
        payload = row.payload
        signature = Signature(row.op, row.by, row.reason, row.at, row.made_at)
        if row.type != START:
            return cls(signature, row.changed, codec.load_change(row.type, payload))
        opening = codec.load_game(payload["state"], [(name, ()) for name in payload["names"]])
        return cls(signature, row.changed, opening, payload["digest"])


def events_of(game_ids: Collection[str]) -> dict[str, list[Event]]:
    """The events of each game, oldest first. Pass no more ids than `batches` gives at once."""
    query = select(EventRow).where(EventRow.game_id.in_(game_ids))
    found = defaultdict(list)
    for row in db.session.scalars(query.order_by(EventRow.game_id, EventRow.number)):
        found[row.game_id].append(Event.of_row(row))
    return found


def walk(events: Iterable[Event], referee: Referee) -> Iterator[tuple[Event, Step]]:
    """Each event with the game before and after it."""
    for event in events:
        content, signature = event.content, event.signature
        if isinstance(content, Game):
            change, before, game = None, content, content
        else:
            change, before = content, game
            game = content.apply(game, referee) if event.changed else game
        at = signature.at.replace(tzinfo=UTC)
        made_at = signature.made_at.replace(tzinfo=UTC) if signature.made_at else at
        yield event, Step(change, before, game, signature.by, signature.reason, at, made_at)


def steps(stored: StoredGame) -> Iterator[Step]:
    """The events that changed the game, with scores but no melds."""
    events = events_of([stored.id])[stored.id][: stored.last_event]
    end_reading()
    return (step for event, step in walk(events, Scorer()) if event.changed)


def replay(events: Iterable[Event], referee: Referee) -> Game:
    """The game worked out afresh from its events. The stored game must always equal it."""
    return deque(walk(events, referee), maxlen=1)[0][1].after


def revisions(stored: StoredGame, round_id: str) -> list[Revision]:
    find_round(stored.game, round_id)
    return [
        Revision(step, find_round(step.after, round_id))
        for step in steps(stored)
        if isinstance(step.change, RecordRound | InsertRound | CorrectRound)
        and step.change.round_id == round_id
    ]


def earlier_rules(stored: StoredGame) -> list[Ruleset]:
    """The rules that the game had before each switch, the latest first."""
    switches = (step for step in steps(stored) if isinstance(step.change, SwitchRules))
    return [step.before.rules for step in switches][::-1]


def entries_of(game_id: str, round_ids: Collection[str]) -> list[Event]:
    """The events that entered or corrected these rounds, oldest first. It replays nothing."""
    is_entry = EventRow.type.in_([kind.type for kind in (RecordRound, InsertRound, CorrectRound)])
    query = select(EventRow).filter_by(game_id=game_id, changed=True).where(is_entry)
    rows = db.session.scalars(query.order_by(EventRow.number)) if round_ids else ()
    return [Event.of_row(row) for row in rows if row.payload["round_id"] in round_ids]
