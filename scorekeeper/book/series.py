"""Series. One exists for as long as a game bears its name."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import uuid4

from sqlalchemy import select, update

from scorekeeper.book import store
from scorekeeper.book.database import batches, db, writing
from scorekeeper.book.journal import Journal, Signature, commit
from scorekeeper.book.listing import AGE
from scorekeeper.book.models import GameRow, GrantRow
from scorekeeper.rules.changes import SetSeries
from scorekeeper.rules.errors import NotFoundError
from scorekeeper.rules.referee import Scorer


@dataclass
class Series:
    id: str
    name: str
    """As its first game spells it."""
    games: int = 0
    """How many are outside the bin, finished or not."""


def every_series() -> dict[str, Series]:
    """By id, beginning with the one that was played most recently."""
    found: dict[str, Series] = {}
    query = select(GameRow.series_id, GameRow.series, GameRow.binned).where(GameRow.series_id > "")
    # They are sorted here, or the database would walk through every game in order of age.
    rows = sorted(
        db.session.execute(query.add_columns(*AGE)), key=lambda row: row[3:], reverse=True
    )
    for series_id, name, binned, *_ in rows:
        series = found.setdefault(series_id, Series(series_id, name))
        series.name, series.games = name, series.games + (not binned)
    return found


def find_series(series_id: str) -> Series:
    if series := every_series().get(series_id):
        return series
    raise NotFoundError("There is no such series. Its games may have been moved to another.")


def put_in_series(game_ids: Collection[str], name: str) -> None:
    """An empty name takes the games out of their series."""
    with writing():
        _carry_links(set(game_ids), store.id_of_series(name))
        for batch in batches(game_ids):
            journals = [Journal(one) for one in store.load_each(batch) if one.game.series != name]
            for journal in journals:
                journal.add(SetSeries(name), Signature(str(uuid4())), Scorer())
            commit(journals)


def _carry_links(game_ids: set[str], new_id: str) -> None:
    """A whole series that takes a new name keeps its links."""
    old_id = store.series_id_of(next(iter(game_ids)))
    if old_id and new_id and new_id not in every_series():
        whole = select(GameRow.id).filter_by(series_id=old_id, binned=False)
        links = update(GrantRow).filter_by(series_id=old_id)
        if game_ids == set(db.session.scalars(whole)):
            db.session.execute(links.values(series_id=new_id))
