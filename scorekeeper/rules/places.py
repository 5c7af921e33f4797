"""The finishing order. Everything that ranks the players of a game uses it."""

from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import Side, Standings


def places(game: Game, result: Standings) -> dict[int, int]:
    """Each seat's place in a finished game, from 1. Level players share one, and skip the next.

    A player with no score has no place, unless their team has one.
    """
    if result.outcome is None:
        return {}
    keys = {seat: key for side, key in _sort_keys(game, result).items() for seat in side}
    return {
        seat: 1 + sum(other < keys[seat] for other in keys.values())
        for seat in game.seating
        if seat in keys
    }


def sides_in_order(game: Game, result: Standings) -> list[Side]:
    """The sides from first to last, in an unfinished game too. Those with no score go last."""
    keys = _sort_keys(game, result)
    return sorted(keys, key=keys.__getitem__) + [side for side in game.sides if side not in keys]


def sat_out_last_round(game: Game, result: Standings) -> set[int]:
    """Those who have a score but cannot win, since lowest wins and they missed the last round."""
    if game.rules.direction > 0 or game.rules.elimination or not result.counted_rows:
        return set()
    playing_on = {mate for seat in result.counted_rows[-1].scores for mate in game.side_of(seat)}
    return result.scorers - playing_on if playing_on else set()


def _sort_keys(game: Game, result: Standings) -> dict[Side, tuple[int, ...]]:
    """For each side that has a score, a key that is smaller for a better place."""
    scorers, sat_out = result.scorers, sat_out_last_round(game, result)

    def key(side: Side) -> tuple[int, ...]:
        behind = -game.rules.direction * result.total_of(side)
        if side[0] in result.winners:
            return (0,)
        if when := result.eliminated.get(side[0]):
            return 2, -when.rounds_played, -when.by_leaving, behind
        if side[0] in sat_out and not game.has_teams:
            return 2, behind
        return 1, behind

    return {side: key(side) for side in game.sides if scorers.intersection(side)}
