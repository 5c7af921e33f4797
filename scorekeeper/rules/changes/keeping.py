"""Changes to how a game is kept, such as its details, series and names. No score changes."""

from dataclasses import dataclass, replace

from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.game import Details, Game, Stake
from scorekeeper.rules.referee import Referee


@dataclass(frozen=True)
class SetDetails(Change):
    type = "set_details"
    details: Details

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, details=self.details)


@dataclass(frozen=True)
class SetSeries(Change):
    type = "set_series"
    series: str

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, series=self.series)


@dataclass(frozen=True)
class SetStake(Change):
    type = "set_stake"
    stake: Stake | None

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, stake=self.stake)


@dataclass(frozen=True)
class SetBinned(Change):
    type = "set_binned"
    binned: bool

    def apply(self, game: Game, referee: Referee) -> Game:
        return replace(game, binned=self.binned)


@dataclass(frozen=True)
class RenameSeat(Change):
    """Renames a player. The old name still matches, since a phone's unsent rounds may use it."""

    type = "rename"
    seat: int
    name: str

    def apply(self, game: Game, referee: Referee) -> Game:
        return game.with_seat(self.seat, game.seats[self.seat].renamed(self.name))


@dataclass(frozen=True)
class SetAside(Change):
    """Stands in for another copy's change that was dropped or replaced, so that it comes once."""

    type = "set_aside"
    round_id: str | None
    """The round that the change was about, by the id that it has in this copy."""

    def apply(self, game: Game, referee: Referee) -> Game:
        return game
