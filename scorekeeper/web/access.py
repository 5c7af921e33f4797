"""Lets in those who hold the key or a link, and keeps out writes from other sites."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, g, request
from werkzeug.exceptions import Forbidden, Unauthorized

from scorekeeper.book import store
from scorekeeper.book.grants import Grant, Scope, grants_for, read_token
from scorekeeper.formats.values import read_uuid
from scorekeeper.rules.errors import InputError

View = TypeVar("View", bound=Callable[..., object])

COOKIE = "scorekeeper"
_COOKIE_LIFE = timedelta(days=400)  # The longest that browsers allow, so it is renewed on use.
_MOST_TOKENS = 100
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class RevokedError(Forbidden):
    pass


class NotAllowedError(Forbidden):
    description = "Your link does not allow this. It takes another, or the scorebook’s key."


def init_app(app: Flask) -> None:
    app.before_request(_refuse_cross_origin_writes)
    app.before_request(_check_grants)
    app.add_template_global(may)
    app.add_template_global(may_in_series)
    app.after_request(_renew_cookie)


def public(view: View) -> View:
    """Open a view to all."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def for_guests(scope: Scope) -> Callable[[View], View]:
    """Open a view to holders of its game's or series' link. Writing takes a scoring link.

    Every view with neither this nor `public` needs the scorebook's key.
    """

    def mark(view: View) -> View:
        view.scope = scope  # type: ignore[attr-defined]
        return view

    return mark


def may(scope: str) -> bool:
    """Whether this request has this scope, or a wider one, for the game that it is about."""
    return any(held.covers(Scope(scope)) for held in g.get("scopes", ()))


def may_in_series(scope: str, series_id: str) -> bool:
    """Whether this request has this scope, or a wider one, for the whole of that series."""
    return any(
        grant.scope is Scope.BOOK
        or (grant.series_id == series_id and grant.scope.covers(Scope(scope)))
        for grant in g.get("grants", ())
    )


def may_watch(game_id: str) -> bool:
    """Whether this request may watch a game other than the one that it is about."""
    return any(_bears_on(grant, game_id, None) for grant in g.grants)


def widest_scope() -> Scope:
    return next(scope for scope in reversed(Scope) if may(scope))


def admit(typed: str) -> Grant | None:
    """Add a valid token to this browser's cookie, beside those it has, and return its grant."""
    token = read_token(typed)
    grants = grants_for([token]) if token else []
    if not grants or grants[0].revoked:
        return None
    held = [other for other in _cookie_tokens() if other != token]
    keys = {grant.token for grant in grants_for(held) if grant.scope is Scope.BOOK}
    # When the cookie is full the oldest link gives way, never the key.
    g.cookie_tokens = [token, *sorted(held, key=lambda other: other not in keys)][:_MOST_TOKENS]
    return grants[0]


def _cookie_tokens() -> list[str]:
    """The cookie's tokens, even unknown ones: they may open a scorebook on another port."""
    written = request.cookies.get(COOKIE, "").split(".")[:_MOST_TOKENS]
    return [token for token in map(read_token, written) if token]


def _check_grants() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    if getattr(view, "is_public", False):
        return
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    bearer = read_token(credentials) if scheme.lower() == "bearer" else None
    from_cookie = _cookie_tokens()
    grants = grants_for([*from_cookie, bearer] if bearer else from_cookie)
    if any(grant.token in from_cookie and not grant.revoked for grant in grants):
        g.cookie_tokens = from_cookie

    needed = getattr(view, "scope", Scope.BOOK)
    if request.method not in _SAFE_METHODS and needed is Scope.WATCH:
        needed = Scope.SCORE
    game_id, series_id = map((request.view_args or {}).get, ("game_id", "series_id"))
    here = [grant for grant in grants if _bears_on(grant, game_id, series_id)]
    g.grants = [grant for grant in grants if not grant.revoked]
    g.scopes = {grant.scope for grant in here if not grant.revoked}
    if may(needed):
        return
    links = [grant for grant in here if grant.scope is not Scope.BOOK]
    if not g.grants:
        # A series that has ended has lost its games, so its link no longer bears on them.
        links += [grant for grant in grants if grant.series_id]
    if (game_id or series_id) and any(grant.scope.covers(needed) for grant in links):
        raise RevokedError("This link has been revoked. Ask for a new one.")
    if g.grants:
        raise NotAllowedError
    raise Unauthorized("This needs the scorebook’s key. “scorekeeper key” prints it.")


def _bears_on(grant: Grant, game_id: str | None, series_id: str | None) -> bool:
    """Whether a grant applies here. A guest view that names neither must check for itself."""
    if grant.scope is Scope.BOOK or not (game_id or series_id):
        return True
    if not game_id:
        return grant.series_id == series_id
    try:
        game_id = read_uuid(game_id)
    except InputError:
        return False
    if grant.series_id:
        # A game that does not exist may be one that the guest is starting.
        return store.series_id_of(game_id) in (grant.series_id, None)
    return grant.game_id == game_id


def _renew_cookie(response: Response) -> Response:
    if "cookie_tokens" in g and response.status_code != 304:  # Polls come every two seconds.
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
    """Check a write's origin. CSRF tokens would expire while a round waits in the outbox."""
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
