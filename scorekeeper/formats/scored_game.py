"""The scored game as JSON, with seats turned back into names."""

from collections.abc import Mapping, Sequence

from scorekeeper.formats.game_file import write_details
from scorekeeper.formats.house_rules import house_rules_in_words
from scorekeeper.formats.rounds import write_round
from scorekeeper.formats.rulesets import house_rules, write_rules, write_ruleset
from scorekeeper.formats.values import Json
from scorekeeper.rules.arrangement import Placed
from scorekeeper.rules.flags import Flag
from scorekeeper.rules.formulas import Line, receipts
from scorekeeper.rules.game import Dispute, Game, Presence
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import Row, standings
from scorekeeper.rules.wording import with_names


def write_scored_game(game: Game, *, stored: bool = False, brief: bool = False) -> Json:
    """A stored game also tells its rounds' ids, and all that the pad needs to carry on alone.

    A brief one leaves out of each round what the pad works out for itself.
    """
    names, result = game.names, standings(game)
    deal = game.next_deal
    scored: Json = {
        **write_details(game.details),
        "rules": write_rules(game.rules),
        "players": game.players,
        "away": [seat.name for seat in game.seats if seat.presence is not Presence.PLAYING],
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
        "provisional": result.outcome is not None and bool(game.open_disputes),
        "dealer": names[deal.dealer],
        "deal": {
            "starter": names[deal.starter],
            "cards": deal.cards,
            "decks": deal.decks,
            "contract": deal.contract,
        },
    }
    if stored:
        _add_stored_state(scored, game)
    return scored


def _add_stored_state(scored: Json, game: Game) -> None:
    live = [(at, recorded) for at, recorded in enumerate(game.rounds) if not recorded.voided]
    for written, (position, recorded) in zip(scored["rounds"], live, strict=True):
        written.update(id=recorded.id, revision=recorded.revision, position=position)
    scored.update(
        ruleset=write_pad_rules(game.rules),
        seats=[{"number": seat, **vars(game.seats[seat])} for seat in game.seating],
        disputes=[_write_dispute(dispute, game.names) for dispute in game.disputes],
        positions=len(game.rounds),
        ended_at=game.ended_at,
        chosen_dealer=None if game.chosen_dealer is None else game.names[game.chosen_dealer],
    )


def write_pad_rules(rules: Ruleset) -> Json:
    """With the house rules as a game file gives them, and in words."""
    return write_ruleset(rules) | {
        "house": house_rules(rules),
        "notes": house_rules_in_words(rules),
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
            names[seat]: [_write_line(rules, line, names) for line in receipt]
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


def _write_dispute(dispute: Dispute, names: Sequence[str]) -> Json:
    return {
        "id": dispute.id,
        "round": dispute.round_id,
        "player": None if dispute.seat is None else names[dispute.seat],
        "claim": dispute.claim,
        "by": dispute.by or None,
        "outcome": dispute.settlement,
        "note": dispute.note,
        "agreed": [names[seat] for seat in dispute.agreed],
        "revision": dispute.corrected_in,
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
