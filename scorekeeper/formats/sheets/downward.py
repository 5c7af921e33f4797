"""Tables in which the players go down the page, turned so that they go across."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_number, is_text, looks_like_a_slip, whole
from scorekeeper.formats.sheets.dates import date_in
from scorekeeper.formats.sheets.grid import Line, turned, usual_step
from scorekeeper.formats.sheets.labels import (
    Role,
    is_points,
    may_be_a_name,
    mentions_total,
    names_a_round,
    role_of,
    round_number,
)
from scorekeeper.formats.sheets.shapes import Block, heading_above, scored_lines
from scorekeeper.rules.limits import MAX_PLAYERS

_MOST_ROWS = MAX_PLAYERS * 4


def downward_blocks(lines: Sequence[Line], is_known: bool | None) -> list[Block]:
    """The tables in these lines, turned, or an empty list if the players already go across."""
    parts, blocks = list(_paragraphs(lines)), list[Block]()
    if len(parts) < 2:
        return _blocks(lines, is_known)
    for part in parts:
        if not (found := _blocks(part, is_known)):
            return _blocks(lines, is_known)
        blocks += found
    return blocks


def _paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Splits a list of results into games, at each gap or caption that follows two players."""
    start = last_break = names = 0
    step = usual_step([line for line in lines if line.figures])
    for at, line in enumerate(lines):
        first = line.filled[0]
        has_scores = line.figures and _is_a_name(first)
        is_apart = at and line.number > lines[at - 1].number + step
        if (names > 1 and (is_apart or not (has_scores or role_of(first)))) or (
            names > 1 and role_of(first) in (Role.NAMES, Role.ROUND, Role.DATE, Role.GAME)
        ):
            last_break = last_break or at
        if has_scores and last_break:
            yield lines[start:last_break]
            start, last_break, names = last_break, 0, 0
        if has_scores:
            names += 1
    yield lines[start:]


def _is_a_name(text: str) -> bool:
    return is_text(text) and may_be_a_name(text) and not (names_a_round(text) or date_in(text))


def _blocks(lines: Sequence[Line], is_known: bool | None) -> list[Block]:
    if not (scored := scored_lines(lines)):
        return []
    for top, line in enumerate(lines[: scored[0] + 1]):
        at = next((at for at, cell in enumerate(line.cells) if role_of(cell) is Role.NAMES), None)
        after = [cell for cell in line.cells[(at or 0) + 1 :] if cell]
        has_rounds = any(names_a_round(cell) or date_in(cell) for cell in after)
        if at is not None and has_rounds and all(map(role_of, filter(None, line.cells[:at]))):
            return list(_by_game(lines, top, at))
        if at is not None and _adds_up_across(line, at, lines[top + 1 :]):
            return _turned(lines, top, at)
        if (
            at is not None
            and not is_known
            and any(is_points(c) or mentions_total(c) for c in after)
        ):
            return []  # The table has a row for each player in each round.
    top_at = heading_above(lines, scored)
    rows = [lines[at] for at in scored if top_at is None or at > top_at]
    if not rows:
        return []
    if top_at is not None and len(lines[top_at].cells) < max(len(r.cells) for r in rows) - 1:
        top_at = None  # A line that is too short to head these rows is a title.
    corner = min(next(at for at, cell in enumerate(line.cells) if cell) for line in rows)
    if all(len(line.filled) == 2 for line in rows) and top_at is not None:
        # The line is a title of two words.
        top_at = top_at if role_of(lines[top_at][corner]) else None
    if not (is_known or _goes_down(None if top_at is None else lines[top_at], rows, corner)):
        return []
    return _turned(lines, lines.index(rows[0]) if top_at is None else top_at, corner)


def _adds_up_across(header: Line, names_at: int, below: Sequence[Line]) -> bool:
    """Whether each name comes once, with a total of the figures beside it. Those are rounds."""
    rows = [line for line in below if line.figures]
    last = len(header.cells) - 1
    if last - names_at < 3 or not mentions_total(header[last]):
        return False
    names_differ = len(rows) > 1 and len({line[names_at] for line in rows}) == len(rows)
    return names_differ and all(
        whole(line[last]) == sum(whole(line[at]) or 0 for at in range(names_at + 1, last))
        for line in rows
    )


def _by_game(lines: Sequence[Line], top: int, names_at: int) -> Iterator[Block]:
    """One table for each game, where date or game columns before the names tell games apart."""
    header, keys = lines[top], dict[int, str]()
    keyed = [at for at in range(names_at) if role_of(header[at]) in (Role.DATE, Role.GAME)]

    def key_of(line: Line) -> tuple[str, ...]:
        keys.update({at: line[at] for at in keyed if line[at]})
        return tuple(keys.get(at, "") for at in keyed)

    def trimmed(line: Line) -> Line:
        return replace(line, cells=["" if at in keyed else c for at, c in enumerate(line.cells)])

    for key, group in groupby(lines[top + 1 :], key_of):
        rows = list(group)
        dated = [Line(rows[0].number, [cell]) for cell in key if date_in(cell)]
        part = [*lines[:top], *dated, trimmed(header), *map(trimmed, rows)]
        yield from _turned(part, top + len(dated), names_at)


def _goes_down(header: Line | None, scored: Sequence[Line], corner: int) -> bool:
    labels = [line[corner] for line in scored[: _MOST_ROWS + 1] if is_text(line[corner])]
    names = list(filter(_is_a_name, labels))
    if len(names) < 2 or len(labels) < len(scored) - 1 or any(map(looks_like_a_slip, names)):
        return False
    if header is None:
        return len(set(map(name_key, names))) == len(names)
    others = [text for text in header.cells[corner + 1 :] if text and may_be_a_name(text)]
    are_rounds = all(names_a_round(text) or date_in(text) for text in others)
    is_long = any(map(is_points, others)) and role_of(header[corner]) is Role.WINNER
    return not is_long and (role_of(header[corner]) is Role.NAMES or are_rounds)


def _turned(lines: Sequence[Line], start: int, corner: int) -> list[Block]:
    last = max(at for at, line in enumerate(lines) if line.figures or at == start)
    while start and role_of(lines[start - 1][corner]) and len(lines[start - 1].filled) > 2:
        start -= 1
    while last + 1 < len(lines) and len(lines[last + 1].filled) > 2:
        last += 1
    rows = [line for line in lines[start : last + 1] if len(line.filled) > 1]
    strays = [line for line in lines[start : last + 1] if len(line.filled) == 1]
    if len(rows) < 2:
        return []
    if is_number(rows[0][corner]) or round_number(rows[0][corner]) is not None:
        rows[0] = rows[0].shifted(1)
    if max(len(line.cells) for line in rows) <= corner + 1:
        return []
    columns = turned(rows)
    header = next(one for one in columns if one.number + min(r.shift for r in rows) > corner)
    labels = ["" if role_of(cell) is Role.NAMES else cell for cell in header.cells]
    before = [line for line in columns if line.number < header.number]
    body = [line for line in columns if line.number > header.number]
    header = replace(header, cells=labels)
    return [Block(lines[:start], header, body, [*before, *strays, *lines[last + 1 :]])]
