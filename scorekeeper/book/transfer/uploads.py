"""Files that wait between their preview and their import."""

from datetime import timedelta
from uuid import uuid4

from sqlalchemy import delete

from scorekeeper.book.database import db, writing
from scorekeeper.book.models import UploadRow, now
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.rules.errors import NotFoundError

_LIFE = timedelta(hours=12)


def keep_upload(name: str, content: bytes) -> str:
    upload_id = str(uuid4())
    with writing():
        db.session.execute(delete(UploadRow).where(UploadRow.at < now() - _LIFE))
        db.session.add(UploadRow(id=upload_id, name=name, at=now(), content=content))
    return upload_id


def find_upload(upload_id: str) -> UploadRow:
    found = db.session.get(UploadRow, upload_id)
    if found is None:
        raise NotFoundError("That file is no longer waiting: it was refused, or left too long.")
    return found


def keep_choices(upload_id: str, choices: dict[str, str]) -> None:
    with writing():
        find_upload(upload_id).choices = choices


def import_upload(upload_id: str, importer: Importer) -> None:
    """Store the import and note what it did, unless an earlier tap has done so meanwhile."""
    plan = importer.plan
    with writing():
        upload = find_upload(upload_id)
        if upload.outcome is None:
            upload.content = b""
            upload.outcome = {
                "import": importer.write(upload.name),
                "summary": plan.summary(done=True),
                "diverged": plan.diverged,
                "remarks": plan.remarks,
            }


def drop_upload(upload_id: str) -> None:
    with writing():
        db.session.execute(
            delete(UploadRow).filter_by(id=upload_id).where(UploadRow.content != b"")
        )
