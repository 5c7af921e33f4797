"""Checks that the sender of a round knew the game as it stands."""

from scorekeeper.book.errors import ConflictError, VoidedError
from scorekeeper.rules.changes import CorrectRound, RecordRound, find_round
from scorekeeper.rules.game import Game
from scorekeeper.rules.round import Round


def record_after(game: Game, round_id: str, entered: Round, after: str | None) -> RecordRound:
    known = -1 if after is None else game.position_of(after)
    if known is None:
        raise ConflictError("This round follows one that the game does not hold.")
    if unseen := [recorded.id for recorded in game.rounds[known + 1 :] if not recorded.voided]:
        number = game.number_at(known + 1)
        raise ConflictError(f"Round {number} was recorded from another device first.", unseen)
    return RecordRound(round_id, entered)


def record_as_number(game: Game, round_id: str, entered: Round, number: int) -> RecordRound:
    following = game.number_at(None)
    if number != following:
        raise ConflictError(f"The next round is number {following}, not {number}.")
    return RecordRound(round_id, entered)


def refuse_if_changed(game: Game, round_id: str, base_revision: int) -> None:
    """Raises a conflict unless the round is still on the score sheet, at this revision."""
    recorded = find_round(game, round_id)
    if recorded.voided:
        raise VoidedError
    if base_revision != recorded.revision:
        raise ConflictError(
            f"This round is at revision {recorded.revision}, not {base_revision}: "
            "someone else has corrected it."
        )


def correct(game: Game, round_id: str, entered: Round, base_revision: int | None) -> CorrectRound:
    recorded = find_round(game, round_id)
    if base_revision is None and not recorded.is_as_in(entered):
        raise ConflictError(
            "This round is already recorded, with other entries. To correct it, send "
            f"“base_revision”: {recorded.revision}."
        )
    if base_revision is not None:
        refuse_if_changed(game, round_id, base_revision)
    return CorrectRound(round_id, entered)
