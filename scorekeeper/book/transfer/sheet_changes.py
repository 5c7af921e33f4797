"""Brings into a stored game what its sheet has gained, and keeps what the scorebook has changed."""

from dataclasses import replace
from uuid import uuid4

from scorekeeper.book.journal import Journal, Signature
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.copies import Comparison, Scores, SheetCopy
from scorekeeper.formats.names import Roster, name_key
from scorekeeper.rules.changes import (
    AddPlayer,
    Change,
    CorrectRound,
    InsertRound,
    SetDetails,
    VoidRound,
)
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.phrases import figure, listed
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Entry, Round

FROM_A_SHEET = "From an imported sheet"


class SheetChanges:
    """Works out one game's changes. Without `mends`, only rounds at the end are taken."""

    def __init__(
        self,
        stored: StoredGame,
        sheet: Game,
        comparison: Comparison,
        referee: Referee,
        *,
        mends: bool,
    ) -> None:
        self._sheet, self._comparison, self._referee, self._mends = (
            sheet,
            comparison,
            referee,
            mends,
        )
        self._then, self._now = comparison.then, comparison.now
        self._stored = stored.game
        self._names = {name_key(name): name for name in sheet.players}
        self._seats = {
            key: seat for key, seat in self._then.seats.items() if seat in stored.game.seating
        }
        # These were entered in the scorebook, and the sheet may since have caught up with them.
        self._unlinked = [one for one in stored.game.rounds if one.id not in self._then.round_ids]
        self.journal = Journal(stored)
        self.differences: list[str] = []
        """What the user must decide on, each in a few words."""

    def work(self, *, may_be_an_older_copy: bool) -> SheetCopy:
        """Fill `journal` and `differences`, and return the copy that is to be remembered."""
        then, now = self._then, self._now
        rounds: list[tuple[str | None, Scores]] = []
        for at, (old, new) in enumerate(self._comparison.pairs):
            is_at_end = at >= self._comparison.last_shared
            if new is not None and old is not None:
                self._follow_change(then.round_ids[old], then.rounds[old], now.rounds[new])
                rounds.append((then.round_ids[old], now.rounds[new]))
            elif new is not None:
                rounds.append((self._follow_gain(at, new, is_at_end), now.rounds[new]))
            elif old is not None and is_at_end and may_be_an_older_copy:
                rounds.append((then.round_ids[old], then.rounds[old]))
            elif old is not None:
                self._follow_loss(then.round_ids[old])
        keys = dict.fromkeys([*now.seats, *(key for _, scores in rounds for key in scores)])
        return SheetCopy(
            rounds=[scores for _, scores in rounds],
            seats={key: self._seat(key) for key in keys},
            dates=self._follow_date(),
            round_ids=[round_id for round_id, _ in rounds],
            game_id=then.game_id,
            sheet_id=now.sheet_id or then.sheet_id,
            is_brought=then.is_brought,
        )

    def _follow_change(self, round_id: str | None, then: Scores, now: Scores) -> None:
        recorded = self._live(round_id)
        if recorded is None:
            return
        ours = {key: recorded.verdict.scores.get(self._seat_or_none(key)) for key in then | now}
        changed = [
            key
            for key in then | now
            if (now.get(key) or 0) not in (then.get(key) or 0, ours[key] or 0)
        ]
        self.differences += (
            f"{self._name(key)}’s score in round {self._stored.number_of(recorded.id)} is "
            f"{_written(ours[key])} here and {_written(now.get(key))} on the sheet"
            for key in changed
        )
        if changed and self._mends:
            scores = dict(recorded.verdict.scores)
            for key in changed:
                scores.pop(self._seat_or_none(key), None)
                if key in now:
                    scores[self._seated(key)] = now[key]
            self._add(CorrectRound(recorded.id, _with_scores(recorded.entered, scores)))

    def _follow_gain(self, at: int, new: int, is_at_end: bool) -> str | None:
        """Returns the id of the stored round that the sheet's new round is, if there is one."""
        scores = self._now.rounds[new]
        by_seat = {self._seat(key): score for key, score in scores.items() if score}
        for recorded in sorted(self._unlinked, key=lambda one: one.voided):
            if recorded.voided and not is_at_end:
                # The sheet may have got back a round that it had lost, so the user is asked.
                continue
            if {seat: score for seat, score in recorded.verdict.scores.items() if score} == by_seat:
                self._unlinked.remove(recorded)
                return recorded.id
        if not is_at_end:
            figures = listed(f"{self._name(key)} {figure(score)}" for key, score in scores.items())
            self.differences.append(f"the sheet has gained a round {new + 1} ({figures})")
            if not self._mends:
                return None
        later = (
            self._then.round_ids[old] for old, _ in self._comparison.pairs[at:] if old is not None
        )
        before = next(
            (one for one in later if one and self._stored.position_of(one) is not None), None
        )
        round_id = str(uuid4())
        self._add(InsertRound(round_id, self._sheet_round(new), before))
        return round_id

    def _follow_loss(self, round_id: str | None) -> None:
        if recorded := self._live(round_id):
            number = self._stored.number_of(recorded.id)
            self.differences.append(f"round {number} is no longer on the sheet")
            if self._mends:
                self._add(VoidRound(recorded.id))

    def _follow_date(self) -> list[str]:
        """A date that the sheet had before is an older copy's, and is not taken again."""
        dates, (date,) = self._then.dates, self._now.dates
        if not date or date in dates:
            return dates
        if self._stored.details.played_on in dates:
            self._add(SetDetails(replace(self._stored.details, played_on=date)))
        return [date, *dates]

    def _sheet_round(self, at: int) -> Round:
        entered = next(
            one for one in self._sheet.rounds if one.id == self._now.round_ids[at]
        ).entered
        seats = {seat: self._seated(name_key(self._sheet.names[seat])) for seat in entered.played}
        return replace(
            entered,
            entries={seats[seat]: entry for seat, entry in entered.entries.items()},
            out=None if entered.out is None else seats[entered.out],
            dealer=None,
        )

    def _live(self, round_id: str | None) -> RecordedRound | None:
        position = self._stored.position_of(round_id) if round_id else None
        if position is None or self._stored.rounds[position].voided:
            return None
        return self._stored.rounds[position]

    def _name(self, key: str) -> str:
        seat = self._seat(key)
        return self._names.get(key, key) if seat is None else self.journal.stored.game.names[seat]

    def _seat(self, key: str) -> int | None:
        if key not in self._seats:
            seat = Roster(self.journal.stored.game.seats).find(key)
            return None if seat in self._seats.values() else seat
        return self._seats[key]

    def _seat_or_none(self, key: str) -> int:
        """The seat, or a number that no seat has."""
        seat = self._seat(key)
        return -1 if seat is None else seat

    def _seated(self, key: str) -> int:
        """The player's seat, which is added if the game has none for them."""
        if (seat := self._seat(key)) is None:
            self._add(AddPlayer(self._names[key]))
            seat = Roster(self.journal.stored.game.seats).seat(key)
        self._seats[key] = seat
        return seat

    def _add(self, change: Change) -> None:
        self.journal.add(change, Signature(str(uuid4()), reason=FROM_A_SHEET), self._referee)


def _with_scores(entered: Round, scores: dict[int, int]) -> Round:
    old = {seat: entered.entries.get(seat, Entry()) for seat in scores}
    entries = {
        seat: Entry(score=score, note=old[seat].note, rejoin=old[seat].rejoin)
        for seat, score in scores.items()
    }
    out = entered.finisher if entered.finisher in scores else None
    return replace(entered, entries=entries, out=out, out_stated=out is not None)


def _written(score: int | None) -> str:
    return "blank" if score is None else figure(score)
