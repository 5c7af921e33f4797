"""Recognises an imported game that the scorebook already holds, when the file gives no id."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import select

from scorekeeper.book import store
from scorekeeper.book.database import batches, db
from scorekeeper.book.journal import digest
from scorekeeper.book.models import EventRow, GameRow
from scorekeeper.formats.names import Roster, name_key
from scorekeeper.formats.rounds import write_entry
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import standings


def fingerprint(game: Game) -> str:
    """A hash that is equal for games with the same players, date, rules and rounds."""
    keys = [name_key(name) for name in game.names]
    rounds = [
        [
            {keys[s]: write_entry(replace(e, note="")) for s, e in r.entered.played.items()},
            None if r.entered.finisher is None else keys[r.entered.finisher],
            r.entered.rummy,
            r.entered.big_gin,
            str(r.entered.upcard),
        ]
        for r in game.live_rounds
    ]
    return digest(
        sorted(map(name_key, game.players)), game.details.played_on, write_rules(game.rules), rounds
    )


def holds_the_sheet(stored: Game, sheet: Game) -> bool:
    """Whether the stored game has all of a spreadsheet's scores. It may have later rounds too."""
    roster = Roster(stored.seats)
    theirs = [
        {roster.find(sheet.names[seat]): score for seat, score in r.verdict.scores.items()}
        for r in sheet.live_rounds
    ]
    return theirs == [r.verdict.scores for r in stored.live_rounds[: len(theirs)]]


def stored_copies(games: Iterable[Game]) -> dict[str, list[str]]:
    """Maps each fingerprint to the ids of stored games that have it, or had it when imported."""
    shapes, prints = set(), set()
    for game in games:
        shapes.add((game.details.played_on, standings(game).rounds_counted))
        prints.add(fingerprint(game))
    query = select(GameRow.id, GameRow.played_on, GameRow.rounds_counted)
    alike = [
        game_id
        for days in batches({day for day, _ in shapes})
        for game_id, *shape in db.session.execute(query.where(GameRow.played_on.in_(days)))
        if tuple(shape) in shapes
    ]
    copies: dict[str, dict[str, None]] = defaultdict(dict)
    for stored in store.load_each(alike):
        copies[fingerprint(stored.game)][stored.id] = None
    starts = select(EventRow.op, EventRow.game_id).where(EventRow.number == 1)
    for op, game_id in db.session.execute(starts) if prints else ():
        if op in prints:
            copies[op][game_id] = None
    return {mark: list(ids) for mark, ids in copies.items()}
