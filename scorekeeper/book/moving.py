"""Moves many games into a series, or out of one, at once."""

from collections.abc import Sequence
from uuid import uuid4

from scorekeeper.book import store
from scorekeeper.book.database import batches, writing
from scorekeeper.book.journal import Journal, Signature, commit
from scorekeeper.book.listing import Filter, ids_of
from scorekeeper.book.series import id_of_series, rename_series
from scorekeeper.rules.changes import SetSeries
from scorekeeper.rules.referee import Scorer


def put_in_series(game_ids: Sequence[str], name: str) -> None:
    """An empty name takes the games out. A whole series that is given a new name is renamed."""
    old_id = store.series_id_of(game_ids[0])
    is_whole = old_id and set(game_ids) == set(ids_of(Filter(series_id=old_id)))
    if old_id and name and is_whole and id_of_series(name) in ("", old_id):
        rename_series(old_id, name)
        return
    with writing():
        for batch in batches(game_ids):
            journals = [Journal(one) for one in store.load_each(batch) if one.game.series != name]
            for journal in journals:
                journal.add(SetSeries(name), Signature(str(uuid4())), Scorer())
            commit(journals)
