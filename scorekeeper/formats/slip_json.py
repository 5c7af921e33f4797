"""A slip as JSON."""

from collections.abc import Sequence

from scorekeeper.formats.names import Roster
from scorekeeper.formats.round_json import read_entry, read_extras, write_entry, write_extras
from scorekeeper.formats.values import Json, optional, read_bool, read_object, required
from scorekeeper.rules.errors import within
from scorekeeper.rules.extras import ROUND_EXTRAS
from scorekeeper.rules.game import Game
from scorekeeper.rules.refusals import refuse_entries
from scorekeeper.rules.round import Round
from scorekeeper.rules.slip import Slip

SLIP_KEYS = ("player", "entry", "out", *(extra.key for extra in ROUND_EXTRAS))


def read_slip(fields: Json, game: Game) -> Slip:
    """Read a slip. The caller checks for unknown keys, since a request adds keys of its own."""
    seat = required(fields, "player", Roster(game.seats).seat)
    written = required(fields, "entry", read_object)
    with within(game.names[seat]):
        entry = read_entry(written)
    out = seat if optional(fields, "out", read_bool) else None
    part = Round({seat: entry}, out, out_stated=True, **read_extras(fields, ROUND_EXTRAS))
    refuse_entries(game.rules, part, game.names)
    return Slip(part)


def write_slip(slip: Slip, names: Sequence[str]) -> Json:
    return {
        "player": names[slip.seat],
        "entry": write_entry(slip.entry),
        "out": slip.part.out is not None,
        **write_extras(slip.part, ROUND_EXTRAS),
    }
