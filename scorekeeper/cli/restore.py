"""`scorekeeper restore`. It opens no scorebook first, since that may be damaged."""

from argparse import Namespace
from pathlib import Path

from sqlalchemy import create_engine

from scorekeeper.book.admin.restoring import BadBackupError, restore
from scorekeeper.book.database import engine_options, prepare
from scorekeeper.cli.command_error import CommandError
from scorekeeper.cli.opening import explaining_failures, in_data_folder, scorebook
from scorekeeper.rules.phrases import counted
from scorekeeper.settings import Settings


def run(options: Namespace) -> None:
    settings, backup = Settings.from_environment(), Path(options.file)
    if not backup.is_file():
        raise CommandError(f"Cannot read {backup}: there is no such file.")
    with explaining_failures(settings), in_data_folder(settings):
        settings.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        engine = create_engine(settings.database, **engine_options(settings.database))
        prepare(engine)
        try:
            games, kept = restore(engine, backup, settings.data_folder)
        except BadBackupError as error:
            advice = ""
            if backup.suffix == ".json":
                advice = " A JSON export comes in by “scorekeeper import”."
            raise CommandError(
                f"Cannot restore {backup}. {error} Nothing was changed.{advice}"
            ) from None
        finally:
            engine.dispose()
    with scorebook(settings):  # Opening the scorebook scores again the games of an earlier release.
        print(f"Restored {counted(games, 'game')}. “scorekeeper key” prints the key in force.")
    if kept:
        print(f"What was there before is kept in {kept}")
