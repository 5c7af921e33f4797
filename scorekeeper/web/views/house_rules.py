"""Saving house rules under a name, and changing or deleting them."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.saved_rules import delete_rules, save_rules, saved_rules
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.forms.fields import as_sentence
from scorekeeper.web.forms.house_rules import RulesForm

blueprint = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<key>", methods=["GET", "POST"])
def edit(key: str | None = None) -> ResponseReturnValue:
    saved = saved_rules().get(key or "")
    if key and saved is None and request.method != "POST":
        raise NotFoundError("There are no such house rules.")
    if saved and request.method != "POST":
        typed = RulesForm.typed(saved, PRESETS[saved.preset])
        form = RulesForm(PRESETS, preset=saved.preset, name=saved.name, **typed)
    else:
        form = RulesForm(PRESETS, request.form or request.args)
    saving = request.method == "POST" and "refresh" not in request.form
    if form.validate() and form.rules and saving:
        try:
            if key and saved is None:
                key = None
                raise InputError("these rules have been deleted. Save again to keep them as new.")
            form.refuse_what_cannot_apply()
            if not form.name.value:
                raise InputError("give these rules a name, such as “Grandma’s”.")
            return redirect(url_for("rules.of_preset", preset=save_rules(form.rules, key)), 303)
        except InputError as error:
            form.form_errors.append(as_sentence(error))
    return render_template("house_rules/edit.html", form=form, key=key), 422 if saving else 200


@blueprint.post("/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    delete_rules(key)
    return redirect(url_for("rules.of_preset"), 303)


@blueprint.get("/fields")
def fields() -> str:
    """The editor as it should be for these choices. A page fetches it as they change."""
    form = RulesForm(PRESETS, request.args)
    form.validate()
    return render_template("house_rules/fields.html", form=form)
