"""The games that an import has made or changed so far, none of which is stored yet."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4, uuid5

from scorekeeper.book import store
from scorekeeper.book.database import end_reading
from scorekeeper.book.journal import Journal, Signature
from scorekeeper.book.models import now
from scorekeeper.book.players import present_names
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.duplicates import fingerprint
from scorekeeper.book.transfer.plan import Plan
from scorekeeper.book.writes import journal_of
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.incoming import IncomingGame
from scorekeeper.formats.names import name_key, read_players
from scorekeeper.formats.values import is_uuid
from scorekeeper.rules.changes import RecordRound, SetSeries
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee, Scorer
from scorekeeper.wording.sentences import game_called

_OWN_IDS = UUID("6f1c2a0e-5b7d-4c58-9a43-8e2d7b1f0c64")


class Staging:
    def __init__(self, plan: Plan, *, rehearsal: bool) -> None:
        self.plan = plan
        self.new_referee = partial(Scorer if rehearsal else Referee, budget=None)
        self.journals: dict[str, Journal] = {}
        self.names = present_names()
        """By the key of each name that has been met, what that player is called now."""
        self.known = set(self.names)
        self._began = now()

    def present(self, names: Sequence[str], renames: Mapping[str, str]) -> list[str]:
        given = {name_key(old): new for old, new in renames.items()}
        chosen = read_players([given.get(name_key(name), name) for name in names])
        present = [self.names.setdefault(name_key(name), name) for name in chosen]
        return present if len(set(present)) == len(present) else chosen

    def file_of(self, game: IncomingGame, renames: Mapping[str, str]) -> GameFile:
        """The game under its players' present names. One with a history is renamed after that."""
        file, opening = game.file, game.file.opening
        with within(*game.place):
            names = self.present(opening.players, renames)
        for seat, name in zip(opening.seating, names, strict=True):
            opening = opening.with_seat(seat, replace(opening.seats[seat], name=name))
        changes = (
            replace(one, round_id=as_uuid(one.round_id)) if isinstance(one, RecordRound) else one
            for one in file.changes
        )
        return replace(
            file, opening=file.opening if file.history else opening, changes=tuple(changes)
        )

    def load(self, game_ids: Collection[str]) -> dict[str, StoredGame]:
        """These games as they will be stored. Unknown ids are passed over."""
        found = {stored.id: stored for stored in store.load_each(game_ids)}
        end_reading()
        return found | {key: self.journals[key].stored for key in game_ids if key in self.journals}

    def start(self, game_id: str, file: GameFile, op: str) -> Journal:
        # Games of one day keep the order that they have in the file.
        signature = Signature(op, at=self._began + timedelta(microseconds=len(self.journals)))
        return journal_of(game_id, file, "", signature, self.new_referee())

    def start_without_id(self, file: GameFile, stated: Game, wanted_id: str = "") -> Journal:
        """The id follows from the content, so that of two imports at once only one is stored."""
        mark = fingerprint(stated)
        game_id = wanted_id or as_uuid(f"{mark} []")
        while game_id in self.journals or store.head_of(game_id):
            game_id = as_uuid(f"{mark} {game_id}")
        return self.start(game_id, file, mark)

    def add(self, journal: Journal, series: str | None = None) -> None:
        """Put the journal in the plan. A stored game joins the series only if it is in no other."""
        game = journal.stored.game
        if series and series != game.series and not (journal.base and (game.series or game.binned)):
            journal.add(SetSeries(series), Signature(str(uuid4())), Scorer())
        if not journal.events:
            self.plan.repeats += 1
            if game.binned:
                self.plan.in_bin.append(game_called(game))
        elif earlier := self.journals.get(journal.stored.id):
            earlier.stored, earlier.events = journal.stored, earlier.events + journal.events
        else:
            self.journals[journal.stored.id] = journal
            (self.plan.updated if journal.base else self.plan.new).append(journal)

    def leave_alone(self, game: Game, difference: str) -> None:
        self.plan.diverged.append(
            f"{game_called(game)} is in the scorebook already, and {difference}. It is left alone."
        )

    def remark(self, sentence: str) -> None:
        if sentence not in self.plan.remarks:
            self.plan.remarks.append(sentence)


def as_uuid(own_id: str) -> str:
    """The id as a UUID. Any other id always maps to the same UUID, so a repeat is known."""
    return own_id if is_uuid(own_id) else str(uuid5(_OWN_IDS, own_id))
