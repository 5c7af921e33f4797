"""The race for a series, and the best records in it."""

from collections import Counter

from scorekeeper.book.leaderboard import Leaderboard
from scorekeeper.book.listing import Filter
from scorekeeper.book.models import PlayerRow
from scorekeeper.book.records import Record, by_game, career, showings_in


def race(wanted: Filter) -> list[Counter[int]]:
    """Each player's wins so far, by their id: before the first game, and after each."""
    steps = [Counter[int]()]
    for seats in by_game(showings_in(wanted)):
        steps.append(steps[-1] + Counter(seat.player_id for seat in seats if seat.won))
    return steps


def best_records(table: Leaderboard, wanted: Filter) -> dict[str, tuple[PlayerRow, Record]]:
    """The best of the players' records, by title. Points count only if they can be compared."""
    best: dict[str, tuple[int, PlayerRow, Record]] = {}
    for place in table.places:
        own = career(place.player, wanted)
        entries = [("Longest streak", own.longest_streak, 1)]
        if table.has_points:
            for under in own.by_rules:
                entries.append(("Best round", under.best_round, under.rules.direction))
                entries.append(("Biggest comeback", under.comeback, 1))
        for title, record, direction in entries:
            if record and (title not in best or record.figure * direction > best[title][0]):
                best[title] = record.figure * direction, place.player, record
    return {title: (player, record) for title, (_, player, record) in best.items()}
