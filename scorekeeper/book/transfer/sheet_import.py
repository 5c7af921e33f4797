"""Imports a sheet's games by comparing the sheet then, the sheet now and the scorebook."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from scorekeeper.book.database import end_reading
from scorekeeper.book.journal import Journal
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer import memory
from scorekeeper.book.transfer.copies import Comparison, SheetCopy, copy_of
from scorekeeper.book.transfer.matching import closeness, divided_otherwise, match
from scorekeeper.book.transfer.sheet_changes import SheetChanges
from scorekeeper.book.transfer.staging import Staging
from scorekeeper.formats.incoming import Incoming, IncomingGame
from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.answers import Answers, Option, Question
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import within
from scorekeeper.rules.game import Game
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.referee import Scorer
from scorekeeper.wording.sentences import game_called

_MOST_DIFFERENCES = 5
_READ_BEFORE = (
    "Some were stored under other rules or another reading, and stay so. To change that, take that "
    "import back first."
)
_DIVIDED = (
    "the sheet now parts its rounds into games in another way. To follow the sheet, take the "
    "earlier import back first"
)
_MEND = Option("mend", "Take the sheet’s figures", "--mend")
_KEEP = Option("keep", "Keep the scorebook’s", "--keep-stored")
_NEW = Option("new", "It is another game")


class SheetImport:
    """The sheets of one import. Each is compared with those before it, as if they were stored."""

    def __init__(self, staging: Staging, given: Answers) -> None:
        """`given` has only what the user has said this time."""
        self._staging, self._given = staging, given
        self.copies: dict[str, SheetCopy] = {}
        """What is newly to be remembered of each game."""
        self.is_read_otherwise = False

    @cached_property
    def remembered(self) -> dict[str, SheetCopy]:
        return memory.remembered_copies()

    def work(self, file: Incoming, sheet_id: str) -> Iterator[None]:
        """Plan each of the file's games, yielding after each."""
        staging, renames = self._staging, file.reading.answers.renames
        stated = [staging.file_of(one, renames).play(Scorer(budget=None)) for one in file.games]
        games = {at: replace(copy_of(one), sheet_id=sheet_id) for at, one in enumerate(stated)}
        stored = staging.load([one.copy_of for one in file.games if one.copy_of])
        by_id = {
            at: self.with_own_past(stored[one.copy_of], games[at])
            for at, one in enumerate(file.games)
            if one.copy_of in stored
        }
        others = {at: game for at, game in games.items() if at not in by_id}
        earlier = [one for one in self._earlier_copies(others) if one.game_id not in stored]
        found = match(earlier, others)
        divided = divided_otherwise(earlier, others, found)
        stored |= staging.load([comparison.then.game_id for comparison in found.values()])
        self._follow_headings(found, stated, stored, renames)
        is_older_copy = len(found) == len(others) and not any(c.has_news for c in found.values())
        self.is_read_otherwise = bool(divided)
        for at, game in enumerate(file.games):
            comparison = by_id.get(at) or found.get(at)
            with within(*game.place):
                if at in divided:
                    staging.leave_alone(stated[at], _DIVIDED)
                elif comparison is None:
                    self._as_new(game, file, sheet_id)
                else:
                    ours = stored[comparison.then.game_id]
                    if at in by_id:
                        is_same = self.follow(ours, stated[at], comparison)
                    else:
                        is_same = self._follow_match(
                            ours, stated[at], comparison, file, is_older_copy
                        )
                    if not is_same:
                        self._as_new(game, file, sheet_id)
            yield

    def brought_already(self, games: Mapping[int, Game], ids: Sequence[str]) -> dict[int, str]:
        """Which of a JSON file's games came in before as a sheet's, and the id that each got."""
        known = self.remembered | self.copies
        brought = [self._present(copy) for copy in known.values() if copy.is_brought]
        taken = set(ids)
        if not (spare := [copy for copy in brought if copy.game_id not in taken]):
            return {}
        here = self._staging.load([ids[at] for at in games if ids[at]])
        absent = {at: copy_of(game) for at, game in games.items() if ids[at] not in here}
        return {
            at: comparison.then.game_id
            for at, comparison in match(spare, absent).items()
            if comparison.then.marks == comparison.now.marks
            and comparison.now.dates[0] in comparison.then.dates
        }

    def with_own_past(self, stored: StoredGame, game: SheetCopy) -> Comparison:
        """Line an exported game up with the stored one, as that was when it was exported."""
        comparison = Comparison(copy_of(stored.game, stored.id), game)
        if not comparison.has_news and comparison.then.dates == game.dates:
            return comparison
        remembered = self.copies.get(stored.id) or self.remembered.get(stored.id)
        past = [*memory.exportable_copies(stored), *filter(None, [remembered])]
        dates = list(dict.fromkeys(date for one in past for date in one.dates))
        comparisons = (Comparison(replace(self._present(one), dates=dates), game) for one in past)
        return max(comparisons, key=closeness)

    def follow(
        self, ours: StoredGame, stated: Game, comparison: Comparison, *, is_older_copy: bool = True
    ) -> bool:
        """Plan a stored game's changes. Returns False if the user says that it is another game."""
        staging, answer = self._staging, self._answer_for(ours)
        if ours.game.binned:
            staging.add(Journal(ours))
            return True
        changes = SheetChanges(
            ours, stated, comparison, staging.new_referee(), mends=answer == _MEND.value
        )
        copy = changes.work(may_be_an_older_copy=is_older_copy)
        if changes.differences and answer == _NEW.value:
            return False
        if changes.differences and not answer:
            self._ask(ours, changes.differences, _MEND, _KEEP, _NEW)
        elif changes.differences and answer == _KEEP.value and not changes.journal.events:
            staging.leave_alone(ours.game, "its scores differ on the sheet")
        else:
            staging.add(changes.journal, self._given.series)
        if changes.differences or changes.journal.events or copy.sheet_id:
            self._remember(copy)
        return True

    def _follow_match(
        self,
        ours: StoredGame,
        stated: Game,
        comparison: Comparison,
        file: Incoming,
        is_older_copy: bool,
    ) -> bool:
        staging = self._staging
        if not comparison.then.is_brought:
            return self._pass_over(ours, comparison)
        has_earlier_rules = bool(file.earlier.sheet_id) and file.reading.rules == file.earlier.rules
        has_other_rules = not has_earlier_rules and ours.game.rules.scoring != stated.rules.scoring
        if has_other_rules or comparison.is_read_otherwise:
            staging.remark(_READ_BEFORE)
        if comparison.is_read_otherwise or (has_other_rules and not comparison.has_news):
            self.is_read_otherwise |= comparison.is_read_otherwise
            staging.add(Journal(ours))
            return True
        is_shorter = len(comparison.now.rounds) < len(comparison.then.rounds)
        if is_older_copy and is_shorter and not comparison.edits:
            staging.remark(
                f"{game_called(ours.game)} has more rounds here than on the sheet, and keeps them."
            )
        return self.follow(ours, stated, comparison, is_older_copy=is_older_copy)

    def _pass_over(self, ours: StoredGame, comparison: Comparison) -> bool:
        """A game that no sheet brought is never changed, and the sheet's copy of it is skipped."""
        answer, now = self._answer_for(ours), comparison.now
        if not comparison.has_news or ours.game.binned:
            self._staging.add(Journal(ours))
        elif answer == _NEW.value:
            return False
        elif answer == _KEEP.value:
            self._staging.leave_alone(ours.game, "its scores differ on the sheet")
        else:
            self._ask(ours, ["it did not come from this sheet, whose rounds differ"], _KEEP, _NEW)
        if comparison.has_news or ours.id not in self.remembered:
            seats = {key: comparison.then.seats.get(key) for key in now.seats}
            unlinked: list[str | None] = [None] * len(now.rounds)
            self._remember(replace(now, game_id=ours.id, seats=seats, round_ids=unlinked))
        return True

    def _as_new(self, game: IncomingGame, file: Incoming, sheet_id: str) -> None:
        staging, answers = self._staging, file.reading.answers
        own = staging.file_of(game, answers.renames)
        journal = staging.start_without_id(own, own.play(Scorer(budget=None)), game.copy_of)
        staging.add(journal, answers.series)
        copy = copy_of(journal.stored.game, journal.stored.id)
        self._remember(replace(copy, sheet_id=sheet_id, is_brought=True))

    def _earlier_copies(self, games: Mapping[int, SheetCopy]) -> list[SheetCopy]:
        if not games:
            return []
        known = self.remembered | self.copies
        others = memory.lookalikes(games.values(), known)
        end_reading()
        staged = [
            copy_of(journal.stored.game, game_id)
            for game_id, journal in self._staging.journals.items()
            if game_id not in known and not journal.base
        ]
        return [self._present(copy) for copy in (*known.values(), *others, *staged)]

    def _present(self, copy: SheetCopy) -> SheetCopy:
        """The copy under its players' present names."""
        return copy.renamed(
            {key: name_key(self._staging.names.get(key, key)) for key in copy.seats}
        )

    def _follow_headings(
        self,
        found: Mapping[int, Comparison],
        stated: list[Game],
        stored: Mapping[str, StoredGame],
        renames: Mapping[str, str],
    ) -> None:
        """An unknown name whose figures are a known player's is that player in new games too."""
        staging = self._staging
        settled = staging.known | set(map(name_key, renames.values()))
        for at, comparison in found.items():
            game = stored[comparison.then.game_id].game
            for name in stated[at].players:
                key = name_key(name)
                seat = comparison.then.seats.get(key)
                if key not in settled and seat is not None and name_key(game.names[seat]) != key:
                    staging.names[key] = game.names[seat]
                    staging.remark(
                        f"{quoted(name)} is read as {game.names[seat]}, whose scores those are."
                    )

    def _answer_for(self, ours: StoredGame) -> str:
        by_flag = {True: _MEND.value, False: _KEEP.value, None: ""}[self._given.mend]
        answer = self._given.parts.get(f"game-{ours.id}", by_flag)
        return answer if answer in (_MEND.value, _KEEP.value, _NEW.value) else ""

    def _ask(self, ours: StoredGame, differences: list[str], *options: Option) -> None:
        told = differences[:_MOST_DIFFERENCES]
        if more := len(differences) - len(told):
            told.append(f"{more} more differ")
        doubt = f"{game_called(ours.game)} is in the scorebook, but {listed(told)}."
        self._staging.plan.questions.append(Question(f"game-{ours.id}", doubt, options))

    def _remember(self, copy: SheetCopy) -> None:
        earlier = self.remembered.get(copy.game_id)
        if earlier:
            copy = replace(
                copy, is_brought=earlier.is_brought, sheet_id=copy.sheet_id or earlier.sheet_id
            )
        if earlier is None or self._present(earlier) != self._present(copy):
            self.copies[copy.game_id] = copy
