"""The changes to a game that are sent as {"type": ...}."""

from collections.abc import Callable, Sequence
from typing import Literal

from scorekeeper.formats.game_file import (
    read_details,
    read_series,
    read_stake,
    write_details,
    write_stake,
)
from scorekeeper.formats.house_rules import OPTIONS
from scorekeeper.formats.names import Roster, name_key, read_name, read_signer
from scorekeeper.formats.round_json import ROUND_KEYS, read_round, write_round
from scorekeeper.formats.rulesets import read_options, read_rules, write_rules
from scorekeeper.formats.values import (
    Json,
    one_of,
    optional,
    quoted,
    read_bool,
    read_id,
    read_note,
    read_object,
    read_points,
    read_uuid,
    required,
    without_none,
)
from scorekeeper.rules import changes
from scorekeeper.rules.changes import Change
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Game, Presence, Settlement
from scorekeeper.rules.refusals import refuse_unscorable

SIGNATURE_KEYS = ("op", "by", "reason", "made_at")
"""The keys that any write may carry beside its content."""


Sender = Literal["guest", "owner", "history"]


def read_event(fields: Json, game: Game, sender: Sender = "guest") -> Change:
    """The change that an event describes. Its op id is the default id of a new round or dispute."""
    readers = _READERS | (_OWNERS_READERS if sender != "guest" else {})
    if sender == "history":
        readers["rename"] = (("name", "to"), _rename)  # A player is renamed in all games at once.
    keys, read = readers[required(fields, "type", one_of(readers))]
    return read(read_object(fields, ("type", *keys, *SIGNATURE_KEYS)), game)


def write_event(change: Change, game: Game) -> Json:
    """What `read_event` turns into this change, given the game before it."""
    return {"type": change.type, **_written(change, game.names)}


def _written(change: Change, names: Sequence[str]) -> Json:
    def name(seat: int | None) -> str | None:
        return None if seat is None else names[seat]

    match change:
        case changes.VoidRound(round_id) | changes.RestoreRound(round_id):
            return {"round": round_id}
        case changes.InsertRound(round_id, entered, before):
            return {"round": {"id": round_id, **write_round(entered, names)}, "before": before}
        case changes.AddPlayer(newcomer, left_of, starting_score, partner):
            fields = {"name": newcomer, "left_of": name(left_of), "starting_score": starting_score}
            return fields | without_none(partner=name(partner))
        case changes.SetPresence(seat, presence):
            return {"name": name(seat), "presence": presence}
        case changes.SetDealer(seat) | changes.RemovePlayer(seat):
            return {"name": name(seat)}
        case changes.ReplacePlayer(seat, newcomer):
            return {"name": name(seat), "with": newcomer}
        case changes.SetStartingScore(seat, score):
            return {"name": name(seat), "score": score}
        case changes.SetSeating(seating):
            return {"players": list(map(name, seating))}
        case changes.SetOptions(options):
            return dict(options)
        case changes.SwitchRules(rules):
            return {"rules": write_rules(rules)}
        case changes.OpenDispute(dispute_id, round_id, seat, claim):
            return {"id": dispute_id, "round": round_id, "player": name(seat), "claim": claim}
        case changes.CloseDispute(dispute_id, settlement, note, agreed):
            agreeing = list(map(name, agreed))
            return {"dispute": dispute_id, "outcome": settlement, "note": note, "agreed": agreeing}
        case changes.SetDetails(details):
            return write_details(details)
        case changes.SetSeries(series):
            return {"series": series or None}
        case changes.SetStake(stake):
            return {"stake": write_stake(stake)}
        case changes.SetBinned(binned):
            return {"binned": binned}
        case changes.SetAside(round_id):
            return {"about": round_id}
        case changes.RenameSeat(seat, new_name):
            return {"name": name(seat), "to": new_name}
    return {}


def read_claim(value: object) -> str:
    claim = read_note(value)
    if not claim:
        raise InputError("say what is wrong.")
    return claim


def _round(fields: Json) -> str:
    return required(fields, "round", read_id)


def _seat(fields: Json, game: Game) -> int:
    return required(fields, "name", Roster(game.seats).seat)


def _insert(fields: Json, game: Game) -> Change:
    content = required(fields, "round", lambda value: read_object(value, ROUND_KEYS))
    with within("round"):
        entered = read_round(content, Roster(game.seats))
        refuse_unscorable(game.rules, entered, game.names)
        round_id = optional(content, "id", read_uuid) or fields["op"]
    return changes.InsertRound(round_id, entered, optional(fields, "before", read_id))


