"""A stored game as the API sends it: the scored game, plus all that the pad needs to go on."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from scorekeeper.book.slips import Slips
from scorekeeper.formats.rulesets import house_rules, write_ruleset
from scorekeeper.formats.scored_game import by_name, write_scored_game
from scorekeeper.formats.slip_json import write_slip
from scorekeeper.formats.values import Json, without_none
from scorekeeper.rules.changes import find_round
from scorekeeper.rules.game import Dispute, Game, Presence
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.house_rule_notes import house_rules_in_words
from scorekeeper.wording.rulebook import rulebook


def write_stored_game(
    game: Game,
    versions: Mapping[str, list[Json]] | None = None,
    slips: Slips | None = None,
    *,
    brief: bool = False,
) -> Json:
    versions, slips = versions or {}, slips or Slips([], {})
    scored = write_scored_game(game, brief=brief)
    live = [(at, recorded) for at, recorded in enumerate(game.rounds) if not recorded.voided]
    for written, (position, recorded) in zip(scored["rounds"], live, strict=True):
        written.update(id=recorded.id, revision=recorded.revision, position=position)
        handed_in = [game.names[seat] for seat in slips.handed_in.get(recorded.id, ())]
        written.update(
            without_none(versions=versions.get(recorded.id), handed_in=handed_in or None)
        )
    undone = (find_round(game, round_id) for round_id in game.undone)
    return scored | {
        "ruleset": write_pad_rules(game.rules),
        "seats": [_write_seat(game, seat) for seat in game.seating],
        "removed": [asdict(seat) for seat in game.seats if seat.presence is Presence.REMOVED],
        "slips": [write_slip(slip, game.names) for slip in slips.waiting],
        "disputes": [_write_dispute(dispute, game.names) for dispute in game.disputes],
        "voided": [
            {"id": recorded.id, "position": position, "revision": recorded.revision}
            for position, recorded in enumerate(game.rounds)
            if recorded.voided
        ],
        "undone": [
            {
                "id": recorded.id,
                "position": game.position_of(recorded.id),
                "decks": recorded.decks,
                "scores": by_name(recorded.verdict.scores, game.names),
                "versions": versions.get(recorded.id, []),
            }
            for recorded in undone
        ],
        "seats_taken": len(game.seats),
        "positions": len(game.rounds),
        "ended_at": game.ended_at,
        **({"binned": True} if game.binned else {}),
        "chosen_dealer": None if game.chosen_dealer is None else game.names[game.chosen_dealer],
    }


def write_pad_rules(rules: Ruleset) -> Json:
    """The whole ruleset, with its house rules both as a game file gives them and in words."""
    notes = house_rules_in_words(rules)
    own_book = {"rulebook": write_rulebook(rules)} if notes else {}
    return {
        **write_ruleset(rules),
        "has_usual_deck": rules.has_usual_deck,
        "house": house_rules(rules),
        "notes": notes,
        # A phone's first visit after an upgrade runs the last release's pad, which reads these.
        "cards_by_round": [[n, one.cards] for n, one in enumerate(rules.schedule, 1) if one.cards],
        "contracts": [one.contract for one in rules.schedule if one.contract],
        **own_book,
    }


def write_rulebook(rules: Ruleset) -> Json:
    return {anchor: asdict(rule) for anchor, rule in rulebook(rules).items()}


def _write_seat(game: Game, number: int) -> Json:
    written = {"number": number, **asdict(game.seats[number])}
    written["former_names"] = [*written.pop("former_holders"), *written["former_names"]]
    has_played = any(number in (*one.verdict.scores, one.dealer) for one in game.rounds)
    return written | {"has_played": has_played}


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
        "raised_in": dispute.revision,
    }
