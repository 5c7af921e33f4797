"""`scorekeeper check`."""

import sys
from argparse import Namespace

from scorekeeper.book.admin.backups import keep_copy
from scorekeeper.book.admin.checking import check_games, database_faults, rebuild
from scorekeeper.book.database import db, end_reading, writing
from scorekeeper.book.errors import DAMAGED
from scorekeeper.cli.command_error import CommandError
from scorekeeper.cli.opening import in_data_folder, scorebook
from scorekeeper.rules.phrases import counted
from scorekeeper.settings import Settings


def run(options: Namespace) -> None:
    settings = Settings.from_environment()
    with scorebook(settings, may_create=False):
        if faults := database_faults():
            raise CommandError("\n  ".join([DAMAGED, *faults]))
        findings = list(check_games())
        wrong = [finding for finding in findings if finding.problem]
        for finding in wrong:
            print(f"Game {finding.game_id}: {finding.problem}.", file=sys.stderr)
        mendable = [finding for finding in wrong if finding.can_be_rebuilt]
        if options.rebuild and mendable:
            end_reading()
            with in_data_folder(settings):
                kept = keep_copy(db.engine, settings.data_folder, "before-rebuild")
            for finding in mendable:
                with writing():
                    rebuild(finding.game_id)
            print(f"Rebuilt {counted(len(mendable), 'game')}. What was there is kept in {kept}")
        elif mendable:
            raise CommandError(
                f"Found differences in {counted(len(wrong), 'game')}. "
                "“scorekeeper check --rebuild” scores them again from their events."
            )
    if len(wrong) > len(mendable):
        raise CommandError(
            f"Only a backup can repair {counted(len(wrong) - len(mendable), 'game')}."
        )
    print(f"The database is sound. Replayed {counted(len(findings), 'game')}, and all agree.")
