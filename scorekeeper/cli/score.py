"""`scorekeeper score`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from scorekeeper.cli.errors import CommandError
from scorekeeper.formats.game_file import is_export, read_export, read_game_file
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.text_sheet import write_text_sheet
from scorekeeper.formats.values import load_json
from scorekeeper.rules.limits import MAX_FILE_BYTES, MEGABYTE
from scorekeeper.rules.referee import Referee


def run(options: Namespace) -> None:
    content = load_json(_read(options.file))
    files = read_export(content) if is_export(content) else [read_game_file(content)]
    games = [(file.play(Referee(budget=None)), file.details) for file in files]
    if options.json:
        scored = [write_scored_game(game, details) for game, details in games]
        print(json.dumps({"games": scored} if is_export(content) else scored[0]))
    else:
        sheets = [write_text_sheet(game, details) for game, details in games]
        print("\n\n\n".join(sheets) or "This file holds no games.")


def _read(name: str) -> bytes:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise CommandError(f"A file holds at most {MAX_FILE_BYTES // MEGABYTE} MB; this has more.")
    return data
