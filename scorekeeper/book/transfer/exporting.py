"""Exports games as JSON, CSV or a workbook."""

import json
from collections.abc import Iterator, Sequence
from enum import StrEnum

from scorekeeper.book import store
from scorekeeper.book.database import batches, end_reading
from scorekeeper.book.event_log import events_of
from scorekeeper.book.listing import every_game_id
from scorekeeper.book.saved_rules import saved_rules
from scorekeeper.book.transfer.exported_events import name_series, write_history
from scorekeeper.formats.game_file import FORMAT, write_game_file
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.formats.sheets.exported import exported_rows, write_csv
from scorekeeper.formats.values import Json
from scorekeeper.rules.game import Game


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"


def export(form: Format, game_id: str | None = None, *, for_guest: bool = False) -> bytes:
    """One game, or the whole scorebook. Only JSON holds the games that are in the bin."""
    ids = every_game_id() if game_id is None else [store.load(game_id).id]
    if form is Format.JSON:
        games = [json.dumps(file, ensure_ascii=False) for file in _game_files(ids, for_guest)]
        # One game to a line keeps a large export small, and still readable in a diff.
        rulesets = json.dumps(list(map(write_rules, saved_rules().values())), ensure_ascii=False)
        extra = "" if rulesets == "[]" else f' "rulesets": {rulesets},'
        whole = f'{{"format": {FORMAT},{extra} "games": [\n' + ",\n".join(games) + "\n]}"
        return f"{whole if game_id is None else games[0]}\n".encode()
    rows = exported_rows(_games(ids))
    if form is Format.CSV:
        return write_csv(rows)
    from scorekeeper.formats.xlsx import write_workbook

    return write_workbook(rows)


def _games(ids: Sequence[str]) -> Iterator[tuple[str, Game]]:
    for batch in batches(ids):
        loaded = list(store.load_each(batch))
        end_reading()
        yield from ((stored.id, stored.game) for stored in loaded if not stored.game.binned)


def _game_files(ids: Sequence[str], for_guest: bool) -> Iterator[Json]:
    for batch in batches(ids):
        loaded, events = list(store.load_each(batch)), events_of(batch)
        end_reading()
        for stored in loaded:
            history = write_history(events[stored.id])
            name_series(history, stored.game.series, for_guest)
            yield {"id": stored.id, **write_game_file(stored.game), "history": history}
