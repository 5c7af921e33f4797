"""BG Stats' JSON export, as a worksheet for each board game with a row for each play."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import prod

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.grid import Grid, Room, line_of
from scorekeeper.formats.values import Json, quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.phrases import counted

_RUMMY = re.compile(
    r"rumm|romm|\b(rum|rami|ramino|remi|gin|onze|kal+ooki|kaluki|canasta)\b", re.IGNORECASE
)
_LOWEST_WINS = re.compile(
    r"\b((five|5) crowns|(three|3)\W?(thirteen|13)|shanghai|liverpool|contract rummy|onze"
    r"|phase 10)\b",
    re.IGNORECASE,
)
_SUM_OF_PRODUCTS = re.compile(r"[+-]?[0-9]{1,6}([-+*][0-9]{1,6}){0,200}")
_HEADINGS = ["Date", "Place", "Notes", "Winner"]


def is_bgstats(content: object) -> bool:
    return isinstance(content, dict) and {"plays", "players", "games"} <= content.keys()


def bgstats_grids(content: Json) -> list[Grid]:
    try:
        games, plays = {game["id"]: game for game in content["games"]}, defaultdict(list)
        for play in content["plays"]:
            plays[play["gameRefId"]].append(play)
        reader = _Reader(content, is_alone=len(plays) == 1)
        return [reader.grid(games[key], own) for key, own in plays.items()]
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError("This export of BG Stats is damaged. Export it again.") from error


class _Reader:
    def __init__(self, content: Json, *, is_alone: bool) -> None:
        seats = (seat for play in content["plays"] for seat in play.get("playerScores") or ())
        seated = {seat.get("playerRefId") for seat in seats}
        players = {one["id"]: str(one["name"]) for one in content["players"] if one["id"] in seated}
        self._players = dict(zip(players, _told_apart(players.values()), strict=True))
        self._places = {one["id"]: str(one["name"]) for one in content.get("locations") or ()}
        self._is_alone, self._room = is_alone, Room()

    def grid(self, game: Json, every_play: Sequence[Json]) -> Grid:
        name = str(game["name"])
        not_ignored = [play for play in every_play if not play.get("ignored")]
        plays = [play for play in not_ignored if any(map(_score, play.get("playerScores") or ()))]
        left_out = {
            "marked to be ignored": len(every_play) - len(not_ignored),
            "without scores": len(not_ignored) - len(plays),
        }
        tables = [self._seats(play) for play in plays]
        names = list(dict.fromkeys(player for seats in tables for player in seats))
        columns = {player: at for at, player in enumerate(names, len(_HEADINGS))}
        rows, teams = [[*_HEADINGS, *names]], {}
        for play, seats in zip(plays, tables, strict=True):
            rows.append(self._row(play, seats, names))
            if play.get("usesTeams") is not False and (sides := _teams(seats)):
                teams[len(rows)] = [[columns[player] for player in side] for side in sides]
        # BG Stats assumes that the highest score wins until its user says otherwise.
        is_lowest = _LOWEST_WINS.search(name) or game.get("highestWins") is False
        is_rummy = self._is_alone or _RUMMY.search(name) or _LOWEST_WINS.search(name)
        return Grid(
            self._room.take(line_of(number, cells) for number, cells in enumerate(rows, 1)),
            name,
            why_left_out="" if is_rummy else "not a rummy",
            row_per_game=True,
            direction=-1 if is_lowest else int(game.get("highestWins") is True),
            teams=teams,
            remarks=[
                f"Left out, as {why}: {counted(count, 'play')} of {quoted(name)}."
                for why, count in left_out.items()
                if count
            ],
        )

    def _seats(self, play: Json) -> dict[str, Json]:
        """Each player's part of the play by name. All guests share one anonymous player."""
        seats = play["playerScores"]
        names = (
            str(one.get("anonymousName") or self._players[one["playerRefId"]]) for one in seats
        )
        return dict(zip(_told_apart(names), seats, strict=True))

    def _row(self, play: Json, seats: Mapping[str, Json], names: Sequence[str]) -> list[str]:
        """A missing score is 0 for a winner, for a partner, and where only one is given."""
        scores = {name: _score(seat) for name, seat in seats.items()}
        is_one_sided = sum(map(bool, scores.values())) == 1
        for name, seat in seats.items():
            if not scores[name] and (is_one_sided or seat.get("winner") or _team(seat)):
                scores[name] = "0"
        return [
            str(play.get("playDate") or ""),
            self._places.get(play.get("locationRefId"), ""),
            str(play.get("comments") or ""),
            ", ".join(name for name, seat in seats.items() if seat.get("winner")),
            *(scores.get(name, "") for name in names),
        ]


def _told_apart(names: Iterable[str]) -> Iterator[str]:
    """The names, with a number after each that has come before."""
    times = Counter[str]()
    for name in names:
        times[name_key(name)] += 1
        count = times[name_key(name)]
        yield name if count == 1 else f"{name} {count}"


def _score(seat: Json) -> str:
    """The score as a cell. BG Stats keeps a sum as it was typed, even one that is unfinished."""
    typed = "" if seat.get("score") is None else str(seat["score"]).strip()
    plain = re.sub("[x×]", "*", typed.replace(" ", "").replace("−", "-"))
    plain = plain.replace("+-", "-").rstrip("+-*")
    if not _SUM_OF_PRODUCTS.fullmatch(plain):
        return typed
    return str(sum(prod(map(int, term.split("*"))) for term in re.findall("[+-]?[^+-]+", plain)))


def _team(seat: Json) -> str:
    return "" if seat.get("team") is None else str(seat["team"])


def _teams(seats: Mapping[str, Json]) -> list[list[str]]:
    """The play's teams, if any player had a partner. A player with no team is one alone."""
    sides = defaultdict(list)
    for name, seat in seats.items():
        sides[_team(seat) or (name,)].append(name)
    return list(sides.values()) if 1 < len(sides) < len(seats) else []
