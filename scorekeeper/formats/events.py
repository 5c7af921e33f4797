"""The changes to a game that are sent as {"type": ...}."""

from collections.abc import Callable

from scorekeeper.formats.names import Roster, read_name
from scorekeeper.formats.rulesets import OPTIONS, read_options
from scorekeeper.formats.values import (
    Json,
    one_of,
    optional,
    read_id,
    read_object,
    read_points,
    required,
)
from scorekeeper.rules import changes
from scorekeeper.rules.changes import Change
from scorekeeper.rules.game import Presence

SIGNATURE_KEYS = ("op", "by", "reason")
"""What any write may carry beside its content."""


def _round(fields: Json) -> str:
    return required(fields, "round", read_id)


def _add_player(fields: Json, roster: Roster) -> Change:
    name = required(fields, "name", read_name)
    seated = roster.find(name)
    return changes.AddPlayer(
        name if seated is None else roster.names[seated],
        left_of=optional(fields, "left_of", roster.seat),
        starting_score=optional(fields, "starting_score", read_points) or 0,
    )


def _set_presence(fields: Json, roster: Roster) -> Change:
    presence = Presence(required(fields, "presence", one_of(tuple(Presence))))
    return changes.SetPresence(required(fields, "name", roster.seat), presence)


_READERS: dict[str, tuple[tuple[str, ...], Callable[[Json, Roster], Change]]] = {
    "void": (("round",), lambda fields, _: changes.VoidRound(_round(fields))),
    "restore": (("round",), lambda fields, _: changes.RestoreRound(_round(fields))),
    "add_player": (("name", "left_of", "starting_score"), _add_player),
    "set_presence": (("name", "presence"), _set_presence),
    "set_dealer": (
        ("name",),
        lambda fields, roster: changes.SetDealer(required(fields, "name", roster.seat)),
    ),
    "set_seating": (
        ("players",),
        lambda fields, roster: changes.SetSeating(required(fields, "players", roster.seats)),
    ),
    "set_options": (tuple(OPTIONS), lambda fields, _: changes.SetOptions(read_options(fields))),
    "end": ((), lambda _, __: changes.EndGame()),
    "resume": ((), lambda _, __: changes.ResumeGame()),
}


def read_event(fields: Json, roster: Roster) -> Change:
    keys, read = _READERS[required(fields, "type", one_of(_READERS))]
    return read(read_object(fields, ("type", *keys, *SIGNATURE_KEYS)), roster)
