"""The pad and what keeps it on a phone. None of it holds data, so it is open to all."""

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from scorekeeper.formats.values import Json
from scorekeeper.web.access import public
from scorekeeper.web.assets import FOR_A_YEAR, asset, current_assets
from scorekeeper.web.pad_page import STYLES, Addresses, PadPage

blueprint = Blueprint("pad", __name__)


@blueprint.get("/pad")
@public
def pad() -> Response:
    """The pad's page, cached for a year: on plain http nothing else can reopen it offline."""
    page = _page()
    headers = {"Cache-Control": FOR_A_YEAR, "Content-Security-Policy": page.policy}
    return Response(page.html(), headers=headers)


@blueprint.get("/pad/release")
@public
def release() -> Response:
    """Tells a pad that is kept on a phone whether there is a newer one, and what that needs."""
    return _unless_known(jsonify(_page().release))


@blueprint.get("/pad/away")
@public
def away() -> str:
    return render_template("pad/away.html", styles=STYLES)


@blueprint.get("/worker.js")
@public
def worker() -> Response:
    """The service worker. It is at the root, since it serves only addresses below its own."""
    return _unless_known(Response(_page().worker(), mimetype="text/javascript"))


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    response = jsonify(_page().manifest())
    response.mimetype = "application/manifest+json"
    response.cache_control.max_age = 24 * 60 * 60
    return response


@blueprint.get("/healthz")
@public
def health() -> Json:
    return {"status": "ok"}


def _page() -> PadPage:
    addresses = Addresses(
        pad=url_for(".pad"),
        scope=url_for("home.root"),
        worker=url_for(".worker"),
        release=url_for(".release"),
        manifest=url_for(".manifest"),
        away=url_for(".away"),
    )
    return PadPage(current_assets(), addresses, asset)


def _unless_known(response: Response) -> Response:
    response.set_etag(current_assets().build)
    response.make_conditional(request)
    return response
