"""Changes to the rounds."""

from dataclasses import dataclass, replace

from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.errors import InputError, NotFoundError
from scorekeeper.rules.game import Departure, Game, RecordedRound
from scorekeeper.rules.limits import MAX_ROUNDS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Round


@dataclass(frozen=True)
class RecordRound(Change):
    type = "record"
    round_id: str
    entered: Round
    headcount: int | None = None
    """How many players the game had at the time, or None to count those who are in it now."""

    def apply(self, game: Game, referee: Referee) -> Game:
        _check_room_for_round(game)
        entered = self.entered
        if game.rules.has_wild_rounds:
            entered = entered.with_usual_wild(game.rules.scheduled_wild(game.number_at(None)))
        _check_all_are_seated(game, entered)
        usual = self.headcount and game.rules.decks_for(self.headcount)
        decks = entered.decks or usual or game.decks_among(entered.played)
        dealer = game.dealer_among(entered.played) if entered.dealer is None else entered.dealer
        verdict = referee.judge(game.rules, entered, decks)
        replaces = game.undone[-1] if game.undone else None
        recorded = RecordedRound(self.round_id, entered, dealer, decks, verdict, replaces=replaces)
        if replaces and game.ended_at is None:
            game = _with_departures_after_next_round(game, replaces)
        rounds = (*game.rounds, recorded)
        return replace(game, rounds=rounds, chosen_dealer=None, undone=game.undone[:-1])


@dataclass(frozen=True)
class InsertRound(Change):
    """Adds a forgotten round. Unlike `RecordRound`, it can add one before an agreed stop."""

    type = "insert"
    round_id: str
    entered: Round
    before: str | None

    def apply(self, game: Game, referee: Referee) -> Game:
        if game.position_of(self.round_id) is not None:
            raise InputError("the game already has a round with this id.", "round", "id")
        _check_room_for_round(game)
        following = None if self.before is None else find_round(game, self.before)
        at = len(game.rounds) if following is None else game.rounds.index(following)
        # A player who joined at exactly this point counts as arriving later, unless in the round.
        arrives_later = [
            seat.joined_at > at
            or (seat.joined_at == at and at > 0 and number not in self.entered.played)
            for number, seat in enumerate(game.seats)
        ]
        then, headcount = replace(game, undone=()), None
        if following is not None:
            first_dealer = following.dealer if game.number_at(at) == 1 else None
            then = replace(then, rounds=game.rounds[:at], chosen_dealer=first_dealer)
            present = sum(not arrives_later[seat] for seat in game.seating)
            headcount = max(present, len(self.entered.played))
        then = RecordRound(self.round_id, self.entered, headcount).apply(then, referee)
        seats = tuple(
            replace(seat, joined_at=seat.joined_at + 1) if later else seat
            for seat, later in zip(game.seats, arrives_later, strict=True)
        )

        def moved(seat: int, departure: Departure) -> Departure:
            is_later = departure.is_after_end or seat in self.entered.played
            if departure.position > at or (departure.position == at and is_later):
                return replace(departure, position=departure.position + 1)
            return departure

        ended_at = game.ended_at
        return replace(
            replace(game, seats=seats).with_departures(moved),
            rounds=then.rounds + game.rounds[at:],
            chosen_dealer=game.chosen_dealer if following else None,
            undone=game.undone if following else (),
            ended_at=ended_at + 1 if ended_at is not None and ended_at >= at else ended_at,
        )


@dataclass(frozen=True)
class CorrectRound(Change):
    type = "correct"
    round_id: str
    entered: Round

    def apply(self, game: Game, referee: Referee) -> Game:
        old = find_round(game, self.round_id)
        entered = self.entered.with_usual_wild(old.entered.wild)
        if old.is_as_in(entered):
            return game
        _check_all_are_seated(game, entered)
        decks = entered.decks or old.decks
        corrected = replace(
            old,
            entered=entered,
            dealer=old.dealer if entered.dealer is None else entered.dealer,
            decks=decks,
            verdict=referee.judge(game.rules, entered, decks),
            revision=old.revision + 1,
        )
        return _with_round(game, corrected)


@dataclass(frozen=True)
class VoidRound(Change):
    type = "void"
    round_id: str

    def apply(self, game: Game, referee: Referee) -> Game:
        recorded = find_round(game, self.round_id)
        if recorded is game.last_round:
            game = replace(game, chosen_dealer=recorded.dealer, undone=(*game.undone, recorded.id))
        return _with_round(game, replace(recorded, voided=True))


@dataclass(frozen=True)
class RestoreRound(Change):
    type = "restore"
    round_id: str

    def apply(self, game: Game, referee: Referee) -> Game:
        recorded = find_round(game, self.round_id)
        if not recorded.voided:
            return game
        _check_room_for_round(game)
        refuse_unscorable(game.rules, recorded.entered, game.names)  # The rules may have changed.
        restored = replace(recorded, voided=False)
        undone = tuple(other for other in game.undone if other != self.round_id)
        game = _with_round(replace(game, undone=undone), restored)
        return replace(game, chosen_dealer=None) if game.last_round is restored else game


def find_round(game: Game, round_id: str) -> RecordedRound:
    position = game.position_of(round_id)
    if position is None:
        raise NotFoundError(f"This game has no round with the id {round_id}.")
    return game.rounds[position]


def lineage(game: Game, round_id: str) -> list[str]:
    """A round's id, after those of the undone rounds that it was entered in place of."""
    ids = [round_id]
    while earlier := find_round(game, ids[0]).replaces:
        ids.insert(0, earlier)
    return ids


def _with_departures_after_next_round(game: Game, undone_id: str) -> Game:
    """A round that is entered again keeps its place, before those who have left since."""
    undone_at = game.position_of(undone_id) or 0

    def moved(_: int, departure: Departure) -> Departure:
        if departure.position > undone_at and not game.has_round_from(departure.position):
            return replace(departure, position=len(game.rounds) + 1)
        return departure

    return game.with_departures(moved)


def _with_round(game: Game, new: RecordedRound) -> Game:
    return replace(game, rounds=tuple(new if old.id == new.id else old for old in game.rounds))


def _check_all_are_seated(game: Game, entered: Round) -> None:
    for seat in (*entered.played, entered.dealer):
        if seat is not None and seat not in game.seating:
            raise InputError(f"{game.names[seat]} has been removed from this game.")


def _check_room_for_round(game: Game) -> None:
    if len(game.rounds) >= MAX_ROUNDS and len(game.live_rounds) >= MAX_ROUNDS:
        raise InputError(f"a game has at most {MAX_ROUNDS:,} rounds. Start a new game.")
