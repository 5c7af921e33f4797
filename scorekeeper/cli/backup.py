"""`scorekeeper backup`."""

from argparse import Namespace
from pathlib import Path

from scorekeeper.book.admin.backups import back_up, games_in
from scorekeeper.book.database import db
from scorekeeper.cli.command_error import CommandError
from scorekeeper.cli.files import replacing
from scorekeeper.cli.opening import scorebook
from scorekeeper.rules.phrases import counted
from scorekeeper.settings import Settings


def run(options: Namespace) -> None:
    settings = Settings.from_environment()
    target = Path(options.file)
    if target.exists() and not target.is_file():
        raise CommandError(f"{options.file} is not an ordinary file. Name one for the backup.")
    replaces = ", in place of the file that was there" * target.exists()
    with (
        scorebook(settings, may_create=False),
        replacing(options.file, settings.database.database) as draft,
    ):
        back_up(db.engine, draft)
        if target.exists() and not options.force:
            _refuse_to_lose(target, games_in(draft) or 0)
    print(f"Backed up to {options.file}{replaces}. It holds the key, so keep it safe.")


def _refuse_to_lose(target: Path, games_now: int) -> None:
    games_then = games_in(target)
    if games_then is None:
        raise CommandError(f"{target} exists, and is not a backup. Give --force to replace it.")
    if games_then > games_now:
        raise CommandError(
            f"{target} holds {counted(games_then, 'game')}, and this scorebook only {games_now}. "
            "Give --force to replace it."
        )
