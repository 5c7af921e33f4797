"""Who may do what. A request's grants come from the tokens that it shows."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select, update

from scorekeeper.book.database import db, writing
from scorekeeper.book.models import GrantRow, now

# Crockford's base 32 has no I, L, O or U to mistake. Sixteen characters are 80 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 16
_GROUP = 4
_LOOKALIKES = str.maketrans("OIL", "011")


class Scope(StrEnum):
    BOOK = "book"


@dataclass(frozen=True)
class Grant:
    token: str
    scope: Scope
    game_id: str | None


def read_token(typed: str) -> str | None:
    """Forgives letter case, dashes, spaces and look-alike characters."""
    token = re.sub(r"[\W_]+", "", typed).upper().translate(_LOOKALIKES)
    return token if len(token) == _LENGTH and set(token) <= set(_ALPHABET) else None


def in_groups(token: str) -> str:
    return "-".join(token[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))


def grants_for(tokens: Iterable[str]) -> list[Grant]:
    query = select(GrantRow.token, GrantRow.scope, GrantRow.game_id).where(
        GrantRow.token.in_(tokens), GrantRow.revoked_at.is_(None)
    )
    return [Grant(token, Scope(scope), game) for token, scope, game in db.session.execute(query)]


def book_key() -> str:
    """The scorebook's key, which is made when it is first asked for."""
    with writing():
        token = db.session.scalar(
            select(GrantRow.token).filter_by(scope=Scope.BOOK, revoked_at=None)
        )
        return in_groups(token or _issue(Scope.BOOK))


def rotate_book_key() -> str:
    with writing():
        db.session.execute(update(GrantRow).filter_by(revoked_at=None).values(revoked_at=now()))
        return in_groups(_issue(Scope.BOOK))


def _issue(scope: Scope) -> str:
    token = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    db.session.add(GrantRow(token=token, scope=scope, created_at=now()))
    return token
