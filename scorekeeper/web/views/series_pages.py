"""A series' page."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import series_records
from scorekeeper.book.grants import Scope
from scorekeeper.book.journal import digest
from scorekeeper.book.leaderboard import leaderboard
from scorekeeper.book.listing import Filter, stamps_of
from scorekeeper.book.series import find_series, rename_series
from scorekeeper.rules.errors import InputError
from scorekeeper.web.access import for_guests
from scorekeeper.web.chart import chart_of_race
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.new_name import RenameForm
from scorekeeper.web.forms.selection import SelectionForm
from scorekeeper.web.lists_json import write_leaderboard
from scorekeeper.web.paging import page_of_games

blueprint = Blueprint("series", __name__)


@blueprint.get("/series/<series_id>")
@for_guests(Scope.WATCH)
def show(series_id: str) -> ResponseReturnValue:
    etag = _etag(series_id)
    if request.method == "HEAD" and request.if_none_match.contains_weak(etag):
        return "", 304
    return _page(series_id, RenameForm(name=find_series(series_id).name))


def _etag(series_id: str) -> str:
    """It changes with any of the series' games, so that an open page knows to follow."""
    return digest(find_series(series_id).name, *stamps_of(Filter(series_id=series_id)))[:16]


@blueprint.post("/series/<series_id>/rename")
def rename(series_id: str) -> ResponseReturnValue:
    form = RenameForm(request.form)
    try:
        if form.validate():
            rename_series(series_id, form.name.value)
            return redirect(url_for(".show", series_id=series_id), 303)
    except InputError as error:
        form.form_errors.append(as_sentence(error))
    return _page(series_id, form), 422


def _page(series_id: str, renaming: RenameForm) -> str:
    """Filters in the address narrow the list of games, so that each figure can lead to its own."""
    series, whole = find_series(series_id), Filter(series_id=series_id)
    form, table = SelectionForm(request.args), leaderboard(whole)
    names = {place.player.id: place.player.name for place in table.places}
    wanted = form.wanted_or_refused(series_id)
    address = {"series_id": series_id, "_anchor": "games", **form.chosen}
    games, older = page_of_games(wanted, form.before.value, address)
    return render_template(
        "series/show.html",
        series=series,
        etag=_etag(series_id),
        form=form,
        renaming=renaming,
        table=table,
        chart=chart_of_race(names, series_records.race(whole)),
        records=series_records.best_records(table, whole),
        as_json=write_leaderboard(table),
        games=games,
        older=older,
    )
