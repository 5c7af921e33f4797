"""Finds where a sheet has two likely readings that give different games or winners."""

import re
from collections.abc import Iterator, Sequence
from shlex import quote

from scorekeeper.formats.sheets import running
from scorekeeper.formats.sheets.answers import Answers, Option, Question, yes_or_no
from scorekeeper.formats.sheets.cells import is_number, is_text
from scorekeeper.formats.sheets.dates import date_in
from scorekeeper.formats.sheets.game_reader import SheetGame, sums_of
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.guessing import KEEP, OUT, doubt_of_direction
from scorekeeper.formats.sheets.labels import (
    Role,
    counts_rounds,
    mentions_total,
    names_a_game,
    role_of,
)
from scorekeeper.formats.sheets.layout import Column, Kind, Table
from scorekeeper.formats.sheets.totals import disagreeing
from scorekeeper.rules.phrases import figure
from scorekeeper.rules.ruleset import Ruleset

Games = Sequence[tuple[Table, Sequence[SheetGame]]]

_SEVERAL_FIGURES = re.compile(r"[-+−]?[0-9]+(?:[ ,;\t|]+[-+−]?[0-9]+)+")
_A_GAMES_WORTH, _MORE_THAN_A_ROUNDS = 100, 200


def about_the_layout(table: Table, answers: Answers) -> Iterator[Question]:
    if table.doubt:
        labels = table.titles if table.is_aside else [table.grid.name, *table.titles]
        flag = next((f"--skip {quote(label)}" for label in labels if label), "")
        options = [Option(OUT, "Leave it out", flag), Option(KEEP, "It holds games of its own")]
        yield Question(table.key, table.doubt, options)
        return
    if answers.players_down is None and (doubt := doubt_of_direction(table)):
        yield yes_or_no(
            "players_down", doubt, ("They go down the page", ""), ("They go across", "")
        )
    sure = [column.name for column in table.having(Role.PLAYER) if not column.doubt]
    for column in (column for column in table.columns if column.doubt):
        yield Question(column.key, column.doubt, _ways_to_read(column, sure))
    for row in (row for row in table.rows if row.doubt):
        label = next(filter(is_text, row.line.cells), "")
        options = [
            Option(Kind.OUT, "Leave it out", f"--skip {quote(label)}" if label else ""),
            Option(Kind.ROUND, "It is a round"),
            Option(Kind.OPENING, "It begins a game"),
        ]
        yield Question(row.key, row.doubt, options)


def _ways_to_read(column: Column, sure_players: Sequence[str]) -> list[Option]:
    skip = f"--skip {quote(column.label)}" if column.label else ""
    if column.role is Role.POINTS:
        return [Option(Role.POINTS, "It has the scores"), Option(Role.OTHER, "Leave it out", skip)]
    if column.role in (Role.OTHER, Role.PLACE) and (
        role_of(column.label) in (Role.OTHER, Role.PLACE) or not any(map(is_number, column.filled))
    ):
        return [Option(Role.GAME, "Each begins a game"), Option(Role.OTHER, "Leave it out", skip)]
    players = f"--players {quote(','.join([*sure_players, column.name]))}" if column.name else ""
    options = [
        Option(Role.PLAYER, "It is a player", players),
        Option(Role.OTHER, "Leave it out", skip),
    ]
    if column.role is Role.GAME:
        others = f"--players {quote(','.join(sure_players))}"
        options.append(Option(Role.GAME, "It numbers the games", others))
    return options


def lost_figures(table: Table) -> Iterator[tuple[Line, int]]:
    """The cells that hold several figures and nothing else, in rows that are not read as scores."""
    rows = [row.line for row in table.of_kind(Kind.OUT, Kind.CAPTION) if not row.is_answered]
    for line in (*rows, *table.strays):
        for index, cell in enumerate(line.cells):
            words = _SEVERAL_FIGURES.sub("", cell).strip()
            is_label = not words or role_of(words) is Role.ROUND or table.is_turned
            if _SEVERAL_FIGURES.search(cell) and is_label and is_text(cell) and not date_in(cell):
                yield line, index


def mark_summaries(tables: Sequence[Table], read: Games) -> None:
    """A table beside or after the games may only sum them up."""
    owners: dict[frozenset[tuple[str, int]], int] = {}
    for table, games in read:
        for game in (game for game in games if len(game.rounds) > 1):
            owners.setdefault(frozenset(sums_of(game.rows).items()), id(table))
    repeating = {
        id(table)
        for table, games in read
        for scores in (scores for game in games for scores in game.rounds)
        if owners.get(frozenset(scores.by_name.items()), id(table)) != id(table)
        and all(scores.by_name.values())
    }
    repeating |= set(map(id, _holding_grand_totals(read)))
    if len(tables) < 2:
        return
    for table in tables:
        is_labelled = table.is_aside and not any(map(table.having, (Role.ROUND, Role.DATE)))
        is_labelled &= table.columns[0].role is Role.OTHER
        is_panel = table.is_aside and table.is_turned and not tables[0].is_turned
        is_named = role_of(table.grid.name) in (Role.SUMMARY, Role.TOTAL)
        if not table.is_answered and (
            id(table) in repeating or is_labelled or is_panel or is_named
        ):
            table.doubt = f"The {table} may sum up other games, and not hold games of its own."


def _holding_grand_totals(read: Games) -> Iterator[Table]:
    """The tables with a row that is the sum of all the other tables' rounds."""
    every = sums_of(scores for _, games in read for game in games for scores in game.rows)
    for table, games in read:
        rounds = [scores for game in games for scores in game.rounds]
        own = sums_of(rounds)
        others = {name: every[name] - own[name] for name in own}
        if all(others.values()) and any(scores.by_name == others for scores in rounds):
            yield table


