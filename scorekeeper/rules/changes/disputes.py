"""Raising and closing disputes."""

from dataclasses import dataclass, replace

from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.changes.rounds import find_round
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.game import Dispute, Game, Settlement
from scorekeeper.rules.referee import Referee


@dataclass(frozen=True)
class OpenDispute(Change):
    type = "dispute"
    dispute_id: str
    round_id: str
    seat: int | None
    claim: str
    by: str

    def apply(self, game: Game, referee: Referee) -> Game:
        if any(dispute.id == self.dispute_id for dispute in game.disputes):
            return game
        revision = find_round(game, self.round_id).revision
        dispute = Dispute(self.dispute_id, self.round_id, self.seat, self.claim, self.by, revision)
        return replace(game, disputes=(*game.disputes, dispute))


@dataclass(frozen=True)
class CloseDispute(Change):
    type = "close_dispute"
    dispute_id: str
    settlement: Settlement
    note: str = ""
    agreed: tuple[int, ...] = ()

    def apply(self, game: Game, referee: Referee) -> Game:
        dispute = find_dispute(game, self.dispute_id)
        if dispute.settlement is not None:
            raise InputError(f"this dispute is already closed, as “{dispute.settlement}”.")
        closed = replace(dispute, settlement=self.settlement, note=self.note, agreed=self.agreed)
        if self.settlement is Settlement.CORRECTED:
            recorded = find_round(game, dispute.round_id)
            if recorded.revision == dispute.revision and not recorded.voided:
                raise InputError(
                    "the round is unchanged. Correct it first, then close the dispute."
                )
            closed = replace(closed, corrected_in=recorded.revision)
        return replace(game, disputes=tuple(closed if d is dispute else d for d in game.disputes))


def find_dispute(game: Game, dispute_id: str) -> Dispute:
    for dispute in game.disputes:
        if dispute.id == dispute_id:
            return dispute
    raise NotFoundError("This game has no such dispute.")
