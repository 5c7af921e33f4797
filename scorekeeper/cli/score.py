"""`scorekeeper score`."""

import json
from argparse import Namespace

from scorekeeper.cli.files import read_file
from scorekeeper.formats.game_file import is_export, read_games
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.values import load_json
from scorekeeper.rules.referee import Referee
from scorekeeper.wording.score_sheet import write_score_sheet


def run(options: Namespace) -> None:
    content = load_json(read_file(options.file))
    games = [file.play(Referee(budget=None)) for file in read_games(content)]
    if options.json:
        scored = list(map(write_scored_game, games))
        print(json.dumps({"games": scored} if is_export(content) else scored[0]))
    else:
        sheets = map(write_score_sheet, games)
        print("\n\n\n".join(sheets) or "This file holds no games.")
