"""Exporting the scorebook, or one game."""

from datetime import datetime

from flask import Blueprint, Response

from scorekeeper.book.grants import Scope
from scorekeeper.book.transfer.exporting import Format, export
from scorekeeper.web.access import for_guests, may
from scorekeeper.web.loading import requested_game

blueprint = Blueprint("exports", __name__)

_TYPES = {
    Format.JSON: "application/json",
    Format.CSV: "text/csv",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@blueprint.get("/export.<any(json, csv, xlsx):ending>")
def export_book(ending: str) -> Response:
    today = datetime.now().astimezone().date()
    return _download(export(Format(ending)), f"scorebook-{today}", Format(ending))


@blueprint.get("/games/<game_id>/export.<any(json, csv, xlsx):ending>")
@for_guests(Scope.WATCH)
def export_game(game_id: str, ending: str) -> Response:
    stored = requested_game(game_id)
    name = f"rummy-{stored.game.details.played_on or 'undated'}-{stored.id[:8]}"
    return _download(
        export(Format(ending), stored.id, for_guest=not may("book")), name, Format(ending)
    )


def _download(data: bytes, name: str, form: Format) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
    return Response(data, mimetype=_TYPES[form], headers=headers)
