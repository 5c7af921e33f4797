"""Importing a file by way of its preview, and exporting."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from flask import Blueprint, Response, redirect, render_template, request, stream_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import RequestEntityTooLarge
from wtforms import SelectChoice

from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError, StorageError, explain
from scorekeeper.book.grants import Scope
from scorekeeper.book.saved_rules import rules_on_offer
from scorekeeper.book.transfer import uploads
from scorekeeper.book.transfer.exporting import Format, export
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.sheets.questions import UnsettledError
from scorekeeper.formats.values import printable
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_REQUEST_BYTES, MAX_TITLE
from scorekeeper.rules.standings import standings
from scorekeeper.web.access import for_guests
from scorekeeper.web.forms.imports import USUAL_RULES, PreviewForm
from scorekeeper.web.loading import load_game

blueprint = Blueprint("transfers", __name__)

_TYPES = {
    Format.JSON: "application/json",
    Format.CSV: "text/csv",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_GAMES_WITHOUT_PROGRESS = 150
_PROGRESS_STEPS = 50


@blueprint.get("/export.<any(json, csv, xlsx):ending>")
def export_book(ending: str) -> Response:
    today = datetime.now().astimezone().date()
    return _download(export(Format(ending)), f"scorebook-{today}", Format(ending))


@blueprint.get("/games/<game_id>/export.<any(json, csv, xlsx):ending>")
@for_guests(Scope.WATCH)
def export_game(game_id: str, ending: str) -> Response:
    stored = load_game(game_id)
    name = f"rummy-{stored.game.details.played_on or 'undated'}-{stored.id[:8]}"
    return _download(export(Format(ending), stored.id), name, Format(ending))


def _download(data: bytes, name: str, form: Format) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
    return Response(data, mimetype=_TYPES[form], headers=headers)


@blueprint.route("/import", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("transfers/choose.html")
    request.max_content_length = MAX_FILE_BYTES + MAX_REQUEST_BYTES
    try:
        file = request.files.get("file")
        content = file.read() if file else b""
        if len(content) > MAX_FILE_BYTES:
            raise RequestEntityTooLarge
    except RequestEntityTooLarge:
        return render_template("transfers/choose.html", problem=FILE_TOO_LARGE), 413
    if not file or not content:
        problem = "That file is empty." if file else "Choose a file first."
        return render_template("transfers/choose.html", problem=problem), 422
    upload_id = uploads.keep_upload(printable(file.filename or "")[:MAX_TITLE], content)
    return redirect(url_for(".preview", upload_id=upload_id), 303)


@dataclass
class _Run:
    """An import or its rehearsal. The page is sent while it runs, and then tells how it went."""

    upload_id: str
    confirmed: bool
    importer: Importer | None = None
    problem: Exception | None = None

    @property
    def question(self) -> UnsettledError | None:
        return self.problem if isinstance(self.problem, UnsettledError) else None

    def fail(self, problem: Exception) -> None:
        """A refused file is not kept, unless an answer or other rules may yet let it in."""
        self.problem = problem
        if isinstance(problem, InputError) and not (self.question or request.values.get("rules")):
            uploads.drop_upload(self.upload_id)

    def progress(self) -> Iterator[int]:
        if self.importer is None:
            return
        stride = max(1, self.importer.total // _PROGRESS_STEPS)
        try:
            yield from (done for done in self.importer.work() if done % stride == 0)
            if self.confirmed:
                self.importer.store()
                uploads.drop_upload(self.upload_id)
        except (ConflictError, InputError) as error:
            self.fail(error)
        except (DBAPIError, StorageError) as error:
            self.problem = StorageError(explain(error))


@blueprint.route("/import/<uuid:upload_id>", methods=["GET", "POST"])
def preview(upload_id: UUID) -> ResponseReturnValue:
    run = _Run(str(upload_id), confirmed=request.method == "POST")
    (name, content), on_offer = uploads.find_upload(run.upload_id), rules_on_offer()
    end_reading()
    form = PreviewForm(request.values)
    form.rules.choices = [USUAL_RULES, *(SelectChoice(key, r.name) for key, r in on_offer.items())]
    try:
        if not form.validate():
            raise InputError("These choices are not on offer. Choose the file again.")
        incoming = read_incoming(
            name, content, form.answers(), on_offer.get(form.rules.data), on_offer
        )
        run.importer = Importer([incoming], rehearsal=not run.confirmed)
    except InputError as error:
        run.fail(error)
    page = {"run": run, "form": form, "name": name, "standings": standings}
    if run.importer and run.importer.total > _GAMES_WITHOUT_PROGRESS:
        return Response(stream_template("transfers/preview.html", progress=run.progress(), **page))
    list(run.progress())
    status = 422 if run.problem and (run.confirmed or not run.question) else 200
    return render_template("transfers/preview.html", **page), status
