"""Past games: finding them, editing their details, and the bin."""

from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import listing
from scorekeeper.book.journal import Signature
from scorekeeper.book.league import league
from scorekeeper.book.moving import put_in_series
from scorekeeper.book.series import id_of_series
from scorekeeper.book.writes import change_game
from scorekeeper.formats.names import read_name
from scorekeeper.rules.changes import Change, SetBinned, SetDetails
from scorekeeper.rules.errors import InputError, within
from scorekeeper.web.forms.history import BIN, DetailsForm, FilterForm
from scorekeeper.web.loading import load_game, stored_id
from scorekeeper.web.paging import page_of_games

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def show() -> ResponseReturnValue:
    form = FilterForm(request.args)
    wanted = form.searched()
    games, older = page_of_games(wanted, form.before.value, form.chosen) if wanted else ([], None)
    is_selection = form.chosen and form.status.data in ("", "finished")
    page = render_template(
        "history/show.html",
        form=form,
        games=games,
        older=older,
        table=league(wanted) if wanted and is_selection else None,
    )
    return page, 200 if wanted else 422


@blueprint.post("/history/series")
def set_series() -> ResponseReturnValue:
    """Moves the ticked games, or all that the address's filters match."""
    form, name = FilterForm(request.args), ""
    if "take-out" not in request.form:
        with within("Series"):
            name = read_name(request.form.get("series", ""))
    game_ids = [stored_id(one) for one in dict.fromkeys(request.form.getlist("game"))]
    if "all" in request.form and (wanted := form.searched()):
        game_ids = listing.ids_of(wanted)
    if not game_ids:
        raise InputError("No game was ticked. Go back, and tick the games to move.")
    put_in_series(game_ids, name)
    if name:
        return redirect(url_for("series.show", series_id=id_of_series(name)), 303)
    return redirect(url_for(".show"), 303)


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
