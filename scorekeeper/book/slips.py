"""Players' slips. They are not among a game's events, so neither its trail nor export has them."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select, update

from scorekeeper.book import codec, store
from scorekeeper.book.database import db, writing
from scorekeeper.book.errors import BinnedError, ConflictError, StaleStampError
from scorekeeper.book.models import GameRow, SlipRow
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.event_json import SIGNATURE_KEYS
from scorekeeper.formats.slip_json import SLIP_KEYS, read_slip
from scorekeeper.formats.values import Json, optional, read_id, read_object
from scorekeeper.rules.changes import lineage
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.slip import Slip


@dataclass(frozen=True)
class Slips:
    waiting: list[Slip]
    handed_in: dict[str, list[int]]
    """By round, the seats whose entry is still the one that their player handed in."""


def hand_in(game_id: str, op: str, body: Json, stamp: str | None = None) -> bool:
    """Store a slip in place of its player's last, and return whether it was new.

    An entry of null only withdraws the last.
    """
    with writing():
        stored = store.load(game_id)
        if db.session.get(SlipRow, (game_id, op)):
            return False
        if stored.game.binned:
            raise BinnedError
        if stamp not in (None, stored.stamp):
            raise StaleStampError
        fields = read_object(body, (*SLIP_KEYS, *SIGNATURE_KEYS, "id", "after"))
        is_withdrawal = "entry" in fields and fields["entry"] is None
        content: Json = fields | {"entry": {}} if is_withdrawal else fields
        slip, after = read_slip(content, stored.game), optional(fields, "after", read_id)
        if "after" not in fields:
            raise InputError("A slip needs “after”: the last round’s id, or null for none.")
        if after != stored.game.last_round_id:
            raise ConflictError("This slip is not for the coming round, so it was not taken.")
        earlier = update(SlipRow).filter_by(game_id=game_id, seat=slip.seat, round_id=None)
        db.session.execute(earlier.values(is_replaced=True))
        part = codec.dump_round(slip.part)
        row = SlipRow(game_id=game_id, op=op, seat=slip.seat, after=after, part=part)
        row.is_replaced = is_withdrawal
        db.session.add(row)
        # Phones poll by the stamp.
        db.session.get_one(GameRow, game_id).stamp = store.new_stamp()
    return True


def slips_of(stored: StoredGame) -> Slips:
    game, last = stored.game, stored.game.last_round_id
    by_round: dict[str | None, dict[int, Slip]] = defaultdict(dict)
    for row in db.session.scalars(select(SlipRow).filter_by(game_id=stored.id, is_replaced=False)):
        if row.round_id or row.after == last:
            by_round[row.round_id][row.seat] = Slip(codec.load_round(row.part))
    waiting, handed_in = by_round.pop(None, {}), {}
    if by_round:
        for recorded in game.rounds:
            own = [slip for one in lineage(game, recorded.id) for slip in by_round[one].values()]
            seats = {slip.seat for slip in own if slip.stands_in(recorded.entered)}
            handed_in[recorded.id] = [seat for seat in game.seating if seat in seats]
    return Slips([waiting[seat] for seat in game.seating if seat in waiting], handed_in)
