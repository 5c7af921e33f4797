"""A game's page, and the list of its changes."""

from flask import Blueprint, render_template

from scorekeeper.book import event_log
from scorekeeper.book.database import end_reading
from scorekeeper.book.grants import Scope
from scorekeeper.rules import game_stats
from scorekeeper.rules.changes import SetSeries
from scorekeeper.rules.standings import standings
from scorekeeper.web.access import for_guests, may
from scorekeeper.web.chart import chart_of
from scorekeeper.web.loading import etag_of, requested_game
from scorekeeper.web.paging import Pages
from scorekeeper.wording.trail import trail

blueprint = Blueprint("games", __name__)


@blueprint.get("/games/<game_id>")
@for_guests(Scope.WATCH)
def show(game_id: str) -> str:
    stored = requested_game(game_id)
    end_reading()
    game, result = stored.game, standings(stored.game)
    return render_template(
        "games/show.html",
        stored=stored,
        result=result,
        rows=Pages(result.rows, from_the_end=result.outcome is None),
        chart=chart_of(game, result),
        leads=game_stats.leads(game, result),
        best=game_stats.best_round(game, result),
        etag=etag_of(stored.id, stored.stamp, game.series),
    )


@blueprint.get("/games/<game_id>/trail")
@for_guests(Scope.WATCH)
def show_trail(game_id: str) -> str:
    stored = requested_game(game_id)
    # A guest is not told the names of other series that the game has been in.
    steps = (s for s in event_log.steps(stored) if may("book") or type(s.change) is not SetSeries)
    happenings = Pages(trail(steps)[::-1])
    return render_template("games/trail.html", stored=stored, happenings=happenings)
