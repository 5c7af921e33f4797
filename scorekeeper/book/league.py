"""The standings of a selection of games. static/js/pad/scoring/league.js does the same sums."""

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
class League:
    games: int
    places: list[Place]
    has_points: bool
    """Points can be compared only if all the games were scored alike."""

    @property
    def wins(self) -> dict[str, int]:
        return {place.player.name: place.wins for place in self.places}

    @property
    def payments(self) -> list[Payment]:
        return settle_up({place.player.name: place.balance for place in self.places})


def league(wanted: Filter) -> League:
    """Only the finished games outside the bin count."""
    conditions = list(replace(wanted, finished=True, binned=False).conditions())
    with_rounds = func.min(case((GameRow.rounds_counted > 0, GameRow.id)))
    kinds = select(func.count(), with_rounds).where(*conditions).group_by(GameRow.scoring)
    scorings = db.session.execute(kinds).all()
    examples = [game_id for _, game_id in scorings if game_id]
    direction = 0
    if len(examples) == 1:
        example = db.session.get_one(GameRow, examples[0])
        direction = codec.load_ruleset(example.state["rules"]).direction
    sums = (case((SeatRow.won, 1), else_=0), SeatRow.total, SeatRow.balance)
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
    return League(sum(games for games, _ in scorings), places, has_points=bool(direction))
