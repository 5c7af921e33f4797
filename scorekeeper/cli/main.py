"""Reads the command line and runs one command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from scorekeeper.cli.errors import CommandError
from scorekeeper.rules.errors import InputError

DEFAULT_PORT = 8300
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that this terminal cannot show must not end the command.
            stream.reconfigure(errors="replace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0].startswith(("--host", "--port", "--no-browser")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        # Imported late, so that scoring a file does not wait for Flask and SQLAlchemy.
        import_module(f"scorekeeper.cli.{options.command}").run(options)
        sys.stdout.flush()
    except (CommandError, InputError) as error:
        print(f"scorekeeper: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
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
    serve.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")

    key = commands.add_parser("key", help="print the scorebook's key")
    key.add_argument("--rotate", action="store_true", help="make a new key; all must join again")

    score = commands.add_parser("score", help="score a game file, storing nothing")
    score.add_argument("file", metavar="FILE", help="a game file, or - for standard input")
    score.add_argument("--json", action="store_true", help="print the scored game as JSON")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
