"""Remembers where the scorebook was served, since a phone keeps what it stores by that address."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from time import time

_SECONDS_WORTH_TELLING = 30 * 24 * 60 * 60


@dataclass(frozen=True)
class _Served:
    address: str
    former: str | None = None
    moved_at: float = 0


def note_address(data_folder: Path, addresses: Sequence[str]) -> str | None:
    """Record where the scorebook is served now. Returns its former address if it moved lately."""
    file = data_folder / "address.json"
    try:
        served = _Served(**json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        served = _Served(addresses[0])
    if served.address not in addresses:
        served = _Served(addresses[0], served.address, time())
    with suppress(OSError):
        file.write_text(json.dumps(asdict(served)))
    return served.former if time() - served.moved_at < _SECONDS_WORTH_TELLING else None
