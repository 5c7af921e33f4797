"""Importing a file by way of its preview, and taking an import back.

Every form that succeeds ends in a redirect, so that Back and a reload post nothing again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

from flask import (
    Blueprint,
    Response,
    current_app,
    redirect,
    render_template,
    request,
    stream_template,
    url_for,
)
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError, StorageError, explain
from scorekeeper.book.players import known_players
from scorekeeper.book.saved_rules import rules_on_offer
from scorekeeper.book.transfer import undoing, uploads
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.book.transfer.memory import recall_sheet
from scorekeeper.formats.incoming import Incoming, read_incoming
from scorekeeper.formats.sheets.answers import Question
from scorekeeper.formats.values import printable
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.limits import FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_REQUEST_BYTES, MAX_TITLE
from scorekeeper.rules.standings import standings
from scorekeeper.web.forms.imports import KINDS, ROLES, PreviewForm, choices_in

blueprint = Blueprint("transfers", __name__)

_GAMES_WITHOUT_PROGRESS = 150
_PROGRESS_STEPS = 50
_IMPORTS_LISTED = 10


@blueprint.after_request
def forbid_storing(response: Response) -> Response:
    """Back would otherwise show a preview that offers to import what is already stored."""
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/import", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    if request.method != "POST":
        return _choose_page()
    request.max_content_length = MAX_FILE_BYTES + MAX_REQUEST_BYTES
    try:
        file = request.files.get("file")
        content = file.read() if file else b""
        if len(content) > MAX_FILE_BYTES:
            raise RequestEntityTooLarge
    except RequestEntityTooLarge:
        return _choose_page(problem=FILE_TOO_LARGE), 413
    if not file or not content:
        problem = "That file is empty." if file else "Choose a file first."
        return _choose_page(problem=problem), 422
    upload_id = uploads.keep_upload(printable(file.filename or "")[:MAX_TITLE], content)
    return redirect(url_for(".preview", upload_id=upload_id), 303)


def _choose_page(problem: str = "") -> str:
    imports = {undoing.import_key(one): one for one in undoing.past_imports(_IMPORTS_LISTED)}
    return render_template("transfers/choose.html", imports=imports, problem=problem)


@blueprint.route("/import/undo", methods=["GET", "POST"])
def undo() -> ResponseReturnValue:
    key = request.values.get("at", "")
    try:
        plan = undoing.plan_take_back(key)
    except NotFoundError:
        return redirect(url_for(".choose", gone=""), 303)
    is_as_shown = request.form.get("games") == str(len(plan.deleted + plan.put_back))
    if is_as_shown and not plan.does_nothing:
        undoing.take_back(plan, Path(current_app.instance_path))
        return redirect(url_for(".choose", taken_back=""), 303)
    return render_template("transfers/undo.html", plan=plan, named=undoing.named_games)


@dataclass
class _Run:
    """An import or its rehearsal. A long one's page is sent while it runs."""

    upload_id: str
    name: str
    confirmed: bool
    incoming: Incoming = field(default_factory=Incoming)
    importer: Importer | None = None
    problem: Exception | None = None
    is_stored: bool = False

    @property
    def questions(self) -> list[Question]:
        return self.importer.plan.questions if self.importer else self.incoming.sheet.questions

    def read(self, content: bytes, form: PreviewForm) -> None:
        try:
            answers = form.answers()
            self.incoming = read_incoming(
                self.name, content, answers, form.chosen_rules, form.on_offer, recall_sheet
            )
            self.problem = self.incoming.sheet.problem
            if not self.problem:
                self.importer = Importer([self.incoming], answers, rehearsal=not self.confirmed)
        except InputError as error:
            self.problem = error

    def progress(self) -> Iterator[int]:
        if self.importer is None:
            return
        stride = max(1, self.importer.total // _PROGRESS_STEPS)
        try:
            yield from (done for done in self.importer.work() if done % stride == 0)
            if self.confirmed and not self.questions:
                uploads.import_upload(self.upload_id, self.importer)
                self.is_stored = True
        except (ConflictError, InputError, NotFoundError) as error:
            self.problem = error
        except (DBAPIError, StorageError) as error:
            self.problem = StorageError(explain(error))


@blueprint.route("/import/<uuid:upload_id>", methods=["GET", "POST"])
def preview(upload_id: UUID) -> ResponseReturnValue:
    is_posted = request.method == "POST"
    run = _Run(str(upload_id), "", confirmed=is_posted and "apply" not in request.form)
    if "cancel" in request.form:
        uploads.drop_upload(run.upload_id)
        return redirect(url_for(".choose"), 303)
    upload = uploads.find_upload(run.upload_id)
    if upload.outcome and is_posted:
        return redirect(request.path, 303)
    if upload.outcome:
        return render_template("transfers/done.html", name=upload.name, outcome=upload.outcome)
    run.name, content, choices = upload.name, upload.content, upload.choices or {}
    if is_posted:
        uploads.keep_choices(run.upload_id, choices := choices_in(request.form))
        if not run.confirmed:
            return redirect(url_for(".preview", upload_id=upload_id, applied=""), 303)
    form, known = PreviewForm(choices, rules_on_offer()), known_players()
    end_reading()
    run.read(content, form)
    # A refused file is not kept, unless a choice may yet let it in.
    is_hopeless = bool(run.problem) and not (choices or run.incoming.sheet.may_be_mended)
    if is_hopeless:
        uploads.drop_upload(run.upload_id)
    page = {"run": run, "form": form, "is_hopeless": is_hopeless, "known": known}
    page |= {"standings": standings, "roles": ROLES, "kinds": KINDS}
    if run.importer and run.importer.total > _GAMES_WITHOUT_PROGRESS:
        return Response(stream_template("transfers/preview.html", progress=run.progress(), **page))
    list(run.progress())
    if run.is_stored:
        return redirect(request.path, 303)
    if run.confirmed and (run.questions or run.incoming.sheet.problem):
        return redirect(url_for(".preview", upload_id=upload_id, refused=""), 303)
    return render_template("transfers/preview.html", **page), 422 if run.problem else 200
