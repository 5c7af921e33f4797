"""The home page, starting a game, and a game's page."""

from uuid import uuid4

from flask import (
    Blueprint,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from scorekeeper.book import event_log, listing
from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.grants import Scope
from scorekeeper.book.journal import Signature, digest
from scorekeeper.book.listing import Filter
from scorekeeper.book.players import known_players
from scorekeeper.book.saved_rules import rules_on_offer, save_rules
from scorekeeper.book.writes import start_game
from scorekeeper.rules import game_stats
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.rules.standings import standings
from scorekeeper.web.access import for_guests
from scorekeeper.web.chart import chart_of
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.house_rules import RulesForm
from scorekeeper.web.forms.new_game import NewGameForm
from scorekeeper.web.loading import etag_of, load_game
from scorekeeper.web.paging import Pages
from scorekeeper.wording.trail import trail

blueprint = Blueprint("games", __name__)

_MOST_UNFINISHED = 100
_MOST_FINISHED = 10


@blueprint.get("/")
def home() -> str:
    return render_template(
        "games/home.html",
        unfinished=listing.newest_games(_MOST_UNFINISHED, Filter(finished=False)),
        finished=listing.newest_games(_MOST_FINISHED, Filter(finished=True)),
    )


@blueprint.route("/games/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    previous = load_game(request.args["rematch"]) if "rematch" in request.args else None
    on_offer = rules_on_offer()
    starting = request.method == "POST" and "refresh" not in request.form
    if request.method == "POST":
        form = NewGameForm.as_sent(on_offer, request.form)
    elif previous:
        form = NewGameForm.for_rematch(on_offer, previous)
    else:
        form = NewGameForm(on_offer, preset=request.args.get("preset", DEFAULT_PRESET))
    if not starting:
        RulesForm.validate(form)  # for the sample round
    elif form.validate():
        try:
            return _start(form)
        except InputError as error:
            form.form_errors.append(as_sentence(error))
    page = render_template(
        "games/new.html",
        form=form,
        known=known_players(),
        previous=previous,
        tally=previous and listing.wins_that_day(previous),
    )
    return page, 422 if starting else 200


def _start(form: NewGameForm) -> ResponseReturnValue:
    file, content = form.game_file(), digest(request.form.to_dict())
    if form.name.value and file.opening.rules not in form.on_offer.values():
        save_rules(file.opening.rules)
    try:
        written = start_game(file.id or str(uuid4()), file, content, Signature(content))
    except ConflictError:
        # The form was reached again by Back and changed, so it now describes a second game.
        written = start_game(str(uuid4()), file, content, Signature(content))
    if request.form.get("then") == "pad":
        return redirect(url_for("pad.pad", _anchor=written.stored.id), 303)
    return redirect(url_for(".show", game_id=written.stored.id), 303)


@blueprint.get("/games/<game_id>")
@for_guests(Scope.WATCH)
def show(game_id: str) -> str:
    stored = load_game(game_id)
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
        etag=etag_of(stored.stamp),
    )


@blueprint.get("/games/<game_id>/trail")
@for_guests(Scope.WATCH)
def show_trail(game_id: str) -> str:
    stored = load_game(game_id)
    happenings = Pages(trail(event_log.steps(stored))[::-1])
    return render_template("games/trail.html", stored=stored, happenings=happenings)
