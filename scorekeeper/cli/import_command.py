"""`scorekeeper import`."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from time import monotonic

from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.saved_rules import find_rules, rules_on_offer
from scorekeeper.book.transfer.importing import Importer
from scorekeeper.book.transfer.memory import recall_sheet
from scorekeeper.book.transfer.undoing import named_games, plan_take_back, take_back
from scorekeeper.cli.command_error import CommandError
from scorekeeper.cli.files import read_file
from scorekeeper.cli.opening import scorebook
from scorekeeper.formats.game_file import FORMAT, write_game_file
from scorekeeper.formats.incoming import Incoming, read_incoming
from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.answers import Answers, Question
from scorekeeper.formats.values import Json, printable, quoted
from scorekeeper.settings import Settings

_SECONDS_BETWEEN_REPORTS = 2
_MOST_QUESTIONS = 8
_PREVIEW = "The preview on the Import page (/import) shows the sheet, and has every choice."


def run(options: Namespace) -> None:
    if options.undo == bool(options.files):
        raise CommandError("Name the files to import, or else give --undo alone.")
    if options.undo:
        _undo(dry_run=options.dry_run)
        return
    contents = [(name, read_file(name)) for name in options.files]
    given: Json = dict(vars(options), renames=dict(options.renames))
    answers = Answers(**{one.name: given[one.name] for one in fields(Answers) if one.name in given})
    with scorebook(Settings.from_environment()):
        rules, known = options.rules and find_rules(options.rules), rules_on_offer()
        files = [read_incoming(*file, answers, rules, known, recall_sheet) for file in contents]
        _refuse_unmatched(files, answers)
        for (name, _), file in zip(contents, files, strict=True):
            _ask(file.sheet.questions, f"{name}: ", file.sheet.problem)
        importer = Importer(files, answers, rehearsal=options.dry_run)
        _work(importer)
        _ask(importer.plan.questions)
        try:
            if not options.dry_run:
                importer.store(printable(", ".join(Path(name).name for name in options.files)))
        except ConflictError as error:
            raise CommandError(str(error)) from None
    plan = importer.plan
    lines = [
        *plan.summary(done=not options.dry_run),
        *plan.diverged,
        *plan.remarks,
        *plan.results(),
    ]
    print("\n".join(lines), file=sys.stderr if options.json else sys.stdout)
    if options.json:
        games = [{"id": j.stored.id, **write_game_file(j.stored.game)} for j in plan.new]
        print(json.dumps({"format": FORMAT, "games": games}))


def _undo(*, dry_run: bool) -> None:
    settings = Settings.from_environment()
    with scorebook(settings, may_create=False):
        plan = plan_take_back()
        games = [f"  {game}" for game in named_games(plan.deleted + plan.put_back)]
        warnings = list(plan.warnings())
        end_reading()
        is_asked = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        if dry_run or is_asked or plan.does_nothing:
            lines = [*plan.effects(done=False), *games, *warnings]
            print(f"The latest import is {plan.name}.", *lines, sep="\n")
        if dry_run or plan.does_nothing:
            return
        if is_asked:
            print("Take it back? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise CommandError("Nothing was taken back.")
        try:
            backup = take_back(plan, settings.data_folder)
        except ConflictError as error:
            raise CommandError(str(error)) from None
    print(f"Took back the import of {plan.name}.", *plan.effects(done=True), *warnings, sep="\n")
    print(f"The scorebook as it was is kept in {backup}.")


def _refuse_unmatched(files: Sequence[Incoming], answers: Answers) -> None:
    """A flag with a mistyped name would otherwise do nothing, without a word."""
    headings = {key for file in files for key in file.sheet.matched}
    names = {name_key(n) for file in files for game in file.games for n in game.file.opening.names}
    has_tables, has_games = any(f.sheet.tables for f in files), all(f.games for f in files)
    for flag, wanted, found in (
        ("--players", answers.players if has_tables else (), headings | names),
        ("--skip", answers.skip, headings),
        ("--rename", answers.renames if has_games else (), names),
    ):
        for name in (name for name in wanted if name_key(name) not in found):
            raise CommandError(f"{flag} names {quoted(name)}, which is not in the file.")


def _ask(questions: Sequence[Question], where: str = "", problem: Exception | None = None) -> None:
    lines = [str(problem)] if problem else []
    for question in questions[:_MOST_QUESTIONS]:
        lines.append(where + question.doubt)
        lines += [f"  {one.flag or 'In the preview'}: {one.label}." for one in question.options]
    if lines:
        raise CommandError("\n".join([*lines, f"Nothing was imported. {_PREVIEW}"]))


def _work(importer: Importer) -> None:
    reported = monotonic()
    for done in importer.work():
        if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = monotonic()
            print(f"Scored {done:,} of {importer.total:,} games…", file=sys.stderr, flush=True)
