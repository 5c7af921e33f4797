"""Lists of games, and standings, as the API sends them."""

from datetime import datetime, timedelta

from flask import current_app

from scorekeeper.book.leaderboard import Leaderboard
from scorekeeper.book.listing import Filter, Summary, newest_games
from scorekeeper.book.models import SeriesRow
from scorekeeper.book.players import known_players
from scorekeeper.book.saved_rules import saved_rules
from scorekeeper.book.series import every_series
from scorekeeper.formats.game_file import write_details
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.formats.values import Json
from scorekeeper.web.access import NotAllowedError, may, may_in_series
from scorekeeper.web.game_json import write_pad_rules

_NEWEST, _MOST_TALLIED, _LATEST_SERIES = 50, 200, 3


def write_pad_lists() -> Json:
    """What a pad lists, tallies and offers. A guest's has only the series that it has links to."""
    series = [one for one in every_series() if may_in_series("watch", one.id)]
    if not may("book") and not series:
        raise NotAllowedError
    tallied = series[:_LATEST_SERIES] if may("book") else series
    games = [g for one in tallied for g in newest_games(_MOST_TALLIED, Filter(series_id=one.id))]
    if may("book"):
        # A phone in another time zone may be up to two dates behind the server.
        since = str(datetime.now().astimezone().date() - timedelta(days=8))
        week = newest_games(_MOST_TALLIED, Filter(since=since))
        games += week + newest_games(_NEWEST, Filter())
        games += newest_games(_NEWEST, Filter(finished=False))
        offers = {
            "players": known_players(),
            "rulesets": list(map(write_pad_rules, saved_rules().values())),
            "has_whole_week": len(week) < _MOST_TALLIED,
        }
    else:
        offers = {"players": [name for game in games for name in game.totals], "is_guest": True}
    by_age = sorted(games, key=lambda g: (g.details.played_on, g.started_at), reverse=True)
    return {
        "games": list(map(write_summary, {game.id: game for game in by_age}.values())),
        "series": list(map(_write_series, series)),
        "former_address": current_app.config.get("FORMER_ADDRESS"),
        **offers,
    }


def _write_series(series: SeriesRow) -> Json:
    return {
        "id": series.id,
        "name": series.name,
        "former_names": series.former_names,
        "games": series.games,
        "may_score": may_in_series("score", series.id),
    }


def write_summary(game: Summary) -> Json:
    return {
        "id": game.id,
        "version": game.version,
        "started_at": game.started_at.isoformat(),
        **write_details(game.details),
        "series": game.series or None,
        "follows": game.follows or None,
        "rules": write_rules(game.rules),
        "rules_name": game.rules.name,
        "scoring": game.rules.scoring,
        "players": list(game.totals),
        "teams": game.teams,
        "scorers": game.scorers,
        "rounds_counted": game.rounds,
        "totals": game.totals,
        "balances": game.balances,
        "finished": game.finished,
        "leaders": game.leaders,
        "winners": game.winners,
        "places": game.places,
        "provisional": game.finished and game.disputed,
    }


def write_leaderboard(table: Leaderboard) -> Json:
    return {
        "games": table.games,
        "players": [
            {
                "name": place.player.name,
                "games": place.games,
                "wins": place.wins,
                "points": place.points if table.has_points else None,
                "balance": place.balance,
            }
            for place in table.places
        ],
        "payments": [{"from": p.payer, "to": p.payee, "amount": p.amount} for p in table.payments],
        "provisional": table.is_provisional,
    }
