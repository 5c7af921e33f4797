"""A score sheet as plain text."""

import unicodedata

from scorekeeper.formats.scored_game import by_name
from scorekeeper.rules.game import Game
from scorekeeper.rules.phrases import money, with_names
from scorekeeper.rules.stakes import balances, settle_up
from scorekeeper.rules.standings import Row, standings
from scorekeeper.wording.sentences import (
    how_it_ended,
    rejoin_in_words,
    rules_in_brief,
    who_deals,
    who_won,
    why_they_won,
)


def write_score_sheet(game: Game) -> str:
    names, details, result = game.names, game.details, standings(game)
    about = [
        details.title,
        game.series,
        details.place,
        details.played_on,
        rules_in_brief(game.rules),
    ]
    grid = [
        ["Round", *game.players],
        *([str(row.number), *(_cell(row, seat) for seat in game.seating)] for row in result.rows),
        ["Total", *map(str, result.totals.values())],
    ]
    flags = [
        f"Round {row.number}: {with_names(flag.text, names)} [{flag.code}]"
        for row in result.rows
        for flag in row.flags
    ]
    verdict = who_won(game, result) if result.outcome else who_deals(game)
    parts = [
        " · ".join(str(part) for part in about if part),
        _aligned(grid),
        "\n".join(
            f"{game.side_name(s)}: {result.total_of(s)}" for s in game.sides if game.has_teams
        ),
        "\n".join(
            f"Round {row.number}: {rejoin_in_words(game, row, seat)}"
            for row in result.rows
            for seat in row.rejoined
        ),
        "\n".join(flags),
        "\n".join(f"{names[line.seat]}: {line.text}, +{line.points}" for line in result.bonuses),
        f"{how_it_ended(game, result)}. {verdict}. {why_they_won(game, result)}".rstrip(),
        "\n".join(
            f"{payment.payer} pays {payment.payee} {money(payment.amount)}."
            for payment in settle_up(by_name(balances(game, result), names))
        ),
    ]
    return "\n\n".join(filter(None, parts))


def _cell(row: Row, seat: int) -> str:
    score = row.recorded.verdict.scores.get(seat)
    if score is None:
        return "."
    return str(score) if row.counted and seat not in row.ignored else f"({score})"


def _aligned(grid: list[list[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
    lines = [
        "  ".join(
            " " * (width - _width(cell)) + cell for cell, width in zip(row, widths, strict=True)
        )
        for row in grid
    ]
    rule = "  ".join("-" * width for width in widths)
    return "\n".join([lines[0], rule, *lines[1:-1], rule, lines[-1]])


def _width(text: str) -> int:
    """Columns on a terminal, where an accent takes none and a CJK character two."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
