"""The way in, and the page that leads to what is seldom needed."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.grants import Scope
from scorekeeper.web.access import for_guests

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
@for_guests(Scope.WATCH)
def root() -> ResponseReturnValue:
    return redirect(url_for("pad.pad"))


@blueprint.get("/more")
def more() -> str:
    return render_template("more.html")
