"""Converts games, rounds and changes to and from the JSON columns. Players are seat numbers.

This is a stored format: every later release reads it. It is trusted, so nothing is validated.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from scorekeeper.formats.notation import WRITTEN_CARDS, write_cards
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.rulesets import write_ruleset
from scorekeeper.formats.values import Json
from scorekeeper.rules.arrangement import Arrangement, Meld, Placed
from scorekeeper.rules.cards import Cards
from scorekeeper.rules.changes import Change
from scorekeeper.rules.extras import ENTRY_EXTRAS, ROUND_EXTRAS
from scorekeeper.rules.flags import Code, Flag
from scorekeeper.rules.game import (
    Departure,
    Details,
    Dispute,
    Game,
    Presence,
    RecordedRound,
    Seat,
    Settlement,
    Stake,
)
from scorekeeper.rules.limits import MAX_SEATS
from scorekeeper.rules.referee import Verdict
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import Aces, Ruleset, ScheduledRound, Tie, figure_for
from scorekeeper.rules.traits import Formula

_SEAT_KEYS = [str(seat) for seat in range(MAX_SEATS)]
_BY_ROUND_KEYS = ("schedule", "cards_by_round", "contracts")
_CHANGES = {change.type: change for change in Change.__subclasses__()}


def dump_game(game: Game) -> Json:
    """A game as JSON, without its rounds and names, which have tables of their own."""
    return {
        "rules": write_ruleset(game.rules),
        "seats": [
            [seat.presence, seat.starting_score, seat.joined_at, *seat.former_holders]
            for seat in game.seats
        ],
        "teams": [seat.team for seat in game.seats],
        "departures": [list(map(vars, seat.departures)) for seat in game.seats],
        "joined_after_end": [at for at, seat in enumerate(game.seats) if seat.joined_after_end],
        "removed": [seat.name for seat in game.seats if seat.presence is Presence.REMOVED],
        "seating": game.seating,
        "chosen_dealer": game.chosen_dealer,
        "ended_at": game.ended_at,
        "disputes": [vars(dispute) for dispute in game.disputes],
        "details": vars(game.details),
        "binned": game.binned,
        "undone": game.undone,
        "series": game.series,
        "stake": _dumped(game.stake),
        "follows": game.follows,
    }


def load_game(
    state: Json, names: Iterable[tuple[str, Sequence[str]]], rounds: Iterable[RecordedRound] = ()
) -> Game:
    """`names` has the present and former names of each seat whose player was not removed."""
    seated, removed = iter(names), ((name, ()) for name in state.get("removed", ()))
    seats = []
    for number, (presence, score, joined_at, *holders) in enumerate(state["seats"]):
        name, former = next(removed if presence == Presence.REMOVED else seated)
        seat = Seat(name, tuple(former), Presence(presence), score, joined_at, tuple(holders))
        seat = replace(seat, joined_after_end=number in state.get("joined_after_end", ()))
        team = state["teams"][number] if "teams" in state else None
        departures = state["departures"][number] if "departures" in state else ()
        seats.append(
            replace(seat, team=team, departures=tuple(Departure(**one) for one in departures))
        )
    return Game(
        rules=load_ruleset(state["rules"]),
        seats=tuple(seats),
        seating=tuple(state["seating"]),
        chosen_dealer=state["chosen_dealer"],
        rounds=tuple(rounds),
        ended_at=state["ended_at"],
        disputes=tuple(Dispute(**_revived(dispute)) for dispute in state["disputes"]),
        details=Details(**state["details"]),
        binned=state["binned"],
        undone=tuple(state.get("undone", ())),
        series=state.get("series", ""),
        stake=_load_stake(state.get("stake")),
        follows=state.get("follows", ""),
    )


def load_ruleset(stored: Json) -> Ruleset:
    plain: Json = {"cards": stored.get("cards"), "wild": tuple(stored.get("wild", ()))}
    rest = {key: value for key, value in stored.items() if key not in (*plain, *_BY_ROUND_KEYS)}
    return Ruleset(**_revived(rest), **plain, schedule=_load_schedule(stored))


def _load_schedule(stored: Json) -> tuple[ScheduledRound, ...]:
    if "schedule" in stored:
        return tuple(ScheduledRound(**one) for one in stored["schedule"])
    # Releases up to 0.2.0 stored the contracts and the cards dealt apart.
    return tuple(
        ScheduledRound(figure_for(number, stored["cards_by_round"]), contract=contract)
        for number, contract in enumerate(stored.get("contracts", ()), 1)
    )


def dump_recorded(recorded: RecordedRound) -> Json:
    verdict = recorded.verdict
    return {
        "entered": dump_round(recorded.entered),
        "dealer": recorded.dealer,
        "decks": recorded.decks,
        "revision": recorded.revision,
        "replaces": recorded.replaces,
        "scores": list(verdict.scores.items()),
        "flags": [[f.code, f.text, f.seats, write_cards(f.cards), f.side] for f in verdict.flags],
        "melds": [[meld.owner, _dump_placed(meld.placed)] for meld in verdict.arrangement.melds],
        "loose": _dump_placed(verdict.arrangement.loose),
        "checked": verdict.arrangement.checked,
        "mismarked": _dump_placed(verdict.arrangement.mismarked),
        "settled": verdict.settled and dump_round(verdict.settled),
    }


def load_recorded(round_id: str, voided: bool, state: Json) -> RecordedRound:
    arrangement = Arrangement(
        tuple(Meld(owner, _load_placed(placed)) for owner, placed in state["melds"]),
        _load_placed(state["loose"]),
        state["checked"],
        _load_placed(state.get("mismarked", ())),
    )
    flags = tuple(
        Flag(Code(code), text, tuple(seats), _load_cards(cards), side)
        for code, text, seats, cards, side in state["flags"]
    )
    return RecordedRound(
        id=round_id,
        entered=load_round(state["entered"]),
        dealer=state["dealer"],
        decks=state["decks"],
        verdict=Verdict(
            dict(state["scores"]),
            flags,
            arrangement,
            state["settled"] and load_round(state["settled"]),
        ),
        revision=state["revision"],
        voided=voided,
        replaces=state.get("replaces"),
    )


def dump_change(change: Change) -> Json:
    return {field: _dumped(value) for field, value in vars(change).items()}


def load_change(event_type: str, payload: Json) -> Change:
    return _CHANGES[event_type](**_revived(payload))


def _dumped(value: object) -> object:
    if isinstance(value, Round):
        return dump_round(value)
    if isinstance(value, Details | Stake):
        return vars(value)
    return write_ruleset(value) if isinstance(value, Ruleset) else value


def _load_stake(stored: Json | None) -> Stake | None:
    return Stake(**stored) if stored else None


def dump_round(round_: Round) -> Json:
    return write_round(round_, _SEAT_KEYS)


def load_round(stored: Json) -> Round:
    entries = {int(seat): Entry(**_revived(entry)) for seat, entry in stored["entries"].items()}
    seats = {key: int(stored[key]) for key in ("out", "dealer") if stored.get(key) is not None}
    fields: Json = {**_revived(stored), **seats, "entries": entries}
    return Round(**fields, out_stated="out" in stored)


def _load_cards(written: str) -> Cards:
    return tuple(map(WRITTEN_CARDS.__getitem__, written.split()))


def _dump_placed(cards: Iterable[Placed]) -> list[list[object]]:
    return [[str(p.card), p.seat, *([str(p.stands_for)] if p.stands_for else [])] for p in cards]


def _load_placed(stored: Iterable[Sequence[Any]]) -> tuple[Placed, ...]:
    return tuple(_placed(*one) for one in stored)


@cache
def _placed(card: str, seat: int, stands_for: str = "") -> Placed:
    return Placed(WRITTEN_CARDS[card], seat, WRITTEN_CARDS.get(stands_for))


def _pairs(stored: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, stored))


def _revived(stored: Json) -> Json:
    return {
        key: _REVIVERS[key](value) if key in _REVIVERS else value for key, value in stored.items()
    }


# How to rebuild the fields whose types JSON loses. A name means one thing wherever it is stored,
# except for a ruleset's `cards` and `wild`, which `load_ruleset` reads itself.
_REVIVERS: dict[str, Callable[[Any], object]] = {
    "aces": Aces,
    "agreed": tuple,
    "cards": _load_cards,
    "cards_by_players": _pairs,
    "decks_by_players": _pairs,
    "details": lambda stored: Details(**stored),
    "entered": load_round,
    "formula": Formula,
    "hand": _load_cards,
    "options": _revived,
    "presence": Presence,
    "rules": load_ruleset,
    "seating": tuple,
    "settlement": lambda stored: stored and Settlement(stored),
    "stake": _load_stake,
    "table": lambda written: tuple(_load_cards(group) for group in written.split("/") if group),
    "tie": Tie,
    "values": tuple,
    "wild": lambda rank: rank or "",
    **{e.key: WRITTEN_CARDS.__getitem__ for e in (*ROUND_EXTRAS, *ENTRY_EXTRAS) if e.is_card},
}
