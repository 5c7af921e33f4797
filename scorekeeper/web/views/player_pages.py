"""The players, their records, and renaming or merging them."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField
from wtforms.validators import InputRequired

from scorekeeper.book import records
from scorekeeper.book.head_to_head import head_to_head
from scorekeeper.book.leaderboard import leaderboard
from scorekeeper.book.models import PlayerRow
from scorekeeper.book.players import every_player, find_player, games_of
from scorekeeper.book.renaming import merge_players, refuse_to_merge, rename_player
from scorekeeper.book.series import every_series
from scorekeeper.rules.errors import InputError
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.new_name import RenameForm
from scorekeeper.web.forms.selection import SelectionForm

blueprint = Blueprint("players", __name__, url_prefix="/players")


class MergeForm(Form):
    into = SelectField("Is the same person as", [InputRequired("Choose a player.")], default="")


@blueprint.get("")
def index() -> ResponseReturnValue:
    form = SelectionForm(request.args)
    wanted = form.wanted()
    page = render_template(
        "players/index.html",
        form=form,
        table=wanted and leaderboard(wanted),
        everyone=every_player(),
        every_series=every_series(),
    )
    return page, 200 if wanted else 422


@blueprint.get("/<int:player_id>/against/<int:other_id>")
def rivalry(player_id: int, other_id: int) -> str:
    form, pair = SelectionForm(request.args), (find_player(player_id), find_player(other_id))
    rivalry = head_to_head(*pair, form.wanted_or_refused())
    return render_template("players/rivalry.html", form=form, pair=pair, rivalry=rivalry)


@blueprint.get("/<int:player_id>")
def show(player_id: int) -> str:
    player = find_player(player_id)
    return _page(player, RenameForm(name=player.name), _merge_form(player))


@blueprint.post("/<int:player_id>/rename")
def rename(player_id: int) -> ResponseReturnValue:
    player, form = find_player(player_id), RenameForm(request.form)
    try:
        if form.validate():
            rename_player(player.id, form.name.value)
            return redirect(url_for(".show", player_id=player.id), 303)
    except InputError as error:
        form.form_errors.append(as_sentence(error))
    return _page(player, form, _merge_form(player)), 422


@blueprint.post("/<int:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    player = find_player(player_id)
    form = _merge_form(player)
    try:
        if form.validate():
            kept = find_player(int(form.into.data))
            if "confirmed" not in request.form:
                refuse_to_merge(player, kept)
                games = {one.id: games_of(one) for one in (player, kept)}
                return render_template("players/merge.html", player=player, kept=kept, games=games)
            merge_players(player.id, kept.id)
            return redirect(url_for(".show", player_id=kept.id), 303)
    except InputError as error:
        # The message may begin with a name, which `as_sentence` would capitalise.
        form.form_errors.append(str(error))
    return _page(player, RenameForm(name=player.name), form), 422


def _merge_form(player: PlayerRow) -> MergeForm:
    form = MergeForm(request.form)
    others = [other for other in every_player() if other.id != player.id]
    form.into.choices = [
        SelectChoice("", "Choose a player"),
        *(SelectChoice(str(other.id), other.name) for other in others),
    ]
    return form


def _page(player: PlayerRow, renaming: RenameForm, merging: MergeForm) -> str:
    form = SelectionForm(request.args)
    career = records.career(player, form.wanted_or_refused())
    return render_template(
        "players/show.html",
        form=form,
        player=player,
        career=career,
        renaming=renaming,
        merging=merging,
    )
