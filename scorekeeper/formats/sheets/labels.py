"""The words that head a column or a row which is not a player's."""

import re
from enum import Enum, auto
from functools import lru_cache

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_number, whole


class Role(Enum):
    PLAYER = auto()
    ROUND = auto()
    GAME = auto()
    DATE = auto()
    TOTAL = auto()
    NOTE = auto()
    PLACE = auto()
    TITLE = auto()
    NAMES = auto()
    """Heads the players' names, where they go down the page."""
    SUMMARY = auto()
    OTHER = auto()


_WORDS = {
    Role.ROUND: "round rounds rnd rd hand hands deal turn lap no nr num number n° nº # runde ronde "
    "manche tour ronda mano rodada runda",
    Role.GAME: "game games session match rubber spiel partie partida partita spel sitzung",
    Role.DATE: "date day when played datum fecha data dato timestamp datetime",
    Role.TOTAL: "total totals tot sum sums subtotal ∑ = final overall summe gesamt totaal totale "
    "totaux somme suma summa totalt razem",
    Role.NOTE: "note notes comment comments remark remarks memo notiz notizen bemerkung",
    Role.PLACE: "place where location venue ort lieu lugar",
    Role.TITLE: "title event",
    Role.NAMES: "player players name names who spieler joueur joueurs jugador nom naam nombre",
    Role.SUMMARY: "average avg mean median best worst max min highest lowest winner winners wins "
    "won rank position leader lead diff difference gap margin count",
    Role.OTHER: "id index idx row unnamed dealer dealt geber donneur shuffle shuffler end out "
    "time duration minutes year month week weekday cards decks target contract rules upcard",
}
_ROLES = {name_key(word): role for role, words in _WORDS.items() for word in words.split()}
_FILLERS = frozenset((
    "no", "nr", "num", "number", "#", "id", "of", "the", "on", "by", "score", "scores", "points",
    "pts", "grand", "running", "played", "went", "who", "so", "far", "per", "name",
))  # fmt: skip
_NAMESAKES = frozenset(("max", "min", "best", "won", "day", "no", "mano", "ronda", "sum", "tot"))
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_COUNTED = re.compile(r"([^\W0-9]*)[\W_]*([0-9]{1,6})(?:st|nd|rd|th)?[\W_]*([^\W0-9]*)")
_SEATS = ("player", "p", "team", "seat", "spieler", "joueur", "jugador", "name", "guest")


def _words(label: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:100])
    return re.findall(r"n°|[^\W_]+|[#=∑]", name_key(spaced))


def may_be_a_name(label: str) -> bool:
    """Whether the label could be a player's name. Some heading words, such as "Max", are both."""
    return role_of(label) is None or name_key(label) in _NAMESAKES


@lru_cache(maxsize=4096)
def role_of(label: str) -> Role | None:
    """A heading's role, or None. Every word must be a heading word, so "Ann Day" has no role."""
    words = _words(re.sub(r"\(.*\)|(?<=Unnamed): [0-9]+", "", label[:100]))
    telling = [word for word in words if word not in _FILLERS] or words[:1]
    if not telling or not all(word in _ROLES for word in telling):
        return None
    roles = [_ROLES[word] for word in telling]
    return Role.TOTAL if Role.TOTAL in roles else roles[-1]


def mentions_total(label: str) -> bool:
    return any(_ROLES.get(word) is Role.TOTAL for word in _words(label))


@lru_cache(maxsize=4096)
def round_number(label: str) -> int | None:
    """The 3 of "Round 3", "R3" or "3rd", but not of "Player 3" or "3 sets"."""
    if is_number(label):
        return whole(label)
    match = _COUNTED.fullmatch(name_key(label[:40]))
    if not match or match[1] in _SEATS:
        return None
    return (
        int(match[2]) if not match[3] or _ROLES.get(match[3]) in (Role.ROUND, Role.GAME) else None
    )


def names_a_round(label: str) -> bool:
    return round_number(label) is not None or bool({*_words(label)} & {*_ORDINALS.split()})


def is_unit(label: str) -> bool:
    return label.lower().strip("()[].") in ("score", "scores", "points", "pts", "punkte")


def names_a_game(caption: str) -> bool:
    words = _words(caption)
    return len(words) > 1 and _ROLES.get(words[0]) is Role.GAME and words[1].isdigit()
