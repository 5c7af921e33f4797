"""How a contest went from game to game: the race in a series, and the rivalry of two players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Any

from scorekeeper.book.league import League
from scorekeeper.book.listing import Filter
from scorekeeper.book.models import PlayerRow
from scorekeeper.book.records import Record, career, rules_of, showings_in


@dataclass(frozen=True)
class Meeting:
    game_id: str
    played_on: str
    totals: tuple[int, int]
    """In a partnership these are the teams' totals."""
    in_teams: bool
    won: tuple[bool, bool]
    ahead: int | None
    """Which of the two finished ahead, 0 or 1, or None if they were level."""
    lowest_wins: bool

    @property
    def margin(self) -> int:
        """The gap between the totals, or 0 unless the one who is ahead has the better total."""
        if self.ahead is None:
            return 0
        lead = self.totals[self.ahead] - self.totals[1 - self.ahead]
        return max(0, -lead if self.lowest_wins else lead)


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
        decided = (meeting for meeting in self.meetings if meeting.margin)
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
    showings = showings_in(replace(wanted, rival_ids=(one.id, other.id)), one.id, other.id)
    rules = rules_of({seat.scoring: seat.game_id for seat in showings})
    for seats in _by_game(showings):
        ours, theirs = sorted(seats, key=lambda seat: seat.player_id != one.id)
        meeting = Meeting(
            game_id=ours.game_id,
            played_on=ours.played_on,
            totals=(ours.side_total, theirs.side_total),
            in_teams=ours.team is not None,
            won=(ours.won, theirs.won),
            ahead=None if ours.rank == theirs.rank else int(theirs.rank < ours.rank),
            lowest_wins=rules[ours.scoring].direction < 0,
        )
        meetings.append(meeting)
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
