"""Gives a stored game the writes that a file of it has and it lacks.

Both may have gone on since they parted. That calls for a decision only where both changed one
round. A write that is turned down is stored as set aside, so that it is never asked about again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from uuid import uuid4

from scorekeeper.book.errors import ConflictError
from scorekeeper.book.event_log import Event
from scorekeeper.book.journal import Journal, Signature
from scorekeeper.book.requests import entered_round
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.exported_events import Write
from scorekeeper.book.transfer.merging import DivergedError
from scorekeeper.formats.values import Json, optional, read_id, read_uuid
from scorekeeper.rules.changes import (
    Change,
    CorrectRound,
    InsertRound,
    RecordRound,
    RestoreRound,
    SetAside,
    VoidRound,
    find_round,
)
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Round

RoundEdit = CorrectRound | VoidRound | RestoreRound
NewRound = RecordRound | InsertRound
_ROUND_ID_KEYS = ("about", "after", "before", "round")
_SETTINGS = {
    "end": "ending",
    "resume": "ending",
    "set_options": "rules",
    "switch_rules": "rules",
    "set_binned": "bin",
    "set_details": "details",
    "set_presence": "presence",
    "set_seating": "seating",
    "set_series": "series",
    "set_stake": "stake",
    "set_starting_score": "starting score",
}


class Resolution(Enum):
    """What to do where the file and the scorebook have each changed one round."""

    KEEP_STORED = auto()
    TAKE_FILE = auto()
    COUNT_BOTH = auto()
    """Two rounds that were recorded in one place both count."""


@dataclass(frozen=True)
class Clash:
    """A round that both have changed, with each side's scores in words."""

    number: int
    stored: str
    in_file: str
    may_be_two: bool
    """Both recorded a round in one place, so there may be two rounds after all."""


