"""Recognises a later copy of a sheet by its figures, before anything is known of its layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, pairwise, zip_longest

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import is_text, whole
from scorekeeper.formats.sheets.grid import Grid
from scorekeeper.formats.sheets.labels import role_of

_LINES_AT_EACH_END = 500
_MOST_WORDS = 100
_RUN = 4
_FEW_FIGURES = 16
_FIGURES_OF_THREE_ROUNDS = 6


@dataclass(frozen=True)
class Outline:
    """A sheet's figures in two orders, since it may grow downward or to the right."""

    by_row: list[int]
    by_column: list[int]
    words: list[str]
    """Its first names and dates."""
    upward: list[int]
    """Its figures from the last row to the first, since it may be sorted the other way."""

    def is_of_same_sheet(self, later: "Outline") -> bool:
        orders = (
            (self.by_row, later.by_row),
            (self.by_column, later.by_column),
            (self.by_row, later.upward),
        )
        fewest = min(len(self.by_row), len(later.by_row))
        if fewest > _FEW_FIGURES:
            return any(_share_of_runs(then, now) >= 0.5 for then, now in orders)
        # So few figures could be anywhere in a long sheet by chance, so only its start counts.
        shared = max(_shared(then[: 3 * fewest], now[: 3 * fewest]) for then, now in orders)
        if shared * 3 < fewest * 2 or not shared:
            return False
        return shared >= _FIGURES_OF_THREE_ROUNDS or not set(self.words).isdisjoint(later.words)


def outline_of(grids: Sequence[Grid]) -> Outline:
    """Zeros and round numbers are left out, since any two sheets have those in common."""
    by_row, by_column, upward = list[int](), list[int](), list[int]()
    for grid in grids:
        lines = grid.lines
        if len(lines) > 2 * _LINES_AT_EACH_END:
            lines = lines[:_LINES_AT_EACH_END] + lines[-_LINES_AT_EACH_END:]
        rows = [[whole(cell) for cell in line.cells] for line in lines]
        rows = [row for row in rows if not _is_a_count(row, fewest=3)]
        columns = [one for one in zip_longest(*rows) if not _is_a_count(one, fewest=1)]
        by_column += (number for column in columns for number in column if number)
        figures = list(zip(*columns, strict=True))
        by_row += (number for row in figures for number in row if number)
        upward += (number for row in reversed(figures) for number in row if number)
    words = list(dict.fromkeys(islice(_words(grids), _MOST_WORDS)))
    return Outline(by_row, by_column, words, upward)


def _words(grids: Sequence[Grid]) -> Iterator[str]:
    for line in (line for grid in grids for line in grid.lines[:_LINES_AT_EACH_END]):
        yield from (
            name_key(cell[:40]) for cell in line.filled if is_text(cell) and not role_of(cell)
        )


def _is_a_count(cells: Iterable[int | None], fewest: int) -> bool:
    numbers = [number for number in cells if number is not None]
    if len(numbers) < fewest or numbers[0] not in (0, 1):
        return False
    return all(now in (numbers[0], last, last + 1) for last, now in pairwise(numbers))


def _share_of_runs(then: Sequence[int], now: Sequence[int]) -> float:
    """How many of the shorter list's runs of figures are in the longer."""
    old, new = (
        {tuple(figures[at : at + _RUN]) for at in range(len(figures) - _RUN + 1)}
        for figures in (then, now)
    )
    return len(old & new) / min(len(old), len(new))


def _shared(then: Sequence[int], now: Sequence[int]) -> int:
    """How many figures the two have in the same order, not counting any that stand alone."""
    blocks = SequenceMatcher(None, then, now, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1 or block.a == block.b)
