"""Verifies the database, and replays every game against what is stored of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import delete, select, text, update

from scorekeeper.book import series, store
from scorekeeper.book.database import batches, db, end_reading, writing
from scorekeeper.book.event_log import Event, events_of, replay
from scorekeeper.book.listing import every_game_id
from scorekeeper.book.models import GameRow, RoundRow, SeatRow
from scorekeeper.book.players import forget_unseated, players_for
from scorekeeper.book.store import StoredGame
from scorekeeper.rules.arrangement import Arrangement
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee, Scorer, Verdict
from scorekeeper.wording.sentences import title

# The errors that reading a damaged or hand-edited row can raise.
_UNREADABLE = (
    AttributeError, InputError, LookupError, NameError, StopIteration, TypeError, ValueError,
)  # fmt: skip
_MOST_FAULTS = 5


@dataclass(frozen=True)
class Finding:
    game_id: str
    problem: str = ""
    can_be_rebuilt: bool = True


def database_faults() -> list[str]:
    """What SQLite's own checks find. PostgreSQL checks its pages and keys as it goes."""
    if db.engine.dialect.name != "sqlite":
        return []
    faults = list(db.session.scalars(text(f"PRAGMA integrity_check({_MOST_FAULTS})")))
    orphans = {row[0] for row in db.session.execute(text("PRAGMA foreign_key_check"))}
    return [f for f in faults if f != "ok"] + [f"rows of {t} belong to nothing" for t in orphans]


def check_games() -> Iterator[Finding]:
    """A finding for each game. Each is read in its own transaction, so a server can go on."""
    for game_id in every_game_id():
        yield _check(game_id)


def _check(game_id: str) -> Finding:
    try:
        events = events_of([game_id])[game_id]
        head = store.head_of(game_id)
        if head is None or len(events) != head[0]:
            return Finding(game_id, "some of its events are missing", can_be_rebuilt=False)
        stored, rows = _as_stored(game_id)
        end_reading()
        game = replay(events, Scorer(budget=None))
    except _UNREADABLE:
        return Finding(game_id, "its events cannot be read", can_be_rebuilt=False)
    name = f"“{title(game.details, game.players)}”"
    if stored is None or _scores_only(stored) != _scores_only(game):
        return Finding(game_id, f"the stored rounds of {name} differ from their replay")
    of_game, of_seats = store.summary_columns(game)
    del of_game["state"]  # The state was compared above, as a loaded game.
    del of_game["series"]  # The series may have been renamed.
    for wanted, row in zip((of_game, *of_seats.values()), rows, strict=True):
        if any(getattr(row, column) != value for column, value in wanted.items()):
            return Finding(game_id, f"the stored totals of {name} differ from their replay")
    return Finding(game_id)


def _as_stored(game_id: str) -> tuple[Game | None, list[GameRow | SeatRow]]:
    try:
        row = db.session.get_one(GameRow, game_id)
        return store.load(game_id).game, [row, *row.seats]
    except _UNREADABLE:
        return None, []


def _scores_only(game: Game) -> Game:
    """The game without its melds, flags and series' name, in which a replay may differ."""
    rounds = (replace(r, verdict=Verdict(r.verdict.scores, (), Arrangement())) for r in game.rounds)
    return replace(game, rounds=tuple(rounds), series="")


def rebuild(game_id: str) -> None:
    """Replace what is stored of a game by the replay of its events. Call it in a write."""
    events = events_of([game_id])[game_id]
    game = replay(events, Referee(budget=None))
    version = max(number for number, event in enumerate(events, 1) if event.changed)
    for table in (RoundRow, SeatRow):
        db.session.execute(delete(table).where(table.game_id == game_id))
    stored = StoredGame(game_id, len(events), version, store.new_stamp(), game)
    # The row cannot be loaded while it holds a state that is not JSON.
    db.session.execute(update(GameRow).filter_by(id=game_id).values(state={}))
    row = db.session.get_one(GameRow, game_id)
    store.save(row, stored, None, players_for(game.players))
    forget_unseated()
    series.recount([row.series_id])


def score_stale_games() -> None:
    """Score again the games that a migration has marked. If stopped, it carries on next time."""
    stale = list(db.session.scalars(select(GameRow.id).where(GameRow.is_stale)))
    for batch in batches(stale):
        with writing():
            for game_id in batch:
                # A damaged game stays as it is, and `check` reports it.
                with suppress(*_UNREADABLE):
                    _score_again(store.load(game_id), events_of([game_id])[game_id])
            db.session.execute(update(GameRow).where(GameRow.id.in_(batch)).values(is_stale=False))
    end_reading()


def _score_again(stored: StoredGame, events: list[Event]) -> None:
    if len(events) == stored.last_event:
        fresh = replace(stored, game=replay(events, Referee(budget=None)))
        row = db.session.get_one(GameRow, stored.id)
        store.save(row, fresh, stored.game, players_for(fresh.game.players))
