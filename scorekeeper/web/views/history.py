"""Past games: finding them, putting them in a series, and the bin."""

from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import listing
from scorekeeper.book.journal import Signature
from scorekeeper.book.leaderboard import leaderboard
from scorekeeper.book.moving import put_in_series
from scorekeeper.book.series import id_of_series
from scorekeeper.book.writes import change_game
from scorekeeper.formats.names import read_name
from scorekeeper.rules.changes import SetBinned
from scorekeeper.rules.errors import InputError, within
from scorekeeper.web.forms.history_filter import FilterForm
from scorekeeper.web.loading import stored_id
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
        table=leaderboard(wanted) if wanted and is_selection else None,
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


@blueprint.post("/games/<game_id>/restore")
def restore(game_id: str) -> ResponseReturnValue:
    change_game(stored_id(game_id), Signature(str(uuid4())), lambda _: SetBinned(False))
    return redirect(url_for("games.show", game_id=stored_id(game_id)), 303)
