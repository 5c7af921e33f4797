"""A game's statistics: its changes of leader, and the figures for each player's records."""

from dataclasses import dataclass, replace

from scorekeeper.rules.formulas import hand_value
from scorekeeper.rules.game import Game
from scorekeeper.rules.round import rules_for
from scorekeeper.rules.standings import Row, Standings, standings, sum_of


@dataclass(frozen=True)
class Lead:
    seat: int
    from_round: int


@dataclass(frozen=True)
class BestRound:
    seat: int
    number: int
    score: int


@dataclass(frozen=True)
class Showing:
    """One player's game in figures. The field names are columns of the scorebook's seats."""

    rounds_played: int = 0
    points: int = 0
    best_round: int = 0
    comeback: int = 0
    """How far behind the leader a winner once was."""
    went_out: int = 0
    outs_known: int = 0
    """How many of the player's rounds show who went out. Bare scores do not show it."""
    held: int = 0
    hands_known: int = 0


def leads(game: Game, result: Standings) -> list[Lead]:
    """Each player who took the lead, in order. A tie does not count as a change of leader."""
    found: list[Lead] = []
    for row, totals in _races(game, result):
        best = max(totals.values())
        seat, *level = (seat for seat, total in totals.items() if total == best)
        seat = game.side_of(seat)[0]
        if set(level) <= set(game.side_of(seat)) and (not found or found[-1].seat != seat):
            found.append(Lead(seat, row.number))
    return found


def leaders(game: Game, result: Standings) -> tuple[int, ...]:
    """The winners of a finished game, or else those who would win if it were ended now."""
    if result.outcome is None and result.scorers:
        return standings(replace(game, ended_at=len(game.rounds))).winners
    return result.winners


def best_round(game: Game, result: Standings) -> BestRound | None:
    every = (
        BestRound(seat, row.number, sum_of(game.scorer_of(seat), row.scores))
        for row in result.counted_rows
        for seat in row.scores
    )
    return max(every, key=lambda one: one.score * game.rules.direction, default=None)


def showings(game: Game, result: Standings) -> list[Showing]:
    """Each seat's figures. They are zero for an unfinished or binned game, to keep records fair."""
    if result.outcome is None or game.binned:
        return [Showing()] * len(game.seats)
    races = _races(game, result)
    return [_showing(game, result, races, seat) for seat in range(len(game.seats))]


def _races(game: Game, result: Standings) -> list[tuple[Row, dict[int, int]]]:
    """After each round, the sides' totals for those who have played, with greater as better."""
    races, started = [], set[int]()
    for row in result.counted_rows:
        if game.rules.direction < 0:
            started.clear()  # Where lowest wins, a player who sits out must not count as leading.
        started.update(row.scores)
        if started:
            races.append(
                (
                    row,
                    {
                        s: sum_of(game.side_of(s), row.totals) * game.rules.direction
                        for s in started
                    },
                )
            )
    return races


def _showing(
    game: Game, result: Standings, races: list[tuple[Row, dict[int, int]]], seat: int
) -> Showing:
    played = [row.recorded for row, _ in races if seat in row.scores]
    if not played:
        return Showing()
    scores = [sum_of(game.scorer_of(seat), recorded.verdict.scores) for recorded in played]
    entered = [recorded.scored for recorded in played]
    # A drawn hand costs nothing, whatever was held.
    counting = [
        round_
        for round_ in entered
        if round_.out is not None or not game.rules.traits.ends_by_knock
    ]
    held = [
        hand_value(rules_for(game.rules, round_), entry)
        for round_ in counting
        if (entry := round_.played[seat]).score is None and not entry.in_place_of_hand
    ]
    behind = (max(totals.values()) - totals[seat] for _, totals in races if seat in totals)
    return Showing(
        rounds_played=len(played),
        points=sum(scores),
        best_round=max(scores, key=lambda score: score * game.rules.direction),
        comeback=max(behind) if seat in result.winners else 0,
        went_out=sum(round_.finisher == seat for round_ in entered),
        outs_known=sum(round_.tells_finisher for round_ in entered),
        held=sum(held),
        hands_known=len(held),
    )
