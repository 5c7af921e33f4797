"""Who may do what. A request's grants come from the tokens that it shows."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from flask import current_app
from sqlalchemy import select, update

from scorekeeper.book.database import db, end_reading, writing
from scorekeeper.book.key_file import read_key_file, write_key_file
from scorekeeper.book.models import GameRow, GrantRow, now

# Crockford's base 32 has no I, L, O or U to mistake. Sixteen characters are 80 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 16
_GROUP = 4
_LOOKALIKES = str.maketrans("OIL", "011")


class Scope(StrEnum):
    """What a token allows. Each scope also allows all that the ones before it do."""

    WATCH = "watch"
    SCORE = "score"
    BOOK = "book"

    def covers(self, other: "Scope") -> bool:
        return list(Scope).index(self) >= list(Scope).index(other)


@dataclass(frozen=True)
class Grant:
    token: str
    scope: Scope
    game_id: str | None
    series_id: str | None
    revoked: bool


def read_token(typed: str) -> str | None:
    """The token that was typed, or None. It forgives case, dashes, spaces and look-alikes."""
    token = re.sub(r"[\W_]+", "", typed).upper().translate(_LOOKALIKES)
    return token if len(token) == _LENGTH and set(token) <= set(_ALPHABET) else None


def in_groups(token: str) -> str:
    return "-".join(token[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))


def grants_for(tokens: Iterable[str]) -> list[Grant]:
    rows = db.session.scalars(select(GrantRow).where(GrantRow.token.in_(list(tokens))))
    return [
        Grant(row.token, Scope(row.scope), row.game_id, row.series_id, row.revoked_at is not None)
        for row in rows
    ]


def book_key() -> str:
    return key_for(Scope.BOOK)


def key_for(scope: Scope, **subject: str) -> str:
    """The key in force for a `game_id` or a `series_id`. It is made when first asked for."""
    query = select(GrantRow.token).filter_by(scope=scope, revoked_at=None, **subject)
    if token := db.session.scalar(query):
        end_reading()
        return in_groups(token)
    with writing():
        return in_groups(db.session.scalar(query) or _issue(scope, **subject))


def is_shared(game_id: str) -> bool:
    """Whether there is a link with which another phone may keep this game's score."""
    its_series = select(GameRow.series_id).filter_by(id=game_id).scalar_subquery()
    is_for_game = (GrantRow.game_id == game_id) | (GrantRow.series_id == its_series)
    query = select(GrantRow.token).filter_by(scope=Scope.SCORE, revoked_at=None).where(is_for_game)
    return db.session.scalar(query.limit(1)) is not None


def revoke(scope: Scope, **subject: str) -> None:
    with writing():
        revoke_where(scope=scope, **subject)


def rotate_book_key() -> str:
    """Issue a new key. All links are revoked too, as the old key's holders could copy them."""
    with writing():
        revoke_where()
        return in_groups(_issue(Scope.BOOK))


def revoke_where(**which: str) -> None:
    """Revoke the grants that have these columns, or all of them. Call it in a write."""
    in_force = update(GrantRow).filter_by(**which, revoked_at=None)
    if db.session.scalar(select(GrantRow.token).filter_by(**which, revoked_at=None).limit(1)):
        db.session.execute(in_force.values(revoked_at=now()))
        _copy_to_key_file()


def follow_key_file() -> None:
    """Keep the folder's key, and what it has revoked, though the database is new or older."""
    noted = read_key_file(_data_folder())
    revoked = {grant.token for grant in noted if grant.revoked_at}
    revived = revoked & set(db.session.scalars(select(GrantRow.token).filter_by(revoked_at=None)))
    has_had_key = db.session.scalar(select(GrantRow.token).limit(1)) is not None
    end_reading()
    key = next((one for one in noted if one.scope == Scope.BOOK and not one.revoked_at), None)
    if key and not has_had_key:
        with writing():
            db.session.merge(key)
    for token in revived:
        with writing():
            revoke_where(token=token)


def _copy_to_key_file() -> None:
    write_key_file(_data_folder(), db.session.scalars(select(GrantRow)).all())


def _data_folder() -> Path:
    return Path(current_app.instance_path)


def _issue(scope: Scope, **subject: str) -> str:
    token = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    db.session.add(GrantRow(token=token, scope=scope, created_at=now(), **subject))
    _copy_to_key_file()
    return token
