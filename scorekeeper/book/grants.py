"""Who may do what. A request's grants come from the tokens that it shows."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import exists, select, update

from scorekeeper.book.database import db, end_reading, writing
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


def revoke(scope: Scope, **subject: str) -> None:
    with writing():
        _revoke(scope=scope, **subject)


def revoke_for_empty_series() -> None:
    """Their links would otherwise open a later series of the same name. Call it in a write."""
    has_games = exists().where(GameRow.series_id == GrantRow.series_id)
    links = update(GrantRow).filter_by(revoked_at=None).where(GrantRow.series_id.is_not(None))
    db.session.execute(links.where(~has_games).values(revoked_at=now()))


def rotate_book_key() -> str:
    """Issue a new key. All links are revoked too, as the old key's holders could copy them."""
    with writing():
        _revoke()
        return in_groups(_issue(Scope.BOOK))


def _revoke(**which: str) -> None:
    db.session.execute(
        update(GrantRow).filter_by(**which, revoked_at=None).values(revoked_at=now())
    )


def _issue(scope: Scope, **subject: str) -> str:
    token = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    db.session.add(GrantRow(token=token, scope=scope, created_at=now(), **subject))
    return token
