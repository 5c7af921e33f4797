"""The game file: one JSON shape for the command line and the API."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from scorekeeper.formats.attendance import ATTENDANCE_KEYS, read_seats, write_attendance
from scorekeeper.formats.names import Roster, read_name, read_players
from scorekeeper.formats.round_json import ROUND_KEYS, read_round, write_round
from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.formats.values import (
    Json,
    expected,
    given,
    optional,
    quoted,
    read_bool,
    read_date,
    read_id,
    read_likely_date,
    read_list,
    read_object,
    read_title,
    required,
    whole_number,
    without_none,
)
from scorekeeper.rules.changes import Change, EndGame, RecordRound, SetPresence
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Details, Game, Presence, RecordedRound, Seat, Stake
from scorekeeper.rules.limits import MAX_ROUNDS, MAX_STAKE
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.refusals import refuse_headcount, refuse_teams, refuse_unscorable
from scorekeeper.rules.round import Round

FORMAT = 1
GAME_KEYS = (
    "players", "rules", "rounds", "format", "id", "title", "place", "date", "first_dealer",
    "ended", "ended_after", "history", "series", "stake", "sitting_out", "teams", "follows",
    *ATTENDANCE_KEYS,
)  # fmt: skip
_EXPORT_KEYS = ("games", "format", "players", "rulesets")


@dataclass(frozen=True)
class GameFile:
    id: str | None
    opening: Game
    changes: tuple[Change, ...] = ()
    history: Sequence[object] = ()
    """The file's events as raw JSON. They are not parsed here, since scoring ignores them."""

    def play(self, referee: Referee) -> Game:
        game = self.opening
        for change in self.changes:
            game = change.apply(game, referee)
        return game


def read_games(value: object) -> list[GameFile]:
    """All the games in an export, or the single game in a game file."""
    if is_export(value):
        return _read_export(value)
    file = read_game_file(value)
    if not file.history:
        optional(read_object(value), "date", read_likely_date)
    return [file]


def is_export(value: object) -> bool:
    return isinstance(value, dict) and "games" in value


def _read_export(value: object) -> list[GameFile]:
    optional(read_object(value), "format", _read_format)
    files = []
    for number, game in enumerate(required(read_object(value, _EXPORT_KEYS), "games", read_list)):
        with within(f"game {number + 1}"):
            files.append(read_game_file(game))
    return files


def read_game_file(value: object, *, begins_history: bool = False) -> GameFile:
    """A history's first file has no rounds, but may tell of players who come or go after some."""
    optional(read_object(value), "format", _read_format)
    fields = read_object(value, GAME_KEYS)
    names = required(fields, "players", read_players)
    roster = Roster([Seat(name) for name in names])
    rules = optional(fields, "rules", read_rules) or PRESETS[DEFAULT_PRESET]
    with within("players"):
        refuse_headcount(rules, len(names))
    first_dealer = optional(fields, "first_dealer", roster.seat) or 0
    opening = Game.start(rules, names, read_details(fields), first_dealer)
    opening = replace(opening, series=read_series(fields), stake=read_stake(fields))
    opening = replace(opening, follows=optional(fields, "follows", read_id) or "")

    rounds = _read_rounds(fields, opening, roster)
    read_count = whole_number(0, MAX_ROUNDS if begins_history else len(rounds))
    seats = read_seats(fields, roster, list(rounds.values()), read_count)
    headcounts = _headcounts(list(rounds.values()), seats[: len(names)])
    changes: list[Change] = [
        RecordRound(round_id, entered, headcount)
        for (round_id, entered), headcount in zip(rounds.items(), headcounts, strict=True)
    ]
    ended_after = optional(fields, "ended_after", read_count)
    if optional(fields, "ended", read_bool):
        ended_at = len(rounds) if ended_after is None else ended_after
        if fields.get("left_after_end") or any(seat.joined_after_end for seat in seats):
            # The opening holds what came after the end, so it holds the end as well.
            opening = replace(opening, ended_at=ended_at)
        else:
            changes.insert(ended_at, EndGame())
    resting = optional(fields, "sitting_out", roster.seats) or ()
    if both := [names[seat] for seat in resting if seats[seat].presence is Presence.LEFT]:
        raise InputError(f"{quoted(both[0])} cannot both have left and be coming back.", "away")
    changes += [SetPresence(seat, Presence.SITTING_OUT) for seat in resting]
    teams = optional(fields, "teams", lambda value: _read_teams(value, roster)) or {}
    if teams:
        refuse_teams(rules)
    seats = tuple(replace(seat, team=teams.get(number)) for number, seat in enumerate(seats))
    return GameFile(
        optional(fields, "id", read_id),
        replace(opening, seats=seats),
        tuple(changes),
        optional(fields, "history", read_list) or (),
    )


