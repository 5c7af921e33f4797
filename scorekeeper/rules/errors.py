"""The refusal of input that cannot be read or scored."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Says what is wrong and where: "round 3, Bob, hand: ..."."""

    def __init__(self, problem: str, *place: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.place = place

    def __str__(self) -> str:
        return f"{', '.join(self.place)}: {self.problem}" if self.place else self.problem


class NotFoundError(LookupError):
    """An id names no game, round or dispute."""


@contextmanager
def within(*place: str) -> Iterator[None]:
    """Add the outer part of the place to a refusal on its way up."""
    try:
        yield
    except InputError as error:
        error.place = (*place, *error.place)
        raise
