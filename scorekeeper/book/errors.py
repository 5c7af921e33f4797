"""Why the scorebook turns a well-formed request down."""

from collections.abc import Sequence

from scorekeeper.rules.errors import NotFoundError


class UnknownGameError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("There is no such game in this scorebook.")


class BinnedError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("This game is in the bin. An owner can restore it from the history.")


class ConflictError(Exception):
    """The game is no longer as the sender knew it."""

    def __init__(self, message: str, rounds: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.rounds = rounds
        """The ids of the rounds that the sender had not seen."""


class StorageError(Exception):
    """The database cannot be used."""
