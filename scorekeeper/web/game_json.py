"""A stored game as the API sends it: the scored game, plus all that the pad needs to go on."""

from collections.abc import Sequence

from scorekeeper.formats.rulesets import house_rules, write_ruleset
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.values import Json
from scorekeeper.rules.game import Dispute, Game
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.house_rules import house_rules_in_words


def write_stored_game(game: Game, *, brief: bool = False) -> Json:
    scored = write_scored_game(game, brief=brief)
    live = [(at, recorded) for at, recorded in enumerate(game.rounds) if not recorded.voided]
    for written, (position, recorded) in zip(scored["rounds"], live, strict=True):
        written.update(id=recorded.id, revision=recorded.revision, position=position)
    return scored | {
        "ruleset": write_pad_rules(game.rules),
        "seats": [{"number": seat, **vars(game.seats[seat])} for seat in game.seating],
        "disputes": [_write_dispute(dispute, game.names) for dispute in game.disputes],
        "voided": [
            {"id": recorded.id, "position": position}
            for position, recorded in enumerate(game.rounds)
            if recorded.voided
        ],
        "positions": len(game.rounds),
        "ended_at": game.ended_at,
        "chosen_dealer": None if game.chosen_dealer is None else game.names[game.chosen_dealer],
    }


def write_pad_rules(rules: Ruleset) -> Json:
    """The whole ruleset, with its house rules both as a game file gives them and in words."""
    return write_ruleset(rules) | {
        "house": house_rules(rules),
        "notes": house_rules_in_words(rules),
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
