"""Takes an import back. This alone deletes events, so that the scorebook is as it was before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import ColumnElement, delete, exists, insert, select

from scorekeeper.book import series, store
from scorekeeper.book.admin.backups import keep_copy
from scorekeeper.book.admin.checking import rebuild
from scorekeeper.book.codec import load_ruleset
from scorekeeper.book.database import batches, db, end_reading, writing
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.journal import Journal
from scorekeeper.book.models import (
    EventRow,
    GameRow,
    GrantRow,
    ImportRow,
    RoundRow,
    SavedRulesRow,
    SeatRow,
    SeriesRow,
    SheetCopyRow,
    SheetRow,
    SlipRow,
    WithdrawnOpRow,
    now,
)
from scorekeeper.book.players import forget_unseated
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.rules.changes import AddPlayer, RenameSeat, SetSeries
from scorekeeper.rules.errors import NotFoundError
from scorekeeper.rules.phrases import counted, listed
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.sentences import game_called

_MOST_NAMED = 20


@dataclass
class TakeBack:
    """What taking one import back does. Each list of games has their ids."""

    key: str
    name: str
    deleted: list[str] = field(default_factory=list)
    put_back: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    """The games that have been changed since the import, and so are left alone."""
    stays_on_record: bool = False
    rules: list[str] = field(default_factory=list)

    @property
    def does_nothing(self) -> bool:
        return self.stays_on_record and not (self.deleted or self.put_back or self.rules)

    def effects(self, *, done: bool) -> list[str]:
        delete_, put = ("Deleted", "Put") if done else ("Would delete", "Would put")
        lines = []
        if self.deleted:
            lines.append(f"{delete_} {counted(len(self.deleted), 'game')}.")
        if self.put_back:
            lines.append(f"{put} {counted(len(self.put_back), 'game')} back as before the import.")
        if self.rules:
            lines.append(f"{delete_} the house rules {listed(self.rules)}.")
        return lines or ["No game is deleted or changed."]

    def warnings(self) -> Iterator[str]:
        for game in named_games(self.changed):
            yield f"{game} has been changed since, so it is left alone."
        if self.stays_on_record:
            yield "The import stays on record until the games that are left alone are in the bin."


def named_games(game_ids: Sequence[str]) -> list[str]:
    """What the first of these games are called."""
    return [game_called(stored.game) for stored in store.load_each(game_ids[:_MOST_NAMED])]


def note_import(name: str, journals: Sequence[Journal], rules: Sequence[Ruleset]) -> ImportRow:
    """Record this of an import. Call it inside the write that stores the import."""
    games = {
        j.stored.id: [j.base.last_event if j.base else 0, j.stored.last_event] for j in journals
    }
    record = ImportRow(name=name, at=now(), games=games, rules=list(map(write_rules, rules)))
    db.session.add(record)
    db.session.flush()
    return record


def import_key(record: ImportRow) -> str:
    """An import is known by its time, since a later one may get the id of one that is gone."""
    return record.at.isoformat()


def past_imports(most: int | None = None) -> Sequence[ImportRow]:
    """The imports that have not been taken back, the latest first."""
    return db.session.scalars(select(ImportRow).order_by(ImportRow.id.desc()).limit(most)).all()


def plan_take_back(key: str | None = None) -> TakeBack:
    """What would go with the import that has this key, or else with the latest."""
    record = _find(key)
    plan = TakeBack(import_key(record), record.name)
    for batch in batches(record.games):
        query = select(GameRow.id, GameRow.version, GameRow.binned).where(GameRow.id.in_(batch))
        rows = {row.id: row for row in db.session.execute(query)}
        for game in (rows[game_id] for game_id in batch if game_id in rows):
            before, after = record.games[game.id]
            if game.version > after and _has_changed(game.id, after):
                plan.changed.append(game.id)
                plan.stays_on_record |= not game.binned
            else:
                (plan.put_back if before else plan.deleted).append(game.id)
    plan.rules = [load_ruleset(row.rules).name for row in _saved_rules_of(record)]
    return plan


def take_back(plan: TakeBack, data_folder: Path) -> Path:
    """Carry the plan out, unless the scorebook has changed since. Returns the backup's path."""
    end_reading()
    backup = keep_copy(db.engine, data_folder, "before-take-back")
    with writing():
        if plan_take_back(plan.key) != plan:
            raise ConflictError("The scorebook changed meanwhile. Nothing was deleted: try again.")
        record = _find(plan.key)
        _delete_games(plan.deleted)
        for game_id in plan.put_back:
            _put_back(game_id, record)
        for row in _saved_rules_of(record):
            db.session.delete(row)
        forget_unseated()
        series.recount(db.session.scalars(select(SeriesRow.id)).all())
        if plan.stays_on_record:
            record.games, record.rules = {key: record.games[key] for key in plan.changed}, []
        else:
            for table in (SheetRow, SheetCopyRow):
                db.session.execute(delete(table).filter_by(import_id=record.id))
            db.session.delete(record)
    return backup


