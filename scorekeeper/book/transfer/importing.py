"""Imports games into the scorebook. An import is planned first, then stored whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4, uuid5

from scorekeeper.book import store
from scorekeeper.book.database import batches, end_reading, writing
from scorekeeper.book.errors import ConflictError
from scorekeeper.book.event_log import Event, events_of
from scorekeeper.book.journal import Journal, Signature, commit
from scorekeeper.book.models import EventRow, now
from scorekeeper.book.players import forget_unseated, players_named
from scorekeeper.book.saved_rules import put_rules, rules_on_offer
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.duplicates import fingerprint, holds_the_sheet, stored_copies
from scorekeeper.book.transfer.exported_events import read_history
from scorekeeper.book.transfer.merging import DivergedError, caught_up, from_history, same_rounds
from scorekeeper.book.writes import journal_of
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.incoming import Incoming, IncomingGame
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import is_uuid, write_day
from scorekeeper.rules.changes import RecordRound
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.phrases import counted, listed
from scorekeeper.rules.referee import Referee, Scorer
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording import sentences

_OWN_IDS = UUID("6f1c2a0e-5b7d-4c58-9a43-8e2d7b1f0c64")


@dataclass
class Plan:
    new: list[Journal] = field(default_factory=list)
    updated: list[Journal] = field(default_factory=list)
    repeats: int = 0
    diverged: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    new_rules: list[Ruleset] = field(default_factory=list)

    def summary(self, *, done: bool) -> list[str]:
        rounds = sum(len(journal.stored.game.live_rounds) for journal in self.new)
        added, updated = ("Added", "Brought") if done else ("Would add", "Would bring")
        lines = [
            f"{added} {counted(len(self.new), 'game')} with {counted(rounds, 'round')}."
            if self.new
            else "No new games.",
            f"{updated} {counted(len(self.updated), 'game')} up to date." * bool(self.updated),
            f"Already in the scorebook, so not stored twice: {counted(self.repeats, 'game')}."
            * bool(self.repeats),
            self.new_players and f"New players: {listed(self.new_players)}.",
            self.new_rules and f"New house rules: {listed(r.name for r in self.new_rules)}.",
        ]
        return [line for line in lines if line]


class Importer:
    """One import. Run `work` to its end, look at `plan`, and then call `store`."""

    def __init__(self, files: Sequence[Incoming], *, rehearsal: bool = False) -> None:
        """A rehearsal skips the meld search, and must not be stored."""
        self._files = files
        self._new_referee = partial(Scorer if rehearsal else Referee, budget=None)
        self.has_sheets = any(game.from_a_sheet for file in files for game in file.games)
        self.total = sum(len(file.games) for file in files)
        self.plan = Plan(remarks=[remark for file in files for remark in file.remarks])
        self._journals: dict[str, Journal] = {}
        self._spellings: dict[str, str] = {}
        self._began = now()

    def work(self) -> Iterator[int]:
        """Make the plan, yielding how many games are done so that progress can be shown."""
        games = [game for file in self._files for game in file.games]
        known = players_named(name for game in games for name in game.file.opening.names)
        self.plan.new_rules = self._unknown_rules()
        self._spellings = {key: player.name for key, player in known.items()}
        end_reading()
        stated = {id(game): _with_uuids(game.file).play(Scorer(budget=None)) for game in games}
        copies = stored_copies(stated[id(game)] for game in games if not game.file.id)
        done = 0
        for file in self._files:
            seen: Counter[str] = Counter()
            for batch in batches(file.games):
                ids = [_as_uuid(game.file.id or game.copy_of) for game in batch]
                stored, events = {s.id: s for s in store.load_each(ids)}, events_of(ids)
                end_reading()
                for game, game_id in zip(batch, ids, strict=True):
                    content, ours = stated[id(game)], stored.get(game_id)
                    with within(*game.place):
                        if game.file.id:
                            self._with_id(game_id, game.file, content, ours, events[game_id])
                        elif ours and holds_the_sheet(ours.game, content):
                            self.plan.repeats += 1
                        elif ours:
                            self._report(content, "its scores differ on the sheet")
                        else:
                            self._without_id(game, content, copies, seen)
                    done += 1
                    yield done
        self._sum_up(set(known))

    def store(self) -> None:
        journals = [*self.plan.new, *self.plan.updated]
        with writing():
            if not all(journal.is_current() for journal in journals):
                raise ConflictError(
                    "The scorebook changed meanwhile. Nothing was imported: try again."
                )
            for batch in batches(journals):
                commit(batch)
            forget_unseated()
            for rules in self._unknown_rules():
                put_rules(rules)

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
                    self._add(journal)
                    return
            except DivergedError:
                pass
        if writes:
            self.plan.remarks.append(
                f"{_called(stated)} comes in without its trail, which does not lead to its rounds."
            )
        self._add(self._fresh(game_id, file, str(uuid4())))

    def _report(self, game: Game, difference: str) -> None:
        self.plan.diverged.append(
            f"{_called(game)} is in the scorebook already, and {difference}. It is left alone."
        )

    def _without_id(
        self, game: IncomingGame, stated: Game, copies: dict[str, list[str]], seen: Counter[str]
    ) -> None:
        """Add a game unless it is a repeat. Identical games in one spreadsheet each count."""
        mark = fingerprint(stated)
        seen[mark] = seen[mark] * game.from_a_sheet + 1
        if len(copies.setdefault(mark, [])) >= seen[mark]:
            self.plan.repeats += 1
        else:
            # The id follows from the content, so that of two imports at once only one is stored.
            copies[mark].append(_as_uuid(f"{mark} {sorted(copies[mark])}"))
            self._add(self._fresh(copies[mark][-1], game.file, mark))

    def _fresh(self, game_id: str, file: GameFile, op: str) -> Journal:
        seats = tuple(
            replace(seat, name=self._spellings.setdefault(name_key(seat.name), seat.name))
            for seat in file.opening.seats
        )
        file = replace(_with_uuids(file), opening=replace(file.opening, seats=seats))
        # Games of one day keep the order that they have in the file.
        signature = Signature(op, at=self._began + timedelta(microseconds=len(self._journals)))
        return journal_of(game_id, file, "", signature, self._new_referee())

    def _add(self, journal: Journal) -> None:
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


def _called(game: Game) -> str:
    when = f" of {write_day(game.details.played_on)}" * bool(game.details.played_on)
    return f"The game “{sentences.title(game.details, game.players)}”{when}"
