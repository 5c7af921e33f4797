"""The words that head a column or a row which is not a player's."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from itertools import pairwise

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_number, whole


class Role(StrEnum):
    PLAYER = auto()
    ROUND = auto()
    GAME = auto()
    DATE = auto()
    TOTAL = auto()
    NOTE = auto()
    PLACE = auto()
    TITLE = auto()
    NAMES = auto()
    """The column says whose row this is."""
    WINNER = auto()
    POINTS = auto()
    """The column has the score of the player that a column of names or winners gives."""
    SUMMARY = auto()
    OTHER = auto()


_WORDS = {
    Role.ROUND: "round rounds rnd rd hand hands deal turn lap no nr num number n° nº # runde ronde "
    "manche tour ronda mano rodada runda omgang kierros kolo wild wilds",
    Role.GAME: "game games session sitting evening night match rubber spiel partie partida "
    "partita spel sitzung",
    Role.DATE: "date day when played datum fecha data dato timestamp datetime",
    Role.TOTAL: "total totals tot sum sums subtotal ∑ = final overall summe gesamt totaal totale "
    "totaux somme suma summa totalt razem running cumulative cumul \u03c3",
    Role.NOTE: "note notes comment comments remark remarks memo notiz notizen bemerkung",
    Role.PLACE: "place where location venue ort lieu lugar",
    Role.TITLE: "title event",
    Role.NAMES: "player players name names who spieler joueur joueurs jugador nom naam nombre",
    Role.WINNER: "winner winners champion sieger gewinner gagnant ganador",
    Role.SUMMARY: "average avg mean median best worst max min highest lowest wins losses lost "
    "won rank ranking standing standings summary stats statistic statistics leaderboard "
    "position leader lead diff difference gap margin count",
    Role.OTHER: "id index idx row unnamed dealer dealt geber donneur shuffle shuffler end out "
    "time duration minutes mins year month week weekday cards decks target contract rules upcard "
    "start phase level loser",
}
_ROLES = {name_key(word): role for role, words in _WORDS.items() for word in words.split()}
_FILLERS = frozenset((
    "no", "nr", "num", "number", "#", "id", "of", "the", "on", "by", "score", "scores", "points",
    "pts", "grand", "running", "played", "went", "who", "so", "far", "per", "name", "this", "each",
))  # fmt: skip
_NAMESAKES = frozenset(("max", "min", "best", "won", "day", "no", "mano", "ronda", "sum", "tot"))
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_COUNTED = re.compile(r"([^\W0-9]*)[\W_]*([0-9]{1,6})(?:st|nd|rd|th)?[\W_]*([^\W0-9]*)")
_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_RANK_WORDS = {"jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_ABOUT_THE_DEAL = ("joker", "jokers", "trump", "trumps", "cut", "bid", "value")
_PLACINGS = ("place", "rank", "ranking", "position", "standing", "platz")
_TICKS = ("1", "x", "y", "yes", "true", "w", "won", "win", "winner", "*", "★", "✓", "✔")
_SEATS = ("player", "p", "team", "seat", "spieler", "joueur", "jugador", "name", "guest")


def _words(label: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:100])
    return re.findall(r"n°|[^\W_]+|[#∑]|(?<!=)=(?!=)", name_key(spaced))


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
    if counts_rounds(label):
        return Role.OTHER
    if "won" in words and {"by", "who"} & {*words}:
        return Role.WINNER
    if Role.SUMMARY in roles and roles[-1] in (Role.GAME, Role.ROUND):
        return Role.SUMMARY  # "Won game" numbers no games.
    if roles == [Role.GAME] and words[-1] == "name":
        return Role.TITLE
    return Role.TOTAL if Role.TOTAL in roles and roles[-1] is not Role.WINNER else roles[-1]


def counts_rounds(label: str) -> bool:
    """Whether the heading is like "Number of rounds", which a row has if it is a whole game."""
    words = _words(label)
    return len(words) > 1 and bool({"rounds", "hands"} & {*words})


def is_unlike_a_name(label: str) -> bool:
    """Whether the heading is like "turns_taken" or "Dealer won"."""
    words = _words(label)
    if name_key(label) in _ABOUT_THE_DEAL:
        return True
    is_phrase = len(words) > 1 and words[0] not in _SEATS
    return is_phrase and ("_" in label or bool({*words} & _ROLES.keys() - _NAMESAKES))


def is_points(label: str) -> bool:
    """Whether the heading is like "Score" or "Round points", and so names no player."""
    words = _words(label)
    others = [word for word in words if not is_unit(word)]
    return len(others) < len(words) and all(word in _ROLES or word in _FILLERS for word in others)


def mentions_points(label: str) -> bool:
    return any(map(is_unit, _words(label)))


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
    is_counted = round_number(label) is not None or is_a_rank(label)
    return is_counted or bool({*_words(label)} & {*_ORDINALS.split()})


def is_a_rank(label: str) -> bool:
    """Whether it names a round by its wild rank, as "3s" and "Jacks" do."""
    ranks = r"[0-9]{1,2}(['’]?s| wilds?| cards)|(jack|queen|king|ace|joker)s"
    return bool(re.fullmatch(ranks, label.lower()))


def is_a_court_or_ace(label: str) -> bool:
    return label.lower() in _RANK_WORDS or label.upper() in _RANK_WORDS.values()


def are_ranks_in_order(cells: Sequence[str]) -> bool:
    """Whether the cells name rounds by their wild rank, as 9, 10, J and Q do."""
    cells = [_RANK_WORDS.get(cell.lower(), cell) for cell in cells]
    if not all(cell.upper() in _RANKS for cell in cells) or all(map(is_number, cells)):
        return False
    ranks = [_RANKS.index(cell.upper()) for cell in cells]
    steps = [(now - last) % len(_RANKS) for last, now in pairwise(ranks)]
    return max(steps.count(1), steps.count(len(_RANKS) - 1)) * 2 > len(steps)


def is_unit(label: str) -> bool:
    return label.lower().strip("()[].") in ("score", "scores", "points", "pts", "punkte")


def names_a_game(caption: str) -> bool:
    words = _words(caption)
    return len(words) > 1 and _ROLES.get(words[0]) is Role.GAME and words[1].isdigit()


def marks_the_winner(label: str, cell: str) -> bool:
    """Whether a player's cell says that they won, in a row or a column with this label."""
    label, cell = name_key(label), name_key(cell).strip("!.")
    if label in _PLACINGS:
        return cell in ("1", "1st", "first")
    if role_of(label) is Role.WINNER or label in ("won", "won game"):
        return cell in _TICKS
    return cell == "winner"
