"""Imports game files and JSON exports, whose games are known by their ids and their events."""

from collections.abc import Collection, Iterator, Sequence
from uuid import uuid4

from scorekeeper.book.database import batches
from scorekeeper.book.event_log import Event, events_of
from scorekeeper.book.journal import Journal, Signature
from scorekeeper.book.models import EventRow
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.catching_up import CatchingUp, Resolution
from scorekeeper.book.transfer.copies import copy_of
from scorekeeper.book.transfer.duplicates import fingerprint, stored_duplicates
from scorekeeper.book.transfer.exported_events import Write, read_history
from scorekeeper.book.transfer.memory import imported_without_id
from scorekeeper.book.transfer.merging import (
    DivergedError,
    extended,
    from_history,
    refuse_if_edited,
    same_rounds,
)
from scorekeeper.book.transfer.sheet_import import SheetImport
from scorekeeper.book.transfer.staging import Staging, as_uuid
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.incoming import IncomingGame
from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.answers import Answers, Option, Question
from scorekeeper.rules.changes import RenameSeat
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Scorer
from scorekeeper.wording.sentences import game_called

_TAKE = Option("mend", "Take the file’s", "--mend")
_KEEP = Option("keep", "Keep the scorebook’s", "--keep-stored")
_BOTH = Option("both", "They are different rounds: count both")
_CHOICES = {
    _TAKE.value: Resolution.TAKE_FILE,
    _KEEP.value: Resolution.KEEP_STORED,
    _BOTH.value: Resolution.COUNT_BOTH,
}


