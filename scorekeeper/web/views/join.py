"""Getting in: by the join link, or by typing the key."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, StringField

from scorekeeper.web.access import admit, public

blueprint = Blueprint("join", __name__)


class JoinForm(Form):
    key = StringField("Key")


def join_page(problem: str = "", typed: str = "") -> str:
    return render_template("join/join.html", form=JoinForm(key=typed), problem=problem)


@blueprint.get("/join/<key>")
@public
def by_link(key: str) -> ResponseReturnValue:
    if grant := admit(key):
        return redirect(url_for("pad.pad", _anchor=grant.game_id))
    return join_page("This link does not open the scorebook. It may have been revoked."), 401


@blueprint.route("/join", methods=["GET", "POST"])
@public
def by_typing() -> ResponseReturnValue:
    if request.method != "POST":
        return join_page()
    typed = JoinForm(request.form).key.data or ""
    if grant := admit(typed.strip().rpartition("/")[2]):  # People paste the whole link, too.
        return redirect(url_for("pad.pad", _anchor=grant.game_id), 303)
    return join_page("That is not this scorebook’s key. It has 16 letters and digits.", typed), 401
