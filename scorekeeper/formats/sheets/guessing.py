"""Proposes a grid's layout, and lets the user's answers overrule it."""

from collections.abc import Iterator

from scorekeeper.formats.names import name_key
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.cells import is_text
from scorekeeper.formats.sheets.columns import guess_columns
from scorekeeper.formats.sheets.grid import Grid
from scorekeeper.formats.sheets.labels import Role, role_of
from scorekeeper.formats.sheets.layout import Kind, Table
from scorekeeper.formats.sheets.rows import guess_rows
from scorekeeper.formats.sheets.tables import blocks_in, side_by_side
from scorekeeper.formats.values import quoted

KEEP, OUT = "keep", "out"


def guess_tables(grid: Grid, key: str, players_down: bool | None) -> Iterator[Table]:
    """A part's key tells which way its table runs, so a choice never passes to another part."""
    for band, lines in enumerate(side_by_side(grid.lines)):
        for number, block in enumerate(blocks_in(lines, players_down)):
            if not any(line.figures for line in block.body):
                continue
            is_turned, columns = bool(block.body[0].rows), guess_columns(block)
            own = f"{key}-{band}{'down' if is_turned else 'across'}{number}"
            rows = guess_rows(block, columns)
            for at, row in enumerate(rows):
                row.key, row.guess = f"{own}-row{at}", row.kind
            for column in columns:
                column.key, column.guess = f"{own}-column{column.index}", column.role
            yield Table(own, grid, rows, columns, is_turned, band > 0, block.strays)


def overrule(table: Table, answers: Answers, is_alone: bool) -> set[str]:
    """Applies the answers to the table. Returns the keys of the headings that they matched."""
    skipped, players = (set(map(name_key, names)) for names in (answers.skip, answers.players))
    matched: set[str] = set()

    def matches(wanted: set[str], *texts: str) -> bool:
        found = wanted & set(map(name_key, filter(None, texts))) if wanted else wanted
        matched.update(found)
        return bool(found)

    corner = table.columns[0]
    heads_labels = (
        not is_alone and corner.role is not Role.PLAYER and all(map(is_text, corner.filled))
    )
    captions = [row.line.text for row in table.rows[:5] if row.kind is Kind.CAPTION] * (
        not is_alone
    )
    is_skipped = matches(skipped, *captions, corner.label * heads_labels)
    has_scores = table.having(Role.POINTS) or any(row.line.figures > 1 for row in table.rows)
    table.is_unlikely = not (is_alone or has_scores or table.having(Role.PLAYER)[1:])
    usual = OUT if is_skipped or table.is_unlikely else KEEP
    table.is_left_out = answers.parts.get(table.key, usual) == OUT

    for column in table.columns:
        is_figures = column.role is Role.PLAYER or column.doubt
        if matches(skipped, column.label, column.name):
            column.role, column.doubt = Role.OTHER, ""
        elif matches(players, column.label, column.name):
            column.role, column.doubt = Role.PLAYER, ""
        elif players and is_figures:
            column.role, column.doubt = (
                Role.OTHER if column.role is Role.PLAYER else column.role,
                "",
            )
        name = answers.parts.get(f"{column.key}-name")
        if (role := answers.parts.get(column.key, "")) in tuple(Role):
            column.role, column.doubt = Role(role), ""
        column.name = name or column.name

    is_game_skipped = False
    for row in table.rows:
        words = (
            list(filter(is_text, row.line.cells))
            if skipped and row.kind is not Kind.HEADING
            else []
        )
        if row.kind is Kind.CAPTION:
            is_game_skipped = matches(skipped, row.line.text)
        kind = answers.parts.get(row.key, Kind.OUT * (is_game_skipped or matches(skipped, *words)))
        if kind in tuple(Kind):
            row.kind, row.doubt, row.is_answered = Kind(kind), "", True
    return matched


def doubt_of_direction(table: Table) -> str:
    """With an empty corner, the words along the top or down the side may be the players."""
    corner, *others = table.columns
    labels = corner.filled
    if table.is_turned or corner.label or not table.of_kind(Kind.HEADING) or not others:
        return ""
    are_names = corner.role is Role.OTHER and all(is_text(t) and not role_of(t) for t in labels)
    if not are_names or not 1 < len(set(labels)) == len(labels) == len(corner.cells):
        return ""
    return (
        f"The players may be {others[0]} and the rest of that row, or {quoted(labels[0])} and the "
        "rest of that column."
    )
