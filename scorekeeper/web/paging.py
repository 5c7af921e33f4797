"""Long lists, a page at a time."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, Generic, TypeVar

from flask import request, url_for

from scorekeeper.book.listing import Filter, Summary, newest_games

T = TypeVar("T")

_PAGE_SIZE = 100
GAMES_ON_A_PAGE = 24


def page_of_games(
    wanted: Filter, before: str | None, address: dict[str, Any]
) -> tuple[list[Summary], str | None]:
    """A page of games, and the link to the older ones. `address` is what that link must keep."""
    games = newest_games(GAMES_ON_A_PAGE + 1, wanted, before)
    if len(games) <= GAMES_ON_A_PAGE:
        return games, None
    return games[:-1], url_for(".show", before=games[-2].id, **address)


class Pages(Generic[T]):
    """Iterates over the page that the address asks for; "all" is for printing."""

    def __init__(self, items: Sequence[T], *, from_the_end: bool = False) -> None:
        self.count = max(1, ceil(len(items) / _PAGE_SIZE))
        asked = request.args.get("page", self.count if from_the_end else 1, type=int)
        self.number = min(max(asked, 1), self.count)
        self._items = items[(self.number - 1) * _PAGE_SIZE : self.number * _PAGE_SIZE]
        if request.args.get("page") == "all":
            self.count, self._items = 1, items

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)
