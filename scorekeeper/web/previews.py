"""Shows what a change would do before it is made."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.journal import digest
from scorekeeper.book.store import StoredGame
from scorekeeper.book.writes import change_game
from scorekeeper.rules.changes import Change
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Scorer
from scorekeeper.web.forms.signature import SignedForm
from scorekeeper.wording.change_preview import Effect, effect_of


@dataclass(frozen=True)
class Preview:
    effect: Effect | None = None
    doubts: tuple[str, ...] = ()

    @property
    def token(self) -> str:
        """A digest that the accept button sends back, so that it accepts only what was shown."""
        return digest(repr(self))


def effect_on(game: Game, change: Change) -> Effect:
    return effect_of(game, change.apply(game, Scorer()), getattr(change, "round_id", None))


def confirm(
    stored: StoredGame, decide: Callable[[Game], Change], *, then: str, **wording: object
) -> ResponseReturnValue:
    """Show a change's effect, and make it once signed. If the effect has changed, ask again."""
    form, accepted = SignedForm(request.form), request.form.get("accept", "")

    def decide_as_shown(game: Game) -> Change:
        change = decide(game)
        if Preview(effect_on(game, change)).token != accepted:
            raise ConflictError("The game has changed meanwhile. This is what it would do now.")
        return change

    status = 200
    if request.method == "POST":
        status = 422
        if form.validate():
            try:
                change_game(stored.id, form.signature(accepted), decide_as_shown)
            except ConflictError as error:
                form.form_errors.append(str(error))
                status = 409
            else:
                return redirect(then, 303)
    end_reading()
    preview = Preview(effect_on(stored.game, decide(stored.game)))
    page = render_template("confirm.html", stored=stored, form=form, preview=preview, **wording)
    return page, status
