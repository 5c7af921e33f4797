"""The pad and what keeps it on a phone. None of it holds data, so it is open to all."""

import json

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from scorekeeper.formats.values import Json
from scorekeeper.web.access import public
from scorekeeper.web.assets import FOR_A_YEAR, asset, current_assets
from scorekeeper.web.headers import page_policy

blueprint = Blueprint("pad", __name__)

_STYLES = [
    f"css/{name}.css"
    for name in ("tokens", "base", "parts", "score", "pad", "dialog", "entry", "scoreboard")
]
_OTHER_FILES = ("js/sunlight.js", "img/icon.svg", "img/wave.svg")
_SHARED_MODULES = ("js/cards.js", "js/copy.js", "js/dom.js", "js/words.js")


@blueprint.get("/pad")
@public
def pad() -> Response:
    """The pad's page, cached for a year: on plain http nothing else can reopen it offline."""
    # This script is written into the page, because it has to run when other files cannot be had.
    rescue = current_assets().files["js/rescue.js"].decode().replace("\r\n", "\n")
    page = render_template(
        "pad/pad.html", styles=_STYLES, modules=_modules(), rescue=rescue, **_release()
    )
    headers = {"Cache-Control": FOR_A_YEAR, "Content-Security-Policy": page_policy(rescue)}
    return Response(page, headers=headers)


@blueprint.get("/pad/release")
@public
def release() -> Response:
    """Tells a pad that is kept on a phone whether there is a newer one, and what that needs."""
    return _unless_known(jsonify(_release()))


@blueprint.get("/pad/away")
@public
def away() -> str:
    return render_template("pad/away.html", styles=_STYLES)


@blueprint.get("/worker.js")
@public
def worker() -> Response:
    """The service worker. It is at the root, since it serves only addresses below its own."""
    settings = f"const RELEASE = {json.dumps(_release())};\n".encode()
    script = settings + current_assets().files["worker/worker.js"]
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
        scope=url_for("home.root"),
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


def _modules() -> list[str]:
    own = (name for name in current_assets().files if name.startswith("js/pad/"))
    return [*_SHARED_MODULES, *(name for name in own if name != "js/pad/types.js")]


def _release() -> Json:
    """The build's hash, and the files that a phone must hold to be ready for no signal."""
    files = [*_modules(), *_STYLES, *_OTHER_FILES]
    return {"build": current_assets().build, "files": list(map(asset, files))}
