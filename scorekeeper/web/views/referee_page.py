"""The referee's page. A question is an address, so that its answer can be shared."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from scorekeeper.book.database import end_reading
from scorekeeper.book.grants import Scope
from scorekeeper.rules.errors import InputError
from scorekeeper.web.access import for_guests
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.referee_question import QuestionForm
from scorekeeper.web.loading import known_rules, requested_game
from scorekeeper.wording.rulebook import rulebook

blueprint = Blueprint("referee", __name__)


@blueprint.get("/referee")
@blueprint.get("/games/<game_id>/referee")
@for_guests(Scope.WATCH)
def ask(game_id: str | None = None) -> ResponseReturnValue:
    stored = None if game_id is None else requested_game(game_id)
    on_offer = {key: rules for key, rules in known_rules().items() if rules.traits.has_cards}
    end_reading()
    form, answer = QuestionForm(request.args), {}
    if stored and "wild" not in request.args:
        form.wild.data = stored.game.next_deal.wild
    form.preset.choices = [SelectChoice(key, rules.name) for key, rules in on_offer.items()]
    if "cards" in request.args and form.validate():
        rules = stored.game.rules if stored else on_offer[form.preset.data]
        rules = rules.in_round(form.cut.value, form.wild.value)
        try:
            ruling = form.ruling(rules)
        except InputError as error:
            form.form_errors.append(as_sentence(error))
        else:
            answer = {"ruling": ruling, "rules": rules, "rule": rulebook(rules)[ruling.rule]}
    page = render_template("referee/ask.html", stored=stored, form=form, **answer)
    return page, 422 if form.errors else 200
