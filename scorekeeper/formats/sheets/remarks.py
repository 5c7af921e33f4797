"""Sentences that tell the user what was left out of a table, or read as something else."""

from collections.abc import Iterator, Sequence

from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.formats.values import quoted
from scorekeeper.rules.phrases import listed

_MOST_NAMED = 8
_READINGS = {
    Role.ROUND: "Read as round numbers",
    Role.GAME: "Read as telling games apart",
    Role.TOTAL: "Read as totals",
    Role.WINNER: "Read as naming the winner",
    Role.OTHER: "Left out, as not a player’s",
}


def remarks_on(table: Table, answers: Answers) -> Iterator[str]:
    players, lines = table.having(Role.PLAYER), table.lines
    if any(column.name.startswith("Player ") and not column.label for column in players):
        yield "The sheet names no players, so they have stand-in names."
    used = [column for column in table.columns if column.filled or column.label]
    for role, reading in _READINGS.items():
        if found := [column for column in used if column.role is role]:
            yield f"{reading}: {listed(map(str, found))}."
    if extra := table.having(Role.DATE)[1:]:
        yield f"Left out, as a game has one date: {listed(map(str, extra))}."
    beside = [c for c in table.columns if c not in used]
    lines = [line for line in lines if any(line[column.index] for column in beside)]
    for reading, kinds, more in (
        ("Read as titles or dates", [Kind.CAPTION], []),
        (
            f"Read as totals, and {'not checked' if answers.ignore_totals else 'checked'}",
            [Kind.TOTAL],
            [],
        ),
        ("Left out, as not a round", [Kind.OUT], table.strays),
        ("Left out, as in no column", [], lines),
    ):
        if named := [*(row.line for row in table.of_kind(*kinds)), *more]:
            yield f"{reading}: {named_lines(named)}."


def named_lines(lines: Sequence[Line]) -> str:
    named = [f"{line} ({quoted(line.text)})" for line in lines[:_MOST_NAMED]]
    if len(lines) > _MOST_NAMED:
        named.append(f"{len(lines) - _MOST_NAMED} more")
    return listed(named)
