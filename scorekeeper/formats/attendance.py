"""The keys of a game file that say who came late, who left, and when."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scorekeeper.formats.names import Roster, read_name
from scorekeeper.formats.values import (
    Json,
    optional,
    read_bool,
    read_list,
    read_object,
    read_points,
    required,
    without_none,
)
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Departure, Game, Presence, Seat
from scorekeeper.rules.limits import MAX_SEATS
from scorekeeper.rules.round import Round
from scorekeeper.rules.standings import standings

ATTENDANCE_KEYS = ("late", "away", "left_after", "left_after_end", "removed")
_ARRIVAL_KEYS = ("after", "score", "after_end")

ReadCount = Callable[[object], int]
"""Reads a number of rounds."""


def read_seats(
    fields: Json, roster: Roster, rounds: Sequence[Round], read_count: ReadCount
) -> tuple[Seat, ...]:
    """The players' seats, with all their comings and goings, and then those of removed players."""

    def by_seat(key: str) -> dict[int, object]:
        with within(key):
            return {
                roster.seat(name): one for name, one in read_object(fields.get(key) or {}).items()
            }

    arrivals, leavings = by_seat("late"), by_seat("left_after")
    away = optional(fields, "away", roster.seats) or ()
    after_end = optional(fields, "left_after_end", roster.seats) or ()
    seats = []
    for number, name in enumerate(roster.names):
        with within("late", name):
            arrival = read_object(arrivals.get(number, {}), _ARRIVAL_KEYS)
            seat = _arriving(name, arrival, read_count)
        if number in leavings:
            with within("left_after", name):
                counts = _read_counts(leavings[number], read_count)
        elif number in away:
            played = (count for count, round_ in enumerate(rounds, 1) if number in round_.played)
            counts = [max([seat.joined_at, *played])]
        else:
            counts = []
        departures = tuple(Departure(count, number in after_end) for count in counts)
        presence = Presence.LEFT if number in away else Presence.PLAYING
        seats.append(replace(seat, presence=presence, departures=departures))
    with within("removed"):
        seats += (_read_removed(one, read_count) for one in read_list(fields.get("removed") or []))
        if len(seats) > MAX_SEATS:
            raise InputError(f"a game has at most {MAX_SEATS} seats, counting these.")
    if all(seat.joined_at for seat in seats):
        raise InputError("someone must have been there from the start.", "late")
    return tuple(seats)


def _arriving(name: str, fields: Json, read_count: ReadCount) -> Seat:
    return Seat(
        name,
        starting_score=optional(fields, "score", read_points) or 0,
        joined_at=optional(fields, "after", read_count) or 0,
        joined_after_end=optional(fields, "after_end", read_bool) or False,
    )


def _read_counts(value: object, read_count: ReadCount) -> list[int]:
    """Read after how many rounds a player left, which is a list if they left more than once."""
    return sorted(set(map(read_count, value))) if isinstance(value, list) else [read_count(value)]


def _read_removed(value: object, read_count: ReadCount) -> Seat:
    fields = read_object(value, ("name", *_ARRIVAL_KEYS, "left_after"))
    seat = _arriving(required(fields, "name", read_name), fields, read_count)
    departure = Departure(required(fields, "left_after", read_count))
    return replace(seat, presence=Presence.REMOVED, departures=(departure,))


def write_attendance(game: Game) -> Json:
    late = {
        seat.name: _write_arrival(game, seat)
        for seat in (game.seats[number] for number in sorted(game.seating))
        if seat.joined_at or seat.starting_score or seat.joined_after_end
    }
    # Only a pool is scored differently for having had a player who was then removed.
    removed = [
        {"name": seat.name, **_write_arrival(game, seat), "left_after": _counts(game, seat)[0]}
        for seat in game.seats
        if seat.presence is Presence.REMOVED and seat.departures and game.rules.elimination
    ]
    is_everyone_late = len(late) == len(game.seating) and all(one["after"] for one in late.values())
    if is_everyone_late and not removed:
        late[game.players[0]]["after"] = 0  # All who were there at the start have been removed.
    return without_none(
        away=game.names_of(Presence.LEFT) or None,
        left_after=write_left_after(game) or None,
        left_after_end=_left_after_end(game) or None,
        late=late or None,
        removed=removed or None,
    )


def write_left_after(game: Game) -> dict[str, int | list[int]]:
    leavers = {game.names[seat]: _counts(game, game.seats[seat]) for seat in game.seating}
    return {
        name: counts[0] if len(counts) == 1 else counts
        for name, counts in leavers.items()
        if counts
    }


def _write_arrival(game: Game, seat: Seat) -> Json:
    return without_none(
        after=game.rounds_before(seat.joined_at),
        score=seat.starting_score,
        after_end=seat.joined_after_end or None,
    )


def _counts(game: Game, seat: Seat) -> list[int]:
    return sorted({game.rounds_before(departure.position) for departure in seat.departures})


def _left_after_end(game: Game) -> list[str]:
    """Those who left a pool after its last round, but only once it was over."""
    seats = [game.seats[number] for number in game.seating]
    seats = [seat for seat in seats if any(one.is_after_end for one in seat.departures)]
    if not seats or not game.rules.elimination:
        return []
    played = standings(game).rounds_counted
    return [
        seat.name
        for seat in seats
        if all(
            departure.is_after_end
            for departure in seat.departures
            if game.rounds_before(departure.position) == played
        )
    ]
