"""Turns every refusal into a plain message: JSON under /api, a page elsewhere."""

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.book.database import end_reading, is_in_use_here
from scorekeeper.book.errors import (
    BUSY,
    LOCKED,
    BinnedError,
    ConflictError,
    StorageError,
    TakenBackError,
    explain,
)
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.web.access import RevokedError
from scorekeeper.web.views.join import join_page

_CODES = {
    400: "bad_request",
    401: "no_key",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "bad_input",
    503: "storage",
}
_MESSAGES = {
    404: "There is nothing at this address.",
    413: "A request holds at most 1 MB, and this one is larger.",
    500: "Scorekeeper ran into a fault of its own. The server’s log says more.",
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(BinnedError, lambda error: _answer(404, str(error), code="in_bin"))
    app.register_error_handler(TakenBackError, lambda e: _answer(404, str(e), is_taken_back=True))
    app.register_error_handler(ConflictError, lambda e: _answer(409, str(e), rounds=e.rounds))
    for failure in (DBAPIError, StorageError, PoolTimeoutError):
        app.register_error_handler(failure, _storage_error)
    app.register_error_handler(InputError, _input_error)
    app.register_error_handler(NotFoundError, lambda error: _answer(404, str(error)))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, RevokedError):
        return _answer(status, str(error.description), code="revoked")
    response = _answer(status, _MESSAGES.get(status) or error.description or error.name)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _input_error(error: InputError) -> Response:
    return _answer(422, str(error), place=list(error.place), problem=error.problem)


def _storage_error(error: Exception) -> Response:
    end_reading()
    cause = explain(error)
    if cause == LOCKED and is_in_use_here():
        cause = BUSY
    current_app.logger.error("%s", cause)
    return _answer(503, f"{cause} Nothing was changed.", cause=cause)


def _answer(status: int, message: str, **details: object) -> Response:
    if request.path.startswith("/api/"):
        response = jsonify(
            error={"code": _CODES.get(status, "server_error"), "message": message, **details}
        )
    elif status == 401:
        response = make_response(join_page())
    else:
        response = make_response(
            render_template("error.html", status=status, message=message, **details)
        )
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = 'Bearer realm="Scorekeeper"'
    return response
