"""Our own CSV brings a game of any kind back with the result that it had."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.book.errors import ConflictError
from scorekeeper.book.transfer.copies import copy_of
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.exported import exported_rows, write_csv
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.standings import standings
from scorekeeper.web.game_json import write_stored_game
from tests.api_client import new_id
from tests.random_games import random_change, random_game_file

RESULT = (
    "totals",
    "final_totals",
    "finished",
    "winners",
    "places",
    "balances",
    "eliminated",
    "teams",
)


def random_game(preset, random):
    game = read_game_file(random_game_file(preset, random)).opening
    for _ in range(random.randint(4, 25)):
        with suppress(InputError, ConflictError):
            game = random_change(game, write_stored_game(game), random).apply(game, Scorer())
    return game


def result_of(game):
    scored = write_scored_game(game)
    return {key: scored.get(key) for key in RESULT} | {"players": game.players, "stake": game.stake}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_comes_back_with_its_result(preset):
    random = Random(preset)
    games = [random_game(preset, random) for _ in range(60 if preset == "indian" else 25)]
    games = [game for game in games if standings(game).scorers]
    sheet = write_csv(exported_rows((new_id(), game) for game in games))
    incoming = read_incoming("f", sheet, Answers(), None, PRESETS)
    assert (incoming.sheet.problem, incoming.sheet.questions) == (None, [])
    for game, back in zip(games, incoming.games, strict=True):
        played = back.file.play(Scorer())
        assert result_of(played) == result_of(game)
        assert copy_of(played).rounds == copy_of(game).rounds
    assert sheet.count(b'{""preset""') <= len(games)
