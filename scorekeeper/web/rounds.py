"""Typing a round."""

from dataclasses import dataclass, field
from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import conflicts
from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.store import StoredGame
from scorekeeper.book.writes import Signature, change_game, digest
from scorekeeper.rules.changes import Change, RecordRound
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.standings import standings
from scorekeeper.rules.wording import with_names
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.typed_round import TypedRoundForm
from scorekeeper.web.loading import load_game

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<game_id>/rounds")


@dataclass(frozen=True)
class Review:
    doubts: list[str] = field(default_factory=list)

    @property
    def token(self) -> str:
        """Sent back by "Record anyway", which so waves through only the doubts that were shown."""
        return digest(self.doubts)


@blueprint.route("/new", methods=["GET", "POST"])
def new(game_id: str) -> ResponseReturnValue:
    stored = load_game(game_id)
    game = stored.game
    end_reading()
    if request.method != "POST":
        return _page(stored, _aimed_at_next_round(TypedRoundForm(game), game))
    form = TypedRoundForm(game, request.form)
    if not form.validate():
        return _page(stored, form), 422
    try:
        return _record(stored, form)
    except InputError as error:
        form.form_errors.append(as_sentence(error))
        return _page(stored, form), 422
    except ConflictError as error:
        form.form_errors.append(f"{error} If yours is a different round, save it again.")
        stored = load_game(game_id)
        return _page(stored, _aimed_at_next_round(form, stored.game)), 409


def _record(stored: StoredGame, form: TypedRoundForm) -> ResponseReturnValue:
    entered, round_id = form.round(), form.round_id.value or str(uuid4())
    refuse_unscorable(stored.game.rules, entered, stored.game.names)
    if stored.game.position_of(round_id) is None:
        review = _review(stored.game, entered)
        if review.doubts and request.form.get("anyway") != review.token:
            return _page(stored, form, review)

    def decide(game: Game) -> Change:
        if game.position_of(round_id) is not None:
            raise ConflictError("This form has recorded a round already.")
        return conflicts.record_after(game, round_id, entered, form.after.value)

    change_game(stored.id, Signature(digest(round_id, repr(entered))), decide)
    return redirect(url_for("games.show", game_id=stored.id), 303)


def _review(game: Game, entered: Round) -> Review:
    row = standings(RecordRound("", entered).apply(game, Referee())).rows[-1]
    doubts = [with_names(flag.text, game.names) for flag in row.flags]
    doubts += [
        f"Nothing was entered for {game.names[seat]}, who is not marked as sitting out."
        for seat, entry in entered.entries.items()
        if entry == Entry() and (game.rules.counts_tables or seat != entered.finisher)
    ]
    return Review(doubts)


def _aimed_at_next_round(form: TypedRoundForm, game: Game) -> TypedRoundForm:
    form.round_id.data = str(uuid4())
    form.after.data = game.last_round.id if game.last_round else ""
    return form


def _page(stored: StoredGame, form: TypedRoundForm, review: Review | None = None) -> str:
    return render_template(
        "rounds/typed.html", stored=stored, game=stored.game, form=form, review=review
    )
