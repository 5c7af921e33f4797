"""The pad and what keeps it on a phone. None of it holds data, so it is open to all."""

import json

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from scorekeeper.formats.values import Json
from scorekeeper.web.access import public
from scorekeeper.web.assets import FOR_A_YEAR, asset, current_assets

blueprint = Blueprint("pad", __name__)

_FILES = (
    "js/pad/linked.js",
    "js/sunlight.js",
    "css/pad-linked.css",
    "img/icon.svg",
    "img/wave.svg",
    "rulebooks.json",
)


@blueprint.get("/pad")
@public
def pad() -> Response:
    """Over plain http the browser's own cache is all that can reopen it without the server."""
    page = render_template("pad/pad.html", **_release())
    return Response(page, headers={"Cache-Control": FOR_A_YEAR})


@blueprint.get("/pad/release")
@public
def release() -> Response:
    """Tells a pad that is kept on a phone whether there is a newer one, and what that needs."""
    return _unless_known(jsonify(_release()))


@blueprint.get("/pad/away")
@public
def away() -> str:
    return render_template("pad/away.html")


@blueprint.get("/worker.js")
@public
def worker() -> Response:
    """At the root, since a service worker serves only the addresses below its own."""
    settings = f"const RELEASE = {json.dumps(_release())};\n".encode()
    script = settings + current_assets().as_served("worker/worker.js")
    return _unless_known(Response(script, mimetype="text/javascript"))


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    icons = [
        {"src": asset(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    response = jsonify(
        name="Scorekeeper",
        description="Keeps the score of rummy played with real cards",
        start_url=url_for(".pad"),
        scope=url_for("games.home"),
        display="standalone",
        background_color="#f7f0e1",
        theme_color="#0b5563",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    response.cache_control.max_age = 24 * 60 * 60
    return response


@blueprint.get("/healthz")
@public
def health() -> Json:
    return {"status": "ok"}


def _unless_known(response: Response) -> Response:
    response.set_etag(current_assets().build)
    response.make_conditional(request)
    return response


def _release() -> Json:
    return {"build": current_assets().build, "files": list(map(asset, _FILES))}
