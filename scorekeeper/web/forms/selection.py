"""Choosing games. The History, the Players, their records and the API all take these filters."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from wtforms import Field, Form, SelectChoice, SelectField, SelectMultipleField

from scorekeeper.book.listing import Filter, rules_played
from scorekeeper.book.players import every_player
from scorekeeper.book.saved_rules import rules_on_offer
from scorekeeper.book.series import every_series, series_by_name
from scorekeeper.formats.names import name_key, read_name
from scorekeeper.formats.values import quoted, read_likely_date, read_uuid, write_day
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.forms.fields import ReadField


class SelectionForm(Form):
    series = SelectField("Series", default="", validate_choice=False)
    player = SelectMultipleField("Players who all sat in", validate_choice=False)
    rules = SelectField("Rules", default="", validate_choice=False)
    since = ReadField("From", read_likely_date)
    until = ReadField("To", read_likely_date)
    scored = ReadField("Played by", read_name)
    won = ReadField("Won by", read_name)
    against = ReadField("Against", read_name)
    partner = ReadField("Together with", read_name)
    """These two are about the player who won, or else the one who played."""
    before = ReadField("Page", read_uuid)

    def wanted(self, *, binned: bool = False, within: str | None = None) -> Filter | None:
        """The filter asked for, or None if a field is invalid. Names match in any case.

        `within` is a series' id. Nothing outside it is then known, since a guest may be asking.
        """
        self.validate()
        base = Filter(binned=binned, series_id=within)
        players = {name_key(p.name): p for p in every_player(binned=True, series_id=within)}
        named = [self._find(self.player, "player", players, n) for n in self.player.data or () if n]
        seated = list(dict.fromkeys(filter(None, named)))
        self.player.data = [player.name for player in seated]
        listed = every_player(binned=binned, series_id=within)
        self.player.choices = _choices([player.name for player in (*listed, *seated)])
        scorer, winner, rival, partner = (
            self._find(field, "player", players, field.value) for field in self.about_players
        )
        subject = winner or scorer

        played, on_offer = rules_played(base), PRESETS if within else rules_on_offer()
        names = {key: rules.name for key, rules in on_offer.items()}
        names |= {name_key(name): name for name in (*names.values(), *played)}
        self.rules.data = self._find(self.rules, "rummy", names, self.rules.data)
        chosen = self.rules.data or ""
        self.rules.choices = _choices(["", *(names[name_key(name)] for name in played), chosen])
        spellings = [name for name in (*played, chosen) if name_key(name) == name_key(chosen)]

        ended = {name_key(one.name): one for one in every_series(ended=True)}
        known = {key: s for key, s in (ended | series_by_name()).items() if within in (None, s.id)}
        series = self._find(self.series, "series", known, self.series.data)
        self.series.data = series and series.name
        offered = [] if within else [*every_series(), *(ended.values() if binned else ())]
        self.series.choices = _choices(["", *(one.name for one in offered), self.series.data or ""])
        if self.until.value and (self.since.value or "") > self.until.value:
            self.until.errors = ["The last day comes before the first."]
        if self.errors:
            return None
        return replace(
            base,
            series_id=within or (series and series.id),
            player_ids=[player.id for player in seated],
            scorer_id=scorer and scorer.id,
            winner_id=winner and winner.id,
            rival_ids=(subject.id, rival.id) if subject and rival else None,
            partner_ids=(subject.id, partner.id) if subject and partner else None,
            rules_names=spellings if chosen else (),
            since=self.since.value,
            until=self.until.value,
        )

    def wanted_or_refused(self, within: str | None = None) -> Filter:
        if wanted := self.wanted(within=within):
            return wanted
        field = next(field for field in self if field.errors)
        raise InputError(field.errors[0], field.name)

    @staticmethod
    def _find(field: Field, noun: str, by_key: dict[str, Any], name: str | None) -> Any:
        found = by_key.get(name_key(name or ""))
        if name and found is None:
            field.errors = [*field.errors, f"There is no {noun} called {quoted(name)}."]
        return found

    @property
    def about_players(self) -> tuple[ReadField, ...]:
        """The filters that a figure's link sets, and that the form has no field for."""
        return self.scored, self.won, self.against, self.partner

    @property
    def chosen(self) -> dict[str, Any]:
        """The filters that are in use, as an address gives them."""
        return {field.name: field.data for field in self if field.data and field.name != "before"}

    @property
    def days(self) -> str:
        """The span of dates in words, or nothing if none is chosen."""
        since, until = self.since.value, self.until.value
        if since and until:
            return (
                write_day(since) if since == until else f"{write_day(since)} to {write_day(until)}"
            )
        if since:
            return f"from {write_day(since)}"
        return f"up to {write_day(until)}" if until else ""

    @property
    def spans(self) -> dict[str, dict[str, str | None]]:
        """They go by the server's day. pages/spans.js moves them to the reader's."""
        today = datetime.now().astimezone().date()
        week = today - timedelta(days=6)
        return {
            "All time": {"since": None, "until": None},
            "Today": {"since": str(today), "until": str(today)},
            "7 days": {"since": str(week), "until": str(today)},
            str(today.year): {"since": f"{today.year}-01-01", "until": f"{today.year}-12-31"},
        }


def _choices(names: list[str]) -> list[SelectChoice]:
    return [SelectChoice(name, name or "Any") for name in dict.fromkeys(names)]
