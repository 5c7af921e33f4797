"""Files that wait between their preview and their import."""

from datetime import timedelta
from uuid import uuid4

from sqlalchemy import delete, insert, select

from scorekeeper.book.database import execute, writing
from scorekeeper.book.models import UploadRow, now
from scorekeeper.rules.errors import NotFoundError

_LIFE = timedelta(hours=12)


def keep_upload(name: str, content: bytes) -> str:
    upload_id = str(uuid4())
    with writing():
        execute(delete(UploadRow).where(UploadRow.at < now() - _LIFE))
        execute(insert(UploadRow).values(id=upload_id, name=name, at=now(), content=content))
    return upload_id


def find_upload(upload_id: str) -> tuple[str, bytes]:
    found = execute(select(UploadRow.name, UploadRow.content).filter_by(id=upload_id)).first()
    if found is None:
        raise NotFoundError("That file is no longer waiting: it was imported, or left too long.")
    return found.name, found.content


def drop_upload(upload_id: str) -> None:
    with writing():
        execute(delete(UploadRow).filter_by(id=upload_id))
