"""The rules pages, and a game under other rules."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.grants import Scope
from scorekeeper.formats.rulebook import rulebook
from scorekeeper.formats.sentences import lacking_rounds, rules_in_brief
from scorekeeper.rules.changes import SwitchRules
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.what_if import alternatives, what_if
from scorekeeper.web.access import for_guests
from scorekeeper.web.loading import load_game, load_preset
from scorekeeper.web.previews import confirm

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@blueprint.get("/rules/<preset>")
@for_guests(Scope.WATCH)
def of_preset(preset: str = DEFAULT_PRESET) -> str:
    rules = load_preset(preset)
    return render_template("rules/rules.html", rules=rules, book=rulebook(rules), presets=PRESETS)


@blueprint.get("/games/<game_id>/rules")
@for_guests(Scope.WATCH)
def of_game(game_id: str) -> str:
    stored = load_game(game_id)
    rules = stored.game.rules
    return render_template("rules/rules.html", rules=rules, book=rulebook(rules), stored=stored)


@blueprint.get("/games/<game_id>/what-if")
@for_guests(Scope.WATCH)
def compare(game_id: str) -> str:
    stored = load_game(game_id)
    game = stored.game
    columns = [what_if(game, rules) for rules in (game.rules, *alternatives(game.rules))]
    return render_template("rules/what_if.html", stored=stored, columns=columns)


@blueprint.route("/games/<game_id>/switch/<preset>", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def switch(game_id: str, preset: str) -> ResponseReturnValue:
    stored = load_game(game_id)
    game = stored.game
    on_offer = {rules.preset: rules for rules in (game.rules, *alternatives(game.rules))}
    rules = on_offer[load_preset(preset).preset]
    return confirm(
        stored,
        lambda _: SwitchRules(rules),
        then=url_for("games.show", game_id=stored.id),
        verb=f"Switch to {rules.name}",
        remarks=[
            f"Every round is scored again as “{rules_in_brief(rules)}”. You can switch back.",
            *(
                f"{lack}: typed figures stay as they are, and a table left out counts as empty."
                for lack in lacking_rounds(what_if(game, rules))
            ),
        ],
    )
