"""Finds the tables of scores in a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_number, is_text, looks_like_a_slip, whole
from scorekeeper.formats.sheets.downward import downward_blocks
from scorekeeper.formats.sheets.grid import Line, line_of
from scorekeeper.formats.sheets.labels import Role, is_unit, role_of, round_number
from scorekeeper.formats.sheets.shapes import (
    Block,
    counts_up,
    heading_above,
    is_heading,
    is_same_heading,
    is_subheading,
    scored_lines,
)


def side_by_side(lines: Sequence[Line]) -> list[list[Line]]:
    """Splits the lines where one table lies beside another, as their first heading shows."""
    scored = scored_lines(lines)
    top = heading_above(lines, scored) if scored else None
    if top is None:
        top = next((at for at, line in enumerate(lines[:5]) if line.figures), 0)
    header, used = lines[top], {at for line in lines for at, cell in enumerate(line.cells) if cell}
    cuts, seen = [min(used)], [header[min(used)]]
    for at in range(cuts[0] + 1, len(header.cells)):
        ahead = {cell for cell in header.cells[at : at + len(seen)] if cell and not is_number(cell)}
        is_label = role_of(header[at]) in (Role.ROUND, Role.NAMES, Role.SUMMARY, Role.DATE)
        has_own_title = any(line[at] and line[cuts[-1]] for line in lines[:top])
        is_apart = at - 1 not in used and at in used
        is_apart &= is_label or has_own_title or not ahead.isdisjoint(seen)
        begins_again = header[at] == seen[0] and role_of(seen[0]) in (Role.ROUND, Role.DATE)
        is_panel = len(seen) > 2 and at - 1 not in used and _begins_a_panel(lines[top:], at)
        if is_panel or (
            len(seen) > 2 and (is_apart or begins_again) and len(header.cells) > at + 1
        ):
            cuts, seen = [*cuts, at], []
        seen.append(header[at])
    if len(cuts) == 1:
        return [list(lines)]
    bands = (
        [replace(line_of(line.number, line.cells[start:end]), shift=-start) for line in lines]
        for start, end in pairwise([*cuts, max(used) + 1])
    )
    return [[line for line in band if line.cells] for band in bands]


def _begins_a_panel(lines: Sequence[Line], at: int) -> bool:
    """Whether a few labelled figures begin in this column, such as standings or card values."""
    beside = [line for line in lines if len(line.cells) > at]
    figures = [line for line in beside if any(map(is_number, line.cells[at + 1 :]))]
    return bool(figures) and len(beside) < len(lines) and all(is_text(one[at]) for one in figures)


def blocks_in(lines: Sequence[Line], players_down: bool | None) -> Iterator[Block]:
    for part in _parts(lines):
        if any(line.figures for line in part):
            down = [] if players_down is False else downward_blocks(part, players_down)
            yield from down or [_across(part)]


def _parts(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """A new heading begins a new table, unless it may be a row of unreadable scores."""
    starts, after_scores = [0], 0
    heading: Line | None = None
    for at, (line, following) in enumerate(pairwise(lines)):
        if line.figures:
            after_scores = at + 1 if line.figures > 1 or after_scores or heading else 0
        elif is_heading(line) and not after_scores:
            heading = line
        elif heading and following.figures and is_heading(line):
            old, new = (set(map(name_key, one.filled)) for one in (heading, line))
            set_apart = line.number > lines[after_scores - 1].number + 1
            if not is_same_heading(line, heading) and (
                set_apart or len(old & new) > (len(new) > 2)
            ):
                starts.append(after_scores)
                heading = line
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _across(lines: Sequence[Line]) -> Block:
    scored = scored_lines(lines)
    top = heading_above(lines, scored)
    start = scored[0] if top is None else top + 1
    if top is not None and top + 1 == len(lines):
        top, start = None, scored[0]
    body = _with_footer_aligned(lines[start:])
    if top is None:
        return Block(lines[:start], None, body)
    header = _with_subheading(lines[top], body[0])
    return Block(lines[:top], header.shifted(1) if _lacks_a_corner(header, body) else header, body)


def _with_subheading(header: Line, below: Line) -> Line:
    """The header joined with the line below, as a name may span a score and a total or a phase."""
    if not is_subheading(below):
        return header
    cells, name, has_units = [], "", any(map(is_unit, below.cells))
    for at in range(max(len(header.cells), len(below.cells))):
        name, is_aside = header[at] or name, role_of(below[at]) in (Role.TOTAL, Role.OTHER)
        if is_unit(below[at]):
            cells.append(name)
        elif is_aside and (has_units or not header[at]):
            cells.append(below[at])
        else:
            cells.append(header[at])
    return replace(header, cells=cells)


def _with_footer_aligned(body: Sequence[Line]) -> Sequence[Line]:
    """Shift a last row of totals to the right if it has no cell in the column of round numbers."""
    scored = [line for line in body if line.figures]
    if len(scored) < 3 or not counts_up([whole(line[0]) for line in scored[:-1]]):
        return body
    *rounds, last = scored
    is_short = all(line.width == last.width + 1 for line in rounds)
    if is_short and is_number(last[0]) and not counts_up([whole(line[0]) for line in scored]):
        return [line.shifted(1) if line is last else line for line in body]
    return body


def _lacks_a_corner(header: Line, body: Sequence[Line]) -> bool:
    """Whether the header is one cell short, as when a program puts no heading over row numbers."""
    rows = [line for line in body if line.figures and line[0] and role_of(line[0]) is None]
    if not rows or not header[0]:
        return False
    is_longer = max(len(line.cells) for line in rows) == len(header.cells) + 1
    ends_empty = all(line.width == header.width + 1 for line in rows) and len(header.cells) > 2
    if not (is_longer or ends_empty):
        return False
    firsts = [line[0] for line in rows]
    counted = counts_up([round_number(first) for first in firsts])
    if role_of(header[0]) is None:
        return counted or all(is_text(first) and not looks_like_a_slip(first) for first in firsts)
    heads_numbers = role_of(header[0]) in (Role.ROUND, Role.GAME) or not is_longer
    return counted and (not heads_numbers or counts_up([whole(line[1]) for line in rows]))
