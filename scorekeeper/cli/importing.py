"""`scorekeeper import`."""

import json
import sys
from argparse import Namespace
from time import monotonic

from scorekeeper.book.errors import ConflictError
from scorekeeper.book.saved_rules import find_rules, rules_on_offer
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.cli.errors import CommandError
from scorekeeper.cli.files import read_file
from scorekeeper.cli.opening import scorebook
from scorekeeper.formats.game_file import FORMAT, write_game_file
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.sheets.questions import Answers, UnsettledError
from scorekeeper.settings import Settings

_SECONDS_BETWEEN_REPORTS = 2


def run(options: Namespace) -> None:
    contents = [(name, read_file(name)) for name in options.files]
    answers = Answers(options.running_totals, options.day_first, options.ignore_totals)
    with scorebook(Settings.from_environment()):
        rules, known = options.rules and find_rules(options.rules), rules_on_offer()
        try:
            files = [read_incoming(*file, answers, rules, known) for file in contents]
            importer = Importer(files, rehearsal=options.dry_run)
            _work(importer)
            if not options.dry_run:
                importer.store()
        except UnsettledError as error:
            ways = "".join(f"\n  {option.flag}: {option.label}." for option in error.options)
            raise CommandError(f"{error} Nothing was imported. Settle it with:{ways}") from None
        except ConflictError as error:
            raise CommandError(str(error)) from None
    plan = importer.plan
    report = "\n".join([*plan.summary(done=not options.dry_run), *plan.diverged, *plan.remarks])
    print(report, file=sys.stderr if options.json else sys.stdout)
    if options.json:
        games = [{"id": j.stored.id, **write_game_file(j.stored.game)} for j in plan.new]
        print(json.dumps({"format": FORMAT, "games": games}))


def _work(importer: Importer) -> None:
    reported = monotonic()
    for done in importer.work():
        if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = monotonic()
            print(f"Scored {done:,} of {importer.total:,} games…", file=sys.stderr, flush=True)
