"""A summer of games for the demo, the same for the same seed."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from uuid import UUID

from scorekeeper.book.journal import Signature
from scorekeeper.book.writes import change_game, start_game
from scorekeeper.cli.simulation import round_json
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.values import Json
from scorekeeper.rules.changes import Change, CloseDispute, CorrectRound, OpenDispute
from scorekeeper.rules.game import Game, Settlement
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.standings import standings

_FAMILY = ("Ann", "Bob", "Cy", "Di", "Eve")
_PLACES = ("The beach", "The porch", "Dune café", "The ferry", "Kitchen table")
_TITLES = ("", "", "", "Rainy afternoon", "After supper", "The rematch", "Low tide")
_RUMMIES = [key for key, rules in PRESETS.items() if rules.traits.has_cards]
_SEASON = ["rummy-point"] * 2 + ["basic"] * 2 + ["gin"] * 2 + _RUMMIES


def play_summer(seed: int, year: int) -> None:
    random = Random(seed)
    presets = [*random.sample(_SEASON, len(_SEASON)), *["rummy-point"] * 9]
    *earlier, argued, unfinished = (
        _game(preset, date(year, 6, 21) + timedelta(days=3 * number), random)
        for number, preset in enumerate(presets)
    )
    for day, content in enumerate(earlier[-7:], 14):
        content["date"] = date(year, 8, day).isoformat()
        content |= {"series": "Cayman week", "stake": {"game": 50, "point": 1}}
    for content in (*earlier, unfinished | {"rounds": unfinished["rounds"][:2]}):
        _store(content)
    _store_with_an_argument(argued | {"title": "The great argument"}, random)


def _new_id(random: Random) -> str:
    return str(UUID(int=random.getrandbits(128), version=4))


def _game(preset: str, day: date, random: Random) -> Json:
    rules = PRESETS[preset]
    players = random.sample(_FAMILY, min(rules.most_players, random.randint(3, 4)))
    content: Json = {
        "id": _new_id(random),
        "title": random.choice(_TITLES),
        "place": random.choice(_PLACES),
        "date": day.isoformat(),
        "rules": {"preset": preset},
        "players": players,
        "rounds": [],
    }
    if preset == "rummy-500":
        content["players"] = players = random.sample(_FAMILY, 4)
        content["teams"] = [players[::2], players[1::2]]
    while not (result := standings(read_game_file(content).play(Scorer()))).outcome:
        dealt_in = [name for seat, name in enumerate(players) if seat not in result.eliminated]
        round_ = round_json(rules, dealt_in, random, len(content["rounds"]) + 1)
        content["rounds"].append({"id": _new_id(random), **round_})
    return content


def _store(content: Json) -> Game:
    file = read_game_file(content)
    return start_game(content["id"], file, "", Signature(content["id"])).stored.game


def _hands_of_several_cards(rounds: list[Json]) -> Iterator[tuple[int, str]]:
    for number, round_ in enumerate(rounds):
        yield from (
            (number, name) for name, entry in round_["entries"].items() if " " in entry["hand"]
        )


def _store_with_an_argument(content: Json, random: Random) -> None:
    """Store a game in which a card is left out of a hand, and then disputed and put right."""
    true_game = read_game_file(content).play(Scorer())
    number, name = next(_hands_of_several_cards(content["rounds"]))
    entry = content["rounds"][number]["entries"][name]
    entry["hand"] = entry["hand"].rpartition(" ")[0]
    game = _store(content)
    recorded, seat, dispute_id = true_game.rounds[number], game.names.index(name), _new_id(random)
    witness = game.names[seat - 1]

    def make(change: Change, by: str, reason: str = "") -> None:
        change_game(content["id"], Signature(_new_id(random), by, reason), lambda _: change)

    make(
        OpenDispute(dispute_id, recorded.id, seat, f"{name} held one more card.", witness), witness
    )
    make(CorrectRound(recorded.id, recorded.entered), name, "It was under the towel.")
    make(CloseDispute(dispute_id, Settlement.CORRECTED, "No hard feelings.", game.seating), name)
