"""Takes an import back. This alone deletes events, so that the scorebook is as it was before."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from scorekeeper.book import series, store
from scorekeeper.book.admin.checking import rebuild
from scorekeeper.book.codec import load_ruleset
from scorekeeper.book.database import batches, db, writing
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
    SlipRow,
    now,
)
from scorekeeper.book.players import forget_unseated
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.rules.changes import SetSeries
from scorekeeper.rules.errors import NotFoundError
from scorekeeper.rules.phrases import counted
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.sentences import game_called


def note_import(name: str, journals: Sequence[Journal], rules: Sequence[Ruleset]) -> None:
    """Call it in the write that stores the import."""
    games = {
        j.stored.id: [j.base.last_event if j.base else 0, j.stored.last_event] for j in journals
    }
    if games or rules:
        db.session.add(
            ImportRow(name=name, at=now(), games=games, rules=list(map(write_rules, rules)))
        )


def latest_import() -> ImportRow | None:
    return db.session.scalar(select(ImportRow).order_by(ImportRow.id.desc()).limit(1))


def undo_import(expected: str | None = None) -> list[str]:
    """Take back the latest import, and say what was done. `expected` is the time that it bears."""
    with writing():
        record = latest_import()
        if record is None or expected not in (None, record.at.isoformat()):
            raise NotFoundError("There is no such import to take back.")
        versions = {
            game_id: version
            for batch in batches(record.games)
            for game_id, version in db.session.execute(
                select(GameRow.id, GameRow.version).where(GameRow.id.in_(batch))
            )
        }
        changed = {key for key, version in versions.items() if version > record.games[key][1]}
        before = {key: record.games[key][0] for key in versions if key not in changed}
        _delete_games([key for key, last_event in before.items() if not last_event])
        for game_id, last_event in (one for one in before.items() if one[1]):
            later = delete(EventRow).filter_by(game_id=game_id).where(EventRow.number > last_event)
            has_moved = db.session.execute(later.filter_by(type=SetSeries.type)).rowcount  # type: ignore[attr-defined]
            db.session.execute(later)
            rebuild(game_id)
            if has_moved:
                series.file_games([db.session.get_one(GameRow, game_id)], [])
        for row in db.session.scalars(select(SavedRulesRow)).all():
            if write_rules(load_ruleset(row.rules)) in record.rules:
                db.session.delete(row)
        forget_unseated()
        series.recount(db.session.scalars(select(SeriesRow.id)).all())
        db.session.delete(record)
        return [
            f"Took back the import of {record.name}, with {counted(len(before), 'game')}.",
            *(
                f"{game_called(stored.game)} has been changed since, so it is left alone."
                for stored in store.load_each(sorted(changed))
            ),
        ]


def _delete_games(game_ids: Sequence[str]) -> None:
    for batch in batches(game_ids):
        for table in (EventRow, RoundRow, SeatRow, SlipRow, GrantRow):
            db.session.execute(delete(table).where(table.game_id.in_(batch)))
        db.session.execute(delete(GameRow).where(GameRow.id.in_(batch)))
