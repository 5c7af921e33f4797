"""The rule book's pages, and scoring a game under other rules."""

from collections.abc import Iterator

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.database import end_reading
from scorekeeper.book.event_log import earlier_rules
from scorekeeper.book.grants import Scope
from scorekeeper.rules.changes import SwitchRules
from scorekeeper.rules.game import Game
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.refusals import refuse_headcount
from scorekeeper.rules.what_if import alternatives, what_if, why_no_switch
from scorekeeper.web.access import for_guests
from scorekeeper.web.loading import known_rules, pick_rules, requested_game
from scorekeeper.web.previews import confirm
from scorekeeper.wording.rulebook import rulebook
from scorekeeper.wording.sentences import lacking_rounds, rules_in_brief

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@blueprint.get("/rules/<preset>")
@for_guests(Scope.WATCH)
def of_preset(preset: str = DEFAULT_PRESET) -> str:
    on_offer = known_rules()
    rules = pick_rules(on_offer, preset)
    return render_template(
        "rules/rules.html", rules=rules, book=rulebook(rules), on_offer=on_offer, key=preset
    )


@blueprint.get("/games/<game_id>/rules")
@for_guests(Scope.WATCH)
def of_game(game_id: str) -> str:
    stored = requested_game(game_id)
    rules = stored.game.rules
    return render_template("rules/rules.html", rules=rules, book=rulebook(rules), stored=stored)


@blueprint.get("/games/<game_id>/what-if")
@for_guests(Scope.WATCH)
def compare(game_id: str) -> str:
    stored = requested_game(game_id)
    game, scorer = stored.game, Scorer()
    others = {"": game.rules} | alternatives(game, known_rules(), earlier_rules(stored))
    end_reading()
    outcomes = {key: what_if(game, rules, scorer) for key, rules in others.items()}
    refusals = {key: why_no_switch(game, rules) for key, rules in others.items()}
    return render_template(
        "rules/what_if.html", stored=stored, outcomes=outcomes, refusals=refusals
    )


@blueprint.route("/games/<game_id>/switch/<preset>", methods=["GET", "POST"])
@for_guests(Scope.SCORE)
def switch(game_id: str, preset: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    game = stored.game
    on_offer = known_rules()
    rules = alternatives(game, on_offer, earlier_rules(stored)).get(preset, game.rules)
    if rules is game.rules:
        refuse_headcount(pick_rules(on_offer, preset), len(game.seats))
    return confirm(
        stored,
        lambda _: SwitchRules(rules),
        then=url_for("games.show", game_id=stored.id),
        verb=f"Switch to {rules.name}",
        remarks=[
            f"Every round is scored again as “{rules_in_brief(rules)}”. You can switch back.",
            *_lost_wild_ranks(game),
            *(
                f"{lack}: typed figures stay as they are, and a table left out counts as empty."
                for lack in lacking_rounds(what_if(game, rules, Scorer()))
            ),
        ],
    )


def _lost_wild_ranks(game: Game) -> Iterator[str]:
    for number, recorded in enumerate(game.live_rounds, 1):
        if (recorded.entered.wild or "") != game.rules.scheduled(number).wild:
            yield f"Round {number} loses its own wild rank, which a switch back does not restore."
