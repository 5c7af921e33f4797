"""The one way from an id in a URL to a game or its rules."""

from collections.abc import Mapping

from scorekeeper.book import store
from scorekeeper.book.errors import BinnedError, UnknownGameError
from scorekeeper.book.grants import is_shared
from scorekeeper.book.journal import digest
from scorekeeper.book.saved_rules import rules_on_offer
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.values import read_uuid
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.web.access import may, widest_scope
from scorekeeper.web.assets import current_assets


def stored_id(game_id: str) -> str:
    try:
        return read_uuid(game_id)
    except InputError:
        raise UnknownGameError from None


def requested_game(game_id: str) -> StoredGame:
    stored = store.load(stored_id(game_id))
    if stored.game.binned:
        raise BinnedError
    return stored


def known_rules() -> dict[str, Ruleset]:
    """The rules that this request may pick. Only owners see the saved house rules."""
    return rules_on_offer() if may("book") else PRESETS


def pick_rules(on_offer: Mapping[str, Ruleset], key: str) -> Ruleset:
    if key not in on_offer:
        raise NotFoundError("There are no such rules.")
    return on_offer[key]


def etag_of(game_id: str, stamp: str, series: str) -> str:
    """A game's ETag. It also changes with an upgrade or a new link, so phones fetch again."""
    setting = digest(series, is_shared(game_id))[:8]
    return f"{stamp}-{setting}-{widest_scope()}-{current_assets().build}"
