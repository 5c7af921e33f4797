"""Reads the command line and runs one command."""

import argparse
import codecs
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from scorekeeper.cli.command_error import CommandError
from scorekeeper.formats.names import read_name
from scorekeeper.rules.errors import InputError, NotFoundError

DEFAULT_PORT = 8300
_INTERRUPTED = 130
_LONGEST_URL = 500
_MODULES = {"import": "import_command", "export": "export_command"}

# Each of an import's answers, with the flag that says yes and any that says no.
_ANSWERS = (
    (
        "running_totals",
        ("--running-totals", "a sheet's figures are totals so far"),
        ("--round-scores", "they are each round's own"),
    ),
    (
        "row_per_game",
        ("--row-per-game", "a row is a whole game"),
        ("--row-per-round", "or a round"),
    ),
    ("blank_is_zero", ("--blank-is-zero", "a blank is 0"), ("--blank-sat-out", "or sitting out")),
    ("day_first", ("--day-first", "1/2/24 is in February"), ("--month-first", "or in January")),
    (
        "past_midnight",
        ("--past-midnight", "round numbers that run into the next day are one game"),
        ("--day-per-game", "or each day is a game"),
    ),
    (
        "split_at_gaps",
        ("--split-at-gaps", "an empty row begins a new game"),
        ("--ignore-gaps", "or it means nothing"),
    ),
    (
        "mend",
        ("--mend", "a stored game takes the file's figures"),
        ("--keep-stored", "or its own"),
    ),
    ("ignore_totals", ("--ignore-totals", "trust the rounds where a sheet's totals differ")),
    ("trust_rules", ("--trust-rules", "keep the rules, whoever the sheet says wins")),
)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that this terminal cannot show must not end the command.
            stream.reconfigure(errors="replace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0].startswith(("--host", "--port", "--no-browser", "--quiet")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        # Imported late, so that scoring a file does not wait for Flask and SQLAlchemy.
        import_module(f"scorekeeper.cli.{_MODULES.get(options.command, options.command)}").run(
            options
        )
        sys.stdout.flush()
    except (CommandError, InputError, NotFoundError) as error:
        print(f"scorekeeper: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"scorekeeper: Cannot write the result: {error.strerror}.", file=sys.stderr)
        # Python would otherwise try to write the rest as it exits, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scorekeeper",
        description="Keeps the score of rummy played with real cards. By default it serves.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve the scorebook to phones on this network")
    _add_serving_options(serve, DEFAULT_PORT)

    demo = commands.add_parser("demo", help="serve a throwaway scorebook with a summer of games")
    _add_serving_options(demo, DEFAULT_PORT + 1)
    demo.add_argument("--seed", type=int, default=1, help="another seed deals other cards")

    site = commands.add_parser("site", help="write the pad as static files, to use with no server")
    site.add_argument("folder", metavar="FOLDER")
    site.add_argument("--url", type=_url, help="where it will be published, for its QR code")

    key = commands.add_parser("key", help="print the scorebook's key")
    key.add_argument("--rotate", action="store_true", help="make a new key; all must join again")

    score = commands.add_parser("score", help="score a game file, storing nothing")
    score.add_argument("file", metavar="FILE", help="a game file, or - for standard input")
    score.add_argument("--json", action="store_true", help="print the scored game as JSON")

    _add_import_options(commands.add_parser("import", help="add game files, exports or sheets"))

    export = commands.add_parser("export", help="write out the scorebook, or one game")
    export.add_argument(
        "--format", choices=("json", "csv", "xlsx"), help="default: by FILE's ending, or json"
    )
    export.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    export.add_argument("--force", action="store_true", help="replace FILE if it exists")
    export.add_argument("--game", metavar="ID", help="only this game")

    backup = commands.add_parser("backup", help="copy the scorebook, even while it is served")
    backup.add_argument("file", metavar="FILE")
    backup.add_argument("--force", action="store_true", help="replace FILE whatever it holds")
    restore = commands.add_parser("restore", help="bring a backup back, keeping what it replaces")
    restore.add_argument("file", metavar="FILE")
    check = commands.add_parser("check", help="verify the database and replay every game")
    check.add_argument("--rebuild", action="store_true", help="correct stored scores that differ")
    return parser


def _add_serving_options(command: argparse.ArgumentParser, port: int) -> None:
    command.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
    command.add_argument("--port", type=_port, default=port, help="default: %(default)s")
    command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    command.add_argument("--quiet", action="store_true", help="keep the key out of the output")


def _add_import_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("files", metavar="FILE", nargs="*", help="- is standard input")
    add("--undo", action="store_true", help="take back the latest import, after a backup")
    add("--rules", metavar="KEY", help="for sheets (default: rummy-point)")
    add("--dry-run", action="store_true", help="change nothing, and say what would change")
    add("--json", action="store_true", help="print the new games as game files")
    add("--players", metavar="A,B", type=_names, default=(), help="the columns that are players")
    add("--skip", metavar="HEADING", action="append", default=[], help="leave that part out")
    add("--rename", dest="renames", metavar="OLD=NEW", type=_rename, action="append", default=[])
    add("--series", metavar="NAME", type=_series, help="put the games in this series")
    add("--year", metavar="YYYY", type=_year, help="for dates that have none")
    add("--encoding", metavar="NAME", type=_encoding, help="of a text file, such as cp1250")
    for answer, *flags in _ANSWERS:
        either = command.add_mutually_exclusive_group()
        for value, (flag, about) in zip((True, False), flags, strict=False):
            either.add_argument(flag, dest=answer, action="store_const", const=value, help=about)


def _names(text: str) -> list[str]:
    return [name for name in text.split(",") if name.strip()]


def _rename(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old.strip() and new.strip()):
        raise argparse.ArgumentTypeError(f"give two names, as in Mum=Ann, not {text!r}")
    return old, new.strip()


def _series(text: str) -> str:
    try:
        return read_name(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(error.problem) from None


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", text) or len(text.encode()) > _LONGEST_URL:
        raise argparse.ArgumentTypeError(
            f"give an address like https://example.org/pad/, not {text!r}"
        )
    return text


def _year(text: str) -> int:
    if not re.fullmatch("(19|20)[0-9]{2}", text):
        raise argparse.ArgumentTypeError(f"a year is from 1900 to 2099, not {text!r}")
    return int(text)


def _encoding(text: str) -> str:
    try:
        "".encode(text)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"there is no encoding called {text!r}") from None
    return codecs.lookup(text).name.removesuffix("-sig")


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
