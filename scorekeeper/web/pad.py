"""The pages that hold no data, and so are open to all."""

from flask import Blueprint, render_template

from scorekeeper.web.access import public

blueprint = Blueprint("pad", __name__)


@blueprint.get("/pad")
@public
def pad() -> str:
    return render_template("pad/pad.html")


@blueprint.get("/healthz")
@public
def health() -> dict[str, str]:
    return {"status": "ok"}
