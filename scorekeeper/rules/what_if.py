"""The same cards, scored under other rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Round
from scorekeeper.rules.ruleset import Ruleset, Tie
from scorekeeper.rules.standings import Standings, standings


@dataclass(frozen=True)
class WhatIf:
    game: Game
    result: Standings
    lacking: dict[int, str]
    """By round number, why a round cannot be scored under these rules. It is left out."""

    @property
    def has_nothing(self) -> bool:
        return bool(self.lacking) and len(self.lacking) == len(self.result.rows)


def alternatives(
    game: Game, on_offer: Mapping[str, Ruleset], earlier: Sequence[Ruleset] = ()
) -> dict[str, Ruleset]:
    """The other rulesets that allow this many players, with those that the game has had first.

    `earlier` is those, the latest first. The latest of a name takes the place of the one on offer,
    so that switching back restores the rules exactly.
    """
    own, keys = game.rules, {rules.name: key for key, rules in on_offer.items()}
    found = {
        keys.pop(rules.name, f"earlier-{number}"): rules
        for number, rules in enumerate(dict.fromkeys(one for one in earlier if one != own), 1)
    }
    for key, other in on_offer.items():
        if key not in found and (other.name, other.scoring) != (own.name, own.scoring):
            found[key] = _with_own_choices(other, own)
    return {key: rules for key, rules in found.items() if _could_be_played(game, rules)}


def _could_be_played(game: Game, rules: Ruleset) -> bool:
    if len(game.seats) > rules.most_players or (game.has_teams and not rules.takes_teams):
        return False
    entries = (
        entry for recorded in game.live_rounds for entry in recorded.entered.entries.values()
    )
    return rules.traits.has_cards or all(entry.score is not None for entry in entries)


def _with_own_choices(other: Ruleset, own: Ruleset) -> Ruleset:
    """Other rules keep their own ending, unless the players chose no target or set the rounds."""
    usual = PRESETS[own.preset]
    is_endless = own.target is None and (usual.target or own.rounds is None)
    other = replace(other, target=None, rounds=None, elimination=False) if is_endless else other
    return replace(
        other,
        rounds=own.rounds if own.rounds not in (None, usual.rounds) else other.rounds,
        decks=own.decks or other.decks,
        tie=other.tie if own.tie is Tie.PLAY_ON else own.tie,
    )


def what_if(game: Game, rules: Ruleset, scorer: Scorer) -> WhatIf:
    if rules == game.rules:
        return WhatIf(game, standings(game), {})
    rounds, lacking, number = [], {}, 0
    for recorded in game.rounds:
        if not recorded.voided:
            number += 1
        round_ = _carried_over(recorded, game.rules, rules)
        round_ = replace(round_, wild=rules.scheduled_wild(max(1, number)))
        lack = what_is_lacking(round_, game.rules, rules)
        if lack and not recorded.voided:
            lacking[number] = lack
        verdict = scorer.judge(rules, Round({}) if lack else round_, recorded.decks)
        rounds.append(replace(recorded, verdict=verdict))
    rescored = replace(game, rules=rules, rounds=tuple(rounds))
    return WhatIf(rescored, standings(rescored), lacking)


def why_no_switch(game: Game, rules: Ruleset) -> str | None:
    """Why a switch to these rules would be refused, or None if it would not."""
    try:
        for number, recorded in enumerate(game.live_rounds, 1):
            with within(f"round {number}"):
                refuse_unscorable(rules, replace(recorded.entered, wild=None), game.names)
    except InputError as error:
        return str(error)
    return None


def _carried_over(recorded: RecordedRound, played_under: Ruleset, other: Ruleset) -> Round:
    needs_arranging = played_under.traits.has_showdown and not other.traits.has_showdown
    round_ = recorded.scored if needs_arranging else recorded.entered
    if other.traits.ends_by_knock and not round_.finisher_unclear:
        return replace(round_, out=round_.finisher, out_stated=True)
    return round_


def what_is_lacking(round_: Round, played_under: Ruleset, other: Ruleset) -> str | None:
    """Why a round cannot be scored under the other rules, or None if it can.

    Typed points were counted under the original rules, so they need the same card values.
    """
    if played_under.scoring == other.scoring or not other.traits.has_cards:
        return None
    entries = round_.played.values()
    same_values = _values(played_under) == _values(other)
    if round_.has_scores:
        return "given as final scores"
    for entry in entries:
        if (instead := entry.in_place_of_hand) and not instead.is_asked(other):
            return f"given with a {instead.label.lower()}"
    cards = [card for entry in entries for card in entry.all_cards]
    if cards and played_under.traits.has_wild_cut != other.traits.has_wild_cut:
        return "played without a cut" if other.traits.has_wild_cut else "played with a cut"
    if any(card != JOKER and card.rank < other.lowest_rank for card in cards):
        return "played with cards that this pack lacks"
    if not other.jokers and JOKER in cards:
        return "played with a joker"
    if round_.finisher_unclear and (other.out_bonus or not other.traits.counts_own_hand):
        return "recorded without saying who went out"
    if round_.out is not None and len(entries) < len(other.seats_in_every_round):
        return "recorded without both hands"
    if other.upcard_rules and round_.out is not None and round_.upcard is None:
        return "recorded without an upcard"
    if not same_values and any(entry.hand_points for entry in entries):
        return "given with a hand as points"
    if other.traits.counts_tables:
        same_values &= played_under.low_ace == other.low_ace
        if not same_values and any(entry.table_points for entry in entries):
            return "given with a table as points"
        # If the original rules did not score tables, a missing table is unknown rather than empty.
        if not played_under.traits.counts_tables and any(
            entry.table is None and entry.table_points is None for entry in entries
        ):
            return "recorded without every table"
    return None


def _values(rules: Ruleset) -> tuple[object, ...]:
    return rules.values, rules.joker_value if rules.jokers else None, rules.wild_value
