"""Raising a dispute, and settling it."""

from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from scorekeeper.book.grants import Scope
from scorekeeper.book.writes import change_game
from scorekeeper.rules.changes import CloseDispute, OpenDispute, find_dispute, find_round
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Settlement
from scorekeeper.web.access import for_guests
from scorekeeper.web.forms.disputes import WHOLE_ROUND, DisputeForm, SettlementForm
from scorekeeper.web.forms.fields import as_sentence, seat_choices
from scorekeeper.web.loading import load_game

blueprint = Blueprint("disputes", __name__, url_prefix="/games/<game_id>")


@blueprint.route("/rounds/<round_id>/dispute", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def new(game_id: str, round_id: str) -> ResponseReturnValue:
    stored = load_game(game_id)
    recorded = find_round(stored.game, round_id)
    form = DisputeForm(request.form, seat=request.args.get("seat", WHOLE_ROUND))
    form.seat.choices = [*seat_choices(stored.game), SelectChoice(WHOLE_ROUND, "The whole round")]
    if request.method == "POST" and form.validate():
        seat = None if form.seat.data == WHOLE_ROUND else int(form.seat.data)
        change = OpenDispute(str(uuid4()), round_id, seat, form.claim.value, form.by.value)
        written = change_game(stored.id, form.signature(seat, change.claim), lambda _: change)
        raised = written.stored.game.disputes[-1]
        return redirect(url_for(".show", game_id=stored.id, dispute_id=raised.id), 303)
    page = render_template("disputes/new.html", stored=stored, recorded=recorded, form=form)
    return page, 422 if form.errors else 200


@blueprint.route("/disputes/<dispute_id>", methods=["GET", "POST"])
@for_guests(Scope.WATCH)
def show(game_id: str, dispute_id: str) -> ResponseReturnValue:
    stored = load_game(game_id)
    dispute = find_dispute(stored.game, dispute_id)
    recorded = find_round(stored.game, dispute.round_id)
    changed = recorded.revision > dispute.revision or recorded.voided
    form = SettlementForm(request.form, settlement=Settlement.CORRECTED if changed else None)
    form.agreed.choices = seat_choices(stored.game)
    if request.method == "POST" and form.validate():
        settlement, agreed = Settlement(form.settlement.data), dict.fromkeys(form.agreed.data or ())
        change = CloseDispute(dispute_id, settlement, form.note.value or "", tuple(agreed))
        try:
            change_game(stored.id, form.signature(repr(change)), lambda _: change)
        except InputError as error:
            form.form_errors.append(as_sentence(error))
        else:
            return redirect(request.path, 303)
    page = render_template(
        "disputes/show.html",
        stored=stored,
        dispute=dispute,
        recorded=recorded,
        changed=changed,
        form=form,
    )
    return page, 422 if form.errors else 200