class FileImport:
    def __init__(self, staging: Staging, sheets: SheetImport, answers: Answers) -> None:
        self._staging, self._sheets, self._answers = staging, sheets, answers

    def work(self, games: Sequence[IncomingGame]) -> Iterator[None]:
        """Plan each of one file's games, yielding after each."""
        staging = self._staging
        files = [staging.file_of(game, self._answers.renames) for game in games]
        stated = [file.play(Scorer(budget=None)) for file in files]
        ids = [as_uuid(file.id) if file.id else "" for file in files]
        given_ids = set(imported_without_id())
        duplicates = self._duplicates(stated, ids)
        for batch in batches(range(len(games))):
            events = events_of([ids[at] for at in batch])
            stored = staging.load([duplicates.get(at, ids[at]) for at in batch])
            for at in batch:
                game_id = duplicates.get(at, ids[at])
                ours = (
                    staging.journals[game_id].stored
                    if game_id in staging.journals
                    else stored.get(game_id)
                )
                with within(*games[at].place):
                    writes = list(read_history(files[at].history))
                    if at in duplicates and ours:
                        staging.add(Journal(ours), self._answers.series)
                    elif at in duplicates:
                        staging.plan.repeats += 1
                    elif not game_id:
                        journal = staging.start_without_id(files[at], stated[at])
                        staging.add(journal, self._answers.series)
                    elif ours is None:
                        self._as_new(game_id, files[at], stated[at], writes)
                    elif game_id in given_ids and not _share_events(writes, events[game_id]):
                        self._with_its_sheet(ours, files[at], stated[at])
                    else:
                        self._catch_up(ours, events[game_id], stated[at], writes)
                yield

    def _duplicates(self, stated: Sequence[Game], ids: Sequence[str]) -> dict[int, str]:
        """By their places in the file, the games that are here under another id, and that id.

        The id is empty for a game that is only a repeat of an earlier one in the same file.
        """
        staging, found = self._staging, {}
        if without_id := [at for at, game_id in enumerate(ids) if not game_id]:
            marks = stored_duplicates([stated[at] for at in without_id])
            marks |= {fingerprint(one.stored.game): key for key, one in staging.journals.items()}
            for at in without_id:
                mark = fingerprint(stated[at])
                if mark in marks:
                    found[at] = marks[mark]
                marks.setdefault(mark, "")
        return found | self._sheets.brought_already(
            {at: game for at, game in enumerate(stated) if at not in found}, ids
        )

    def _with_its_sheet(self, ours: StoredGame, file: GameFile, stated: Game) -> None:
        """The stored game came from a spreadsheet of this one, so has its id but not its events."""
        comparison = self._sheets.with_own_past(ours, copy_of(stated))
        if not self._sheets.follow(ours, stated, comparison):
            self._staging.add(self._staging.start_without_id(file, stated), self._answers.series)

    def _catch_up(
        self, ours: StoredGame, events: list[Event], stated: Game, writes: Sequence[Write]
    ) -> None:
        staging = self._staging
        if earlier := staging.journals.get(ours.id):
            events = [*events, *(Event.of_row(EventRow(**row)) for row in earlier.events)]
        try:
            if writes:
                refuse_if_edited(ours.id, writes, stated)
                journal = self._with_lacking_writes(ours, events, writes)
            else:
                journal = extended(ours, stated, staging.new_referee())
        except DivergedError as error:
            staging.leave_alone(stated, str(error))
        else:
            self._give_present_names(journal, ours.game.names)
            staging.add(journal, self._answers.series)

    def _with_lacking_writes(
        self, ours: StoredGame, events: Sequence[Event], writes: Sequence[Write]
    ) -> Journal:
        called = game_called(ours.game)
        by_flag = {True: _TAKE.value, False: _KEEP.value, None: ""}[self._answers.mend]

        def key_of(round_id: str) -> str:
            return f"game-{ours.id}-{round_id}"

        def choice_for(round_id: str) -> Resolution | None:
            return _CHOICES.get(self._answers.parts.get(key_of(round_id), by_flag))

        catching_up = CatchingUp(ours, choice_for, self._staging.new_referee())
        catching_up.work(events, writes)
        for cause in catching_up.left_out:
            self._staging.remark(f"{called} comes without a change that no longer fits: {cause}")
        for round_id, clash in catching_up.undecided.items():
            doubt = (
                f"{called} has round {clash.number} changed both here and in the file. "
                f"Here it is {clash.stored}. In the file it is {clash.in_file}."
            )
            options = (_TAKE, _KEEP, _BOTH) if clash.may_be_two else (_TAKE, _KEEP)
            self._staging.plan.questions.append(Question(key_of(round_id), doubt, options))
        return catching_up.journal

    def _give_present_names(self, journal: Journal, settled: Collection[str] = ()) -> None:
        """A file may call a player by a name that they have given up in the scorebook."""
        game = journal.stored.game
        names = self._staging.present(game.players, self._answers.renames)
        for seat, name in zip(game.seating, names, strict=True):
            if game.names[seat] not in settled and name_key(name) != name_key(game.names[seat]):
                journal.add(RenameSeat(seat, name), Signature(str(uuid4())), Scorer())

    def _as_new(self, game_id: str, file: GameFile, stated: Game, writes: Sequence[Write]) -> None:
        staging, journal = self._staging, self._replayed(game_id, stated, writes)
        if journal is None and writes:
            staging.remark(
                f"{game_called(stated)} comes in without its trail, which does not match it."
            )
        staging.add(journal or staging.start(game_id, file, str(uuid4())), self._answers.series)

    def _replayed(self, game_id: str, stated: Game, writes: Sequence[Write]) -> Journal | None:
        """The game that the file's history makes, if that is whole and agrees with its rounds."""
        if not writes or writes[0].path:
            return None
        try:
            journal = from_history(game_id, writes, self._staging.new_referee())
        except DivergedError:
            return None
        if not same_rounds(journal.stored.game, stated):
            return None
        self._give_present_names(journal)
        return journal


def _share_events(writes: Sequence[Write], events: Sequence[Event]) -> bool:
    """The first op does not count, since two scorebooks give one sheet's game the same one."""
    return not {write.signature.op for write in writes}.isdisjoint(
        one.signature.op for one in events[1:]
    )
