"""Serving behind a proxy."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask


def init_app(app: Flask, public_url: str) -> None:
    """Every request is taken to have come to this address, so no forwarded header is trusted.

    Links, QR codes, secure cookies and the check of a write's origin all follow from that.
    """
    scheme, _, host = public_url.partition("://")
    inner = app.wsgi_app

    def at_public_address(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ.update({"wsgi.url_scheme": scheme, "HTTP_HOST": host})
        return inner(environ, start)

    app.wsgi_app = at_public_address  # type: ignore[method-assign, assignment]
