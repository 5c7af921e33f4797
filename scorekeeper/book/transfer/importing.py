"""Imports games into the scorebook. An import is planned first, then stored whole."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4, uuid5

from scorekeeper.book import store
from scorekeeper.book.database import batches, end_reading, writing
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.event_log import Event, events_of
from scorekeeper.book.journal import Journal, Signature, commit
from scorekeeper.book.models import EventRow, now
from scorekeeper.book.players import forget_unseated, present_names
from scorekeeper.book.saved_rules import put_rules, rules_on_offer
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.duplicates import (
    Likeness,
    came_from_sheets,
    differences,
    fingerprint,
    games_on,
    likeness,
    pair_up,
    stored_copies,
)
from scorekeeper.book.transfer.exported_events import read_history
from scorekeeper.book.transfer.merging import (
    DivergedError,
    caught_up,
    from_history,
    same_rounds,
    to_match_sheet,
)
from scorekeeper.book.transfer.plan import Plan
from scorekeeper.book.transfer.undoing import note_import
from scorekeeper.book.writes import journal_of
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.incoming import Incoming, IncomingGame
from scorekeeper.formats.names import name_key, read_players
from scorekeeper.formats.sheets.answers import Answers, Option, Question, UnsettledError
from scorekeeper.formats.values import is_uuid
from scorekeeper.rules.changes import RecordRound, RenameSeat, SetSeries
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee, Scorer
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.sentences import game_called

_OWN_IDS = UUID("6f1c2a0e-5b7d-4c58-9a43-8e2d7b1f0c64")
_READ_BEFORE = (
    "Some were stored under other rules or another reading, and stay so. To change that, take that "
    "import back first."
)
_WAYS_TO_DIFFER = (
    Option("mend", "Take the sheet’s figures", "--mend"),
    Option("keep", "Keep the scorebook’s", "--keep-stored"),
    Option("new", "It is another game"),
)


class Importer:
    """One import. Run `work` to its end, look at `plan`, and then call `store`."""

    def __init__(
        self, files: Sequence[Incoming], answers: Answers, *, rehearsal: bool = False
    ) -> None:
        """A rehearsal skips the meld search, and must not be stored."""
        self._files, self._answers = files, answers
        self._new_referee = partial(Scorer if rehearsal else Referee, budget=None)
        self.total = sum(len(file.games) for file in files)
        self.plan = Plan(
            remarks=[*self._how_read(), *(one for file in files for one in file.sheet.remarks)],
            questions=[question for file in files for question in file.sheet.questions],
        )
        self._journals: dict[str, Journal] = {}
        self._names: dict[str, str] = {}
        self._marks: dict[str, list[str]] = {}
        self._began = now()

    def work(self) -> Iterator[int]:
        """Make the plan, yielding how many games are done so that progress can be shown."""
        self._names = present_names()
        known = set(self._names)
        self.plan.new_rules = self._unknown_rules()
        done = 0
        for file in self._files:
            games = [replace(game, file=self._as_known(game)) for game in file.games]
            stated = [_with_uuids(game.file).play(Scorer(budget=None)) for game in games]
            ids = [_as_uuid(game.file.id or game.copy_of) for game in games]
            stored = {one.id: one for one in store.load_each(ids)}
            copies = self._copies(games, stated, ids, stored.keys() | self._journals.keys())
            from_sheets = came_from_sheets(stored)
            for batch in batches(range(len(games))):
                events = events_of([ids[at] for at in batch if games[at].file.id])
                end_reading()
                for at in batch:
                    game, ours = games[at], stored.get(ids[at])
                    with within(*game.place):
                        if at in copies:
                            self._with_copy(game, stated[at], *copies[at])
                        elif game.file.id and ids[at] not in from_sheets:
                            self._with_id(ids[at], game.file, stated[at], ours, events[ids[at]])
                        elif ours := self._latest(ids[at], ours):
                            self._with_copy(game, stated[at], ours, likeness(ours.game, stated[at]))
                        else:
                            self._as_new(game, stated[at])
                    done += 1
                    yield done
        self._sum_up(known)

    def store(self, name: str) -> None:
        if self.plan.questions:
            raise UnsettledError(self.plan.questions)
        journals = [*self.plan.new, *self.plan.updated]
        with writing():
            if not all(journal.is_current() for journal in journals):
                raise ConflictError(
                    "The scorebook changed meanwhile. Nothing was imported: try again."
                )
            for batch in batches(journals):
                commit(batch)
            forget_unseated()
            new_rules = self._unknown_rules()
            for rules in new_rules:
                put_rules(rules)
            note_import(name, journals, new_rules)

    def _how_read(self) -> Iterator[str]:
        games = [game for file in self._files for game in file.games if game.from_a_sheet]
        if games and any(file.sheet.tables for file in self._files):
            answers = self._answers
            figures = "running totals" if answers.running_totals else "each round’s scores"
            figures = "each game’s final scores" if answers.row_per_game else figures
            blank = "0" if answers.blank_is_zero else "sitting out"
            yield f"The figures were read as {figures}, and a blank as {blank}."
        for rules in {g.file.opening.rules.name: g.file.opening.rules for g in games}.values():
            best = "lowest" if rules.direction < 0 else "highest"
            yield f"Scored as {rules.name}, in which the {best} total wins."

    def _as_known(self, game: IncomingGame) -> GameFile:
        """The game under its players' present names. One with a history is renamed after it."""
        file = game.file
        with within(*game.place):
            names = self._present(file.opening.players)
        opening = file.opening
        for seat, name in zip(opening.seating, names, strict=True):
            opening = opening.with_seat(seat, replace(opening.seats[seat], name=name))
        return file if file.history else replace(file, opening=opening)

    def _present(self, names: Sequence[str]) -> list[str]:
        given = {name_key(old): new for old, new in self._answers.renames.items()}
        chosen = read_players([given.get(name_key(name), name) for name in names])
        present = [self._names.setdefault(name_key(name), name) for name in chosen]
        return present if len(set(present)) == len(present) else chosen

    def _latest(self, game_id: str, stored: StoredGame | None) -> StoredGame | None:
        return self._journals[game_id].stored if game_id in self._journals else stored

    def _copies(
        self,
        games: Sequence[IncomingGame],
        stated: Sequence[Game],
        ids: Sequence[str],
        found: Set[str],
    ) -> dict[int, tuple[StoredGame | None, Likeness]]:
        """By their places in the file, the games that the scorebook holds under other ids."""
        lacking = {at: stated[at] for at in range(len(games)) if ids[at] not in found}
        days = {game.details.played_on for game in lacking.values()}
        near = {one.id: one for one in games_on(days)}
        near |= {
            key: j.stored
            for key, j in self._journals.items()
            if j.stored.game.details.played_on in days
        }
        self._marks = stored_copies(
            [lacking[at] for at in lacking if not games[at].file.id], near.values()
        )
        copies: dict[int, tuple[StoredGame | None, Likeness]] = {}
        seen: Counter[str] = Counter()
        for at in (at for at in lacking if not games[at].file.id):
            mark = fingerprint(stated[at])
            # Identical games in one spreadsheet each count, but not in a file of games.
            if alike := self._marks.get(mark, [])[seen[mark] :]:
                copies[at] = near.pop(alike[0], None), Likeness.SAME
            elif seen[mark] and not games[at].from_a_sheet:
                copies[at] = None, Likeness.SAME
            seen[mark] += 1
        spare = [one for key, one in near.items() if key not in found or key in self._journals]
        copies |= pair_up(
            spare, {at: stated[at] for at in lacking if games[at].from_a_sheet and at not in copies}
        )
        files = {
            at: stated[at] for at in lacking if not games[at].from_a_sheet and at not in copies
        }
        from_sheets = came_from_sheets(one.id for one in spare) if files else set()
        pairs = pair_up([one for one in spare if one.id in from_sheets], files)
        end_reading()
        return copies | {at: pair for at, pair in pairs.items() if pair[1] is Likeness.SAME}

    def _with_copy(
        self, game: IncomingGame, stated: Game, ours: StoredGame | None, how: Likeness
    ) -> None:
        if ours is None or how in (Likeness.SAME, Likeness.SHORTER, Likeness.READ_OTHERWISE):
            if ours:
                self._add(Journal(ours))
            else:
                self.plan.repeats += 1
            if ours and (
                how is Likeness.READ_OTHERWISE or ours.game.rules.scoring != stated.rules.scoring
            ):
                self.plan.remarks += [_READ_BEFORE] * (_READ_BEFORE not in self.plan.remarks)
            return
        journal = to_match_sheet(ours, stated, self._new_referee())
        key, by_flag = (
            f"game-{ours.id}",
            {True: "mend", False: "keep", None: ""}[self._answers.mend],
        )
        answer = "mend" if how is Likeness.GROWN else self._answers.parts.get(key, by_flag)
        if answer == "mend":
            self._add(journal)
        elif answer == "new":
            self._as_new(game, stated)
        elif answer == "keep":
            self._report(stated, "its scores differ on the sheet")
        else:
            doubt = (
                f"{game_called(stated)} is in the scorebook, but {differences(ours.game, stated)}."
            )
            self.plan.questions.append(Question(key, doubt, _WAYS_TO_DIFFER))

    def _as_new(self, game: IncomingGame, stated: Game) -> None:
        """The id follows from the content, so that of two imports at once only one is stored."""
        mark = fingerprint(stated)
        others = self._marks.setdefault(mark, [])
        game_id = game.copy_of or _as_uuid(f"{mark} {sorted(others)}")
        if game.copy_of and (game_id in self._journals or store.head_of(game_id)):
            game_id = _as_uuid(f"{mark} {game_id}")
        others.append(game_id)
        self._add(self._fresh(game_id, game.file, mark))

    def _unknown_rules(self) -> list[Ruleset]:
        """The files' house rules whose names are new here. Those of a known name are skipped."""
        taken = {name_key(rules.name) for rules in rules_on_offer().values()}
        offered = {name_key(rules.name): rules for file in self._files for rules in file.rulesets}
        return [rules for key, rules in offered.items() if key not in taken]

    def _with_id(
        self,
        game_id: str,
        file: GameFile,
        stated: Game,
        ours: StoredGame | None,
        events: list[Event],
    ) -> None:
        writes, referee = list(read_history(file.history)), self._new_referee()
        if earlier := self._journals.get(game_id):
            ours, events = (
                earlier.stored,
                [*events, *(Event.of_row(EventRow(**e)) for e in earlier.events)],
            )
        try:
            if ours is not None:
                self._add(caught_up(ours, events, writes, stated, referee))
                return
        except DivergedError as error:
            self._report(stated, str(error))
            return
        if writes and not writes[0].path:
            try:
                journal = from_history(game_id, writes, referee)
                if same_rounds(journal.stored.game, stated):
                    self._add(self._renamed(journal))
                    return
            except DivergedError:
                pass
        if writes:
            self.plan.remarks.append(
                f"{game_called(stated)} comes in without its trail, which does not match it."
            )
        self._add(self._fresh(game_id, file, str(uuid4())))

    def _renamed(self, journal: Journal) -> Journal:
        game = journal.stored.game
        for seat, name in zip(game.seating, self._present(game.players), strict=True):
            if name_key(name) != name_key(game.names[seat]):
                journal.add(RenameSeat(seat, name), Signature(str(uuid4())), Scorer())
        return journal

    def _report(self, game: Game, difference: str) -> None:
        self.plan.diverged.append(
            f"{game_called(game)} is in the scorebook already, and {difference}. It is left alone."
        )

    def _fresh(self, game_id: str, file: GameFile, op: str) -> Journal:
        # Games of one day keep the order that they have in the file.
        signature = Signature(op, at=self._began + timedelta(microseconds=len(self._journals)))
        return journal_of(game_id, _with_uuids(file), "", signature, self._new_referee())

    def _add(self, journal: Journal) -> None:
        """A stored game joins the import's series only if it is in no other."""
        series, own = self._answers.series, journal.stored.game.series
        if series and series != own and not (journal.base and own):
            journal.add(SetSeries(series), Signature(str(uuid4())), Scorer())
        if not journal.events:
            self.plan.repeats += 1
        elif earlier := self._journals.get(journal.stored.id):
            earlier.stored, earlier.events = journal.stored, earlier.events + journal.events
        else:
            self._journals[journal.stored.id] = journal
            (self.plan.updated if journal.base else self.plan.new).append(journal)

    def _sum_up(self, known: set[str]) -> None:
        names = {name_key(n): n for j in reversed(self.plan.new) for n in j.stored.game.players}
        self.plan.new_players = sorted(name for key, name in names.items() if key not in known)


def _as_uuid(own_id: str) -> str:
    """The id as a UUID. Any other id always maps to the same UUID, so a repeat is known."""
    return own_id if is_uuid(own_id) else str(uuid5(_OWN_IDS, own_id))


def _with_uuids(file: GameFile) -> GameFile:
    changes = (
        replace(change, round_id=_as_uuid(change.round_id))
        if isinstance(change, RecordRound)
        else change
        for change in file.changes
    )
    return replace(file, changes=tuple(changes))
