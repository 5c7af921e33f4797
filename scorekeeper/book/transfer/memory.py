"""What the scorebook remembers of the sheets that it has imported, and of the games on them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, replace

from sqlalchemy import case, func, insert, select

from scorekeeper.book import store
from scorekeeper.book.database import batches, db, end_reading
from scorekeeper.book.event_log import Event, events_of, replay, walk
from scorekeeper.book.listing import AGE
from scorekeeper.book.models import EventRow, GameRow, SeatRow, SheetCopyRow, SheetRow
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.copies import SheetCopy, copy_of
from scorekeeper.book.transfer.sheet_changes import FROM_A_SHEET
from scorekeeper.formats.sheets.outline import Outline
from scorekeeper.formats.sheets.recollection import Recollection
from scorekeeper.rules.changes import RecordRound, RenameSeat
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Scorer


def recall_sheet(outline: Outline) -> Recollection:
    """The latest answers for the sheet that has this outline, or none if it is new."""
    newest_first = select(SheetRow).order_by(SheetRow.id.desc())
    outlines = db.session.execute(
        newest_first.with_only_columns(SheetRow.sheet_id, SheetRow.outline)
    )
    found = Recollection()
    for sheet_id, stored in outlines.all():
        if Outline(**stored).is_of_same_sheet(outline):
            row = db.session.scalars(newest_first.filter_by(sheet_id=sheet_id).limit(1)).one()
            found = Recollection.load(sheet_id, row.file_name, row.answers)
            break
    end_reading()
    return found


def remember(
    import_id: int, sheets: Iterable[tuple[Outline, Recollection]], copies: Iterable[SheetCopy]
) -> None:
    """Record this of an import. Call it inside the write that stores the import."""
    db.session.add_all(
        SheetRow(
            import_id=import_id,
            sheet_id=reading.sheet_id,
            file_name=reading.file_name,
            outline=asdict(outline),
            answers=reading.dump(),
        )
        for outline, reading in sheets
    )
    for batch in batches(copies):
        rows = [
            {"game_id": one.game_id, "import_id": import_id, "content": asdict(one)}
            for one in batch
        ]
        db.session.execute(insert(SheetCopyRow), rows)


def remembered_copies() -> dict[str, SheetCopy]:
    """Each game that has been on a sheet, as that sheet last had it, the oldest game first."""
    query = select(SheetCopyRow.game_id, SheetCopyRow.content).join(GameRow)
    latest = dict(db.session.execute(query.order_by(*AGE, SheetCopyRow.import_id)).all())
    copies = {game_id: SheetCopy(**content) for game_id, content in latest.items()}
    for batch in batches(one for one in imported_without_id() if one not in copies):
        for game_id, events in events_of(batch).items():
            if copy := _as_imported(game_id, events):
                copies[game_id] = copy
    return copies


def imported_without_id() -> list[str]:
    """The games whose import gave them an id. The first op of each is its fingerprint."""
    starts = select(EventRow.game_id, EventRow.payload["digest"].as_string()).join(GameRow)
    starts = starts.where(EventRow.number == 1, func.length(EventRow.op) == 64)
    return [game_id for game_id, digest in db.session.execute(starts.order_by(*AGE)) if not digest]


def _as_imported(game_id: str, events: Sequence[Event]) -> SheetCopy | None:
    """A sheet's game that has no remembered copy, as the events of its imports show it.

    Earlier releases remembered nothing, and a JSON export does not carry what is remembered.
    """
    start = events[0]
    if (
        not isinstance(start.content, Game)
        or start.content.rules.target
        or start.content.rules.rounds
    ):
        return None
    first = [event for event in events if event.signature.at == start.signature.at]
    later = [event for event in events if event.signature.reason == FROM_A_SHEET]
    try:
        game = replay(first + later, Scorer(budget=None))
    except (InputError, LookupError, NotFoundError, ValueError):
        game = replay(
            events, Scorer(budget=None)
        )  # A later import built on a change that was made by hand.
    if game.ended_at is None or not all(one.entered.has_scores for one in game.rounds):
        return None
    return replace(copy_of(game, game_id), is_brought=True)


def lookalikes(games: Collection[SheetCopy], except_ids: Collection[str]) -> list[SheetCopy]:
    """The stored games that have the date or the totals of one of these."""
    ids: list[str] = []
    for days in batches({game.dates[0] for game in games} - {""}):
        ids += db.session.scalars(
            select(GameRow.id).where(GameRow.played_on.in_(days)).order_by(*AGE)
        )
    wanted = {
        _nonzero(sum(scores.get(key, 0) for scores in game.rounds) for key in game.seats)
        for game in games
    }
    totals = defaultdict(list)
    # Only a finished game has points, and only its total can include end bonuses.
    own = case((GameRow.finished, SeatRow.points), else_=SeatRow.total)
    for game_id, total in db.session.execute(select(SeatRow.game_id, own).join(GameRow)):
        totals[game_id].append(total)
    ids += (key for key, found in totals.items() if any(found) and _nonzero(found) in wanted)
    unknown = [game_id for game_id in dict.fromkeys(ids) if game_id not in except_ids]
    return [copy_of(stored.game, stored.id) for stored in store.load_each(unknown)]


def _nonzero(totals: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(filter(None, totals)))


def exportable_copies(stored: StoredGame) -> Iterator[SheetCopy]:
    """The game as an export might have had it at any time, the latest first.

    A state that only lacks the next one's last round is left out, being the start of that one.
    """
    events = events_of([stored.id])[stored.id]
    end_reading()
    states = [
        step.before
        for event, step in walk(events, Scorer(budget=None))
        if event.changed and step.change and not isinstance(step.change, RecordRound | RenameSeat)
    ]
    states = [stored.game, *reversed(states)]
    dates = list(dict.fromkeys(state.details.played_on for state in states))
    for state in states:
        yield replace(copy_of(state, stored.id), dates=dates)
