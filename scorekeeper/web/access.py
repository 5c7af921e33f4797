"""Lets in those who hold the key, and keeps out writes from other sites."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, g, request
from werkzeug.exceptions import Forbidden, Unauthorized

from scorekeeper.book.grants import Grant, Scope, grants_for, read_token

View = TypeVar("View", bound=Callable[..., object])

COOKIE = "scorekeeper"
_COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow, so it is renewed on use
_MOST_TOKENS = 100
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def init_app(app: Flask) -> None:
    app.before_request(_refuse_cross_origin_writes)
    app.before_request(_require_key)
    app.after_request(_renew_cookie)


def public(view: View) -> View:
    """Open a view to all. Every other view needs the key."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def admit(typed: str) -> Grant | None:
    """Add a token to this browser's, if it is a good one. Joining never takes a grant away."""
    token = read_token(typed)
    grants = grants_for([token]) if token else []
    if not grants:
        return None
    g.cookie_tokens = [*(held for held in _cookie_tokens() if held != token), token]
    return grants[0]


def _cookie_tokens() -> list[str]:
    """Unknown tokens are kept: cookies ignore the port, so they may open another scorebook."""
    written = request.cookies.get(COOKIE, "").split(".")[-_MOST_TOKENS:]
    return [token for token in map(read_token, written) if token]


def _require_key() -> None:
    if getattr(current_app.view_functions.get(request.endpoint or ""), "is_public", False):
        return
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    bearer = read_token(credentials) if scheme.lower() == "bearer" else None
    from_cookie = _cookie_tokens()
    grants = grants_for([*from_cookie, bearer] if bearer else from_cookie)
    if not any(grant.scope is Scope.BOOK for grant in grants):
        raise Unauthorized("This needs the scorebook’s key. “scorekeeper key” prints it.")
    if any(grant.token in from_cookie for grant in grants):
        g.cookie_tokens = from_cookie


def _renew_cookie(response: Response) -> Response:
    if "cookie_tokens" in g:
        response.set_cookie(
            COOKIE,
            ".".join(g.cookie_tokens),
            max_age=_COOKIE_LIFE,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )
    return response


def _refuse_cross_origin_writes() -> None:
    """In place of CSRF tokens, which would expire under a queued round."""
    if request.method not in _SAFE_METHODS and not _same_origin():
        raise Forbidden("Another site tried to change this scorebook. Nothing was changed.")


def _same_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    # Browsers send no Sec-Fetch-Site over plain http on a LAN, and scripts send neither header.
    origin = request.headers.get("Origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == request.host.lower()
    except ValueError:
        return False
