"""The owners' pages for letting others in: a game's or a series' links, and the scorebook's key."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.book import grants
from scorekeeper.book.grants import Scope
from scorekeeper.book.series import find_series
from scorekeeper.web.access import admit
from scorekeeper.web.loading import requested_game

blueprint = Blueprint("sharing", __name__)

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_KEEP_NO_COPY = {"Cache-Control": "no-store"}


@dataclass(frozen=True)
class Invitation:
    key: str
    link: str
    code: Markup
    reaches_phones: bool
    other_hosts: list[str]


@blueprint.get("/games/<game_id>/share")
def share(game_id: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    links = _links(game_id=stored.id)
    return render_template("sharing/share.html", stored=stored, links=links), _KEEP_NO_COPY


@blueprint.post("/games/<game_id>/share/<any(watch, score):scope>/revoke")
def revoke(game_id: str, scope: str) -> ResponseReturnValue:
    stored = requested_game(game_id)
    grants.revoke(Scope(scope), game_id=stored.id)
    return redirect(url_for(".share", game_id=stored.id, revoked=scope), 303)


@blueprint.get("/series/<series_id>/share")
def share_series(series_id: str) -> ResponseReturnValue:
    series = find_series(series_id)
    links = _links(series_id=series.id)
    return render_template("sharing/share.html", series=series, links=links), _KEEP_NO_COPY


@blueprint.post("/series/<series_id>/share/<any(watch, score):scope>/revoke")
def revoke_series(series_id: str, scope: str) -> ResponseReturnValue:
    grants.revoke(Scope(scope), series_id=find_series(series_id).id)
    return redirect(url_for(".share_series", series_id=series_id, revoked=scope), 303)


def _links(**subject: str) -> dict[Scope, Invitation]:
    return {one: _invite(grants.key_for(one, **subject)) for one in (Scope.WATCH, Scope.SCORE)}


@blueprint.get("/devices")
def devices() -> ResponseReturnValue:
    page = render_template("sharing/devices.html", invitation=_invite(grants.book_key()))
    return page, _KEEP_NO_COPY


@blueprint.post("/devices/key")
def change_key() -> ResponseReturnValue:
    admit(grants.rotate_book_key())
    return redirect(url_for(".devices", changed=1), 303)


def _invite(key: str) -> Invitation:
    # An owner at the computer itself is on an address that no phone can follow.
    own = [] if _is_loopback(request.host) else [request.host]
    hosts = list(dict.fromkeys(own + current_app.config.get("LAN_HOSTS", []))) or [request.host]
    host = request.args["at"] if request.args.get("at") in hosts else hosts[0]
    link = f"{request.scheme}://{host}{url_for('join.by_link', key=key)}"
    code = segno.make(link, micro=False).svg_inline(light="#fff", omitsize=True, border=3)
    others = [other for other in hosts if other != host]
    return Invitation(key, link, Markup(code), not _is_loopback(host), others)


def _is_loopback(host: str) -> bool:
    return urlsplit(f"//{host}").hostname in _LOOPBACK