def _find(key: str | None) -> ImportRow:
    times = db.session.execute(select(ImportRow.id, ImportRow.at).order_by(ImportRow.id.desc()))
    for import_id, at in times.all():
        if key in (None, at.isoformat()):
            return db.session.get_one(ImportRow, import_id)
    raise NotFoundError("There is no such import to take back.")


def _has_changed(game_id: str, since: int) -> bool:
    """Renaming or merging a player is no change to their games."""
    later = select(EventRow.op).filter_by(game_id=game_id, changed=True)
    changes = later.where(EventRow.number > since, EventRow.type != RenameSeat.type)
    return db.session.scalar(changes.limit(1)) is not None


def _saved_rules_of(record: ImportRow) -> list[SavedRulesRow]:
    rows = db.session.scalars(select(SavedRulesRow))
    return [row for row in rows if write_rules(load_ruleset(row.rules)) in record.rules]


def _put_back(game_id: str, record: ImportRow) -> None:
    """Delete the import's events, and keep the later renames of the seats that remain."""
    before, after = record.games[game_id]
    query = select(EventRow).filter_by(game_id=game_id).order_by(EventRow.number)
    start, *events = db.session.scalars(query)
    arrivals = [one for one in events[: before - 1] if one.type == AddPlayer.type and one.changed]
    seats = len(start.payload["names"]) + len(arrivals)
    has_moved = any(one.type == SetSeries.type for one in events[before - 1 :])
    _note_withdrawn(EventRow.game_id == game_id, EventRow.number > before)
    kept = []
    for event in events[before - 1 :]:
        if event.number > after and event.changed and event.payload["seat"] < seats:
            kept.append(event)
        else:
            db.session.delete(event)
    for number, event in enumerate(kept, before + 1):
        db.session.flush()  # The event's new number has to be free before it is moved.
        event.number = number
    later_copies = delete(SheetCopyRow).where(SheetCopyRow.import_id >= record.id)
    db.session.execute(later_copies.filter_by(game_id=game_id))
    rebuild(game_id)
    if has_moved:
        series.file_games([db.session.get_one(GameRow, game_id)], [])


def _delete_games(game_ids: Sequence[str]) -> None:
    for batch in batches(game_ids):
        _note_withdrawn(EventRow.game_id.in_(batch))
        for table in (EventRow, RoundRow, SeatRow, SlipRow, GrantRow, SheetCopyRow):
            db.session.execute(delete(table).where(table.game_id.in_(batch)))
        db.session.execute(delete(GameRow).where(GameRow.id.in_(batch)))


def _note_withdrawn(*which: ColumnElement[bool]) -> None:
    """Record the events that are about to go, or a phone would take them for lost in a restore."""
    noted = exists().where(
        WithdrawnOpRow.game_id == EventRow.game_id, WithdrawnOpRow.op == EventRow.op
    )
    events = select(EventRow.game_id, EventRow.op).where(*which, ~noted)
    db.session.execute(insert(WithdrawnOpRow).from_select(["game_id", "op"], events))
