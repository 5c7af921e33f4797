"""Tells a table's rounds from its totals, headings, captions and remarks."""

from collections.abc import Sequence

from scorekeeper.formats.sheets.cells import (
    UNCALCULATED,
    is_blank,
    is_text,
    looks_like_a_slip,
    whole,
)
from scorekeeper.formats.sheets.columns import row_label
from scorekeeper.formats.sheets.dates import date_in
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import (
    Role,
    is_a_court_or_ace,
    is_unit,
    names_a_game,
    names_a_round,
    role_of,
    round_number,
)
from scorekeeper.formats.sheets.layout import Column, Kind, Row, having
from scorekeeper.formats.sheets.shapes import Block, is_same_heading
from scorekeeper.formats.values import quoted


def guess_rows(block: Block, columns: Sequence[Column]) -> list[Row]:
    rows = [Row(line, Kind.CAPTION) for line in block.captions]
    rows += [Row(block.header, Kind.HEADING)] if block.header else []
    guesser = _Guesser(block, columns)
    for at in range(len(block.body)):
        rows.append(guesser.row(at))
    _doubt_the_foot(rows, columns)
    _doubt_a_labelled_end(rows, columns)
    return rows


class _Guesser:
    def __init__(self, block: Block, columns: Sequence[Column]) -> None:
        self._body, self._header, self._columns = block.body, block.header, columns
        self._scoring = having(Role.PLAYER, columns) + having(Role.POINTS, columns)
        self._first = self._scoring[0].index if self._scoring else 0
        self._counter = next(reversed(having(Role.ROUND, columns)), None)
        numbers = [round_number(cell) for cell in self._counter.cells] if self._counter else []
        self._is_numbered = any(numbers) and numbers.count(None) * 2 <= len(numbers)
        self._last_scored = max(at for at, line in enumerate(block.body) if line.figures)
        self._next = Kind.ROUND
        """What the line above has announced that the next row of figures is."""

    def row(self, at: int) -> Row:
        line = self._body[at]
        kind = self._kind(at, line)
        if kind is Kind.TOTAL and line.figures and role_of(line[self._first]) is Role.TOTAL:
            line = line.shifted(-1)  # The row's label stands where a score would.
        if line.figures:
            self._next = Kind.ROUND
        return Row(line, kind)

    def _kind(self, at: int, line: Line) -> Kind:
        label = row_label(line, self._header)
        is_apart = at > 0 and line.number > self._body[at - 1].number + 1 and not line.rows
        if self._is_heading(at):
            self._next = Kind.OPENING if is_apart and not self._is_numbered else self._next
            return Kind.HEADING
        if label is Role.SUMMARY and not (at < self._last_scored and self._may_be_a_slip(line)):
            return Kind.OUT
        if line.figures < 2 and label is not Role.TOTAL and is_apart and self._is_heading(at + 1):
            return Kind.CAPTION
        if line.figures:
            is_total = label is Role.TOTAL or (
                at == self._last_scored and self._is_unnumbered(line)
            )
            return Kind.TOTAL if is_total else self._next
        if label is Role.TOTAL:
            self._next = Kind.TOTAL if len(line.filled) == 1 else self._next
            return Kind.TOTAL
        return self._without_figures(at, line, is_apart)

    def _without_figures(self, at: int, line: Line, is_apart: bool) -> Kind:
        words = [line[column.index] for column in self._scoring if is_text(line[column.index])]
        is_last = at > self._last_scored
        if is_unit(line.filled[-1]) or role_of(line.filled[-1]) is Role.TOTAL:
            return Kind.OUT
        is_alone = len(line.filled) == 1 and not looks_like_a_slip(line.filled[0])
        is_title = is_alone and ((is_apart and not self._is_numbered) or self._is_heading(at + 1))
        is_dated = len(line.filled) < 3 and date_in(line.text)
        if line.filled[0].startswith("# ") and not is_dated:
            return Kind.OUT
        if not is_last and (is_title or is_dated or names_a_game(line.filled[0])):
            return Kind.CAPTION
        is_remark = (is_last and any(" " in cell for cell in line.filled)) or (
            is_alone and is_apart
        )
        if not words or (is_remark and not any(map(looks_like_a_slip, words))):
            return Kind.OUT
        return Kind.OUT if is_last and {*words} == {UNCALCULATED} else Kind.ROUND

    def _is_heading(self, at: int) -> bool:
        return any(
            self._header and is_same_heading(one, self._header) for one in self._body[at : at + 1]
        )

    def _is_unnumbered(self, line: Line) -> bool:
        """Under rounds that have numbers, a last row that has none holds the totals."""
        label = line[self._counter.index] if self._counter else ""
        is_round = names_a_round(label) or is_a_court_or_ace(label)
        return self._is_numbered and not is_round and not having(Role.NAMES, self._columns)

    def _may_be_a_slip(self, line: Line) -> bool:
        """Whether a word such as "won" may stand where a score belongs, and not label the row."""
        return not any(line.cells[: self._first]) and len(line.cells) <= self._columns[-1].index + 1


def _doubt_the_foot(rows: Sequence[Row], columns: Sequence[Column]) -> None:
    """A row with a label of its own under the last totals may be anything."""
    first = next((column.index for column in having(Role.PLAYER, columns)), 0)
    totals = [
        at for at, row in enumerate(rows) if row.kind is Kind.TOTAL and row_label(row.line, None)
    ]
    if not totals or all(row.kind is not Kind.ROUND for row in rows[: totals[0]]):
        return
    for row in rows[totals[-1] + 1 :]:
        labels = [cell for cell in row.line.cells[:first] if not is_blank(cell)]
        if not labels and row.kind is Kind.ROUND and _may_be_places(row.line):
            row.kind = Kind.OUT
            row.doubt = f"The figures in {row.line} are below the totals, and may be the places."
        if row.kind in (Kind.CAPTION, Kind.HEADING) or not labels:
            return
        if any(names_a_round(label) or date_in(label) for label in labels):
            return
        if row.line.figures and row_label(row.line, None) is None:
            row.kind = Kind.OUT
            doubt = f"{quoted(labels[-1])}, in {row.line}, is below the totals, so may be no round."
            row.doubt = doubt if row.line.figures > 1 else ""


def _may_be_places(line: Line) -> bool:
    figures = [whole(cell) or 0 for cell in line.filled]
    return len(figures) > 1 and min(figures) == 1 and max(figures) <= len(figures)


def _doubt_a_labelled_end(rows: Sequence[Row], columns: Sequence[Column]) -> None:
    """Under rounds that have no labels, a last row that has one may be a placing or a debt."""
    rounds = [row for row in rows if row.kind is Kind.ROUND and row.line.figures]
    corner = columns[0]
    if len(rounds) < 3 or corner.label or corner.role is not Role.OTHER:
        return
    *above, last = rounds
    label = last.line[corner.index]
    if is_text(label) and not any(row.line[corner.index] for row in above):
        last.kind = Kind.OUT
        last.doubt = f"Only {last.line} has a label, {quoted(label)}, so it may be no round."
