"""`scorekeeper key`."""

from argparse import Namespace

from scorekeeper.app import Settings
from scorekeeper.book.grants import book_key, rotate_book_key
from scorekeeper.cli.opening import scorebook


def run(options: Namespace) -> None:
    with scorebook(Settings.from_environment()):
        print(rotate_book_key() if options.rotate else book_key())
