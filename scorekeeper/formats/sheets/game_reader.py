"""Reads the games that a table's layout describes. Nothing is guessed here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from scorekeeper.formats.names import name_key, read_name
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.cells import is_blank, read_score, whole
from scorekeeper.formats.sheets.dates import Calendar, date_in, hour_in
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role, marks_the_winner, round_number
from scorekeeper.formats.sheets.layout import Column, Kind, Row, Table
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_ROUNDS, MIN_PLAYERS
from scorekeeper.rules.ruleset import Ruleset

_WON = re.compile(r"^(winners?|champion|won by)\b|.\b(wins|won)\b", re.IGNORECASE)


@dataclass
class Scores:
    """A round, or a row of totals, which has no scores of its own."""

    row: Row
    by_name: dict[str, int] = field(default_factory=dict)
    note: str = ""
    out: str | None = None
    number: int | None = None
    """The round's number in a sheet that we exported, by which its Rules cell refers to it."""


@dataclass
class SheetGame:
    played_on: str = ""
    title: str = ""
    place: str = ""
    rows: list[Scores] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    """Every player that the table names, some of whom may have no score in this game."""
    rules: Ruleset | None = None
    teams: list[list[str]] = field(default_factory=list)
    said_of_winner: str = ""
    goes_past_midnight: bool = False
    """Its round numbers run on into the next day."""
    starting_scores: dict[str, int] = field(default_factory=dict)
    rules_cell: str = ""
    """What a sheet that we exported says of its rules."""
    copy_of: str = ""
    """The id of the game that it was exported from."""

    @property
    def rounds(self) -> list[Scores]:
        return [scores for scores in self.rows if scores.by_name]


