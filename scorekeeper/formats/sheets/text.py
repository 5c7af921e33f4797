"""Splits a text file into cells, whatever separator it uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from charset_normalizer import from_bytes

from scorekeeper.formats.sheets.cells import is_number
from scorekeeper.formats.sheets.grid import (
    TOO_MANY_CELLS,
    TOO_MANY_COLUMNS,
    Grid,
    Line,
    Room,
    line_of,
)
from scorekeeper.formats.sheets.spaced import spaced_lines
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_SHEET_CELLS

# A few names cannot tell more encodings apart than these. The user can name any other.
_USUAL_ENCODINGS = [
    "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp1253", "cp949",
]  # fmt: skip
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_EMPHASIS = re.compile(r"(\*\*|__|`|\b_(?=[^\n|*_]{1,200}_\b))([^\n|*_`]{1,200})\1")
_BULLET = re.compile(r"^[-*•] (?=[^\W\d_]{2})(?!(?:na|null|none)\b)", re.MULTILINE)
_SEPARATORS = "\t;|,:"
_SAMPLE_CHARACTERS, _SAMPLE_LINES, _LONGEST_LINE = 200_000, 300, 100_000
_STATED = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_RULED = re.compile(
    r"^(?=[^\n]*(?:[-=_─]{3}|\|:?-+:?\||:-|-:))[-=_─+|:┼ ]+$|^```.*|^[*~]{3,} *$", re.MULTILINE
)
_NAME_AND_COLON = re.compile(r"^([^\n0-9:,;\t|]{1,40})(?::| =)[ \t]+(?=[-−(]?[0-9])", re.MULTILINE)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    found = from_bytes(data, cp_isolation=[encoding] if encoding else _USUAL_ENCODINGS, threshold=9)
    readable = [one for one in found if not _CONTROLS.search(str(one))]
    if not readable:
        wanted = f"text in {quoted(encoding)}" if encoding else "a text file or a workbook"
        raise InputError(f"This is not {wanted}. Save the sheet as “CSV UTF-8” or as .xlsx.")
    best = min(readable, key=lambda one: one.encoding != "utf_8")  # Nothing is UTF-8 by chance.
    return str(best), best.encoding


def text_grid(text: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") + max(map(text.count, _SEPARATORS)) > MAX_SHEET_CELLS:
        raise InputError(TOO_MANY_CELLS)
    if max(map(len, text.split("\n"))) > _LONGEST_LINE:
        raise InputError(TOO_MANY_COLUMNS)
    text = _BULLET.sub("", _EMPHASIS.sub(r"\2", _RULED.sub("", text)))
    if stated := _STATED.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator(_NAME_AND_COLON.sub("", text[:_SAMPLE_CHARACTERS]))
    if len(_NAME_AND_COLON.findall(text[:_SAMPLE_CHARACTERS])) > 1:
        text = _NAME_AND_COLON.sub(lambda match: match[1] + (separator or " "), text).replace(
            " = ", separator or " "
        )
    lines = _separated(text, separator, strict=True) if separator else spaced_lines(text)
    return Grid(Room().take(lines))


def _separator(sample: str) -> str:
    """The separator that gives the most cells with numbers, or "" if spaces separate the cells."""

    def numbers_per_line(separator: str) -> list[int]:
        lines = islice(_separated(sample, separator, strict=False), _SAMPLE_LINES)
        return [sum(map(is_number, line.cells)) for line in lines if line.cells and line.width > 1]

    counts = {mark: numbers_per_line(mark) for mark in _SEPARATORS if mark in sample}
    best = max(counts, key=lambda mark: sum(counts[mark]), default="")
    with_digits = sum(bool(re.search("[0-9]", line)) for line in sample.split("\n")[:_SAMPLE_LINES])
    if best and best != ":" and len(counts[best]) * 2 > with_digits:
        return best
    return best if best and sum(counts[best]) > with_digits else ""


def _separated(text: str, separator: str, *, strict: bool) -> Iterator[Line]:
    if separator in '"\n':
        raise InputError("The first line names a separator that cannot be one.")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            # An unclosed quote swallows the rows after it, scores and all.
            if strict and any(_holds_rows(cell, separator) for cell in cells if "\n" in cell):
                raise InputError("a quotation mark is opened and not closed.", f"row {number}")
            yield line_of(number, cells)
    except csv.Error:
        if strict:
            problem = "a cell is far too long. Is a quotation mark left open?"
            raise InputError(problem, f"row {number + 1}") from None


def _holds_rows(cell: str, separator: str) -> bool:
    later = (line.split(separator) for line in cell.split("\n")[1:])
    return any(sum(is_number(part.strip()) for part in parts) > 1 for parts in later)
