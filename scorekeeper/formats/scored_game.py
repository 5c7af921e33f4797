"""The scored game as JSON, with seats turned back into names."""

from collections.abc import Mapping, Sequence

from scorekeeper.formats.attendance import write_left_after
from scorekeeper.formats.game_file import write_details, write_stake
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.rulesets import write_rules
from scorekeeper.formats.values import Json
from scorekeeper.rules.arrangement import Placed
from scorekeeper.rules.flags import Flag
from scorekeeper.rules.formulas import Line, receipts
from scorekeeper.rules.game import Game, Presence
from scorekeeper.rules.phrases import with_names
from scorekeeper.rules.places import places
from scorekeeper.rules.round import rules_for
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.stakes import balances
from scorekeeper.rules.standings import Row, standings


def write_scored_game(game: Game, *, brief: bool = False) -> Json:
    """With `brief`, each round leaves out what the pad can work out for itself."""
    names, result = game.names, standings(game)
    deal, is_owed = game.deal_without(result.eliminated), game.stake and result.outcome
    eliminated = [names[seat] for seat in result.eliminated]
    teams = [
        {"players": [names[seat] for seat in side], "total": result.total_of(side)}
        for side in game.sides
    ]
    return {
        **write_details(game.details),
        "series": game.series or None,
        "stake": write_stake(game.stake),
        **({"follows": game.follows} if game.follows else {}),
        "rules": write_rules(game.rules),
        "players": game.players,
        "away": game.names_of(Presence.LEFT),
        "left_after": write_left_after(game),
        "sitting_out": game.names_of(Presence.SITTING_OUT),
        **({"eliminated": eliminated} if game.rules.elimination else {}),
        **({"teams": teams} if game.has_teams else {}),
        "rounds": [
            _write_row(row, names) | ({} if brief else _write_working(game.rules, row, names))
            for row in result.rows
        ],
        "totals": by_name(result.totals, names),
        "final_totals": by_name(result.final_totals, names),
        "bonuses": [_write_line(game.rules, line, names) for line in result.bonuses],
        "finished": result.outcome is not None,
        "ending": result.outcome and result.outcome.ending,
        "winners": [names[seat] for seat in result.winners],
        **({"places": by_name(places(game, result), names)} if result.outcome else {}),
        "provisional": result.outcome is not None and bool(game.open_disputes),
        **({"balances": by_name(balances(game, result), names)} if is_owed else {}),
        "dealer": names[deal.dealer],
        "deal": {
            "starter": names[deal.starter],
            "cards": deal.cards,
            "decks": deal.decks,
            "contract": deal.contract,
            **({"wild": deal.wild} if deal.wild else {}),
        },
    }


def by_name(points: Mapping[int, int], names: Sequence[str]) -> dict[str, int]:
    return {names[seat]: figure for seat, figure in points.items()}


def _write_row(row: Row, names: Sequence[str]) -> Json:
    recorded = row.recorded
    finisher, verdict = recorded.entered.finisher, recorded.verdict
    written = {
        "number": row.number,
        **write_round(recorded.entered, names),
        "out": None if finisher is None else names[finisher],
        "dealer": names[recorded.dealer],
        "decks": recorded.decks,
        "scores": by_name(recorded.verdict.scores, names),
        "flags": [_write_flag(flag, names) for flag in row.flags],
    }
    if row.rejoined:
        written["rejoined_at"] = {names[s]: one.back_at for s, one in row.rejoined.items()}
    if verdict.settled:
        written["settled"] = write_round(verdict.settled, names)
    if wilds := verdict.arrangement.wilds:
        written["wilds"] = [
            _write_placed(p, names) | {"stands_for": str(p.stands_for)} for p in wilds
        ]
    return written


def _write_working(rules: Ruleset, row: Row, names: Sequence[str]) -> Json:
    recorded, arrangement = row.recorded, row.recorded.verdict.arrangement
    return {
        "totals": by_name(row.totals, names),
        "counted": row.counted,
        "receipts": {
            names[seat]: [
                _write_line(rules_for(rules, recorded.entered), line, names) for line in receipt
            ]
            for seat, receipt in receipts(rules, recorded.scored).items()
        },
        "melds": [
            {
                "kind": meld.kind,
                "player": names[meld.owner],
                "cards": [str(card) for card in meld.cards],
                "lay_offs": [_write_placed(p, names) for p in meld.placed if p.seat != meld.owner],
            }
            for meld in arrangement.melds
        ],
        "loose": [_write_placed(placed, names) for placed in arrangement.loose],
    }


def _write_flag(flag: Flag, names: Sequence[str]) -> Json:
    return {
        "code": flag.code,
        "message": with_names(flag.text, names),
        "players": [names[seat] for seat in flag.seats],
        "cards": [str(card) for card in flag.cards],
        "side": flag.side or None,
    }


def _write_line(rules: Ruleset, line: Line, names: Sequence[str]) -> Json:
    return {
        "kind": line.kind,
        "text": with_names(line.text, names),
        "points": line.points,
        "player": names[line.seat],
        "cards": [str(card) for card in line.cards],
        "values": [rules.value(card) for card in line.cards],
    }


def _write_placed(placed: Placed, names: Sequence[str]) -> Json:
    return {"card": str(placed.card), "player": names[placed.seat]}
