"""Finds where a sheet has two likely readings that give different games or winners."""

import re
from collections.abc import Iterator, Sequence
from shlex import quote

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets import running
from scorekeeper.formats.sheets.answers import Answers, Option, Question, yes_or_no
from scorekeeper.formats.sheets.cells import is_number, is_text
from scorekeeper.formats.sheets.games import SheetGame, sums_of
from scorekeeper.formats.sheets.guessing import KEEP, OUT, doubt_of_direction
from scorekeeper.formats.sheets.labels import Role, counts_rounds, mentions_total, role_of
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.formats.sheets.totals import disagreeing
from scorekeeper.formats.values import quoted
from scorekeeper.rules.phrases import figure, listed
from scorekeeper.rules.ruleset import Ruleset

Games = Sequence[tuple[Table, Sequence[SheetGame]]]

_WHO_WINS = re.compile(r"\b(?:(low|least|fewest)|high|most)[a-z ]{0,20}\b(?:wins?|is best)", re.I)
_A_GAMES_WORTH, _MORE_THAN_A_ROUNDS = 100, 200


def about_the_layout(table: Table, answers: Answers) -> Iterator[Question]:
    if table.doubt:
        labels = (table.grid.name * (not table.is_aside), table.columns[0].label)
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
        flag = f"--players {quote(','.join([*sure, column.name]))}"
        yield Question(
            column.key,
            column.doubt,
            [
                Option(Role.PLAYER, "It is a player", flag),
                Option(Role.OTHER, "Leave it out", f"--skip {quote(column.label)}"),
            ],
        )
    for row in (row for row in table.rows if row.doubt):
        flag = f"--skip {quote(next(filter(is_text, row.line.cells)))}"
        options = [Option(Kind.OUT, "Leave it out", flag), Option(Kind.ROUND, "It is a round")]
        yield Question(row.key, row.doubt, options)


def mark_summaries(tables: Sequence[Table], read: Games, answers: Answers) -> None:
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
    for table in tables if len(tables) > 1 else ():
        is_labelled = table.is_aside and not any(map(table.having, (Role.ROUND, Role.DATE)))
        is_labelled &= table.columns[0].role is Role.OTHER
        is_named = role_of(table.grid.name) in (Role.SUMMARY, Role.TOTAL)
        if table.key not in answers.parts and (id(table) in repeating or is_labelled or is_named):
            table.doubt = f"The {table} may sum up other games, and not hold games of its own."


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
    for _, own in read if answers.past_midnight is None else ():
        # A total below them all shows that they are one game's rounds.
        if any(game.goes_past_midnight and game.rows[-1].by_name for game in own):
            doubt = "The round numbers run on from one day into the next."
            ways = ("It is one game", "--past-midnight"), ("Each day is a game", "--day-per-game")
            yield yes_or_no("past_midnight", doubt, *ways)


def _may_be_results(table: Table, games: Sequence[SheetGame]) -> bool:
    counters, rounds = table.having(Role.ROUND), [one for game in games for one in game.rounds]
    counts_games = bool(counters) and all(role_of(c.label) is Role.GAME for c in counters)
    if len(rounds) == len(games) or table.having(Role.POINTS) or (counters and not counts_games):
        return False
    has_winners = bool(table.having(Role.WINNER))
    least = min(max(scores.by_name.values()) for scores in rounds)
    return (
        any(counts_rounds(column.label) for column in table.columns)
        or (counts_games and (has_winners or len(games) > 1))
        or (
            least >= (_A_GAMES_WORTH if counts_games or has_winners else _MORE_THAN_A_ROUNDS)
            and not running.look_like_running_totals(games)
        )
    )


def _may_be_running(read: Games) -> list[SheetGame]:
    """A last row of totals is the best evidence: it sums round scores, or repeats running ones."""
    unproven: list[SheetGame] = []
    for table, games in read:
        players, long_games = table.having(Role.PLAYER), [g for g in games if len(g.rounds) > 1]
        if long_games and any(mentions_total(c.label) for c in table.having(Role.POINTS)):
            return long_games
        for game in (game for game in long_games if players):
            last = game.rows[-1]
            if not last.by_name and last.row.line.figures:
                if not disagreeing(last.row.line, players, sums_of(game.rows)):
                    break
                if not disagreeing(last.row.line, players, running.last_totals(game.rounds)):
                    return [game]
        else:
            has_totals_beside = len(table.having(Role.TOTAL)) == len(players) > 0
            unproven += [] if has_totals_beside else games
    return unproven if running.look_like_running_totals(unproven) else []


def about_blanks(table: Table, games: Sequence[SheetGame], rules: Ruleset) -> Iterator[Question]:
    """Sitting out and scoring 0 differ only in who is in the game, and in who may win it."""
    for game in games:
        sums, last = sums_of(game.rows), game.rounds[-1].by_name
        totals = [scores.row.line for scores in game.rows if not scores.by_name]
        only_one_scores = len(game.rounds) > 1 and all(len(one.by_name) == 1 for one in game.rounds)
        for column in (column for column in table.having(Role.PLAYER) if column.name not in last):
            name = column.name
            would_win = (
                name in sums
                and rules.direction < 0
                and sums[name] <= min(map(sums.__getitem__, last))
            )
            is_totalled = any(is_number(line[column.index]) for line in totals)
            is_totalled &= any(len(one.by_name) == 1 for one in game.rounds)
            if would_win or (name not in sums and (only_one_scores or is_totalled)):
                yield yes_or_no(
                    "blank_is_zero",
                    f"{name} has no figure in {game.rounds[-1].row.line}, so scored 0 or sat out.",
                    ("A blank is 0", "--blank-is-zero"),
                    ("A blank means sat out", "--blank-sat-out"),
                )


def about_the_rules(table: Table, games: Sequence[SheetGame], rules: Ruleset) -> Iterator[Question]:
    """The sheet may say who wins, or who won, against the chosen rules."""
    usual, other = ("highest", "contract") if rules.direction > 0 else ("lowest", "rummy-point")
    options = [
        Option("", "Choose the rules that were played", f"--rules {other}"),
        Option("yes", f"Keep {rules.name} all the same", "--trust-rules"),
    ]
    against = f"but in {rules.name} the {usual} total wins."
    words = [row.line for row in table.of_kind(Kind.CAPTION, Kind.OUT) if not row.is_answered]
    for text in (table.grid.name, *(line.text for line in (*words, *table.strays))):
        if (said := _WHO_WINS.search(text)) and bool(said[1]) != (rules.direction < 0):
            yield Question("trust_rules", f"The sheet says {quoted(said[0])}, {against}", options)
    for game in games:
        claim, sums = f" {name_key(game.said_of_winner, 500)} ", sums_of(game.rows)
        named = [n for n in sums if re.search(rf"\W{re.escape(name_key(n))}\W", claim)]
        best = max(total * rules.direction for total in sums.values())
        if named and all(sums[name] * rules.direction < best for name in named):
            doubt = f"The sheet says that {listed(named)} won the game in {game.rounds[0].row.line}"
            yield Question("trust_rules", f"{doubt}, {against}", options)