def about_the_figures(read: Games, answers: Answers) -> Iterator[Question]:
    is_open = answers.running_totals is None and not answers.row_per_game
    if answers.row_per_game is None and not answers.running_totals:
        for table, _ in filter(lambda found: _may_be_results(*found), read):
            doubt = f"Each row of the {table} may be a whole game, or one round."
            ways = ("A row is a game", "--row-per-game"), ("A row is a round", "--row-per-round")
            yield yes_or_no("row_per_game", doubt, *ways)
            return
    if is_open and (games := _may_be_running(read)):
        rounds = max((game.rounds for game in games), key=len)[:5]
        name = next(iter(rounds[0].by_name))
        figures = ", ".join(figure(one.by_name[name]) for one in rounds if name in one.by_name)
        yield yes_or_no(
            "running_totals",
            f"Figures such as {name}’s {figures} may be running totals, or each round’s scores.",
            ("They are running totals", "--running-totals"),
            ("They are each round’s scores", "--round-scores"),
        )
    if answers.past_midnight is not None:
        return
    for _, own in read:
        # A total below them all shows that they are one game's rounds.
        if any(game.goes_past_midnight and game.rows[-1].by_name for game in own):
            doubt = "The rounds run on from one day into the next."
            ways = ("It is one game", "--past-midnight"), ("Each day is a game", "--day-per-game")
            yield yes_or_no("past_midnight", doubt, *ways)


def _may_be_results(table: Table, games: Sequence[SheetGame]) -> bool:
    counters, rounds = table.having(Role.ROUND), [one for game in games for one in game.rounds]
    counts_games = bool(counters) and all(map(_numbers_games, counters))
    if counters and len(games) > 1:
        # Numbers that never start again may count games, whatever their heading is.
        numbers = [scores.row.line[counters[-1].index] for scores in rounds]
        if len(set(numbers)) == len(numbers) and not counts_games:
            counters = []
    if len(rounds) == len(games) or (counters and not counts_games):
        return False
    if len(table.having(Role.NAMES)) > 1:
        if any(len({frozenset(one.by_name) for one in game.rounds}) > 1 for game in games):
            return True
    elif table.having(Role.POINTS):
        return False
    has_winners = bool(table.having(Role.WINNER))
    least = min(max(scores.by_name.values()) for scores in rounds)
    is_mostly_single = sum(len(game.rounds) == 1 for game in games) * 2 > len(games)
    return (
        is_mostly_single
        or any(counts_rounds(column.label) for column in table.columns)
        or (counts_games and (has_winners or len(games) > 1))
        or (
            least >= (_A_GAMES_WORTH if counts_games or has_winners else _MORE_THAN_A_ROUNDS)
            and not running.look_like_running_totals(games)
        )
    )


def _numbers_games(column: Column) -> bool:
    return role_of(column.label) is Role.GAME or all(map(names_a_game, column.filled))


def _may_be_running(read: Games) -> list[SheetGame]:
    """A last row of totals is the best evidence: it sums round scores, or repeats running ones."""
    unproven: list[SheetGame] = []
    for table, games in read:
        players, long_games = table.having(Role.PLAYER), [g for g in games if len(g.rounds) > 1]
        if long_games and any(mentions_total(c.label) for c in table.having(Role.POINTS)):
            return long_games
        if table.having(Role.POINTS) and not table.having(Role.NAMES):
            continue  # Only each round's winner has a figure, and the others' zeros are ours.
        for game in (game for game in long_games if players):
            last = game.rows[-1]
            if not last.by_name and last.row.line.figures:
                if not disagreeing(last.row.line, players, sums_of(game.rows)):
                    break
                if not disagreeing(last.row.line, players, running.last_totals(game.rounds)):
                    return [game]
        else:
            has_totals_beside = bool(players) and len(table.having(Role.TOTAL)) == len(players)
            if not has_totals_beside:
                unproven += games
    return unproven if running.look_like_running_totals(unproven) else []


def about_blanks(table: Table, games: Sequence[SheetGame], rules: Ruleset) -> Iterator[Question]:
    """Sitting out and scoring 0 differ only in who is in the game, and in who may win it."""
    for game in games:
        sums, last = sums_of(game.rows), game.rounds[-1].by_name
        totals = [scores.row.line for scores in game.rows if not scores.by_name]
        only_one_scores = len(game.rounds) > 1 and all(len(one.by_name) == 1 for one in game.rounds)
        nobody_goes_out = rules.direction < 0 and all(
            one.by_name.keys() == sums.keys() and all(one.by_name.values()) for one in game.rounds
        )
        for column in (column for column in table.having(Role.PLAYER) if column.name not in last):
            name = column.name
            would_win = (
                name in sums
                and rules.direction < 0
                and sums[name] <= min(map(sums.__getitem__, last))
            )
            is_totalled = any(is_number(line[column.index]) for line in totals)
            is_totalled &= nobody_goes_out or any(len(one.by_name) == 1 for one in game.rounds)
            if would_win or (name not in sums and (only_one_scores or is_totalled)):
                yield yes_or_no(
                    "blank_is_zero",
                    f"{name} has no figure in {game.rounds[-1].row.line}, so scored 0 or sat out.",
                    ("A blank is 0", "--blank-is-zero"),
                    ("A blank means sat out", "--blank-sat-out"),
                )
