"""What a process has lately worked out. It is kept with a stamp, so nothing goes stale."""

from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """The oldest give way once the sizes add up to more than its room."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: dict[Hashable, tuple[object, T, int]] = {}
        self._lock = Lock()

    def find(self, name: Hashable, stamp: object) -> T | None:
        kept = self._kept.get(name)
        return kept[1] if kept and kept[0] == stamp else None

    def keep(self, name: Hashable, stamp: object, value: T, size: int) -> None:
        with self._lock:
            self._room += self._kept.pop(name, (None, None, 0))[2] - size
            self._kept[name] = (stamp, value, size)
            while self._room < 0 and len(self._kept) > 1:
                self._room += self._kept.pop(next(iter(self._kept)))[2]
