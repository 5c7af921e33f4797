"""Series. One lives for as long as a game outside the bin is in it, and its links die with it."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import func, select

from scorekeeper.book.database import db, writing
from scorekeeper.book.grants import revoke_where
from scorekeeper.book.models import GameRow, SeriesRow, now
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError, NotFoundError


def every_series(*, ended: bool = False) -> Sequence[SeriesRow]:
    """The living series, or else the ended ones, beginning with the one played most recently."""
    query = select(SeriesRow).where(SeriesRow.games == 0 if ended else SeriesRow.games > 0)
    newest_first = (SeriesRow.played_on.desc(), SeriesRow.started_at.desc(), SeriesRow.id)
    return db.session.scalars(query.order_by(*newest_first)).all()


def find_series(series_id: str) -> SeriesRow:
    series = db.session.get(SeriesRow, series_id) if series_id.isalnum() else None
    if series is None or not series.games:
        raise NotFoundError("There is no such series. Its games may have been moved to another.")
    return series


def series_by_name() -> dict[str, SeriesRow]:
    """By its key, what each name means: the series that has it, or else the last that had it."""
    living = every_series()
    by_rename = sorted(living, key=lambda series: series.renamed_at or datetime.min)  # noqa: DTZ901
    former = {name_key(name): series for series in by_rename for name in series.former_names}
    return former | {name_key(series.name): series for series in living}


def id_of_series(name: str) -> str:
    """The id of the living series that a name means. It is empty if there is none."""
    series = series_by_name().get(name_key(name))
    return series.id if series else ""


def rename_series(series_id: str, name: str) -> None:
    """Its games, links and address stay as they are, and its old name still leads to it."""
    with writing():
        series = find_series(series_id)
        for other in every_series():
            if other is not series and name_key(other.name) == name_key(name):
                raise InputError(
                    f"there is already a series called {quoted(other.name)}. To join the two, "
                    "move the games of one in the History."
                )
        former = dict.fromkeys([*series.former_names, series.name])
        series.former_names = [old for old in former if name_key(old) != name_key(name)]
        series.name, series.renamed_at = name, now()


def file_games(named: Sequence[GameRow], restored: Sequence[GameRow]) -> None:
    """Put games in the series that their names mean now. Call it in a write, before `recount`.

    `named` have just been given their series' name, and `restored` have just left the bin.
    """
    if not named and not restored:
        return
    by_name = series_by_name()
    for game in restored:
        # An ended series comes back with its game, unless another has taken its name since.
        own = db.session.get(SeriesRow, game.series_id)
        if own and not own.games:
            key = name_key(own.name)
            if key not in by_name or name_key(by_name[key].name) != key:
                by_name[key] = own
            game.series_id = by_name[key].id
    for game in named:
        key = name_key(game.series)
        if key and key not in by_name:
            by_name[key] = SeriesRow(id=secrets.token_hex(8), name=game.series)
            db.session.add(by_name[key])
        game.series_id = by_name[key].id if key else ""


def recount(series_ids: Iterable[str]) -> None:
    """Count these series' games again, and end those that have none. Call it in a write."""
    for series_id in set(series_ids) - {""}:
        series = db.session.get_one(SeriesRow, series_id)
        its_games = (GameRow.series_id == series_id, GameRow.binned.is_(False))
        series.games = db.session.scalar(select(func.count()).where(*its_games)) or 0
        if series.games:
            latest = select(GameRow.played_on, GameRow.started_at).where(*its_games).limit(1)
            latest = latest.order_by(GameRow.played_on.desc(), GameRow.started_at.desc())
            series.played_on, series.started_at = db.session.execute(latest).one()
        else:
            revoke_where(series_id=series_id)
