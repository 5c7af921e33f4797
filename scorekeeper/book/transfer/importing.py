"""Imports games into the scorebook. An import is planned first, then stored whole."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import uuid4

from scorekeeper.book.database import batches, end_reading, writing
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.journal import commit
from scorekeeper.book.players import forget_unseated
from scorekeeper.book.saved_rules import put_rules, rules_on_offer, under_a_free_name
from scorekeeper.book.transfer.file_import import FileImport
from scorekeeper.book.transfer.memory import remember
from scorekeeper.book.transfer.plan import Plan
from scorekeeper.book.transfer.sheet_import import SheetImport
from scorekeeper.book.transfer.staging import Staging
from scorekeeper.book.transfer.undoing import import_key, note_import
from scorekeeper.formats.incoming import Incoming
from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.answers import Answers, UnsettledError
from scorekeeper.formats.sheets.outline import Outline
from scorekeeper.formats.sheets.recollection import Recollection
from scorekeeper.rules.ruleset import Ruleset


class Importer:
    """One import. Run `work` to its end, look at `plan`, and then call `store`."""

    def __init__(
        self, files: Sequence[Incoming], answers: Answers, *, rehearsal: bool = False
    ) -> None:
        """A rehearsal skips the meld search, and must not be stored."""
        self._files, self._answers = files, answers
        self.total = sum(len(file.games) for file in files)
        remarks = (remark for file in files for remark in (*_how_read(file), *file.sheet.remarks))
        self.plan = Plan(
            reminders=[file.reminder for file in files if file.reminder],
            remarks=list(dict.fromkeys(remarks)),
            questions=[question for file in files for question in file.sheet.questions],
        )
        self._staging = Staging(self.plan, rehearsal=rehearsal)
        self._sheets = SheetImport(self._staging, answers)
        self._readings: list[tuple[Outline, Recollection]] = []

    def work(self) -> Iterator[int]:
        """Make the plan, yielding how many games are done so that progress can be shown."""
        self.plan.new_rules = self._unknown_rules()
        steps = (step for file in self._files for step in self._work_on(file))
        for done, _ in enumerate(steps, 1):
            end_reading()
            yield done
        journals = reversed([*self.plan.new, *self.plan.updated])
        names = {name_key(name): name for one in journals for name in one.stored.game.players}
        self.plan.new_players = sorted(names[key] for key in names.keys() - self._staging.known)

    def store(self, name: str) -> None:
        with writing():
            self.write(name)

    def write(self, name: str) -> str:
        """Store the plan, inside a write. Returns the import's key, or "" if it changed nothing."""
        if self.plan.questions:
            raise UnsettledError(self.plan.questions)
        journals = [*self.plan.new, *self.plan.updated]
        if not all(journal.is_current() for journal in journals):
            raise ConflictError("The scorebook changed meanwhile. Nothing was imported: try again.")
        for batch in batches(journals):
            commit(batch)
        forget_unseated()
        new_rules = self._unknown_rules()
        for rules in new_rules:
            put_rules(rules)
        if not (journals or new_rules or self._sheets.copies):
            return ""
        record = note_import(name, journals, new_rules)
        readings = ((outline, replace(one, file_name=name)) for outline, one in self._readings)
        remember(record.id, readings, self._sheets.copies.values())
        return import_key(record)

    def _work_on(self, file: Incoming) -> Iterator[None]:
        if not any(game.from_a_sheet for game in file.games):
            yield from FileImport(self._staging, self._sheets, self._answers).work(file.games)
        elif file.outline is None:
            yield from self._sheets.work(file, "")
        else:
            sheet_id = file.earlier.sheet_id or str(uuid4())
            yield from self._sheets.work(file, sheet_id)
            # The answers that fit the stored games are the ones to keep.
            reading = file.earlier if self._sheets.is_read_otherwise else file.reading
            self._readings.append((file.outline, replace(reading, sheet_id=sheet_id)))

    def _unknown_rules(self) -> list[Ruleset]:
        """The files' house rules that are new here. Where a name is taken, they get a number."""
        known, new = list(rules_on_offer().values()), list[Ruleset]()
        for rules in (rules for file in self._files for rules in file.rulesets):
            if named := under_a_free_name(rules, [*known, *new]):
                new.append(named)
        return new


def _how_read(file: Incoming) -> Iterator[str]:
    games, answers = [game for game in file.games if game.from_a_sheet], file.reading.answers
    if games and file.sheet.tables:
        figures = "running totals" if answers.running_totals else "each round’s scores"
        if answers.row_per_game or file.sheet.tables[0].grid.row_per_game:
            figures = "each game’s final scores"
        blank = "0" if answers.blank_is_zero else "sitting out"
        yield f"The figures were read as {figures}, and a blank as {blank}."
    for rules in {game.file.opening.rules.name: game.file.opening.rules for game in games}.values():
        best = "lowest" if rules.direction < 0 else "highest"
        yield f"Scored as {rules.name}, in which the {best} total wins."
