"""The one way from an id in a URL to a game."""

from scorekeeper.book import store
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.values import read_uuid
from scorekeeper.rules.errors import InputError


def stored_id(game_id: str) -> str:
    try:
        return read_uuid(game_id)
    except InputError:
        raise UnknownGameError from None


def load_game(game_id: str) -> StoredGame:
    return store.load(stored_id(game_id))
