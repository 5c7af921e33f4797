"""Dates as people and spreadsheets write them. dateparser reads them, and this finds them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from scorekeeper.formats.sheets.answers import Answers, Option, Question, yes_or_no
from scorekeeper.formats.values import quoted, write_day

_LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt", "sv")
_DAY, _MONTH = r"[0-9]{1,2}(?:st|nd|rd|th|er|\.)?", r"[^\W0-9_]{3,10}\.?"
_YEAR = r"(?:19|20)[0-9]{2}"
_DAY_AND_MONTH = rf"(?:{_DAY}(?: of | de |[-/ ])?{_MONTH}|{_MONTH}[-/ ]{_DAY})"
# dateparser is slow to turn text down, and makes a date of "10 20 30", so it is given only these.
WRITTEN_DATE = re.compile(
    r"(?<![\w.])(?:[0-9]{1,4}(?:-[0-9]{1,2}-|/[0-9]{1,2}/|\. ?[0-9]{1,2}\. ?)[0-9]{2,4}"
    rf"|{_YEAR}[-/.][0-9]{{1,2}}[-/.][0-9]|{_DAY_AND_MONTH},?(?: de |[-/ ])?{_YEAR}"
    rf"|[0-9]{{1,2}}-{_MONTH}-[0-9]{{2}})(?![0-9])"
)
_WEEKDAY = r"(?:[^\W0-9]{2,10}\.?,? )?"
_SHORT_YEAR = re.compile(rf"{_WEEKDAY}({_DAY_AND_MONTH},? )'?([0-9]{{2}})")
_NO_YEAR = re.compile(
    rf"{_WEEKDAY}({_DAY_AND_MONTH}|[0-9]{{1,2}}(?:/[0-9]{{1,2}}|\.[0-9]{{1,2}}\.))"
)
_EITHER_ORDER = re.compile(r"([0-9]{1,2})[-/.] ?([0-9]{1,2})(?:[-/. ]|$)")
_SERIAL, _SERIAL_ZERO = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?"), date(1899, 12, 30)
_LEAP_YEAR = 2024
_CLOCK = re.compile(r"[ T]([0-9]{1,2})(?::[0-9]{2}){1,2}\s?([ap]m)?", re.IGNORECASE)


@cache
def _parser(order: str, has_words: bool) -> Any:
    from dateparser.date import DateDataParser  # This library is slow to import, and seldom needed.

    strictly: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
    return DateDataParser(_LANGUAGES if has_words else ["en"], settings=strictly)


@lru_cache(maxsize=65_536)
def _parse(written: str, day_first: bool = True) -> date | None:
    order = "DMY" if day_first else "MDY"
    if written[:4].isdigit():
        order = "YMD"
    found = _parser(order, any(map(str.isalpha, written))).get_date_data(written).date_obj
    return found.date() if found else None


@lru_cache(maxsize=65_536)
def date_in(text: str) -> str:
    """The part of the text that is a date, which may lack its year if it is all of the text."""
    text = " ".join(text[:200].split())
    if found := WRITTEN_DATE.search(text):
        return found[0] if _parse(found[0]) else ""
    if found := _SHORT_YEAR.fullmatch(text):
        return found[1] + found[2] if _parse(found[1] + found[2]) else ""
    found = _NO_YEAR.fullmatch(text)
    return found[1] if found and _parse(_with_year(found[1], _LEAP_YEAR)) else ""


def hour_in(text: str) -> int | None:
    """The hour of a date that has a time of day, from 0 to 23."""
    if not (found := _CLOCK.search(text[:200])):
        return None
    if not found[2]:
        return int(found[1])
    return int(found[1]) % 12 + (12 if found[2].lower() == "pm" else 0)


def _with_year(written: str, year: int) -> str:
    return f"{written}/{year}" if written[-1].isdigit() and "/" in written else f"{written} {year}"


class Calendar:
    """Reads one file's dates. One that cannot be read both ways settles the order for all."""

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        self.questions: list[Question] = []
        self._year, self._last_month = answers.year or _LEAP_YEAR, 0
        dates = [written for text in dict.fromkeys(texts) if (written := date_in(text))]
        pairs = {
            one: tuple(map(int, m.groups())) for one in dates if (m := _EITHER_ORDER.match(one))
        }
        shown = next((one > 12 for one, other in pairs.values() if max(one, other) > 12), None)
        self._day_first = shown if answers.day_first is None else answers.day_first
        self._pairs = pairs
        if answers.year is None and (bare := next(filter(_NO_YEAR.fullmatch, dates), None)):
            doubt = f"Dates such as {quoted(bare)} have no year."
            self.questions.append(Question("year", doubt, [Option("", "The year", "--year YYYY")]))
        either = next((written for written, (one, other) in pairs.items() if one != other), None)
        if self._day_first is None and either:
            day, month = (write_day(self._read(either, first)) for first in (True, False))
            doubt = f"Dates such as {quoted(either)} can be read with the day or the month first."
            ways = (f"It is {day}", "--day-first"), (f"It is {month}", "--month-first")
            self.questions.append(yes_or_no("day_first", doubt, *ways))

    def read(self, text: str) -> str:
        """The date as YYYY-MM-DD, or "" if it is none, or has its day and month the other way."""
        if serial := _SERIAL.fullmatch(text):
            return (_SERIAL_ZERO + timedelta(int(serial[1]))).isoformat()
        written = date_in(re.sub(rf"^({_YEAR})([0-9]{{2}})([0-9]{{2}})$", r"\1-\2-\3", text))
        day_first = self._day_first is not False
        if not written or self._pairs.get(written, (0, 0))[day_first] > 12:
            return ""
        found = self._read(written, day_first)
        if found and _NO_YEAR.fullmatch(written):
            month = int(found[5:7])
            is_past_new_year = self._last_month - month > 6
            if is_past_new_year:
                self._year += 1
            self._last_month = month
            return self._read(written, day_first)
        return found

    def _read(self, written: str, day_first: bool) -> str:
        whole = _with_year(written, self._year) if _NO_YEAR.fullmatch(written) else written
        found = _parse(whole, day_first)
        tomorrow = datetime.now().astimezone().date() + timedelta(days=1)
        if found and found > tomorrow and str(found.year) not in whole:
            # The year has two digits, and a score sheet is not from the future.
            found = found.replace(year=found.year - 100)
        return found.isoformat() if found else ""
