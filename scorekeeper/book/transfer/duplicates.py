"""Recognises an imported game that the scorebook already holds, when the file gives no id."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum, auto

from sqlalchemy import func, select

from scorekeeper.book import store
from scorekeeper.book.database import batches, db
from scorekeeper.book.journal import digest
from scorekeeper.book.listing import AGE
from scorekeeper.book.models import EventRow, GameRow
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.names import Roster, name_key
from scorekeeper.formats.rounds import write_entry, write_extras
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.rules.extras import ROUND_EXTRAS
from scorekeeper.rules.game import Game
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.round import Round
from scorekeeper.rules.standings import standings

_MOST_COMPARED = 30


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
    """Fingerprints are stored, so these three keep their places and others count only if given."""
    always = {"rummy": False, "big_gin": False, "upcard": "None"}
    given = write_extras(round_, ROUND_EXTRAS)
    return [*(given.pop(key, absent) for key, absent in always.items()), *given.items()]


def stored_copies(games: Sequence[Game], stored: Iterable[StoredGame]) -> dict[str, list[str]]:
    """Maps each fingerprint to the ids of stored games that have it, or had it when imported."""
    prints = set(map(fingerprint, games))
    copies: dict[str, dict[str, None]] = defaultdict(dict)
    for one in stored:
        copies[fingerprint(one.game)][one.id] = None
    starts = select(EventRow.op, EventRow.game_id).where(EventRow.number == 1)
    for op, game_id in db.session.execute(starts) if prints else ():
        if op in prints:
            copies[op][game_id] = None
    return {mark: list(ids) for mark, ids in copies.items()}


def games_on(days: Iterable[str]) -> list[StoredGame]:
    query = select(GameRow.id).order_by(*AGE)
    return list(
        store.load_each(
            [
                i
                for some in batches(days)
                for i in db.session.scalars(query.where(GameRow.played_on.in_(some)))
            ]
        )
    )


def came_from_sheets(game_ids: Iterable[str]) -> set[str]:
    """Those that an import stored with no id of their own. Their first op is a fingerprint."""
    starts = select(EventRow).where(EventRow.number == 1, func.length(EventRow.op) == 64)
    rows = (
        r
        for some in batches(game_ids)
        for r in db.session.scalars(starts.where(EventRow.game_id.in_(some)))
    )
    return {row.game_id for row in rows if not row.payload["digest"]}


class Likeness(IntEnum):
    """How a sheet's game stands to a stored one, the closest first."""

    SAME = auto()
    READ_OTHERWISE = auto()
    """One has running totals where the other has round scores."""
    SHORTER = auto()
    GROWN = auto()
    MENDED = auto()
    OTHER = auto()


Figures = list[dict[str, int]]


def figures_of(game: Game, roster_of: Game | None = None) -> Figures:
    """Each counted round's scores, by the keys of the players' names in `roster_of`."""
    roster = Roster((roster_of or game).seats)
    seats = ((name, roster.find(name)) for name in game.names)
    keys = [name_key(name if seat is None else roster.names[seat]) for name, seat in seats]
    rounds = (row.recorded.verdict.scores for row in standings(game).counted_rows)
    return [{keys[seat]: score for seat, score in scores.items()} for scores in rounds if scores]


def likeness(stored: Game, sheet: Game) -> Likeness:
    ours, theirs = figures_of(stored), figures_of(sheet, stored)
    pairs = list(zip(ours, theirs, strict=False))
    cells = [(one.get(k) or 0, other.get(k) or 0) for one, other in pairs for k in one | other]
    differing = sum(one != other for one, other in cells)
    if not differing:
        same = Likeness.SAME if len(ours) == len(theirs) else Likeness.SHORTER
        return Likeness.GROWN if len(theirs) > len(ours) else same
    if ours == _summed(theirs) or theirs == _summed(ours):
        return Likeness.READ_OTHERWISE
    # Two short games may well share a figure, so most of theirs must agree.
    agreeing = sum(one == other != 0 for one, other in cells)
    is_alone = differing == 1 and agreeing and (len(pairs) > 1 or stored.details.played_on)
    return Likeness.MENDED if is_alone or agreeing >= differing * 2 > 2 else Likeness.OTHER


def differences(stored: Game, sheet: Game) -> str:
    names = {name_key(name): name for name in (*sheet.players, *stored.players)}
    rounds = enumerate(zip(figures_of(stored), figures_of(sheet, stored), strict=False), 1)
    found = [
        f"{names[key]}’s score in round {number} is {ours.get(key, 'blank')} here and "
        f"{theirs.get(key, 'blank')} on the sheet"
        for number, (ours, theirs) in rounds
        for key in ours | theirs
        if ours.get(key, 0) != theirs.get(key, 0)
    ]
    return listed(found[:5] + [f"{len(found) - 5} more differ"] * (len(found) > 5))


def _summed(rounds: Figures) -> Figures:
    totals: Counter[str] = Counter()
    summed = []
    for scores in rounds:
        totals.update(scores)
        summed.append({name: totals[name] for name in scores})
    return summed


def pair_up(
    stored: Sequence[StoredGame], sheets: Mapping[int, Game]
) -> dict[int, tuple[StoredGame, Likeness]]:
    """Finds the stored game that each of the sheets' games is a copy of, whatever its rules."""
    shelves = defaultdict(list)
    for one in stored:
        for clue in _clues(one.game):
            shelves[clue].append(one)
    candidates = []
    for key, game in sheets.items():
        near = {one.id: one for clue in _clues(game) for one in shelves[clue][:_MOST_COMPARED]}
        candidates += [(likeness(one.game, game), key, one) for one in near.values()]
    pairs: dict[int, tuple[StoredGame, Likeness]] = {}
    taken = set()
    for how, key, one in sorted(candidates, key=lambda candidate: candidate[0]):
        if how is not Likeness.OTHER and key not in pairs and one.id not in taken:
            pairs[key] = one, how
            taken.add(one.id)
    return pairs


def _clues(game: Game) -> Iterator[object]:
    """Things that two copies of a game share, so that not every pair has to be compared."""
    day, figures = game.details.played_on, figures_of(game)
    rounds = [frozenset((name, n) for name, n in scores.items() if n) for scores in figures]
    yield day, tuple(rounds)
    if day:
        yield day, frozenset(map(name_key, game.players))
    # Figures that were mended in one round leave the others alike.
    yield from ((day, at, *rounds[at : at + 2]) for at in range(min(len(rounds), 3)))
    yield from ((day, at, scores) for at, scores in enumerate(rounds[:2]))
