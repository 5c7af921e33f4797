"""A game's events as an export holds them: each is the write to the API that would make it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.book.event_log import Event, walk
from scorekeeper.book.journal import Signature
from scorekeeper.book.requests import event_change, round_change
from scorekeeper.formats.event_json import write_event
from scorekeeper.formats.game_file import write_game_file
from scorekeeper.formats.names import read_signer
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.values import (
    Json,
    expected,
    optional,
    read_id,
    read_note,
    read_object,
    read_string,
    read_time,
    read_uuid,
    required,
    whole_number,
    without_none,
)
from scorekeeper.rules.changes import Change, CorrectRound, RecordRound, SetSeries, find_round
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.limits import MAX_PLAYERS
from scorekeeper.rules.referee import Scorer
from scorekeeper.wording.trail import Step

_KEYS = ("op", "path", "body", "by", "reason", "at", "made_at", "headcount", "digest", "settled")


@dataclass(frozen=True)
class Write:
    signature: Signature
    path: str
    """The write's API path, relative to the game's address. It is empty for the game's start."""
    body: Json
    headcount: int | None
    digest: str
    from_a_book: bool
    """True in a scorebook's export, and false in a file that a pad saved."""

    @property
    def round_id(self) -> str:
        """The round that it records or corrects. It is empty for any other write."""
        kind, _, own_id = self.path.partition("/")
        return own_id if kind == "rounds" else ""

    @property
    def is_new_round(self) -> bool:
        return bool(self.round_id) and self.body.get("base_revision") is None

    @property
    def subject(self) -> str:
        """The id of the round that it adds, changes or was set aside for, if there is one."""
        named = self.round_id or self.body.get("about") or self.body.get("round")
        if isinstance(named, dict):
            named = named.get("id", self.signature.op)
        return read_id(named) if isinstance(named, str) else ""

    def change(self, game: Game) -> Change:
        kind, _, own_id = self.path.partition("/")
        if kind == "events":
            fields = {**self.body, "op": self.signature.op, "by": self.signature.by}
            return event_change(game, fields, "history")
        change = round_change(game, read_uuid(own_id), self.body, from_a_book=self.from_a_book)
        if isinstance(change, RecordRound):
            return replace(change, headcount=self.headcount)
        return change


def write_history(events: Iterable[Event]) -> list[Json]:
    return [write_step(event, step) for event, step in walk(events, Scorer())]


def write_step(event: Event, step: Step) -> Json:
    signature, change = event.signature, step.change
    path, body = (
        ("", write_game_file(step.after)) if change is None else _request(change, step.before)
    )
    return without_none(
        op=signature.op,
        path=path,
        body=body,
        by=signature.by or None,
        reason=signature.reason or None,
        at=step.at.isoformat(),
        made_at=signature.made_at and step.made_at.isoformat(),
        headcount=getattr(change, "headcount", None),
        digest=event.digest or None,
    )


def name_series(history: Sequence[Json], present: str, for_guest: bool) -> None:
    """Give the game's series its present name. A guest is not told of any earlier series."""
    *earlier, last = (
        write["body"]
        for write in history
        if not write["path"] or write["body"].get("type") == SetSeries.type
    )
    if present:
        last["series"] = present
    if for_guest:
        for body in earlier:
            body["series"] = None


def _request(change: Change, before: Game) -> tuple[str, Json]:
    if isinstance(change, RecordRound):
        place: Json = {"after": before.last_round.id if before.last_round else None}
    elif isinstance(change, CorrectRound):
        place = {"base_revision": find_round(before, change.round_id).revision}
    else:
        return "events", write_event(change, before)
    return f"rounds/{change.round_id}", write_round(change.entered, before.names) | place


def read_history(entries: Sequence[object]) -> Iterator[Write]:
    for number, entry in enumerate(entries, 1):
        with within(f"history entry {number}"):
            fields = read_object(entry, _KEYS)
            body, at = required(fields, "body", read_object), optional(fields, "at", read_time)
            signature = Signature(
                op=required(fields, "op", read_id),
                by=optional(fields, "by", read_signer) or "",
                reason=optional(body | fields, "reason", read_note) or "",
                made_at=optional(fields, "made_at", read_time),
            )
            yield Write(
                replace(signature, at=at) if at else signature,
                required(fields, "path", _read_path),
                body,
                optional(fields, "headcount", whole_number(0, MAX_PLAYERS)),
                optional(fields, "digest", read_id) or "",
                from_a_book=at is not None,
            )


def _read_path(value: object) -> str:
    path = read_string(value)
    if path and path.partition("/")[0] not in ("rounds", "events"):
        raise expected("“rounds/…”, “events” or nothing", value)
    return path
