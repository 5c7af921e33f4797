"""The standings of a selection of games. The pad's leaderboard.js does the same sums."""

from dataclasses import dataclass, replace

from sqlalchemy import case, func, select

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.listing import Filter
from scorekeeper.book.models import GameRow, PlayerRow, SeatRow
from scorekeeper.rules.stakes import Payment, settle_up


@dataclass(frozen=True)
class Place:
    player: PlayerRow
    games: int
    wins: int
    points: int
    balance: int


@dataclass(frozen=True)
class Leaderboard:
    games: int
    places: list[Place]
    has_points: bool
    """Points can be compared only if all the games were scored alike."""
    is_provisional: bool
    """One of the games has an open dispute."""

    @property
    def wins(self) -> dict[str, int]:
        return {place.player.name: place.wins for place in self.places}

    @property
    def payments(self) -> list[Payment]:
        return settle_up({place.player.name: place.balance for place in self.places})


def leaderboard(wanted: Filter) -> Leaderboard:
    """The standings of the wanted games that are finished, not binned, and have a round."""
    conditions = list(replace(wanted, finished=True, binned=False).conditions())
    conditions.append(GameRow.rounds_counted > 0)
    disputes = func.sum(case((GameRow.disputed, 1), else_=0))
    kinds = select(func.count(), func.min(GameRow.id), disputes).where(*conditions)
    scorings = db.session.execute(kinds.group_by(GameRow.scoring)).all()
    examples = [game_id for _, game_id, _ in scorings]
    direction, points = 0, SeatRow.total
    if len(examples) == 1:
        example = db.session.get_one(GameRow, examples[0])
        rules = codec.load_ruleset(example.state["rules"])
        direction = rules.direction
        if not rules.traits.has_cards:
            points = SeatRow.side_total  # A team has one score, which each member shares.
    sums = (case((SeatRow.won, 1), else_=0), points, SeatRow.balance)
    query = (
        select(PlayerRow, func.count(), *map(func.sum, sums))
        .select_from(GameRow)
        .join(SeatRow)
        .join(PlayerRow)
        .where(SeatRow.rounds_played > 0, *conditions)
        .group_by(PlayerRow.id)
    )
    places = [Place(player, *map(int, figures)) for player, *figures in db.session.execute(query)]
    places.sort(key=lambda p: (-p.wins, p.games, -direction * p.points, p.player.name_key))
    return Leaderboard(
        games=sum(games for games, _, _ in scorings),
        places=places,
        has_points=bool(direction),
        is_provisional=any(disputed for _, _, disputed in scorings),
    )
