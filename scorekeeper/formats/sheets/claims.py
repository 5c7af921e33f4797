"""What a sheet itself says of who wins or who won, where that contradicts the chosen rules."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.answers import Option, Question
from scorekeeper.formats.sheets.game_reader import SheetGame, sums_of
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.formats.values import quoted
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.ruleset import Ruleset

_BEST = r"\b(?:(?P<low>low|least|fewest|smallest)|high|most)[a-z]*"
_FATE = r"\b(?:wins?|winners?|takes|best|better|(?P<loses>loses?|losers?))\b"
_BETWEEN = r"[a-z0-9 =:-]{0,30}?"
_WHO_WINS = [
    re.compile(f"{first}{_BETWEEN}{second}", re.IGNORECASE)
    for first, second in ((_BEST, _FATE), (_FATE, _BEST))
]
_POINTS_ARE_BAD = re.compile(
    r"penalty points|as (?:few|low)\b[a-z ]{0,20} as possible|wenigste\w* punkte", re.IGNORECASE
)
# A longer note may tell of one round, and not of the rules.
_LONGEST_RULE = 24


def about_the_rules(table: Table, games: Sequence[SheetGame], rules: Ruleset) -> Iterator[Question]:
    """The sheet may say who wins, or who won, against the chosen rules."""
    usual, other = ("highest", "any-low") if rules.direction > 0 else ("lowest", "rummy-point")
    options = [
        Option("", "Choose the rules that were played", f"--rules {other}"),
        Option("yes", f"Keep {rules.name} all the same", "--trust-rules"),
    ]
    for said in _contradictions(table, games, rules.direction):
        doubt = f"{said}, but in {rules.name} the {usual} total wins."
        yield Question("trust_rules", doubt, options)


def _contradictions(table: Table, games: Sequence[SheetGame], direction: int) -> Iterator[str]:
    if table.grid.direction == -direction:
        best = "lowest" if direction > 0 else "highest"
        yield f"The {best} score wins in {quoted(table.grid.name)}"
    rows = table.of_kind(Kind.CAPTION, Kind.HEADING, Kind.TOTAL, Kind.OUT)
    lines = [*(row.line for row in rows if not row.is_answered), *table.strays]
    beside = table.having(Role.NOTE) + table.having(Role.OTHER)
    notes = {cell for column in beside for cell in column.filled if len(cell) <= _LONGEST_RULE}
    for text in (table.grid.name, *(line.text for line in lines), *sorted(notes)):
        said = next(filter(None, (pattern.search(text) for pattern in _WHO_WINS)), None)
        if said and (bool(said["low"]) != bool(said["loses"])) != (direction < 0):
            yield f"The sheet says {quoted(said[0])}"
        if direction > 0 and (hint := _POINTS_ARE_BAD.search(text)):
            yield f"The sheet says {quoted(hint[0])}"
    for game in games:
        sums = sums_of(game.rows)
        for team in game.teams:
            sums = Counter({**sums, **dict.fromkeys(team, sum(sums[name] for name in team))})
        if named := _wrongly_named(game.said_of_winner, sums, direction):
            yield f"The sheet says that {listed(named)} won the game in {game.rounds[0].row.line}"
    if not table.having(Role.PLAYER):
        return
    for column in table.having(Role.WINNER):
        rounds = [one for game in games for one in game.rounds if one.row.line[column.index]]
        # Whoever goes out may not have the best score, but will seldom have the worst.
        worst = [
            one
            for one in rounds
            if _wrongly_named(one.row.line[column.index], one.by_name, direction)
            and not _wrongly_named(one.row.line[column.index], one.by_name, -direction)
        ]
        if len(worst) > 1 and len(worst) * 3 > len(rounds) * 2:
            yield f"{column} mostly names the player with the worst score"


def _wrongly_named(claim: str, points: Mapping[str, int], direction: int) -> list[str]:
    """The players whom the text names as winners, unless one of them has the best points."""
    text = f" {name_key(claim, 500)} "
    named = [name for name in points if re.search(rf"\W{re.escape(name_key(name))}\W", text)]
    best = max(figure * direction for figure in points.values())
    return [] if any(points[name] * direction == best for name in named) else named
