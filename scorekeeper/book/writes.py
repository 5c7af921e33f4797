"""Starting and changing games. Every write has an op id and can be repeated safely."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from sqlalchemy import select

from scorekeeper.book import store
from scorekeeper.book.database import db, end_reading, writing
from scorekeeper.book.errors import BinnedError, ConflictError, StaleStampError
from scorekeeper.book.journal import Journal, Signature, commit
from scorekeeper.book.models import EventRow
from scorekeeper.book.players import present_names
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import read_uuid
from scorekeeper.rules.changes import Change, RecordRound, RenameSeat, SetBinned
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee, Scorer


@dataclass(frozen=True)
class Written:
    stored: StoredGame
    change: Change | None = None
    repeat: bool = False


def start_game(
    game_id: str,
    file: GameFile,
    content_digest: str,
    signature: Signature,
    *,
    from_log: bool = False,
    joins_later: Collection[str] = (),
) -> Written:
    """A game with no date was played today, unless it comes from a log that gives none.

    A log's players get their present names, except for one that somebody in `joins_later` has.
    """
    if repeat := _repeated_start(game_id, content_digest, signature):
        return repeat
    present = present_names() if from_log else {}
    end_reading()
    for number, change in enumerate((c for c in file.changes if isinstance(c, RecordRound)), 1):
        with within(f"round {number}", "id"):
            read_uuid(change.round_id)
    details = file.opening.details
    if not details.played_on and not from_log:
        details = replace(details, played_on=datetime.now().astimezone().date().isoformat())
    file = replace(file, opening=replace(file.opening, details=details))
    journal = journal_of(game_id, file, content_digest, signature, Referee())
    _give_present_names(journal, present, joins_later)
    with writing():
        if repeat := _repeated_start(game_id, content_digest, signature):
            return repeat
        commit([journal])
    return Written(journal.stored)


def _give_present_names(
    journal: Journal, present: Mapping[str, str], taken: Collection[str]
) -> None:
    """A log may call a player by a name that they have since given up in the scorebook."""
    for seat in journal.stored.game.seating:
        game = journal.stored.game
        name = present.get(name_key(game.names[seat]))
        if name and name_key(name) not in map(name_key, (*game.players, *taken)):
            journal.add(RenameSeat(seat, name), Signature(str(uuid4())), Scorer())


def journal_of(
    game_id: str, file: GameFile, content_digest: str, signature: Signature, referee: Referee
) -> Journal:
    journal = Journal.start(game_id, file.opening, signature, content_digest)
    for change in file.changes:
        journal.add(change, replace(signature, op=str(uuid4())), referee)
    return journal


def _repeated_start(game_id: str, content_digest: str, signature: Signature) -> Written | None:
    start = db.session.scalar(select(EventRow).filter_by(game_id=game_id, number=1))
    if start is None:
        return None
    if start.op != signature.op and start.payload["digest"] != content_digest:
        raise ConflictError("Another game already has this id. Give the new game a new id.")
    return Written(store.load(game_id), repeat=True)


def change_game(
    game_id: str, signature: Signature, decide: Callable[[Game], Change], stamp: str | None = None
) -> Written:
    """Apply the change that `decide` makes of the game as it stands.

    The work, and above all the meld search, is done before the lock is taken. It is done again
    under the lock only if another write came between.

    With a `stamp`, the change is refused unless the game still has that stamp.
    """
    referee = Referee()

    def worked_out(stored: StoredGame) -> tuple[Journal, Change]:
        if stamp not in (None, stored.stamp) and not stored.game.binned:
            raise StaleStampError
        change, journal = decide(stored.game), Journal(stored)
        if stored.game.binned and not isinstance(change, SetBinned):
            raise BinnedError
        journal.add(change, signature, referee)
        return journal, change

    stored = store.load(game_id)
    if is_applied(game_id, signature.op):
        return Written(stored, repeat=True)
    end_reading()
    journal, change = worked_out(stored)
    with writing():
        if not journal.is_current():
            stored = store.load(game_id)
            if is_applied(game_id, signature.op):
                return Written(stored, repeat=True)
            journal, change = worked_out(stored)
        commit([journal])
    return Written(journal.stored, change)


def is_applied(game_id: str, op: str) -> bool:
    return db.session.get(EventRow, (game_id, op)) is not None
