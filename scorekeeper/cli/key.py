"""`scorekeeper key`."""

from argparse import Namespace

from scorekeeper.book.grants import book_key, rotate_book_key
from scorekeeper.cli.opening import scorebook
from scorekeeper.settings import Settings


def run(options: Namespace) -> None:
    with scorebook(Settings.from_environment()):
        print(rotate_book_key() if options.rotate else book_key())
