"""Keeps true the record of who came or left only once the game was over."""

from dataclasses import replace

from scorekeeper.rules.game import Departure, Game, Seat
from scorekeeper.rules.standings import standings


def forgetting_undone_end(game: Game) -> Game:
    """If the end that players came or left after has been taken back, they did so during play.

    Call it before an arrival, a departure or an end is recorded, so that the new one counts later.
    """

    def is_since_end(departure: Departure) -> bool:
        return departure.is_after_end and not game.has_round_from(departure.position)

    def without_late_departures(seat: Seat) -> Seat:
        earlier = tuple(one for one in seat.departures if not is_since_end(one))
        return replace(seat, departures=earlier)

    def during_play(seat: Seat) -> Seat:
        departures = tuple(
            replace(one, is_after_end=False) if is_since_end(one) else one
            for one in seat.departures
        )
        joined_after_end = seat.joined_after_end and game.has_round_from(seat.joined_at)
        return replace(seat, departures=departures, joined_after_end=joined_after_end)

    seats = tuple(map(during_play, game.seats))
    if seats == game.seats:
        return game
    at_the_end = replace(game, seats=tuple(map(without_late_departures, game.seats)))
    return game if standings(at_the_end).outcome else replace(game, seats=seats)
