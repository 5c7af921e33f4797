"""Reads a table's rows, and splits them into games."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.cells import (
    UNCALCULATED,
    is_blank,
    is_text,
    looks_like_a_slip,
    read_score,
    whole,
)
from scorekeeper.formats.sheets.columns import Column, having, row_label
from scorekeeper.formats.sheets.dates import is_date, read_dates
from scorekeeper.formats.sheets.games import Row, SheetGame
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role, is_unit, names_a_game, role_of, round_number
from scorekeeper.formats.sheets.shapes import Table, numbers_in
from scorekeeper.rules.errors import InputError


def _scores_in(line: Line, players: Sequence[Column]) -> dict[str, int]:
    scores = {}
    for column in players:
        try:
            score = read_score(line[column.index])
        except InputError as error:
            raise InputError(error.problem, *line.place(column.index), column.label) from None
        if score is not None:
            scores[column.label] = score
    return scores


class RowReader:
    def __init__(self, table: Table, columns: Sequence[Column]) -> None:
        self._table, self._columns = table, columns
        self._players = having(Role.PLAYER, columns)
        self._counter = next(reversed(having(Role.ROUND, columns)), None)
        numbers = [round_number(cell) for cell in self._counter.cells] if self._counter else []
        self._numbered = any(numbers) and numbers.count(None) * 2 <= len(numbers)
        self._restarts_at = numbers[0] if self._numbered and numbers[0] in (0, 1) else 1
        self._counts_down = (
            self._numbered and len(numbers) > 1 and numbers[0] == (numbers[1] or 0) + 1 > 1
        )
        self._last_number: int | None = None
        self._date = next(iter(having(Role.DATE, columns)), None)
        written = [cell for cell in self._date.cells if not _is_ditto(cell)] if self._date else []
        self._repeats_dates = any(last == now for last, now in pairwise(written))
        self._games = [SheetGame()]
        self._game = self._games[0]
        self._by_key: dict[tuple[str, ...], SheetGame] = {}
        self._key: tuple[str, ...] = ()
        self._announced = SheetGame()
        """What the captions so far say of the games to come."""
        self.skipped = list(table.left_out)

    def read(self, day_first: bool | None) -> list[SheetGame]:
        table = self._table
        rows = [*(Row(line, {}) for line in table.captions), *self._rows()]
        dates = read_dates(self._date_cells(rows), day_first)
        announced = False
        for row in rows:
            if row.is_total:
                self._game.rows.append(row)
            elif row.scores:
                self._game_of(row.line, dates, announced).rows.append(row)
                announced = False
            else:
                announced = True
                if dated := _dateline(row.line):
                    self._announced.played_on = dates[dated]
                elif row.line is not table.header and (self._key or not self._announced.title):
                    self._announced.title = _caption(row.line)
        for game in self._games if self._counts_down else ():
            game.rows.reverse()
        return [game for game in self._games if game.rounds]

    def _rows(self) -> list[Row]:
        """Rounds, totals, and the lines that begin a game, which have no scores."""
        rows: list[Row] = []
        body, header = self._table.body, self._table.header
        last_scored = max(line.number for line in body if numbers_in(line))
        totals_follow, previous = False, 0
        for line in body:
            label, figures = row_label(line, header), numbers_in(line)
            if label is Role.SUMMARY and line.number < last_scored and self._is_in_doubt(line):
                label = None
            if header and line.filled == header.filled:
                if line.number > previous + 1 and not self._numbered:
                    rows.append(Row(header, {}))
            elif label is Role.SUMMARY or (not figures and is_unit(line.filled[-1])):
                self.skipped.append(line)
            elif label and not figures:
                totals_follow = len(line.filled) == 1
            elif (
                label or totals_follow or (line.number == last_scored and self._is_unnumbered(line))
            ):
                stands_in = role_of(line[self._players[0].index]) is Role.TOTAL
                rows.append(Row(line.shifted(-1) if stands_in else line, {}, is_total=True))
                totals_follow = False
            elif not figures and (names_a_game(line.filled[0]) or _dateline(line)):
                rows.append(Row(line, {}))
            elif not figures and self._is_remark(line, line.number > last_scored):
                self.skipped.append(line)
            elif scores := _scores_in(line, self._players):
                rows.append(Row(line, scores, note=self._text(line, Role.NOTE)))
            previous = line.number
        return rows

    def _is_unnumbered(self, line: Line) -> bool:
        """Under rounds that have numbers, a last row that has none holds the totals."""
        counter = self._counter
        if not counter or not self._numbered or not numbers_in(line):
            return False
        return round_number(line[counter.index]) is None

    def _is_in_doubt(self, line: Line) -> bool:
        """Whether a word such as "won" may stand where a score belongs, and not label the row."""
        first = self._players[0].index
        return not any(line.cells[:first]) and len(line.cells) <= self._columns[-1].index + 1

    def _is_remark(self, line: Line, at_the_foot: bool) -> bool:
        """Whether a line with no numbers is a remark, and not a row of unreadable scores."""
        words = [line[column.index] for column in self._players if is_text(line[column.index])]
        if not words or all(word == UNCALCULATED for word in words):
            return bool(words) and at_the_foot
        if line.filled[0].startswith("# "):
            return True
        is_sentence = any(" " in cell for cell in line.filled)
        return at_the_foot and is_sentence and not any(map(looks_like_a_slip, words))

    def _date_cells(self, rows: Sequence[Row]) -> Iterator[tuple[Line, int]]:
        for row in rows:
            if not row.scores and (dated := _dateline(row.line)):
                yield Line(row.line.number, [dated]), 0
            elif row.scores and self._date and not _is_ditto(row.line[self._date.index]):
                yield row.line, self._date.index

    def _game_of(self, line: Line, dates: dict[str, str], announced: bool) -> SheetGame:
        key = self._key_of(line, dates)
        number = round_number(line[self._counter.index]) if self._counter else None
        restarts = self._numbered and number == self._restarts_at
        if self._counts_down:
            restarts = (number or 0) > (self._last_number or 0)
        self._last_number = number
        begins = announced or restarts
        if key != self._key and key[0] and key in self._by_key and not begins:
            self._game = self._by_key[key]
        elif (begins or key != self._key) and self._key:
            self._game = SheetGame()
            self._games.append(self._game)
        game = self._by_key[key] = self._game
        game.played_on = game.played_on or key[0] or self._announced.played_on
        game.title = game.title or self._text(line, Role.TITLE) or self._announced.title
        game.place = game.place or self._text(line, Role.PLACE)
        self._key = key
        return game

    def _key_of(self, line: Line, dates: dict[str, str]) -> tuple[str, ...]:
        """The row's date and game labels. People write each once, so blanks repeat the last."""
        written = [_same_game(line[column.index]) for column in having(Role.GAME, self._columns)]
        last_date, *last = self._key or ("", *[""] * len(written))
        game = [old if _is_ditto(new) else new for old, new in zip(last, written, strict=True)]
        cell = line[self._date.index] if self._date else ""
        if not _is_ditto(cell):
            return dates[cell], *game
        is_undated = game != last and self._repeats_dates and not cell
        return "" if is_undated else last_date, *game

    def _text(self, line: Line, role: Role) -> str:
        cells = (line[column.index] for column in having(role, self._columns))
        return " ".join(cell for cell in cells if not is_blank(cell))


def _same_game(cell: str) -> str:
    return name_key(cell) if whole(cell) is None else str(whole(cell))


def _is_ditto(cell: str) -> bool:
    return is_blank(cell) or cell in ('"', "''", "〃")


def _caption(line: Line) -> str:
    return " ".join(" ".join(line.filled).lstrip("# ").split())


def _dateline(line: Line) -> str:
    """The date on a line like "14 July 2024" or "Date: 14/7/24", or else "".

    A date within a longer title is ignored, since it may not be the date of the game.
    """
    text = _caption(line)
    label, _, rest = text.replace(":", " ", 1).partition(" ")
    dated = rest.strip() if role_of(label) is Role.DATE else text
    return dated if is_date(dated) else ""
