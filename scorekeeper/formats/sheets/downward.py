"""Tables in which the players go down the page, turned so that they go across."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_number, is_text, looks_like_a_slip
from scorekeeper.formats.sheets.dates import is_date
from scorekeeper.formats.sheets.grid import Line, turned
from scorekeeper.formats.sheets.labels import (
    Role,
    is_unit,
    may_be_a_name,
    names_a_round,
    role_of,
    round_number,
)
from scorekeeper.formats.sheets.shapes import Table, heading_above, numbers_in, scored_lines
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_PLAYERS

_MOST_ROWS = MAX_PLAYERS * 4
_NO_ROUNDS = (Role.NOTE, Role.PLACE, Role.TITLE, Role.OTHER, Role.SUMMARY)


def downward_tables(lines: Sequence[Line]) -> list[Table]:
    """The tables in these lines, turned, or an empty list if the players already go across."""
    parts = list(_paragraphs(lines))
    if len(parts) > 1:
        try:
            if all(tables := list(map(_tables, parts))):
                return [table for some in tables for table in some]
        except InputError:
            pass  # the lines may still make sense as one table
    return _tables(lines)


def _paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Split the lines into games, at each gap, caption or heading after which a name repeats."""
    start = last_break = 0
    seen: set[str] = set()
    for at, line in enumerate(lines):
        first = line.filled[0]
        has_scores = numbers_in(line) and is_text(first) and may_be_a_name(first)
        is_apart = at and line.number > lines[at - 1].number + 1
        if seen and (is_apart or not has_scores) and role_of(first) is not Role.TOTAL:
            last_break = last_break or at
        if has_scores:
            if last_break and name_key(first) in seen:
                yield lines[start:last_break]
                start, seen = last_break, set()
            seen.add(name_key(first))
            last_break = 0
    yield lines[start:]


def _tables(lines: Sequence[Line]) -> list[Table]:
    scored = scored_lines(lines)
    if not scored:
        return []
    for top in range(scored[0] + 1):
        if (names_at := _names_column(lines[top])) is not None:
            return list(_by_game(lines, top, names_at))
    top_at = heading_above(lines, scored)
    rows = [lines[at] for at in scored if top_at is None or at > top_at]
    width = max(len(line.cells) for line in rows)
    if top_at is not None and len(lines[top_at].cells) < width - 1:
        top_at = None  # too short to head these rows, so a title
    if not _goes_down(None if top_at is None else lines[top_at], rows):
        return []
    start = lines.index(rows[0]) if top_at is None else top_at
    return [_turned(lines, start, scored[-1], _first_column(rows))]


def _names_column(line: Line) -> int | None:
    """The index of the names column in a heading such as "Id, Player, R1, R2", or None."""
    at = next((at for at, cell in enumerate(line.cells) if role_of(cell) is Role.NAMES), None)
    if at is None or any(cell and not role_of(cell) for cell in line.cells[:at]):
        return None
    after = [cell for cell in line.cells[at + 1 :] if cell]
    if any(map(is_unit, after)):
        raise InputError(
            "This sheet has a row for each player in each round. Give each player a column or a "
            "row of their own."
        )
    rounds = [cell for cell in after if not role_of(cell)]
    return at if rounds and all(names_a_round(c) or is_date(c) for c in rounds) else None


def _by_game(lines: Sequence[Line], top: int, names_at: int) -> Iterator[Table]:
    """One table for each game, where date or game columns before the names tell games apart."""
    header, keys = lines[top], dict[int, str]()
    keyed = [at for at in range(names_at) if role_of(header[at]) in (Role.DATE, Role.GAME)]

    def key_of(line: Line) -> tuple[str, ...]:
        keys.update({at: line[at] for at in keyed if line[at]})
        return tuple(keys.get(at, "") for at in keyed)

    def trimmed(line: Line) -> Line:
        return replace(line, cells=[*[""] * names_at, *line.cells[names_at:]])

    for key, group in groupby(lines[top + 1 :], key_of):
        rows = list(group)
        dated = [Line(rows[0].number, [cell]) for cell in key if is_date(cell)]
        part = [*lines[:top], *dated, trimmed(header), *map(trimmed, rows)]
        yield _turned(part, top + len(dated), scored_lines(part)[-1], names_at)


def _first_column(lines: Sequence[Line]) -> int:
    return min(next(at for at, cell in enumerate(line.cells) if cell) for line in lines)


def _goes_down(header: Line | None, scored: Sequence[Line]) -> bool:
    if len(scored) > _MOST_ROWS:
        return False
    corner = _first_column(scored)
    labels = [line[corner] for line in scored if is_text(line[corner])]
    names = [t for t in labels if may_be_a_name(t) and not (names_a_round(t) or is_date(t))]
    if len(names) < 2 or len(labels) < len(scored) - 1 or any(map(looks_like_a_slip, names)):
        return False
    if header is None:
        return len(set(map(name_key, names))) == len(names)
    others = [text for text in header.cells[corner + 1 :] if text and may_be_a_name(text)]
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


def _turned(lines: Sequence[Line], start: int, last: int, corner: int) -> Table:
    while start and role_of(lines[start - 1][corner]) and len(lines[start - 1].filled) > 2:
        start -= 1
    while last + 1 < len(lines) and len(lines[last + 1].filled) > 2:
        last += 1
    rows = [line for line in lines[start : last + 1] if len(line.filled) > 1]
    if len(rows) < 2:
        raise InputError("No scores were found under this heading.", f"row {lines[start].number}")
    if is_number(rows[0][corner]) or round_number(rows[0][corner]) is not None:
        rows[0] = rows[0].shifted(1)
    header, *body = turned(rows)
    labels = ["" if role_of(cell) is Role.NAMES else cell for cell in header.cells]
    left_out = [line for line in body if not labels[0] and role_of(line[0]) in _NO_ROUNDS]
    rounds = [line for line in body if line not in left_out]
    return Table(lines[:start], replace(header, cells=labels), rounds, left_out)