def read_details(fields: Json) -> Details:
    return Details(
        title=optional(fields, "title", read_title) or "",
        place=optional(fields, "place", read_title) or "",
        played_on=optional(fields, "date", read_date) or "",
    )


def write_details(details: Details) -> Json:
    return {"title": details.title, "place": details.place, "date": details.played_on or None}


def _read_teams(value: object, roster: Roster) -> dict[int, int]:
    """Each seat's team."""
    teams, by_seat = [read_list(team) for team in read_list(value)], {}
    if len(teams) < 2 or not all(teams):
        raise InputError("give two or more teams, each with a player.")
    for number, team in enumerate(teams):
        for seat in map(roster.seat, team):
            if seat in by_seat:
                raise InputError(f"{quoted(roster.names[seat])} is in the teams twice.")
            by_seat[seat] = number
    if left_out := [name for seat, name in enumerate(roster.names) if seat not in by_seat]:
        raise InputError(f"{quoted(left_out[0])} is in no team. Everyone must be in one.")
    return by_seat


def read_series(fields: Json) -> str:
    return optional(fields, "series", read_name) or ""


def read_stake(fields: Json) -> Stake | None:
    given_stake = optional(fields, "stake", lambda value: read_object(value, ("game", "point")))
    with within("stake"):
        amounts = [optional(given_stake or {}, key, _read_cents) or 0 for key in ("game", "point")]
    return Stake(*amounts) if any(amounts) else None


def _read_cents(value: object) -> int:
    try:
        return whole_number(0, MAX_STAKE)(value)
    except InputError:
        raise expected(f"a whole number of cents from 0 to {MAX_STAKE:,}", value) from None


def write_stake(stake: Stake | None) -> Json | None:
    return {key: cents for key, cents in vars(stake).items() if cents} if stake else None


def write_game_file(game: Game) -> Json:
    """The game as it stands, without the `history` of events that led to it."""
    names, live = game.names, game.live_rounds
    ended_after = None if game.ended_at is None else game.rounds_before(game.ended_at)
    first_dealer = live[0].dealer if live else game.chosen_dealer
    return without_none(
        format=FORMAT,
        **write_details(game.details),
        series=game.series or None,
        stake=write_stake(game.stake),
        follows=game.follows or None,
        rules=write_rules(game.rules),
        players=game.players,
        first_dealer=names[game.next_deal.dealer if first_dealer is None else first_dealer],
        teams=game.teams or None,
        sitting_out=game.names_of(Presence.SITTING_OUT) or None,
        **write_attendance(game),
        ended=ended_after is not None,
        ended_after=None if ended_after == len(live) else ended_after,
        rounds=[_write_recorded(game, recorded, number) for number, recorded in enumerate(live, 1)],
    )


def _write_recorded(game: Game, recorded: RecordedRound, number: int) -> Json:
    wild = recorded.entered.wild or ""
    own_wild = None if wild == game.rules.scheduled(number).wild else wild
    return {
        "id": recorded.id,
        **write_round(replace(recorded.entered, wild=own_wild), game.names),
        "dealer": game.names[recorded.dealer],
        "decks": recorded.decks,
    }


def _read_format(value: object) -> int:
    if type(value) is int and value > FORMAT:
        raise InputError(f"this is format {value}, from a newer Scorekeeper. Upgrade to read it.")
    if isinstance(value, bool) or value != FORMAT:
        raise expected(str(FORMAT), value)
    return FORMAT


def _read_rounds(game_fields: Json, opening: Game, roster: Roster) -> dict[str, Round]:
    values = given(game_fields, "rounds", read_list) or []
    if len(values) > MAX_ROUNDS:
        raise InputError(f"a game has at most {MAX_ROUNDS:,} rounds, not {len(values):,}.")
    rounds: dict[str, Round] = {}
    for number, value in enumerate(values, 1):
        with within(f"round {number}"):
            fields = read_object(value, ROUND_KEYS)
            round_id = optional(fields, "id", read_id) or str(uuid4())
            if round_id in rounds:
                raise InputError(f"an earlier round has the id {quoted(round_id)} too.", "id")
            rounds[round_id] = read_round(fields, roster)
            refuse_unscorable(opening.rules, rounds[round_id], roster.names)
    return rounds


def _headcounts(rounds: Sequence[Round], seats: Sequence[Seat]) -> Iterator[int]:
    """How many players the game had at each round: each from their first entry until they left."""
    stays = []
    for number, seat in enumerate(seats):
        played = [index for index, round_ in enumerate(rounds) if number in round_.played]
        end = len(rounds)
        if seat.presence is Presence.LEFT and seat.departures:
            end = max(seat.departures[-1].position, max(played, default=-1) + 1)
        stays.append(range(min(played, default=0), end))
    return (sum(index in stay for stay in stays) for index in range(len(rounds)))
