"""How two players have done against each other, game by game."""

from dataclasses import dataclass, replace
from itertools import takewhile

from scorekeeper.book.listing import Filter
from scorekeeper.book.models import PlayerRow
from scorekeeper.book.records import by_game, rules_of, showings_in


@dataclass(frozen=True)
class GameBetween:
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
    games: list[GameBetween]
    """The newest first."""

    def wins(self, side: int) -> int:
        return sum(game.won[side] for game in self.games)

    def times_ahead(self, side: int) -> int:
        return sum(game.ahead == side for game in self.games)

    @property
    def widest(self) -> GameBetween | None:
        decided = (game for game in self.games if game.margin)
        return max(decided, key=lambda game: game.margin, default=None)

    @property
    def streak(self) -> list[GameBetween]:
        """The latest games in a row in which the same one finished ahead."""
        return list(
            takewhile(
                lambda one: one.ahead is not None and one.ahead == self.games[0].ahead,
                self.games,
            )
        )


def head_to_head(one: PlayerRow, other: PlayerRow, wanted: Filter) -> HeadToHead:
    games = []
    showings = showings_in(replace(wanted, rival_ids=(one.id, other.id)), one.id, other.id)
    rules = rules_of({seat.scoring: seat.game_id for seat in showings})
    for seats in by_game(showings):
        ours, theirs = sorted(seats, key=lambda seat: seat.player_id != one.id)
        game = GameBetween(
            game_id=ours.game_id,
            played_on=ours.played_on,
            totals=(ours.side_total, theirs.side_total),
            in_teams=ours.team is not None,
            won=(ours.won, theirs.won),
            ahead=None if ours.rank == theirs.rank else int(theirs.rank < ours.rank),
            lowest_wins=rules[ours.scoring].direction < 0,
        )
        games.append(game)
    return HeadToHead(games[::-1])
