"""A round's own page, its receipts, and voiding, restoring or putting it back."""

from dataclasses import replace

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import event_log
from scorekeeper.book.grants import Scope
from scorekeeper.book.slips import slips_of
from scorekeeper.rules.changes import (
    Change,
    CorrectRound,
    RestoreRound,
    VoidRound,
    find_round,
    lineage,
)
from scorekeeper.rules.errors import NotFoundError
from scorekeeper.rules.game import Game
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.web.access import for_guests
from scorekeeper.web.loading import requested_game
from scorekeeper.web.previews import confirm
from scorekeeper.wording.receipts import evidence, write_evidence
from scorekeeper.wording.trail import trail

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<game_id>/rounds/<round_id>")


@blueprint.get("")
@for_guests(Scope.WATCH)
def show(game_id: str, round_id: str) -> str:
    stored = requested_game(game_id)
    ids = lineage(stored.game, round_id)
    return render_template(
        "rounds/show.html",
        stored=stored,
        recorded=find_round(stored.game, round_id),
        happenings=[told for told in trail(event_log.steps(stored)) if told.round_id in ids],
    )


@blueprint.get("/receipts/<int:seat>")
@for_guests(Scope.WATCH)
def receipt(game_id: str, round_id: str, seat: int) -> str:
    stored = requested_game(game_id)
    recorded = find_round(stored.game, round_id)
    found = evidence(stored.game, recorded, seat, slips_of(stored).handed_in.get(round_id, ()))
    return render_template(
        "rounds/receipt.html",
        stored=stored,
        recorded=recorded,
        seat=seat,
        evidence=found,
        text=write_evidence(stored.game, found),
    )


@blueprint.route("/void", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def void(game_id: str, round_id: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    return confirm(
        stored,
        lambda _: VoidRound(round_id),
        then=url_for("games.show", game_id=stored.id),
        verb=f"Void round {stored.game.number_of(round_id)}",
        remarks=["It comes off the sheet but stays on record, and can be restored."],
    )


@blueprint.route("/restore", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def restore(game_id: str, round_id: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    return confirm(
        stored,
        lambda _: RestoreRound(round_id),
        then=url_for("games.show", game_id=stored.id),
        verb=f"Restore round {stored.game.number_of(round_id)}",
        remarks=["It goes back on the sheet, in its old place."],
    )


@blueprint.route("/revisions/<int:number>", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def put_back(game_id: str, round_id: str, number: int) -> ResponseReturnValue:
    stored = requested_game(game_id)
    by_number = dict(enumerate(event_log.revisions(stored, round_id), 1))
    if number not in by_number:
        raise NotFoundError(f"This round has no revision {number}.")
    revision = by_number[number]

    def decide(game: Game) -> Change:
        # A switch of rules gave the round its wild rank afresh, and that one stays.
        is_same_schedule = revision.step.after.rules.schedule == game.rules.schedule
        entered, present_wild = revision.recorded.entered, find_round(game, round_id).entered.wild
        if not is_same_schedule:
            entered = replace(entered, wild=present_wild)
        elif present_wild:
            entered = entered.with_usual_wild("")  # Left unsaid, the present rank would stay.
        refuse_unscorable(game.rules, entered, game.names)  # The rules may have changed.
        return CorrectRound(round_id, entered)

    return confirm(
        stored,
        decide,
        then=url_for(".show", game_id=stored.id, round_id=round_id),
        verb=f"Put back revision {number}",
        remarks=["This makes a new revision. The ones in between stay on record."],
    )
