"""Events on their way into the scorebook, together with the game that they make."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import insert, update

from scorekeeper.book import codec, series, store
from scorekeeper.book.database import db
from scorekeeper.book.models import EventRow, GameRow, SlipRow, now
from scorekeeper.book.players import forget_unseated, players_for
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.values import Json
from scorekeeper.rules.changes import (
    Change,
    RemovePlayer,
    ReplacePlayer,
    SetBinned,
    SetDetails,
    SetSeries,
)
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.standings import standings

START = "start"


@dataclass(frozen=True)
class Signature:
    op: str
    by: str = ""
    reason: str = ""
    at: datetime = field(default_factory=now)
    made_at: datetime | None = None


def digest(*content: object) -> str:
    """A hash that is equal for equal JSON, however laid out, so it can serve as an op id."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def event_row(
    game_id: str, number: int, signature: Signature, change: Change, *, changed: bool = True
) -> Json:
    return _row(game_id, number, signature, change.type, codec.dump_change(change), changed)


def _row(
    game_id: str, number: int, signature: Signature, type_: str, payload: Json, changed: bool
) -> Json:
    columns = {"type": type_, "payload": payload, "changed": changed}
    return {"game_id": game_id, "number": number, **columns, **vars(signature)}


class Journal:
    """A game's new events, not yet stored. Adding one needs no database, and so no lock."""

    def __init__(self, stored: StoredGame) -> None:
        self.base: StoredGame | None = stored
        self.stored = stored
        self.events: list[Json] = []

    @classmethod
    def start(cls, game_id: str, opening: Game, signature: Signature, content: str) -> "Journal":
        """A new game's journal. `content` is a digest of the request, to recognise a repeat."""
        journal = cls(StoredGame(game_id, 1, 1, store.new_stamp(), opening))
        payload = {"names": opening.names, "state": codec.dump_game(opening), "digest": content}
        journal.base, journal.events = None, [_row(game_id, 1, signature, START, payload, True)]
        return journal

    def add(self, change: Change, signature: Signature, referee: Referee) -> None:
        stored, number = self.stored, self.stored.last_event + 1
        game = change.apply(stored.game, referee)
        changed = len(game.rounds) != len(stored.game.rounds) or game != stored.game
        self.events.append(event_row(stored.id, number, signature, change, changed=changed))
        self.stored = (
            StoredGame(stored.id, number, number, store.new_stamp(), game, stored.series_id)
            if changed
            else replace(stored, last_event=number)
        )

    def has(self, *types: str) -> bool:
        """Whether an event of one of these types has changed the game."""
        return any(event["changed"] and event["type"] in types for event in self.events)

    def is_current(self) -> bool:
        """Whether the stored game is still the one that these events were added to."""
        return store.head_of(self.stored.id) == (
            self.base and (self.base.last_event, self.base.stamp)
        )


def commit(journals: Sequence[Journal]) -> None:
    """Store the events and the games that they make. Call it in a write, on current journals."""
    players = players_for(name for journal in journals for name in journal.stored.game.players)
    rows = {}
    for journal in journals:
        stored, base = journal.stored, journal.base
        if base:
            row = db.session.get_one(GameRow, stored.id)
            _close_slips(base, stored)
        else:
            # Games that were played with no signal are listed by when they began.
            start = journal.events[0]
            row = GameRow(id=stored.id, started_at=start["made_at"] or start["at"], series_id="")
        store.save(row, stored, base.game if base else None, players)
        db.session.add(row)
        rows[journal] = row
    db.session.flush()  # The events refer to the games' rows.
    if events := [event for journal in journals for event in journal.events]:
        db.session.execute(insert(EventRow), events)
    if any(event["type"] in (RemovePlayer.type, ReplacePlayer.type) for event in events):
        forget_unseated()
    _update_series(rows)
    _announce_rematches(rows)


def _announce_rematches(rows: Mapping[Journal, GameRow]) -> None:
    """Phones poll a game by its stamp, so it gets a new one when its rematch begins or ends."""
    for journal, row in rows.items():
        base = journal.base
        if row.follows and (
            base is None
            or (base.game.binned, standings(base.game).outcome is not None)
            != (row.binned, row.finished)
        ):
            db.session.execute(
                update(GameRow).filter_by(id=row.follows).values(stamp=store.new_stamp())
            )


def _update_series(rows: Mapping[Journal, GameRow]) -> None:
    named = [row for journal, row in rows.items() if journal.has(START, SetSeries.type)]
    restored = [
        row
        for journal, row in rows.items()
        if journal.has(SetBinned.type) and not row.binned and row not in named
    ]
    moved = {
        journal: row
        for journal, row in rows.items()
        if journal.has(START, SetSeries.type, SetBinned.type, SetDetails.type)
    }
    old_ids = [row.series_id for row in moved.values()]
    series.file_games(named, restored)
    series.recount([*old_ids, *(row.series_id for row in moved.values())])
    for journal, row in moved.items():
        if row.series_id:
            db.session.expire(row, ["its_series"])
            journal.stored = replace(
                journal.stored, game=replace(journal.stored.game, series=row.series_name)
            )
        journal.stored = replace(journal.stored, series_id=row.series_id)


def _close_slips(before: StoredGame, after: StoredGame) -> None:
    """A new last round ends the wait of every slip, so that none can land in a later round."""
    rounds, waiting = after.game.rounds, update(SlipRow).filter_by(game_id=after.id, round_id=None)
    if stopped := set(before.game.playing) - set(after.game.playing):
        # A player who sits out or leaves takes their slip with them.
        db.session.execute(waiting.where(SlipRow.seat.in_(stopped)).values(is_replaced=True))
    if rounds and before.game.position_of(rounds[-1].id) is None:
        is_for_another = SlipRow.after.is_distinct_from(before.game.last_round_id)
        db.session.execute(waiting.where(is_for_another).values(is_replaced=True))
        db.session.execute(waiting.values(round_id=rounds[-1].id))
