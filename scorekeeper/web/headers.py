"""What every response gets: its headers, and compression, which waitress does not do."""

import gzip
from base64 import b64encode
from hashlib import sha256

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
_WORTH_COMPRESSING = 400


def init_app(app: Flask) -> None:
    app.after_request(_add_headers)
    app.after_request(_compress)


def page_policy(inline_script: str = "") -> str:
    """A page's Content-Security-Policy. It allows our own files, and this one script if given."""
    policy = dict(_POLICY)
    if inline_script:
        digest = b64encode(sha256(inline_script.encode()).digest()).decode()
        policy["script-src"] += f" 'sha256-{digest}'"
    return "; ".join(f"{name} {value}" for name, value in policy.items())


def as_meta_policy(policy: str) -> str:
    """The policy without the one directive that browsers take only from a header."""
    return policy.removesuffix(f"; frame-ancestors {_POLICY['frame-ancestors']}")


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    # Under "no-referrer", browsers would send "Origin: null" with our own forms.
    headers["Referrer-Policy"] = "same-origin"
    is_data = response.is_json or request.endpoint == "static"
    headers.setdefault("Content-Security-Policy", _POLICY_FOR_DATA if is_data else page_policy())
    headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _compress(response: Response) -> Response:
    if response.mimetype != "image/png" and (response.content_length or 0) > _WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.data = gzip.compress(response.data, compresslevel=6, mtime=0)
            response.content_encoding = "gzip"
    return response
