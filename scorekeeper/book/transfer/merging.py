"""Imports a game that has an id. It may be new, ahead of the stored game, or at odds with it."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from scorekeeper.book.errors import ConflictError
from scorekeeper.book.journal import Journal, Signature
from scorekeeper.book.store import StoredGame
from scorekeeper.book.transfer.exported_events import Write
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.names import Roster, name_key
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.formats.values import Json, read_object, read_string
from scorekeeper.rules.changes import (
    EndGame,
    RecordRound,
)
from scorekeeper.rules.errors import InputError, NotFoundError, within
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.referee import Referee, Scorer
from scorekeeper.rules.round import Round


class DivergedError(Exception):
    """The file and the scorebook each have something that the other cannot take."""


def from_history(game_id: str, writes: Sequence[Write], referee: Referee) -> Journal:
    start, *rest = writes
    with within("history entry 1"):
        file = read_game_file(start.body | _early_leavers(start, rest), begins_history=True)
    journal = Journal.start(game_id, file.opening, start.signature, start.digest)
    for change in file.changes:
        journal.add(change, replace(start.signature, op=str(uuid4())), referee)
    _apply(journal, rest, {start.signature.op}, referee)
    return journal


def _early_leavers(start: Write, rest: Sequence[Write]) -> Json:
    """The departures of a game that release 0.2.0 began from a file with `away`.

    It stored them after all the file's rounds, though each player had left after their own last.
    The file's writes are those that bear the time of its start.
    """
    own = [one for one in rest if one.from_a_book and one.signature.at == start.signature.at]
    rounds = [one.body for one in own if one.path.startswith("rounds/")]

    def last_round_of(name: str) -> int:
        played = (
            number
            for number, body in enumerate(rounds, 1)
            if name == body.get("out") or name in read_object(body.get("entries", {}))
        )
        return max(played, default=0)

    away = [read_string(one.body.get("name")) for one in own if one.body.get("presence") == "left"]
    return (
        {"away": away, "left_after": {name: last_round_of(name) for name in away}} if away else {}
    )


def refuse_if_edited(game_id: str, writes: Sequence[Write], stated: Game) -> None:
    """A whole history has to lead to the rounds that its file states."""
    if not writes[0].path:
        replayed = from_history(game_id, writes, Scorer(budget=None)).stored.game
        if not same_rounds(replayed, stated):
            raise DivergedError("its rounds were edited in the file")


def same_rounds(one: Game, other: Game) -> bool:
    """Whether each round has the same scores, or else the same entries.

    Open aces are settled in the order of arrival, which a file with another seating does not have.
    """

    def by_name(game: Game, recorded: RecordedRound) -> tuple[object, object]:
        keys = [name_key(name) for name in game.names]
        scores = {keys[seat]: points for seat, points in recorded.verdict.scores.items()}
        return scores, write_round(recorded.entered, keys)["entries"]

    ours, theirs = ([by_name(game, r) for r in game.live_rounds] for game in (one, other))
    return len(ours) == len(theirs) and all(
        scores == their_scores or entries == their_entries
        for (scores, entries), (their_scores, their_entries) in zip(ours, theirs, strict=True)
    )


def _apply(journal: Journal, writes: Sequence[Write], seen: set[str], referee: Referee) -> None:
    for write in writes:
        if not write.path:
            raise DivergedError("it began differently")
        if write.signature.op not in seen:
            seen.add(write.signature.op)
            try:
                journal.add(write.change(journal.stored.game), write.signature, referee)
            except (ConflictError, InputError, NotFoundError) as error:
                raise DivergedError(f"one of its changes does not fit ({error})") from None


def extended(stored: StoredGame, stated: Game, referee: Referee) -> Journal:
    """With no history to go by, a file may only add rounds after those that are stored."""
    journal, game, roster = Journal(stored), stored.game, Roster(stored.game.seats)
    seats = {n: seat for n in stated.seating if (seat := roster.find(stated.names[n])) is not None}
    if len(set(seats.values())) < len(stated.seating):
        raise DivergedError("its players differ")
    if write_rules(stated.rules) != write_rules(game.rules):
        raise DivergedError("its rules differ")
    live = game.live_rounds
    for number, theirs in enumerate(stated.live_rounds):
        entered = _reseated(theirs.entered, seats)
        if number >= len(live):
            if game.position_of(theirs.id) is not None:
                raise DivergedError(f"its round {number + 1} is voided here")
            journal.add(RecordRound(theirs.id, entered), Signature(str(uuid4())), referee)
        elif not live[number].is_as_in(entered):
            raise DivergedError(f"round {number + 1} differs")
    if stated.ended_at is not None and game.ended_at is None and len(stated.rounds) >= len(live):
        journal.add(EndGame(), Signature(str(uuid4())), referee)
    return journal


def _reseated(round_: Round, seats: dict[int, int]) -> Round:
    return replace(
        round_,
        entries={seats[seat]: entry for seat, entry in round_.entries.items()},
        out=None if round_.out is None else seats[round_.out],
        dealer=None if round_.dealer is None else seats[round_.dealer],
    )
