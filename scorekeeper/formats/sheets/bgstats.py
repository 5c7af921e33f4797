"""BG Stats' JSON export, as a worksheet for each board game with a row for each play."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.formats.sheets.grid import Grid, Line, Room, line_of
from scorekeeper.formats.values import Json
from scorekeeper.rules.errors import InputError

_RUMMY = re.compile(r"rumm|romm|\b(rum|rami|ramino|remi|gin|onze|kal+ooki|kaluki)\b", re.IGNORECASE)


def is_bgstats(content: object) -> bool:
    return isinstance(content, dict) and {"plays", "players", "games"} <= content.keys()


def bgstats_grids(content: Json) -> list[Grid]:
    try:
        games, plays = {game["id"]: game for game in content["games"]}, defaultdict(list)
        for play in content["plays"]:
            plays[play["gameRefId"]].append(play)
        players, places = (
            {one["id"]: str(one["name"]) for one in content.get(key, ())}
            for key in ("players", "locations")
        )
        names, room = {key: str(games[key]["name"]) for key in plays}, Room()
        return [
            Grid(
                room.take(_lines(games[key], plays[key], players, places)),
                name,
                "not a rummy" * (len(names) > 1 and not _RUMMY.search(name)),
                row_per_game=True,
            )
            for key, name in names.items()
        ]
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError("This export of BG Stats is damaged. Export it again.") from error


def _lines(
    game: Json, plays: list[Json], players: dict[object, str], places: dict[object, str]
) -> Iterator[Line]:
    """A player who has no score in a play is shown as having sat it out."""
    seats = list(dict.fromkeys(s["playerRefId"] for play in plays for s in play["playerScores"]))
    yield line_of(1, ["Lowest wins"] * (game.get("highestWins") is False))
    yield line_of(2, ["Date", "Place", "Notes", "Winner", *(players[seat] for seat in seats)])
    for number, play in enumerate(plays, 3):
        scores = {one["playerRefId"]: one.get("score") for one in play["playerScores"]}
        winners = [players[one["playerRefId"]] for one in play["playerScores"] if one.get("winner")]
        about = [play.get("playDate"), places.get(play.get("locationRefId")), play.get("comments")]
        cells = [*about, ", ".join(winners), *map(scores.get, seats)]
        yield line_of(number, ["" if cell is None else str(cell) for cell in cells])