class CatchingUp:
    def __init__(
        self, stored: StoredGame, choice_for: Callable[[str], Resolution | None], referee: Referee
    ) -> None:
        """`choice_for` gives the user's answer about a stored round, by its id, if there is one."""
        self.journal = Journal(stored)
        self.undecided: dict[str, Clash] = {}
        """The clashes that have no answer yet, by the id of the stored round."""
        self.left_out: list[str] = []
        """Why each change that no longer fits the game was left out."""
        self._choice_for, self._referee = choice_for, referee
        self._stored_ids: dict[str, str] = {}
        """The scorebook's id of each round that the file has under another."""
        self._changed_here: set[str] = set()
        """The rounds that the scorebook has added or changed without the file knowing."""
        self._overruled: set[str] = set()
        """The rounds in which the file has set aside a change that the scorebook has."""
        self._recorded_by_both: set[str] = set()
        """The stored rounds in whose place the file has recorded a different one."""
        self._file_order: list[str] = []

    def work(self, events: Sequence[Event], writes: Sequence[Write]) -> None:
        theirs = {write.signature.op: write for write in writes}
        self._file_order = _order_of_rounds(writes)
        for event in events:
            self._learn_from(event, theirs.get(event.signature.op))
        known = {event.signature.op for event in events}
        overwritten = set()
        for op, write in theirs.items():
            setting = _setting_of(write)
            if op not in known:
                overwritten.add(setting)
                self._apply(replace(write, body=self._with_stored_ids(write.body)))
            elif setting and setting in overwritten:
                # This write has the last word in the file, so it has to have it here too.
                self._apply(replace(write, signature=replace(write.signature, op=str(uuid4()))))

    @property
    def _game(self) -> Game:
        return self.journal.stored.game

    def _learn_from(self, event: Event, write: Write | None) -> None:
        change = event.content
        if not isinstance(change, RoundEdit | NewRound | SetAside) or change.round_id is None:
            return
        if write is None:
            if event.changed:
                self._changed_here.add(change.round_id)
            return
        # One op that is about different rounds on each side shows that those are one round.
        if write.subject != change.round_id and not self._is_live(write.subject):
            self._stored_ids[write.subject] = change.round_id
        if not isinstance(change, SetAside):
            self._changed_here.discard(change.round_id)
            if write.body.get("type") == SetAside.type:
                self._overruled.add(change.round_id)

    def _is_live(self, round_id: str) -> bool:
        return any(one.id == round_id for one in self._game.live_rounds)

    def _stored_id(self, round_id: str) -> str:
        return self._stored_ids.get(round_id, round_id)

    def _with_stored_ids(self, body: Json) -> Json:
        ids = {key: body[key] for key in _ROUND_ID_KEYS if isinstance(body.get(key), str)}
        return body | {key: self._stored_id(own) for key, own in ids.items()}

    def _apply(self, write: Write) -> None:
        if not write.path:
            raise DivergedError("it began differently")
        try:
            if write.round_id:
                self._apply_round(write)
            else:
                self._apply_event(write)
        except (ConflictError, InputError, NotFoundError) as error:
            if write.round_id:
                raise DivergedError(f"one of its rounds does not fit ({error})") from None
            self.left_out.append(str(error))

    def _apply_round(self, write: Write) -> None:
        round_id = read_uuid(write.round_id)
        entered = entered_round(self._game, self._stored_id(round_id), write.body)
        if not write.is_new_round:
            self._edit(CorrectRound(self._stored_id(round_id), entered), write.signature)
            return
        after = optional(write.body, "after", read_id)
        if after is not None and self._game.position_of(after) is None:
            raise ConflictError("It follows a round that the game does not hold.")
        self._add_round(RecordRound(round_id, entered, write.headcount), after, write.signature)

    def _apply_event(self, write: Write) -> None:
        # Revisions are counted apart on each side, so the file's numbers tell nothing here.
        body = {key: value for key, value in write.body.items() if key != "base_revision"}
        change = replace(write, body=body).change(self._game)
        if isinstance(change, VoidRound | RestoreRound):
            self._edit(change, write.signature)
        elif isinstance(change, InsertRound):
            earlier, _ = self._neighbours(change.round_id)
            self._add_round(change, earlier[-1] if earlier else None, write.signature)
        else:
            self._add(change, write.signature)

    def _neighbours(self, round_id: str) -> tuple[list[str], list[str]]:
        """The stored rounds that the file has before this one, and those that it has after it."""
        at, stored = self._file_order.index(round_id), {one.id for one in self._game.rounds}
        earlier, later = (
            [one for one in map(self._stored_id, ids) if one in stored]
            for ids in (self._file_order[:at], self._file_order[at + 1 :])
        )
        return earlier, later

    def _add_round(self, change: NewRound, after: str | None, signature: Signature) -> None:
        round_id, entered = self._stored_id(change.round_id), change.entered
        if self._game.position_of(round_id) is not None:
            self._edit(CorrectRound(round_id, entered), signature)
            return
        earlier, later = self._neighbours(change.round_id)
        start = 0 if after is None else (self._game.position_of(after) or 0) + 1
        end = self._game.position_of(later[0]) if later else None
        # A rival is a round that only the scorebook has, in the place where the file has this one.
        rivals = (r for r in self._game.rounds[start:end] if not r.voided and r.id not in earlier)
        rival = next(rivals, None)
        if rival and not _has_same_entries(rival, entered):
            self._recorded_by_both.add(rival.id)
            if self._choice_for(rival.id) is Resolution.COUNT_BOTH:
                rival = None
        if rival:
            self._stored_ids[round_id] = rival.id
            self._changed_here.add(rival.id)
            self._edit(CorrectRound(rival.id, entered), signature)
        elif later:
            self._add(InsertRound(round_id, entered, before=later[0]), signature)
        else:
            self._add(change, signature)

    def _edit(self, change: RoundEdit, signature: Signature) -> None:
        ours = find_round(self._game, change.round_id)
        choice, is_contested = self._choice_for(ours.id), ours.id in self._changed_here
        if is_contested and _agrees(ours, change):
            self._add(CorrectRound(ours.id, ours.entered), signature)
        elif is_contested and choice is not Resolution.TAKE_FILE:
            if choice is None:
                self.undecided[ours.id] = self._clash(ours, change)
            self._add(SetAside(ours.id), signature)
            return
        else:
            is_brought_back = is_contested or ours.id in self._overruled
            if ours.voided and isinstance(change, CorrectRound) and is_brought_back:
                self._add(RestoreRound(ours.id), replace(signature, op=str(uuid4())))
            self._add(change, signature)
        self._changed_here.discard(ours.id)
        self.undecided.pop(ours.id, None)

    def _clash(self, ours: RecordedRound, change: RoundEdit) -> Clash:
        changed = self._game
        if ours.voided and isinstance(change, CorrectRound):
            changed = RestoreRound(ours.id).apply(changed, self._referee)
        theirs = find_round(change.apply(changed, self._referee), ours.id)
        return Clash(
            self._game.number_of(ours.id),
            stored=self._in_words(ours),
            in_file=self._in_words(theirs),
            may_be_two=ours.id in self._recorded_by_both,
        )

    def _in_words(self, recorded: RecordedRound) -> str:
        if recorded.voided:
            return "undone"
        scores = recorded.verdict.scores.items()
        return ", ".join(f"{self._game.names[seat]} {score}" for seat, score in scores)

    def _add(self, change: Change, signature: Signature) -> None:
        self.journal.add(change, signature, self._referee)


def _setting_of(write: Write) -> str:
    """What the write sets, and for which player. It is empty unless a later write overwrites it."""
    setting = _SETTINGS.get(str(write.body.get("type")))
    return f"{setting} {write.body.get('name', '')}" if setting else ""


def _order_of_rounds(writes: Sequence[Write]) -> list[str]:
    order: list[str] = []
    for write in writes:
        if write.is_new_round or write.body.get("type") == InsertRound.type:
            before = write.body.get("before")
            order.insert(order.index(before) if before in order else len(order), write.subject)
    return order


def _agrees(ours: RecordedRound, change: RoundEdit) -> bool:
    if isinstance(change, CorrectRound):
        return not ours.voided and _has_same_entries(ours, change.entered)
    return ours.voided == isinstance(change, VoidRound)


def _has_same_entries(recorded: RecordedRound, entered: Round) -> bool:
    return recorded.is_as_in(replace(entered, dealer=None, decks=None))
