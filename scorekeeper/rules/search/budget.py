"""The limit on a search's work."""

from collections.abc import Iterator
from contextlib import contextmanager


class OutOfStepsError(Exception):
    """The search reached its work limit."""


class Steps:
    """A work limit. It counts steps, not seconds, so that a result never depends on the machine."""

    def __init__(self, limit: int) -> None:
        self.left = limit
        self._floor = 0

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        floor, self._floor = self._floor, max(self._floor, self.left - steps)
        try:
            yield
        finally:
            self._floor = floor

    def spend(self, steps: int = 1) -> None:
        if self.left - steps < self._floor:
            self.left = self._floor
            raise OutOfStepsError
        self.left -= steps


class ImpatienceError(Exception):
    """Tells a search to restart, since one bad early choice can cost more than all the rest."""
