"""Past games: finding them, editing their details, and the bin."""

from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import listing
from scorekeeper.book.journal import Signature
from scorekeeper.book.writes import change_game
from scorekeeper.rules.changes import Change, SetBinned, SetDetails
from scorekeeper.web.forms.history import BIN, DetailsForm, FilterForm
from scorekeeper.web.loading import load_game, stored_id

blueprint = Blueprint("history", __name__)

PAGE_SIZE = 24


@blueprint.get("/history")
def show() -> ResponseReturnValue:
    form = FilterForm(request.args)
    wanted = form.wanted()
    games = listing.newest_games(PAGE_SIZE + 1, wanted, form.before.value) if wanted else []
    older = None
    if len(games) > PAGE_SIZE:
        older = url_for(".show", before=games[PAGE_SIZE - 1].id, **form.chosen)  # type: ignore[arg-type]
    page = render_template("history/show.html", form=form, games=games[:PAGE_SIZE], older=older)
    return page, 200 if wanted else 422


@blueprint.route("/games/<game_id>/details", methods=["GET", "POST"])
def edit(game_id: str) -> ResponseReturnValue:
    stored = load_game(game_id)
    form = DetailsForm(request.form, obj=stored.game.details)
    if request.method == "POST" and form.validate():
        _change(game_id, SetDetails(form.details()))
        return redirect(url_for("games.show", game_id=stored.id), 303)
    return render_template(
        "history/edit.html", stored=stored, form=form
    ), 422 if form.errors else 200


@blueprint.post("/games/<game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    _change(game_id, SetBinned(True))
    return redirect(url_for(".show", status=BIN), 303)


@blueprint.post("/games/<game_id>/restore")
def restore(game_id: str) -> ResponseReturnValue:
    _change(game_id, SetBinned(False))
    return redirect(url_for("games.show", game_id=stored_id(game_id)), 303)


def _change(game_id: str, change: Change) -> None:
    change_game(stored_id(game_id), Signature(str(uuid4())), lambda _: change)