def sums_of(rows: Iterable[Scores]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for scores in rows:
        sums.update(scores.by_name)
    return sums


def date_texts(table: Table) -> Iterator[str]:
    """Every text of the table that may be read as a date."""
    yield table.grid.name
    columns = table.having(Role.DATE)[:1]
    for row in table.rows:
        if row.kind in (Kind.CAPTION, Kind.HEADING):
            yield row.line.text if row.kind is Kind.CAPTION else row.line[0]
        elif row.kind in (Kind.ROUND, Kind.OPENING):
            yield from (row.line[column.index] for column in columns)


class GameReader:
    """Goes down one table. A caption, a date, a label or the numbering begins each game."""

    def __init__(self, table: Table, calendar: Calendar, answers: Answers, played_on: str) -> None:
        self._table, self._calendar = table, calendar
        self._row_per_game = answers.row_per_game or table.grid.row_per_game
        self._joins_days = answers.past_midnight is not False
        self._columns = {role: table.having(role) for role in Role}
        self._is_long = len(self._columns[Role.NAMES]) == 1
        """Each row has only one player's score."""
        self._counter = next(reversed(self._columns[Role.ROUND]), None)
        numbers = [round_number(cell) for cell in self._counter.cells[:2]] if self._counter else []
        self._counts_down = (
            len(numbers) > 1 and bool(numbers[1]) and numbers[0] == (numbers[1] or 0) + 1
        )
        dates = [cell for one in self._columns[Role.DATE][:1] for cell in one.filled]
        self._repeats_dates = any(last == now for last, now in pairwise(dates))
        self._names: dict[str, str] = {}
        self._games: list[SheetGame] = []
        self._by_key: dict[tuple[str, ...], SheetGame] = {}
        self._long_rounds: dict[tuple[int, str], Scores] = {}
        self._marked: dict[int, set[str]] = {}
        self._game, self._key = SheetGame(), tuple[str, ...]()
        self._labels: list[str] = []
        """What the game's rounds so far are numbered or called."""
        self.announced = SheetGame(played_on)
        """What the captions so far say of the games to come."""

    def read(self) -> list[SheetGame]:
        self._name_players()
        is_announced = False
        for row in self._table.rows:
            if row.kind is Kind.TOTAL:
                self._game.rows.append(Scores(row))
            elif row.kind in (Kind.CAPTION, Kind.HEADING):
                is_announced = self._announce(row, is_announced)
            elif row.kind is not Kind.OUT and (by_name := self._scores(row.line)):
                self._add(Scores(row, by_name, self._text(row.line, Role.NOTE)), is_announced)
                is_announced = False
            if row.kind is Kind.OUT and not row.is_answered:
                self._game.said_of_winner = self._winner_in(row.line) or self._game.said_of_winner
        for line in (*self._table.strays, *self._titles_of_only_game()):
            if _WON.search(line.text):
                self._game.said_of_winner += f" {line.text}"
        for game in self._games:
            game.players = list(self._names.values())
            game.said_of_winner = (
                game.said_of_winner or self._marked_in(game) or self._winner_beside(game)
            )
            if self._counts_down and not self._is_long:
                game.rows.reverse()
            if self._columns[Role.POINTS] and not self._columns[Role.NAMES]:
                others = dict.fromkeys(
                    sums_of(game.rows) if len(sums_of(game.rows)) > 1 else game.players, 0
                )
                for scores in game.rounds:
                    scores.by_name = others | scores.by_name
        if self._games and len(self._names) < MIN_PLAYERS:
            raise InputError(
                f"A sheet needs scores for at least {MIN_PLAYERS} players, and the "
                f"{self._table} has them for {len(self._names)}."
            )
        return self._games

    def _winner_in(self, line: Line) -> str:
        """What a row that is no round says of the winner, by a mark or in words."""
        players = self._columns[Role.PLAYER]
        label = " ".join(line.cells[: players[0].index]).strip() if players else ""
        if marked := [one.name for one in players if marks_the_winner(label, line[one.index])]:
            return ", ".join(marked)
        return line.text if _WON.search(line.text) else ""

    def _marked_in(self, game: SheetGame) -> str:
        """The player whose rows are marked as the winner's, if nobody else's are."""
        marked = self._marked.get(id(game), set())
        return min(marked) if len(marked) == 1 else ""

    def _titles_of_only_game(self) -> Sequence[Line]:
        """The lines at the very top. One further down may speak of the game above it."""
        captions = self._table.block.captions
        is_at_top = captions and captions[0].number == self._table.grid.lines[0].number
        return captions if is_at_top and len(self._games) == 1 else ()

    def _winner_beside(self, game: SheetGame) -> str:
        """What a column of winners says, if it names the same all through the game."""
        if self._columns[Role.POINTS] and not self._columns[Role.NAMES]:
            return ""  # A column of names says whose each round's points are.
        said = [self._text(scores.row.line, Role.WINNER) for scores in game.rows]
        return max(said) if len(set(said) - {""}) == 1 else ""

    def _name_players(self) -> None:
        top = (self._table.of_kind(Kind.HEADING) or self._table.rows)[0].line
        for column in self._columns[Role.PLAYER]:
            if not column.name:
                rows = self._table.of_kind(Kind.ROUND, Kind.OPENING)
                for line in (row.line for row in rows if not is_blank(row.line[column.index])):
                    found = quoted(line[column.index])
                    raise line.refusal(column.index, f"{found} is under no player’s name.")
            elif name_key(column.name) in self._names and column.name in column.label:
                raise top.refusal(
                    column.index, f"{column} is named twice. Give each their own name."
                )
            else:
                column.name = self._name(column.name, top, column)

    def _name(self, written: str, line: Line, column: Column) -> str:
        try:
            return self._names.setdefault(name_key(written), read_name(written))
        except InputError as error:
            raise line.refusal(column.index, error.problem) from None

    def _scores(self, line: Line) -> dict[str, int]:
        """Two columns that the user has given to one player are added up."""
        holders = self._columns[Role.NAMES] or self._columns[Role.WINNER]
        pointed = [(column.name, column) for column in self._columns[Role.PLAYER]]
        for at, column in enumerate(self._columns[Role.POINTS]):
            if not holders:
                raise line.refusal(column.index, "no column says whose points these are.")
            holder = holders[min(at, len(holders) - 1)]
            if not is_blank(line[column.index]):
                pointed.append((self._name(line[holder.index], line, holder), column))
        scores: dict[str, int] = {}
        for name, column in pointed:
            try:
                score = read_score(line[column.index])
            except InputError as error:
                raise line.refusal(column.index, error.problem, name) from None
            if score is not None:
                scores[name] = scores.get(name, 0) + score
        return scores

    def _announce(self, row: Row, is_announced: bool) -> bool:
        text = row.line.text if row.kind is Kind.CAPTION else row.line[0]
        if written := date_in(text):
            self.announced.played_on = self._date(text, row.line, 0)
        longest_mere_date = len(written) + 20 if written else 0
        is_title = row.kind is Kind.CAPTION and len(text) > longest_mere_date
        if is_title and not (is_announced and self.announced.title):
            self.announced.title = text
        return is_announced or row.kind is Kind.CAPTION or bool(written)

    def _date(self, text: str, line: Line, index: int) -> str:
        if played_on := self._calendar.read(text):
            return played_on
        raise line.refusal(index, f"cannot read {quoted(text)} as a date like the sheet’s others.")

    def _add(self, scores: Scores, is_announced: bool) -> None:
        line, is_long = scores.row.line, self._is_long
        key, label = self._key_of(line), _plain(line[self._counter.index]) if self._counter else ""
        number = round_number(label)
        last = round_number(self._labels[-1]) if self._labels else None
        restarts = bool(self._labels) and self._restarts(label, scores)
        begins = is_announced or restarts or scores.row.kind is Kind.OPENING
        begins |= bool(self._row_per_game) and not is_long
        follows = self._follows_at_night(line) if number is None else last == number - 1
        runs_on = follows and self._is_next_day(key)
        if runs_on and self._joins_days and not begins:
            self._game.goes_past_midnight = True
        elif key != self._key and (key[0] or is_long) and key in self._by_key and not begins:
            self._game = self._by_key[key]
        elif begins or key != self._key:
            self._game = SheetGame() if self._games else self._game
            self._games.append(self._game)
            self._labels = []
        game = self._by_key[key] = self._game
        game.played_on = game.played_on or key[0] or self.announced.played_on
        game.title = game.title or self._text(line, Role.TITLE) or self.announced.title
        game.place = game.place or self._text(line, Role.PLACE)
        if teams := self._table.grid.teams.get(line.number):
            names = {column.index: column.name for column in self._columns[Role.PLAYER]}
            game.teams = [[names[at] for at in team if at in names] for team in teams]
        self._key = key
        self._labels.append(label)
        if is_long and any(marks_the_winner(c.label, line[c.index]) for c in self._table.columns):
            self._marked.setdefault(id(game), set()).update(scores.by_name)
        # With a row for each player, a round goes on until a name comes again.
        begun = self._long_rounds.get((id(game), label)) if is_long else None
        if begun and begun.by_name.keys().isdisjoint(scores.by_name):
            begun.by_name |= scores.by_name
            begun.note = f"{begun.note} {scores.note}".strip()
        else:
            self._long_rounds[id(game), label] = scores
            game.rows.append(scores)
        if len(game.rows) > 3 * MAX_ROUNDS:  # There may be rows of totals among them.
            raise line.refusal(0, f"a game has at most {MAX_ROUNDS:,} rounds.")

    def _restarts(self, label: str, scores: Scores) -> bool:
        """Whether the numbering starts again. Deals that rise and fall by one at a time do not."""
        first, previous = self._labels[0], self._labels[-1]
        if self._is_long:
            has_first_players = scores.by_name.keys() <= sums_of(self._game.rows[:1]).keys()
            is_new = label == first and label != previous
            return is_new and has_first_players and not self._columns[Role.GAME]
        number, last = round_number(label), round_number(previous)
        if self._counts_down:
            step = (number or 0) - (last or 0)
            return step > 1 or (step == 1 and (last or 0) <= 1)
        if number is None:
            return bool(label) and label == first and label != previous
        if list(map(round_number, self._labels[-2:])) == [number + 2, number + 1]:
            return False
        # A row such as "Handicap" may come before round 1.
        has_numbers = any(map(round_number, self._labels))
        return label == first or (number == 1 and last != 0 and has_numbers)

    def _follows_at_night(self, line: Line) -> bool:
        """Whether the row is timed just after midnight, and the one above it just before."""
        if not self._game.rows or not self._columns[Role.DATE]:
            return False
        index = self._columns[Role.DATE][0].index
        before, after = hour_in(self._game.rows[-1].row.line[index]), hour_in(line[index])
        return before in (22, 23) and after in (0, 1)

    def _is_next_day(self, key: tuple[str, ...]) -> bool:
        days = (self._game.played_on, key[0])
        if not all(days) or key[1:] != self._key[1:] or key == self._key:
            return False
        return (date.fromisoformat(days[1]) - date.fromisoformat(days[0])).days == 1

    def _key_of(self, line: Line) -> tuple[str, ...]:
        """The row's date and game labels. People write each once, so blanks repeat the last."""
        written = [_plain(line[column.index]) for column in self._columns[Role.GAME]]
        last_date, *last = self._key or ("", *[""] * len(written))
        game = [old if _is_ditto(new) else new for old, new in zip(last, written, strict=True)]
        for column in self._columns[Role.DATE][:1]:
            if not _is_ditto(cell := line[column.index]):
                return self._date(cell, line, column.index), *game
            if game != last and self._repeats_dates and not cell:
                return "", *game
        return last_date, *game

    def _text(self, line: Line, role: Role) -> str:
        cells = (line[column.index] for column in self._columns[role])
        return " ".join(cell for cell in cells if not is_blank(cell))


def _plain(label: str) -> str:
    return name_key(label) if whole(label) is None else str(whole(label))


def _is_ditto(cell: str) -> bool:
    return is_blank(cell) or cell in ('"', "''", "〃")
