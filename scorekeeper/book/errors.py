"""Why the scorebook turns a well-formed request down."""

from collections.abc import Sequence

from scorekeeper.rules.errors import NotFoundError


class UnknownGameError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("There is no such game in this scorebook.")


class TakenBackError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("This game was deleted when its import was taken back.")


class BinnedError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("This game is in the bin. An owner of the scorebook can restore it.")


class ConflictError(Exception):
    """The game is no longer as the sender knew it."""

    def __init__(self, message: str, rounds: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.rounds = rounds
        """The ids of the rounds that the sender had not seen."""


class StaleStampError(ConflictError):
    def __init__(self) -> None:
        super().__init__("The game has changed since the sender last saw it.")


class VoidedError(ConflictError):
    def __init__(self) -> None:
        super().__init__("This round has been voided. Restore it before changing it.")


class StorageError(Exception):
    """The database cannot be used."""


LOCKED = "The scorebook’s database is locked by another program. Close that, and try again."
BUSY = "The scorebook is busy with other work, such as a large import. Try again in a moment."
DAMAGED = (
    "The scorebook’s database is damaged, or is not a scorebook. Bring a backup back with "
    "“scorekeeper restore FILE”: the daily ones are in the data folder, under backups."
)
MISSING = (
    "The scorebook’s database has been deleted or moved. Put it back, or bring a backup back with "
    "“scorekeeper restore FILE”: the daily ones are in the data folder, under backups."
)
_READ_ONLY = "The scorebook’s database or its folder is read-only. Allow writing to both."
# Our explanations, keyed by phrases in the error messages of SQLite and PostgreSQL.
_CAUSES = {
    ("is full", "no space left"): "The disk that holds the scorebook is full. Free some space.",
    ("readonly", "read-only"): _READ_ONLY,
    ("is locked", "lock timeout"): LOCKED,
    ("malformed", "not a database", "no such table", "no such column"): DAMAGED,
    ("disk i/o",): "The disk failed to read or write the scorebook. It may be full, or faulty.",
    ("unable to open",): "The scorebook’s database cannot be opened. Its folder may be read-only.",
}


def explain(error: BaseException) -> str:
    """A message for a failure of the database, giving its cause and what to do."""
    if isinstance(error, StorageError):
        return str(error)
    said = str(getattr(error, "orig", error)).strip().partition("\n")[0]
    known = (text for signs, text in _CAUSES.items() if any(sign in said.lower() for sign in signs))
    return next(known, f"The scorebook’s database failed: {said}.")
