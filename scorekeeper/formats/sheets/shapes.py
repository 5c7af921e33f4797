"""What a line of a sheet looks like, and the table that some lines make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scorekeeper.formats.sheets.cells import is_number, is_text, looks_like_a_slip, whole
from scorekeeper.formats.sheets.dates import is_date
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role, is_unit, role_of

_YEARS = range(1900, 2100)
_TITLE_LINES = 3


@dataclass(frozen=True)
class Table:
    """A table of scores, with a column for each player."""

    captions: Sequence[Line]
    """The lines above it."""
    header: Line | None
    body: Sequence[Line]
    left_out: Sequence[Line] = ()


def numbers_in(line: Line) -> int:
    return sum(map(is_number, line.cells))


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether the numbers count up from 0 or 1 in steps of one, perhaps starting again."""
    return numbers[0] in (0, 1) and all(
        now == numbers[0] or (last is not None and now == last + 1)
        for last, now in pairwise(numbers)
    )


def is_heading(line: Line) -> bool:
    words = [cell for cell in line.cells if is_text(cell) and not looks_like_a_slip(cell)]
    has_a_year = any(
        re.search(r"\b(19|20)[0-9]{2}\b", word) and not is_date(word) for word in words
    )
    is_dateline = len(words) == 2 and is_date(words[1]) and role_of(words[0]) is not Role.NAMES
    return len(words) > 1 and not (
        is_dateline or numbers_in(line) or has_a_year or is_subheading(line)
    )


def is_subheading(line: Line) -> bool:
    """Whether the line is a second heading under the names, like "Score, Total, Score, Total"."""
    words = line.filled[1:]
    return any(map(is_unit, words)) and all(is_unit(w) or role_of(w) is Role.TOTAL for w in words)


def scored_lines(lines: Sequence[Line]) -> list[int]:
    """The indexes of the lines that hold numbers, leaving out a title such as "Rummy, 2024"."""

    def is_title(line: Line) -> bool:
        *words, last = line.filled
        return all(map(is_text, words)) and whole(last) in _YEARS

    found = [at for at, line in enumerate(lines) if numbers_in(line)]
    return [at for at in found if at >= _TITLE_LINES or not is_title(lines[at])] or found


def heading_above(lines: Sequence[Line], scored: Sequence[int]) -> int | None:
    first = next((at for at in scored if numbers_in(lines[at]) > 1), scored[0])
    found = [at for at in range(first) if is_heading(lines[at])]
    for above, below in pairwise(found[-2:]):
        # Under a heading that begins "Round", a row of words is no second heading.
        is_labelled = role_of(lines[above][0]) is Role.ROUND and not role_of(lines[below][0])
        if is_labelled and len(lines[above].cells) == len(lines[below].cells):
            return above
    return found[-1] if found else None
