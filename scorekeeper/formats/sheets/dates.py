"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.questions import Option, UnsettledError
from scorekeeper.formats.values import quoted, write_day

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = r"(?:(?:t|,? |,? at )[0-9]{1,2}:[0-9]{2}[0-9:.]* ?(?:[ap]m)? ?(?:z|utc|[+-][0-9:]{2,5})?)?"
_DAY, _MONTH = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"'?(?P<year>[0-9]{4}|[0-9]{2})"
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME)
    for form in (
        r"(?P<year>[0-9]{4})(?P<gap>[-/.])(?P<month>[0-9]{1,2})(?P=gap)(?P<day>[0-9]{1,2})",
        rf"(?P<one>[0-9]{{1,2}})(?P<gap>[-/.]) ?(?P<other>[0-9]{{1,2}})(?P=gap) ?{_YEAR}",
        rf"{_DAY}\.?(?: of |[-/ ])?{_MONTH},?[-/ ]?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY},?[-/ ]{_YEAR}",
    )
]
_DIGITS_ALONE = re.compile(r"(?P<year>(?:19|20)[0-9]{2})(?P<month>[0-9]{2})(?P<day>[0-9]{2})")
_SERIAL, _SERIAL_ZERO = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?"), date(1899, 12, 30)
_LAST_SHORT_YEAR = 68


@dataclass(frozen=True)
class _Meanings:
    """The date if the day comes first, and if the month does. Empty where there is no such day."""

    day_first: str
    month_first: str


def is_date(text: str) -> bool:
    """Whether the text looks like a date. Bare numbers are dates only under a date heading."""
    return not text[:5].isdigit() and _meanings(text) is not None


def read_dates(cells: Iterable[tuple[Line, int]], day_first: bool | None) -> dict[str, str]:
    """Each cell's text as YYYY-MM-DD. One unambiguous date settles the day-month order for all."""
    found: dict[str, _Meanings] = {}
    places = {line[index]: (line, index) for line, index in reversed(list(cells))}
    for text, (line, index) in reversed(places.items()):
        meanings = _meanings(text)
        if meanings is None:
            raise line.refusal(
                index, f"cannot read {quoted(text)} as a date. Write it with its year: 2024-07-14."
            )
        found[text] = meanings
        if day_first is None and not (meanings.day_first and meanings.month_first):
            day_first = bool(meanings.day_first)
    dates = {}
    for text, meanings in found.items():
        if day_first is None and meanings.day_first != meanings.month_first:
            raise UnsettledError(
                f"Dates such as {quoted(text)} can be read with the day or the month first.",
                "day_first",
                Option(True, "--day-first", f"It is {write_day(meanings.day_first)}"),
                Option(False, "--month-first", f"It is {write_day(meanings.month_first)}"),
            )
        dates[text] = meanings.day_first if day_first else meanings.month_first
        if not dates[text]:
            line, index = places[text]
            order = "day" if day_first else "month"
            problem = f"{quoted(text)} is no date with the {order} first, as this sheet is read."
            raise line.refusal(index, problem)
    return dates


@lru_cache(maxsize=4096)
def _meanings(text: str) -> _Meanings | None:
    plain = " ".join(text[:80].lower().split())
    if serial := _SERIAL.fullmatch(plain):
        iso = (_SERIAL_ZERO + timedelta(int(serial[1]))).isoformat()
        return _Meanings(iso, iso)
    match = next(filter(None, (form.fullmatch(plain) for form in (*_FORMS, _DIGITS_ALONE))), None)
    if match is None:
        return None
    year = int(match["year"])
    if len(match["year"]) == 2:
        year += 2000 if year <= _LAST_SHORT_YEAR else 1900
    if "one" in match.groupdict():
        one, other = int(match["one"]), int(match["other"])
        found = _Meanings(_iso(year, other, one), _iso(year, one, other))
    else:
        iso = _iso(year, _month(match["month"]), int(match["day"]))
        found = _Meanings(iso, iso)
    return found if found.day_first or found.month_first else None


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    return next((number for number, name in enumerate(_MONTHS, 1) if name.startswith(text)), 0)


def _iso(year: int, month: int, of_month: int) -> str:
    try:
        return date(year, month, of_month).isoformat()
    except ValueError:
        return ""
