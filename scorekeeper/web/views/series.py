"""A series' page."""

from flask import Blueprint, render_template, request

from scorekeeper.book import contests, listing
from scorekeeper.book.grants import Scope
from scorekeeper.book.league import league
from scorekeeper.book.listing import Filter
from scorekeeper.book.series import find_series
from scorekeeper.web.access import for_guests
from scorekeeper.web.chart import chart_of_race
from scorekeeper.web.forms.selection import SelectionForm
from scorekeeper.web.lists_json import write_league

blueprint = Blueprint("series", __name__)


@blueprint.get("/series/<series_id>")
@for_guests(Scope.WATCH)
def show(series_id: str) -> str:
    """Filters in the address narrow the list of games, so that each figure can lead to its own."""
    series, whole = find_series(series_id), Filter(series_id=series_id)
    form, table = SelectionForm(request.args), league(whole)
    names = {place.player.id: place.player.name for place in table.places}
    return render_template(
        "series/show.html",
        series=series,
        form=form,
        table=table,
        chart=chart_of_race(names, contests.race(whole)),
        records=contests.best_records(table, whole),
        as_json=write_league(table),
        games=listing.newest_games(series.games, form.wanted_or_refused(series_id)),
    )
