"""Reads text in which only spaces separate the cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.formats.sheets.cells import is_blank, is_number, looks_like_a_slip
from scorekeeper.formats.sheets.dates import WRITTEN_DATE, date_in
from scorekeeper.formats.sheets.grid import TOO_MANY_CELLS, TOO_MANY_ROWS, Line, line_of
from scorekeeper.formats.sheets.labels import Role, role_of, round_number
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_SHEET_CELLS, MAX_SHEET_ROWS

_TIME = r",? (?:at )?[0-2]?[0-9][.:h][0-5][0-9](?!\S)"
_WORD = re.compile(
    rf'"[^"]*"|(?P<date>{WRITTEN_DATE.pattern}(?:{_TIME})?)|(?<=[0-9] )(?:#|-- [^\W\d]{{2}}).*'
    r"|(?<=[0-9] )\([0-9]+ [^\W\d]{3}[^()]{0,100}\)"
    r"|(?i:round|hand|game|deal|player) [0-9]+(?![-/.\w])|[0-9]+(?: \+ [0-9]+)+|\S+"
)


def spaced_lines(text: str) -> Iterator[Line]:
    """Each table is split by itself, since the next may have more players or more rounds."""
    written = text.expandtabs().split("\n")
    if len(written) > 2 * MAX_SHEET_ROWS or sum(map(bool, written)) > MAX_SHEET_ROWS:
        raise InputError(TOO_MANY_ROWS)
    if sum(len(row.split()) for row in written) > MAX_SHEET_CELLS:
        raise InputError(TOO_MANY_CELLS)
    filled = {number: row for number, row in enumerate(written, 1) if row.strip()}
    step = min((below - above for above, below in pairwise(filled)), default=1)
    rows: dict[int, str] = {}
    has_figures = False
    for number, row in filled.items():
        first = _cells(row)[0]
        is_words = not _is_figure(first) and role_of(first) is not Role.TOTAL
        if has_figures and number - step not in rows and is_words and round_number(first) is None:
            yield from _one_table(rows)
            rows, has_figures = {}, False
        rows[number] = row
        has_figures = has_figures or any(map(_is_figure, _cells(row)))
    yield from _one_table(rows)


def _one_table(rows: dict[int, str]) -> list[Line]:
    cells = {number: _cells(row) for number, row in rows.items()}
    figures = {number: sum(map(_is_figure, found)) for number, found in cells.items()}
    full = [number for number, count in figures.items() if count > 1]
    full = full or [number for number, count in figures.items() if count]
    if not full:
        return [line_of(number, [rows[number]]) for number in cells]
    top = max((n for n, count in figures.items() if n < full[0] and not count), default=0)
    first = top or full[0]
    body = [n for n in cells if figures[n] and n >= first and (n <= full[-1] or _is_bare(cells[n]))]
    lines = {number: [rows[number]] for number in cells}
    counted = [n for n in body if role_of(cells[n][0]) is not Role.TOTAL] or body
    width = _usual_width([cells[number] for number in counted])
    cells |= {number: _with_remark_joined(cells[number], width) for number in body}
    # Where the players go down the page, a row of round numbers may lack its first cell.
    ragged = [
        number
        for number in counted
        if not _fits(cells[number], width)
        and not (number == first and _is_bare(cells[number]) and len(cells[number]) == width - 1)
    ]
    if ragged:
        heading = [top] if top and not date_in(rows[top]) else []
        if aligned := _by_position({number: rows[number] for number in heading + body}):
            return [line_of(number, found) for number, found in (lines | aligned).items()]
    lines |= {number: cells[number] for number in body}
    headings = (n for n in cells if top <= n < full[-1] and not figures[n])
    lines |= {number: _heading(rows[number], width) for number in headings}
    return [replace(line_of(n, found), is_ragged=n in ragged) for n, found in lines.items()]


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The number of cells that most rows have, up to their last figure."""
    widths = Counter(
        max(at for at, cell in enumerate(cells, 1) if _is_figure(cell) or looks_like_a_slip(cell))
        for cells in rows
    )
    width = max(widths, key=lambda width: (widths[width], width))
    # Words that end every row are a column of their own.
    return max(width, min(map(len, rows)))


def _with_remark_joined(cells: list[str], width: int) -> list[str]:
    """Words after a full row are one remark, even if a figure is among them."""
    if len(cells) > width and _is_remark(cells[width]):
        return [*cells[:width], " ".join(cells[width:])]
    return cells


def _fits(cells: Sequence[str], width: int) -> bool:
    return len(cells) == width or (len(cells) == width + 1 and _is_remark(cells[-1]))


def _is_remark(cell: str) -> bool:
    return not _is_figure(cell) and not looks_like_a_slip(cell)


def _is_figure(cell: str) -> bool:
    return is_number(cell) or is_blank(cell)


def _is_bare(cells: Sequence[str]) -> bool:
    return all(map(_is_figure, cells))


def _cells(row: str) -> list[str]:
    """Split a row into cells. Consecutive words make one cell, such as a name or a note."""
    if row.startswith("# ") and re.search("[0-9]", row):
        return [row]
    cells: list[str] = []
    joinable = False
    for found in _WORD.finditer(row):
        word = found[0]
        wordy = not _is_figure(word) and not found["date"] and word[0].isalpha()
        if wordy and joinable:
            cells[-1] += f" {word}"
        else:
            cells.append(word.strip('"'))
        joinable = wordy
    return cells


def _heading(row: str, width: int) -> list[str]:
    if row.startswith("# ") and len(row.split()) not in (width, width + 1):
        return [row]
    wide, words = re.split(" {2,}", row.strip()), [w[0].strip('"') for w in _WORD.finditer(row)]
    if date_in(row) and not (date_in(words[0]) and len(words) == width and width > 2):
        return [row]
    fitting = (
        cells for size in (width, width - 1) for cells in (wide, words) if len(cells) == size
    )
    return next((cells for cells in fitting if len(cells) > 1), wide if len(wide) > 1 else words)


def _by_position(rows: dict[int, str]) -> dict[int, list[str]] | None:
    """Split rows by how their columns line up, if they do. It shows whose cell is missing."""
    below = list(rows.values())[1:]

    def is_alone(start: int, end: int) -> bool:
        return not any(row[start:end].strip() for row in below)

    inked = bytearray(b" " * max(map(len, rows.values())))
    for row in rows.values():
        for word in _WORD.finditer(row):
            inked[word.start() : word.end()] = b"x" * len(word[0])
    spans: list[tuple[int, int]] = []
    for start, end in (column.span() for column in re.finditer(b"x+", inked)):
        # A word with nothing below it is part of the name beside it.
        if spans and start == spans[-1][1] + 1 and (is_alone(*spans[-1]) or is_alone(start, end)):
            start = spans.pop()[0]
        spans.append((start, end))
    if len(spans) * len(rows) > MAX_SHEET_CELLS:
        raise InputError(TOO_MANY_CELLS)
    found = {n: [row[start:end].strip() for start, end in spans] for n, row in rows.items()}
    crowded = any(len(_cells(cell)) > 1 for cells in found.values() for cell in cells)
    if crowded or not any("  " in row for row in rows.values()):
        return None
    return found
