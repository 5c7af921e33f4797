"""Players' names, and matching them to seats."""

import unicodedata
from collections.abc import Sequence

from scorekeeper.formats.values import is_too_long, quoted, read_list, read_string, text_up_to
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Presence, Seat
from scorekeeper.rules.limits import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.phrases import listed

read_signer = text_up_to(MAX_NAME, "a name")


def name_key(name: str, most: int = MAX_NAME) -> str:
    """A key that is equal for names that differ only in case, spacing or Unicode normal form."""
    tidy = " ".join(name.split())
    if is_too_long(tidy, most):
        return tidy.casefold()
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", tidy).casefold())
    return " ".join(folded.split())


def read_name(value: object) -> str:
    name = read_signer(value)
    if all(unicodedata.category(character)[0] in "CZ" for character in name):
        raise InputError("a name cannot be empty.")
    return name


def read_players(value: object) -> list[str]:
    items = read_list(value)
    if not MIN_PLAYERS <= len(items) <= MAX_PLAYERS:
        raise InputError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(items):,}.")
    names: dict[str, str] = {}
    for name in map(read_name, items):
        if name_key(name) in names:
            raise InputError(f"{quoted(name)} is listed twice. Give each player their own name.")
        names[name_key(name)] = name
    return list(names.values())


class Roster:
    """Finds a game's seats by name, present or former."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.names = [seat.name for seat in seats]
        seated = {n: seat for n, seat in enumerate(seats) if seat.presence is not Presence.REMOVED}
        self._players = [seat.name for seat in seated.values()]
        self._held = {name_key(old): n for n, seat in seated.items() for old in seat.former_holders}
        self._seats = {
            name_key(old): n for n, seat in seated.items() for old in seat.former_names
        } | {name_key(seat.name): n for n, seat in seated.items()}

    def find(self, name: str) -> int | None:
        """The seat that this name is about, even if it has since been given to someone else."""
        return self._seats.get(key := name_key(name), self._held.get(key))

    def held_by(self, name: str) -> int | None:
        """The seat that this person has now."""
        return self._seats.get(name_key(name))

    def seat(self, value: object) -> int:
        name = read_string(value)
        seat = self.find(name)
        if seat is None:
            raise InputError(
                f"{quoted(name)} is not in this game. The players are {listed(self._players)}."
            )
        return seat

    def seats(self, value: object) -> tuple[int, ...]:
        seats: list[int] = []
        for seat in map(self.seat, read_list(value)):
            if seat in seats:
                raise InputError(f"{quoted(self.names[seat])} is listed twice.")
            seats.append(seat)
        return tuple(seats)


# Unicode does not count a stroke as an accent, nor these ligatures as two letters.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "’": "'"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)


def search_key(text: str) -> str:
    """The text as a search compares it: without its case or accents."""
    return unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
