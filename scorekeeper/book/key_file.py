"""A copy of the keys and links, kept in the data folder beside the database.

A backup knows nothing of what was revoked after it. If the database is lost, this file does.
"""

import json
import logging
import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from tempfile import NamedTemporaryFile

from scorekeeper.book.models import GrantRow

_NAME = "keys.json"
_TEXTS = ("token", "scope", "game_id", "series_id")
_TIMES = ("created_at", "revoked_at")


def read_key_file(data_folder: Path) -> list[GrantRow]:
    """The grants as they last stood. There are none if the file is missing or damaged."""
    try:
        return [
            GrantRow(
                **{key: one[key] for key in _TEXTS},
                **{key: one[key] and datetime.fromisoformat(one[key]) for key in _TIMES},
            )
            for one in json.loads((data_folder / _NAME).read_bytes())
        ]
    except (OSError, LookupError, TypeError, ValueError):
        return []


def write_key_file(data_folder: Path, grants: Iterable[GrantRow]) -> None:
    """Replace the file with these grants. It never forgets one that has been revoked."""
    revoked = (grant for grant in read_key_file(data_folder) if grant.revoked_at)
    by_token = {grant.token: grant for grant in (*grants, *revoked)}
    rows = [{key: getattr(one, key) for key in (*_TEXTS, *_TIMES)} for one in by_token.values()]
    try:
        # A temporary file can be read only by its owner, as keys must be.
        with NamedTemporaryFile("w", dir=data_folder, prefix=".keys-", delete=False) as draft:
            json.dump(rows, draft, default=datetime.isoformat)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(data_folder / _NAME)
    except OSError as error:
        # Revoking a key matters more than its copy, so the write goes on.
        logging.getLogger(__name__).warning("Could not write %s: %s", _NAME, error.strerror)
