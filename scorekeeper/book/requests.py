"""Turns a write, as the API or a game file's history gives it, into a change."""

from scorekeeper.book import conflicts
from scorekeeper.book.journal import Signature, digest
from scorekeeper.formats.event_json import SIGNATURE_KEYS, Sender, read_event
from scorekeeper.formats.names import Roster, read_signer
from scorekeeper.formats.round_json import ROUND_KEYS, read_round
from scorekeeper.formats.values import (
    Json,
    optional,
    read_id,
    read_likely_date,
    read_note,
    read_object,
    read_time,
    whole_number,
)
from scorekeeper.rules.changes import (
    Change,
    CorrectRound,
    OpenDispute,
    SetDetails,
    VoidRound,
    find_round,
)
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Round

_ROUND_REQUEST_KEYS = (*ROUND_KEYS, *SIGNATURE_KEYS, "after", "number", "base_revision")
_read_ordinal = whole_number(1, 1_000_000)


def read_signature(body: Json, subject: str = "") -> Signature:
    return Signature(
        op=optional(body, "op", read_id) or digest(subject, body),
        by=optional(body, "by", read_signer) or "",
        reason=optional(body, "reason", read_note) or "",
        made_at=optional(body, "made_at", read_time),
    )


def event_change(game: Game, body: Json, sender: Sender) -> Change:
    """A void or a dispute may say which revision of its round the sender knew."""
    fields = dict(body)
    base_revision = None
    if body.get("type") in ("void", "dispute"):
        base_revision = optional(body, "base_revision", _read_ordinal)
        fields.pop("base_revision", None)
    change = read_event(fields, game, sender)
    is_redated = (
        isinstance(change, SetDetails) and change.details.played_on != game.details.played_on
    )
    if is_redated and sender != "history":
        optional(body, "date", read_likely_date)
    if base_revision is not None and isinstance(change, VoidRound | OpenDispute):
        conflicts.refuse_if_changed(game, change.round_id, base_revision)
    return change


def entered_round(game: Game, round_id: str, body: Json) -> Round:
    try:
        entered = read_round(read_object(body, _ROUND_REQUEST_KEYS), Roster(game.seats))
        refuse_unscorable(game.rules, entered, game.names)
    except InputError as error:
        # Using `within` would work out the round's number even with no error, slowing a long game.
        raise InputError(error.problem, f"round {game.number_of(round_id)}", *error.place) from None
    return entered


def round_change(game: Game, round_id: str, body: Json, *, from_a_book: bool = False) -> Change:
    entered = entered_round(game, round_id, body)
    base_revision = optional(body, "base_revision", _read_ordinal)
    after, number = optional(body, "after", read_id), optional(body, "number", _read_ordinal)
    if from_a_book and base_revision is not None and find_round(game, round_id).voided:
        # The first release accepted corrections of voided rounds.
        return CorrectRound(round_id, entered)
    if base_revision is not None or game.position_of(round_id) is not None:
        return conflicts.correct(game, round_id, entered, base_revision)
    if number is not None and after is None:
        return conflicts.record_as_number(game, round_id, entered, number)
    if "after" not in body:
        raise InputError(
            "A new round needs “after” (the last round’s id, or null for none) or “number”."
        )
    return conflicts.record_after(game, round_id, entered, after)
