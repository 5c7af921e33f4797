"""What a line of a sheet looks like, and the block that some lines make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scorekeeper.formats.sheets.cells import is_blank, is_text, looks_like_a_slip, whole
from scorekeeper.formats.sheets.dates import date_in
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role, is_unit, role_of

_YEARS = range(1900, 2100)
_TITLE_LINES = 3


@dataclass(frozen=True)
class Block:
    """The lines of one table, with a column for each player."""

    captions: Sequence[Line]
    """The lines above it."""
    header: Line | None
    body: Sequence[Line]
    strays: Sequence[Line] = ()


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether the numbers count up from 0 or 1 in steps of one, perhaps starting again."""
    return numbers[0] in (0, 1) and all(
        now == numbers[0] or (last is not None and now == last + 1)
        for last, now in pairwise(numbers)
    )


def is_heading(line: Line) -> bool:
    if line.figures or all(map(is_blank, line.cells)):
        return False
    words = [c for c in line.filled if any(map(str.isalnum, c)) and not looks_like_a_slip(c)]
    has_a_year = any(
        re.search(r"\b(19|20)[0-9]{2}\b", word) and not date_in(word) for word in words
    )
    date_inline = (
        len(words) == 2 and any(map(date_in, words)) and Role.NAMES not in map(role_of, words)
    )
    return len(words) > 1 and not (date_inline or has_a_year or is_subheading(line))


def is_same_heading(line: Line, header: Line) -> bool:
    """Whether the line repeats the header. Each may have its game's date in the corner."""
    if line.figures or line.cells[1:] != header.cells[1:] or not line.cells[1:]:
        return False
    return line[0] == header[0] or bool(date_in(line[0]) and date_in(header[0]))


def is_subheading(line: Line) -> bool:
    """Whether the line is a second heading under the names, like "Score, Total, Score, Total"."""
    words = line.filled[1:]

    def is_repeated_label(word: str) -> bool:
        return role_of(word) is Role.OTHER and line.filled.count(word) > 1

    # One pair of words, such as "Hand, Total", that comes again and again names no players.
    totals = [word for word in line.filled if role_of(word) is Role.TOTAL]
    if len(totals) > 1 and len(line.filled) == 2 * len(totals) and len({*line.filled}) == 2:
        return True
    return (
        len(words) > 0
        and role_of(line[0]) not in (Role.NAMES, Role.WINNER)
        and any(map(is_unit, words))
        and all(is_unit(w) or role_of(w) is Role.TOTAL or is_repeated_label(w) for w in words)
    )


def scored_lines(lines: Sequence[Line]) -> list[int]:
    """The indexes of the lines that hold numbers, leaving out a title such as "Rummy, 2024"."""

    def is_title(line: Line) -> bool:
        *words, last = line.filled
        return all(map(is_text, words)) and whole(last) in _YEARS

    found = [at for at, line in enumerate(lines) if line.figures]
    return [at for at in found if at >= _TITLE_LINES or not is_title(lines[at])] or found


def heading_above(lines: Sequence[Line], scored: Sequence[int]) -> int | None:
    first = next((at for at in scored if lines[at].figures > 1), scored[0])
    found = [at for at in range(first) if is_heading(lines[at])]
    for above, below in pairwise(found[-2:]):
        # Under a heading that begins "Round", a row of words is no second heading.
        is_labelled = role_of(lines[above][0]) is Role.ROUND and not role_of(lines[below][0])
        if is_labelled and len(lines[above].cells) == len(lines[below].cells):
            return above
    return found[-1] if found else None
