"""Importing a file by way of its preview, and exporting."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from flask import Blueprint, Response, redirect, render_template, request, stream_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError, StorageError, explain
from scorekeeper.book.grants import Scope
from scorekeeper.book.players import known_players
from scorekeeper.book.saved_rules import rules_on_offer
from scorekeeper.book.transfer import uploads
from scorekeeper.book.transfer.exporting import Format, export
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.book.transfer.undoing import latest_import, undo_import
from scorekeeper.formats.incoming import Incoming, read_incoming
from scorekeeper.formats.sheets.answers import Question
from scorekeeper.formats.values import printable
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_REQUEST_BYTES, MAX_TITLE
from scorekeeper.rules.standings import standings
from scorekeeper.web.access import for_guests, may
from scorekeeper.web.forms.imports import KINDS, ROLES, PreviewForm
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
    return _download(
        export(Format(ending), stored.id, for_guest=not may("book")), name, Format(ending)
    )


def _download(data: bytes, name: str, form: Format) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
    return Response(data, mimetype=_TYPES[form], headers=headers)


@blueprint.route("/import", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("transfers/choose.html", latest=latest_import())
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


@blueprint.post("/import/undo")
def undo() -> str:
    told = undo_import(request.form.get("at"))
    return render_template("transfers/choose.html", told=told, latest=latest_import())


@dataclass
class _Run:
    """An import or its rehearsal. The page is sent while it runs, and then tells how it went."""

    upload_id: str
    name: str
    confirmed: bool
    incoming: Incoming = field(default_factory=Incoming)
    importer: Importer | None = None
    problem: Exception | None = None
    stored_at: str = ""

    @property
    def questions(self) -> list[Question]:
        return self.importer.plan.questions if self.importer else self.incoming.sheet.questions

    def progress(self) -> Iterator[int]:
        if self.importer is None:
            return
        stride = max(1, self.importer.total // _PROGRESS_STEPS)
        try:
            yield from (done for done in self.importer.work() if done % stride == 0)
            if self.confirmed and not self.questions:
                self.importer.store(self.name)
                uploads.drop_upload(self.upload_id)
                self.stored_at = latest.at.isoformat() if (latest := latest_import()) else "never"
        except (ConflictError, InputError) as error:
            self.problem = error
        except (DBAPIError, StorageError) as error:
            self.problem = StorageError(explain(error))


@blueprint.route("/import/<uuid:upload_id>", methods=["GET", "POST"])
def preview(upload_id: UUID) -> ResponseReturnValue:
    (name, content), on_offer = uploads.find_upload(str(upload_id)), rules_on_offer()
    if "cancel" in request.form:
        uploads.drop_upload(str(upload_id))
        return redirect(url_for(".choose"), 303)
    run = _Run(str(upload_id), name, request.method == "POST" and "apply" not in request.form)
    form, known = PreviewForm(request.values, on_offer), known_players()
    end_reading()
    try:
        if not form.validate():
            raise InputError(
                " ".join(f"{f.label.text}: {' '.join(f.errors)}" for f in form if f.errors)
            )
        answers = form.answers()
        run.incoming = read_incoming(
            name, content, answers, on_offer.get(form.rules.data), on_offer
        )
        run.problem = run.incoming.sheet.problem
        if not run.problem:
            run.importer = Importer([run.incoming], answers, rehearsal=not run.confirmed)
    except InputError as error:
        run.problem = error
    # A refused file is not kept, unless a choice may yet let it in.
    is_hopeless = bool(
        run.problem
        and not (
            form.sent
            or run.incoming.sheet.tables
            or run.incoming.sheet.games
            or run.incoming.sheet.left_out
        )
    )
    if is_hopeless:
        uploads.drop_upload(run.upload_id)
    page = {"run": run, "form": form, "is_hopeless": is_hopeless, "known": known}
    page |= {"standings": standings, "roles": ROLES, "kinds": KINDS}
    if run.importer and run.importer.total > _GAMES_WITHOUT_PROGRESS:
        return Response(stream_template("transfers/preview.html", progress=run.progress(), **page))
    list(run.progress())
    status = 422 if run.problem or (run.confirmed and run.questions) else 200
    return render_template("transfers/preview.html", **page), status