def _add_player(fields: Json, game: Game) -> Change:
    name, roster = required(fields, "name", read_name), Roster(game.seats)
    seated = roster.held_by(name)
    return changes.AddPlayer(
        name if seated is None else roster.names[seated],
        left_of=optional(fields, "left_of", roster.seat),
        starting_score=optional(fields, "starting_score", read_points) or 0,
        partner=optional(fields, "partner", roster.seat),
    )


def _replace_player(fields: Json, game: Game) -> Change:
    seat, name = _seat(fields, game), required(fields, "with", read_name)
    if Roster(game.seats).held_by(name) not in (None, seat):
        raise InputError(f"{quoted(name)} is already in this game.", "with")
    return changes.ReplacePlayer(seat, name)


def _set_starting_score(fields: Json, game: Game) -> Change:
    return changes.SetStartingScore(_seat(fields, game), required(fields, "score", read_points))


def _set_presence(fields: Json, game: Game) -> Change:
    choices = (Presence.PLAYING, Presence.SITTING_OUT, Presence.LEFT)
    presence = Presence(required(fields, "presence", one_of(choices)))
    return changes.SetPresence(_seat(fields, game), presence)


def _set_seating(fields: Json, game: Game) -> Change:
    return changes.SetSeating(required(fields, "players", Roster(game.seats).seats))


def _switch_rules(fields: Json, _: Game) -> Change:
    return changes.SwitchRules(required(fields, "rules", read_rules))


def _dispute(fields: Json, game: Game) -> Change:
    return changes.OpenDispute(
        dispute_id=optional(fields, "id", read_uuid) or fields["op"],
        round_id=_round(fields),
        seat=optional(fields, "player", Roster(game.seats).seat),
        claim=required(fields, "claim", read_claim),
        by=optional(fields, "by", read_signer) or "",
    )


def _close_dispute(fields: Json, game: Game) -> Change:
    return changes.CloseDispute(
        dispute_id=required(fields, "dispute", read_id),
        settlement=Settlement(required(fields, "outcome", one_of(tuple(Settlement)))),
        note=optional(fields, "note", read_note) or "",
        agreed=optional(fields, "agreed", Roster(game.seats).seats) or (),
    )


def _rename(fields: Json, game: Game) -> Change:
    seat, name = _seat(fields, game), required(fields, "to", read_name)
    if name_key(name) in (name_key(other) for other in game.players if other != game.names[seat]):
        raise InputError(f"another player in this game is called {quoted(name)}.", "to")
    return changes.RenameSeat(seat, name)


def _with(key: str, fields: Json) -> Json:
    """The fields, which must have this key: one left out by mistake must not clear anything."""
    if key not in fields:
        raise InputError(f"give “{key}”, or null for none.")
    return fields


def _set_binned(fields: Json, _: Game) -> Change:
    return changes.SetBinned(required(fields, "binned", read_bool))


_Readers = dict[str, tuple[tuple[str, ...], Callable[[Json, Game], Change]]]

# A game's scoring link cannot send these.
_OWNERS_READERS: _Readers = {
    "set_binned": (("binned",), _set_binned),
    "set_series": (
        ("series",),
        lambda fields, _: changes.SetSeries(read_series(_with("series", fields))),
    ),
    "set_details": (("title", "place", "date"), lambda f, _: changes.SetDetails(read_details(f))),
}
_READERS: _Readers = {
    "void": (("round",), lambda fields, _: changes.VoidRound(_round(fields))),
    "restore": (("round",), lambda fields, _: changes.RestoreRound(_round(fields))),
    "insert": (("round", "before"), _insert),
    "add_player": (("name", "left_of", "starting_score", "partner"), _add_player),
    "remove_player": (("name",), lambda fields, game: changes.RemovePlayer(_seat(fields, game))),
    "replace_player": (("name", "with"), _replace_player),
    "set_starting_score": (("name", "score"), _set_starting_score),
    "set_presence": (("name", "presence"), _set_presence),
    "set_dealer": (("name",), lambda fields, game: changes.SetDealer(_seat(fields, game))),
    "set_seating": (("players",), _set_seating),
    "set_options": (tuple(OPTIONS), lambda fields, _: changes.SetOptions(read_options(fields))),
    "set_stake": (
        ("stake",),
        lambda fields, _: changes.SetStake(read_stake(_with("stake", fields))),
    ),
    "switch_rules": (("rules",), _switch_rules),
    "dispute": (("round", "player", "claim", "id"), _dispute),
    "close_dispute": (("dispute", "outcome", "note", "agreed"), _close_dispute),
    "set_aside": (("about",), lambda f, _: changes.SetAside(optional(f, "about", read_id))),
    "end": ((), lambda _, __: changes.EndGame()),
    "resume": ((), lambda _, __: changes.ResumeGame()),
}
