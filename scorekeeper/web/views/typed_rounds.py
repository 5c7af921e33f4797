"""Typing a round: the next one, a forgotten one, or a correction."""

from collections.abc import Callable
from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import conflicts, event_log
from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError, VoidedError
from scorekeeper.book.grants import Scope
from scorekeeper.book.journal import Signature, digest
from scorekeeper.book.store import StoredGame
from scorekeeper.book.writes import change_game, is_applied
from scorekeeper.rules.changes import CorrectRound, InsertRound, RecordRound, find_round
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game
from scorekeeper.rules.phrases import with_names
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.standings import standings
from scorekeeper.web.access import for_guests
from scorekeeper.web.forms.ace_questions import AcesForm
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.signature import SignedForm
from scorekeeper.web.forms.typed_round import TypedRoundForm
from scorekeeper.web.loading import requested_game
from scorekeeper.web.previews import Preview
from scorekeeper.wording.change_preview import effect_of
from scorekeeper.wording.trail import happening

blueprint = Blueprint("typed_rounds", __name__, url_prefix="/games/<game_id>/rounds")

RoundChange = RecordRound | InsertRound | CorrectRound
Decide = Callable[[Game, Round], RoundChange]


@blueprint.route("/new", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def new(game_id: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    form = TypedRoundForm(stored.game, request.form)
    page = _Page(stored, form, None, f"Round {stored.game.number_at(None)}")

    def decide(game: Game, entered: Round) -> RoundChange:
        return conflicts.record_after(game, _fresh_id(game, form), entered, form.after.value)

    try:
        return page.answer(decide)
    except ConflictError as error:
        form.catch_up(requested_game(game_id).game)
        return page.refuse(f"{error} If yours is a different round, save it again.", 409)


@blueprint.route("/insert", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def insert(game_id: str) -> ResponseReturnValue:
    stored, before = requested_game(game_id), request.args.get("before") or None
    if before is not None:
        find_round(stored.game, before)
    form = TypedRoundForm(stored.game, request.form)
    heading = f"A forgotten round {stored.game.number_of(before or '')}"
    page = _Page(stored, form, SignedForm(request.form), heading)
    try:
        return page.answer(
            lambda game, entered: InsertRound(_fresh_id(game, form), entered, before)
        )
    except ConflictError as error:
        form.catch_up(stored.game)
        return page.refuse(f"{error} If yours is a different round, save it again.", 409)


@blueprint.route("/<round_id>/correct", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def correct(game_id: str, round_id: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    form = TypedRoundForm(stored.game, request.form, find_round(stored.game, round_id))
    heading = f"Edit round {stored.game.number_of(round_id)}"
    page = _Page(stored, form, SignedForm(request.form), heading)

    def decide(game: Game, entered: Round) -> RoundChange:
        return conflicts.correct(game, round_id, entered, form.base_revision.value)

    try:
        return page.answer(decide)
    except VoidedError as error:
        return page.refuse(f"{error} Your typing is kept here.", 409)
    except ConflictError:
        revisions = event_log.revisions(requested_game(game_id), round_id)
        unseen = revisions[form.base_revision.value or 1 :]
        form.base_revision.data = str(len(revisions))
        return page.refuse(
            "Someone else corrected this round while you were typing. Their change is below, and "
            "your own typing is kept.",
            409,
            theirs=[happening(revision.step) for revision in unseen],
        )


def _fresh_id(game: Game, form: TypedRoundForm) -> str:
    round_id: str = form.round_id.value or str(uuid4())
    if game.position_of(round_id) is not None:
        raise ConflictError("This form has recorded a round already.")
    return round_id


class _Page:
    """The form, its preview and its saving. A signed change is always previewed first."""

    def __init__(
        self, stored: StoredGame, form: TypedRoundForm, signed: SignedForm | None, heading: str
    ) -> None:
        self.stored, self.form, self.signed, self.heading = stored, form, signed, heading
        self.aces: AcesForm | None = None

    def answer(self, decide: Decide) -> ResponseReturnValue:
        if request.method != "POST":
            return self._render()
        if not all(form.validate() for form in (self.form, self.signed) if form is not None):
            return self._render(), 422
        try:
            return self._save(decide)
        except InputError as error:
            return self.refuse(as_sentence(error), 422)

    def refuse(self, message: str, status: int, **extra: object) -> ResponseReturnValue:
        self.form.form_errors.append(message)
        return self._render(**extra), status

    def _save(self, decide: Decide) -> ResponseReturnValue:
        stored, entered = self.stored, self.form.round()
        refuse_unscorable(stored.game.rules, entered, stored.game.names)
        end_reading()
        self.aces = AcesForm(stored.game, entered, request.form)
        if not self.aces.is_answered:
            return self._render()
        entered = self.aces.marked_round()
        content = (self.form.round_id.value, self.form.base_revision.value, repr(entered))
        signature = (
            Signature(digest(*content)) if self.signed is None else self.signed.signature(*content)
        )
        if not is_applied(stored.id, signature.op):
            end_reading()
            preview = self._preview(decide(stored.game, entered))
            if preview != Preview() and request.form.get("accept") != preview.token:
                return self._render(preview=preview)
            change_game(stored.id, signature, lambda game: decide(game, entered))
        return redirect(url_for("games.show", game_id=stored.id), 303)

    def _preview(self, change: RoundChange) -> Preview:
        game, entered = self.stored.game, change.entered
        after = change.apply(game, Referee())
        recorded = find_round(after, change.round_id)
        row = next((row for row in standings(after).rows if row.recorded is recorded), None)
        doubts = [with_names(flag.text, game.names) for flag in (row or recorded.verdict).flags]
        doubts += [
            f"Nothing was entered for {game.names[seat]}, who is not marked as sitting out."
            for seat, entry in entered.entries.items()
            if entry == Entry() and (game.rules.traits.counts_tables or seat != entered.finisher)
            if entered.out is not None or not game.rules.traits.ends_by_knock
        ]
        effect = None if self.signed is None else effect_of(game, after, change.round_id)
        return Preview(effect, tuple(doubts))

    def _render(self, **extra: object) -> str:
        return render_template("rounds/typed.html", **vars(self), **extra)
