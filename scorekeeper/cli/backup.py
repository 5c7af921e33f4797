"""`scorekeeper backup`."""

from argparse import Namespace
from pathlib import Path

from scorekeeper.book.admin.backups import back_up
from scorekeeper.book.database import db
from scorekeeper.cli.errors import CommandError
from scorekeeper.cli.files import replacing
from scorekeeper.cli.opening import scorebook
from scorekeeper.settings import Settings


def run(options: Namespace) -> None:
    settings = Settings.from_environment()
    if Path(options.file).exists() and not Path(options.file).is_file():
        raise CommandError(f"{options.file} is not an ordinary file. Name one for the backup.")
    replaces = ", in place of the file that was there" * Path(options.file).exists()
    with scorebook(settings), replacing(options.file, settings.database.database) as draft:
        back_up(db.engine, draft)
    print(f"Backed up to {options.file}{replaces}. It holds the key, so keep it safe.")
