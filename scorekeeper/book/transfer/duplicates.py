"""Recognises a game file that the scorebook already holds, when the file gives no id."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select

from scorekeeper.book import store
from scorekeeper.book.database import batches, db
from scorekeeper.book.journal import digest
from scorekeeper.book.models import EventRow, GameRow
from scorekeeper.formats.names import name_key
from scorekeeper.formats.round_json import write_entry, write_extras
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.rules.extras import ROUND_EXTRAS
from scorekeeper.rules.game import Game
from scorekeeper.rules.round import Round


def fingerprint(game: Game) -> str:
    """A hash that is equal for games with the same players, date, rules and rounds."""
    keys = [name_key(name) for name in game.names]
    rounds = [
        [
            {keys[s]: write_entry(replace(e, note="")) for s, e in r.entered.played.items()},
            None if r.entered.finisher is None else keys[r.entered.finisher],
            *_extras_of(r.entered),
        ]
        for r in game.live_rounds
    ]
    return digest(
        sorted(map(name_key, game.players)), game.details.played_on, write_rules(game.rules), rounds
    )


def _extras_of(round_: Round) -> list[object]:
    """A round's extras, as its fingerprint has them. Stored fingerprints fix the first three."""
    always = {"rummy": False, "big_gin": False, "upcard": "None"}
    given = write_extras(round_, ROUND_EXTRAS)
    if round_.wild:
        given["wild"] = round_.wild
    return [*(given.pop(key, absent) for key, absent in always.items()), *given.items()]


def stored_duplicates(games: Collection[Game]) -> dict[str, str]:
    """By fingerprint, the id of a stored game that has it now, or had it when it was imported."""
    found: dict[str, str] = {}
    for days in batches({game.details.played_on for game in games}):
        ids = db.session.scalars(select(GameRow.id).where(GameRow.played_on.in_(days))).all()
        found |= {fingerprint(stored.game): stored.id for stored in store.load_each(ids)}
    starts = select(EventRow.op, EventRow.game_id).where(EventRow.number == 1)
    for marks in batches(set(map(fingerprint, games))):
        found |= dict(db.session.execute(starts.where(EventRow.op.in_(marks))).all())
    return found
