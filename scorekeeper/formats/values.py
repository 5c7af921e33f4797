"""Strict reading of JSON and of the plain values in it."""

import codecs
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime
from difflib import get_close_matches
from typing import Any, TypeVar

from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import (
    FIRST_YEAR,
    LAST_YEAR,
    MAX_JSON_VALUES,
    MAX_NOTE,
    MAX_POINTS,
    MAX_TITLE,
)
from scorekeeper.rules.phrases import listed

Json = dict[str, Any]
T = TypeVar("T")

_LONGEST_QUOTE = 60
_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
# Control characters can rewrite a terminal's screen, and half a surrogate pair cannot be stored.
_PARTS_IN_A_CHARACTER = 4  # No character decomposes into more parts than this.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class _Object(dict[str, Any]):
    """A JSON object that notes a repeated key, so `read_object` can refuse it with its place."""

    repeated: str | None = None


def without_none(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def _object(pairs: list[tuple[str, Any]]) -> _Object:
    made = _Object(pairs)
    if len(made) < len(pairs):
        made.repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return made


def load_json(data: bytes) -> object:
    if not data.removeprefix(codecs.BOM_UTF8).strip():
        raise InputError("This is empty, where JSON was expected.")
    if sum(map(data.count, b"{[,")) > MAX_JSON_VALUES:
        raise InputError(f"A JSON file holds at most {MAX_JSON_VALUES:,} values. Split it up.")
    try:
        return json.loads(data, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 text. Save it as UTF-8.", f"line {line}") from None
    except json.JSONDecodeError as error:
        piece = error.doc[error.pos :].partition("\n")[0].strip()
        found = f"at {quoted(piece)}" if piece else "here"
        raise InputError(
            f"this is not valid JSON {found} ({error.msg.removesuffix(' at').lower()}).",
            f"line {error.lineno}",
            f"column {error.colno}",
        ) from None
    except RecursionError:
        raise InputError("This JSON is nested too deeply to be a game.") from None
    except ValueError:
        raise InputError("This JSON holds a number with too many digits.") from None


def quoted(text: str) -> str:
    """A user's text, made safe and short enough for a message."""
    short = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return f"“{printable(short)}”"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("�", text)


def expected(what: str, value: object) -> InputError:
    if isinstance(value, str):
        found = f"the text {quoted(value)}"
    elif isinstance(value, dict | list):
        found = "a list" if isinstance(value, list) else "an object"
    else:
        found = json.dumps(value)[:_LONGEST_QUOTE]
    return InputError(f"expected {what}, not {found}.")


def read_object(value: object, keys: Collection[str] | None = None) -> Json:
    if not isinstance(value, dict):
        raise expected("an object", value)
    if isinstance(value, _Object) and value.repeated is not None:
        raise InputError(f"{quoted(value.repeated)} is given more than once.")
    for key in value:
        if keys is not None and key not in keys:
            near = get_close_matches(key[:_LONGEST_QUOTE].lower(), list(keys), n=1)
            advice = f"Did you mean “{near[0]}”?" if near else f"Use {listed(keys, 'or')}."
            raise InputError(f"unknown key {quoted(key)}. {advice}")
    return value


def required(fields: Json, key: str, read: Callable[[object], T]) -> T:
    if key not in fields:
        raise InputError(f"“{key}” is missing.")
    try:
        return read(fields[key])
    except InputError as error:
        raise InputError(error.problem, key, *error.place) from None


def given(fields: Json, key: str, read: Callable[[object], T]) -> T | None:
    """Read a key that may be left out. A null is refused, since it may stand for a lost value."""
    return required(fields, key, read) if key in fields else None


def optional(fields: Json, key: str, read: Callable[[object], T]) -> T | None:
    """Read a key that may be left out or null."""
    return None if fields.get(key) is None else required(fields, key, read)


def read_list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise expected("a list", value)
    return value


def read_bool(value: object) -> bool:
    if not isinstance(value, bool):
        raise expected("true or false", value)
    return value


def read_string(value: object) -> str:
    if not isinstance(value, str):
        raise expected("text", value)
    return value


def whole_number(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int):
            raise expected("a whole number", value)
        if not least <= value <= most:
            raise expected(f"a number within the limits of {least:,} to {most:,}", value)
        return value

    return read


def is_too_long(text: str, most: int) -> bool:
    """Whether the text has over `most` characters, counting a letter and its accents as one.

    Ask this before normalising a user's text, which takes seconds for a long run of accents.
    """
    if len(text) > most * _PARTS_IN_A_CHARACTER:
        return True
    return len(text) > most and len(unicodedata.normalize("NFC", text)) > most


def text_up_to(most: int, what: str, *, one_line: bool = True) -> Callable[[object], str]:
    def read(value: object) -> str:
        text = read_string(value).strip()
        if is_too_long(text, most):
            raise InputError(f"{what} has at most {most} characters, and {quoted(text)} has more.")
        if _UNPRINTABLE.search(text):
            raise InputError(f"{quoted(text)} holds a character that cannot be shown.")
        if one_line and len(text.splitlines()) > 1:
            raise InputError(f"{what} takes one line, and {quoted(' '.join(text.split()))} more.")
        return text

    return read


def one_of(choices: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            raise expected(listed((f"“{choice}”" for choice in choices), "or"), value)
        return value

    return read


read_points = whole_number(-MAX_POINTS, MAX_POINTS)
read_side_points = whole_number(0, MAX_POINTS)
read_note = text_up_to(MAX_NOTE, "a note", one_line=False)
read_title = text_up_to(MAX_TITLE, "a title or place")
_read_id_text = text_up_to(64, "an id")


def read_date(value: object) -> str:
    text = read_string(value).strip()
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return date.fromisoformat(text).isoformat()
    except ValueError:
        pass
    raise expected("a date written YYYY-MM-DD", value)


def read_likely_date(value: object) -> str:
    """A date that someone has just given. Stored dates are read whatever their year."""
    day = read_date(value)
    if not FIRST_YEAR <= int(day[:4]) <= LAST_YEAR:
        raise InputError(
            f"the year {day[:4]} is not between {FIRST_YEAR} and {LAST_YEAR}. Write it in full."
        )
    return day


def write_day(played_on: str) -> str:
    """A date as people write it, such as "Sun 14 Jul 2024"."""
    if not played_on:
        return "No date"
    when = date.fromisoformat(played_on)
    return f"{when:%a} {when.day} {when:%b} {when.year}"


def read_time(value: object) -> datetime:
    """A time in UTC, with no offset attached."""
    try:
        when = datetime.fromisoformat(read_string(value))
        return when.astimezone(UTC).replace(tzinfo=None) if when.tzinfo else when
    except (ValueError, OverflowError):
        raise expected("a time such as 2024-07-14T18:30:00+00:00", value) from None


def read_id(value: object) -> str:
    """Any short text, with a UUID brought to its usual spelling."""
    text = _read_id_text(value)
    if not text:
        raise InputError("an id cannot be empty.")
    if not _UUID.fullmatch(text):
        return text
    digits = text.lower().replace("-", "")
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))


def is_uuid(text: str) -> bool:
    return bool(_UUID.fullmatch(text))


def read_uuid(value: object) -> str:
    if not isinstance(value, str) or not is_uuid(value):
        raise expected("a UUID", value)
    return read_id(value)
