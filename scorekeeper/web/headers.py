"""What every response gets: its headers, and compression, which waitress does not do."""

import gzip

from flask import Flask, Response, request

_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "manifest-src": "'self'",
    "worker-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}
_POLICY_FOR_DATA = "default-src 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": "; ".join(f"{name} {value}" for name, value in _POLICY.items()),
    # Not "no-referrer", under which browsers send "Origin: null" with our own forms.
    "Referrer-Policy": "same-origin",
}
_WORTH_COMPRESSING = 400


def init_app(app: Flask) -> None:
    app.after_request(_add_headers)
    app.after_request(_compress)


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A script or a style sheet is ruled by its page's policy.
    if request.endpoint != "static" or response.mimetype not in ("text/css", "text/javascript"):
        response.headers.update(_HEADERS)
    if response.mimetype in ("application/json", "image/svg+xml"):
        response.headers["Content-Security-Policy"] = _POLICY_FOR_DATA
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _compress(response: Response) -> Response:
    if response.mimetype != "image/png" and (response.content_length or 0) > _WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.data = gzip.compress(response.data, compresslevel=6, mtime=0)
            response.content_encoding = "gzip"
    return response
