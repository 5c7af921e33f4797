"""Finds the tables of scores in a grid, and turns each so that its players go across."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_number, is_text, looks_like_a_slip, whole
from scorekeeper.formats.sheets.dates import is_date
from scorekeeper.formats.sheets.grid import Line, turned
from scorekeeper.formats.sheets.labels import Role, is_unit, names_a_round, role_of, round_number
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_PLAYERS

_YEARS = range(1900, 2100)
_MOST_ROWS_DOWN = MAX_PLAYERS * 4


@dataclass(frozen=True)
class Table:
    captions: Sequence[Line]
    """The lines above it."""
    header: Line | None
    body: Sequence[Line]


def tables_in(lines: Sequence[Line]) -> list[Table]:
    return [_table(block) for block in _blocks(lines) if any(map(numbers_in, block))]


def numbers_in(line: Line) -> int:
    return sum(map(is_number, line.cells))


def counts_up(numbers: Sequence[int | None]) -> bool:
    """From 0 or 1 in steps of one, perhaps starting again."""
    return numbers[0] in (0, 1) and all(
        now == numbers[0] or (last is not None and now == last + 1)
        for last, now in pairwise(numbers)
    )


def _is_heading(line: Line) -> bool:
    words = [cell for cell in line.cells if is_text(cell) and not looks_like_a_slip(cell)]
    if len(words) < 2 or numbers_in(line):
        return False
    return not all(map(is_unit, words[1:]))


def _blocks(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """A new heading begins a new table, unless it may be a row of unreadable scores."""
    starts, after_scores = [0], 0
    heading: Line | None = None
    for at, (line, following) in enumerate(pairwise(lines)):
        if numbers_in(line):
            after_scores = at + 1 if numbers_in(line) > 1 or after_scores else 0
        elif _is_heading(line) and not after_scores:
            heading = line
        elif heading and _is_heading(line) and numbers_in(following):
            old, new = (set(map(name_key, one.filled)) for one in (heading, line))
            set_apart = line.number > lines[after_scores - 1].number + 1
            if line.cells != heading.cells and len(old & new) + set_apart > (len(new) > 2):
                starts.append(after_scores)
                heading = line
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _table(lines: Sequence[Line]) -> Table:
    scored = [at for at, line in enumerate(lines) if numbers_in(line) and not _is_title(line, at)]
    if not scored:
        scored = [at for at, line in enumerate(lines) if numbers_in(line)]
    first = next((at for at in scored if numbers_in(lines[at]) > 1), scored[0])
    top = next((at for at in reversed(range(first)) if _is_heading(lines[at])), None)
    header = None if top is None else lines[top]
    start = scored[0] if top is None else top + 1
    body = lines[start : scored[-1] + 1]
    if _goes_down(header, [line for line in body if numbers_in(line)]):
        return _turned(lines, start, top, scored[-1])
    if header and _lacks_a_corner(header, body):
        header = header.shifted(1)
    return Table(lines[: start if top is None else top], header, lines[start:])


def _is_title(line: Line, at: int) -> bool:
    """Such as "Rummy, 2024"."""
    *words, last = line.filled
    return at < 3 and bool(words) and all(map(is_text, words)) and whole(last) in _YEARS


def _first_column(lines: Sequence[Line]) -> int:
    return min(next(at for at, cell in enumerate(line.cells) if cell) for line in lines)


def _goes_down(header: Line | None, scored: Sequence[Line]) -> bool:
    headings = header.filled if header else []
    roles = set(map(role_of, headings))
    if Role.NAMES in roles and any(map(is_unit, headings)):
        raise InputError(
            "This sheet has a row for each player in each round. Give each player a column or a "
            "row of their own."
        )
    if len(scored) > _MOST_ROWS_DOWN:
        return False
    corner = _first_column(scored)
    labels = [line[corner] for line in scored if is_text(line[corner])]
    names = [text for text in labels if not (role_of(text) or names_a_round(text) or is_date(text))]
    if len(names) < 2 or len(labels) < len(scored) - 1 or any(map(looks_like_a_slip, names)):
        return False
    if header is None:
        return len(set(map(name_key, names))) == len(names)
    others = [text for text in header.cells[corner + 1 :] if text and not role_of(text)]
    if role_of(header[corner]) is Role.NAMES or all(names_a_round(t) or is_date(t) for t in others):
        return True
    labelled = header[corner] and len(header.cells) >= max(len(line.cells) for line in scored)
    if labelled or len(set(names)) < len(names):
        return False
    raise header.refusal(
        corner,
        f"the players may be {quoted(others[0])} and the rest of this row, or {quoted(names[0])} "
        "and the rest of this column. Write “Round” in the corner for the row, or “Player” for "
        "the column.",
    )


def _turned(lines: Sequence[Line], start: int, top: int | None, last: int) -> Table:
    corner = _first_column([line for line in lines[start : last + 1] if numbers_in(line)])
    start = start if top is None else top
    while start and role_of(lines[start - 1][corner]) and len(lines[start - 1].filled) > 2:
        start -= 1
    while last + 1 < len(lines) and len(lines[last + 1].filled) > 2:
        last += 1
    rows = [line for line in lines[start : last + 1] if len(line.filled) > 1]
    if is_number(rows[0][corner]) or round_number(rows[0][corner]) is not None:
        rows[0] = rows[0].shifted(1)
    header, *body = turned(rows)
    labels = ["" if role_of(cell) is Role.NAMES else cell for cell in header.cells]
    return Table(lines[:start], Line(header.number, labels, header.rows), body)


def _lacks_a_corner(header: Line, body: Sequence[Line]) -> bool:
    """As from programs that number the rows, but put no heading over the numbers."""
    rows = [line for line in body if numbers_in(line) and role_of(line[0]) is None and line[0]]
    if not rows or not header[0] or max(len(line.cells) for line in rows) != len(header.cells) + 1:
        return False
    firsts = [line[0] for line in rows]
    counted = counts_up([round_number(first) for first in firsts])
    if role_of(header[0]) is None:
        return counted or all(is_text(first) and not looks_like_a_slip(first) for first in firsts)
    return (
        counted
        and all(len(line.cells) > len(header.cells) for line in rows)
        and (role_of(header[0]) is Role.DATE or counts_up([whole(line[1]) for line in rows]))
    )
