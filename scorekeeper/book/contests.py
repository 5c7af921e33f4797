"""How a contest went from game to game: the race in a series, and the rivalry of two players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

from scorekeeper.book.league import League
from scorekeeper.book.listing import Filter
from scorekeeper.book.models import PlayerRow
from scorekeeper.book.records import Record, career, showings_in


@dataclass(frozen=True)
class Meeting:
    game_id: str
    played_on: str
    totals: tuple[int, int]
    won: tuple[bool, bool]
    ahead: int | None
    """Which of the two finished ahead, 0 or 1, or None if they were level."""

    @property
    def margin(self) -> int:
        return abs(self.totals[0] - self.totals[1])


@dataclass(frozen=True)
class HeadToHead:
    meetings: list[Meeting]
    """The newest first."""

    def wins(self, side: int) -> int:
        return sum(meeting.won[side] for meeting in self.meetings)

    def times_ahead(self, side: int) -> int:
        return sum(meeting.ahead == side for meeting in self.meetings)

    @property
    def widest(self) -> Meeting | None:
        decided = (meeting for meeting in self.meetings if meeting.ahead is not None)
        return max(decided, key=lambda meeting: meeting.margin, default=None)

    @property
    def streak(self) -> list[Meeting]:
        """The latest games in a row in which the same one finished ahead."""
        return list(
            takewhile(
                lambda one: one.ahead is not None and one.ahead == self.meetings[0].ahead,
                self.meetings,
            )
        )


def head_to_head(one: PlayerRow, other: PlayerRow, wanted: Filter) -> HeadToHead:
    meetings = []
    for seats in _by_game(showings_in(wanted, one.id, other.id)):
        if len(seats) == 2 and (seats[0].team is None or seats[0].team != seats[1].team):
            a, b = sorted(seats, key=lambda seat: seat.player_id != one.id)
            ahead = None if a.rank == b.rank else int(b.rank < a.rank)
            meetings.append(
                Meeting(a.game_id, a.played_on, (a.total, b.total), (a.won, b.won), ahead)
            )
    return HeadToHead(meetings[::-1])


def race(wanted: Filter) -> list[Counter[int]]:
    """Each player's wins so far, by their id: before the first game, and after each."""
    steps = [Counter[int]()]
    for seats in _by_game(showings_in(wanted)):
        steps.append(steps[-1] + Counter(seat.player_id for seat in seats if seat.won))
    return steps


def best_records(table: League, wanted: Filter) -> dict[str, tuple[PlayerRow, Record]]:
    """The best of the players' records, by title. Points count only if they can be compared."""
    best: dict[str, tuple[int, PlayerRow, Record]] = {}
    for place in table.places:
        own = career(place.player, wanted)
        entries = [("Longest streak", own.longest_streak, 1)]
        for under in own.by_rules if table.has_points else ():
            entries.append(("Best round", under.best_round, under.rules.direction))
            entries.append(("Biggest comeback", under.comeback, 1))
        for title, record, direction in entries:
            if record and (title not in best or record.figure * direction > best[title][0]):
                best[title] = record.figure * direction, place.player, record
    return {title: (player, record) for title, (_, player, record) in best.items()}


def _by_game(seats: Sequence[Any]) -> Iterator[list[Any]]:
    return (list(of_game) for _, of_game in groupby(seats, lambda seat: seat.game_id))
