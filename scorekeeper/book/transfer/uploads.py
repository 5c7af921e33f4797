"""Files that wait between their preview and their import."""

from datetime import timedelta
from uuid import uuid4

from sqlalchemy import delete

from scorekeeper.book.database import db, writing
from scorekeeper.book.models import UploadRow, now
from scorekeeper.rules.errors import NotFoundError

_LIFE = timedelta(hours=12)


def keep_upload(name: str, content: bytes) -> str:
    upload_id = str(uuid4())
    with writing():
        db.session.execute(delete(UploadRow).where(UploadRow.at < now() - _LIFE))
        db.session.add(UploadRow(id=upload_id, name=name, at=now(), content=content))
    return upload_id


def find_upload(upload_id: str) -> tuple[str, bytes]:
    found = db.session.get(UploadRow, upload_id)
    if found is None:
        raise NotFoundError(
            "That file is no longer waiting: it was imported or refused, or left too long."
        )
    return found.name, found.content


def drop_upload(upload_id: str) -> None:
    with writing():
        db.session.execute(delete(UploadRow).filter_by(id=upload_id))
