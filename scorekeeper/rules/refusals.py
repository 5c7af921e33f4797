"""Rounds that cannot be scored at all. Anything else that is wrong with a round is a flag."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rules.cards import JOKER, RANK_LETTERS, RANK_WORDS, Card, Cards, shown
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.extras import ENTRY_EXTRAS
from scorekeeper.rules.limits import MAX_CARDS, MAX_GIN_HAND, TOO_MANY_CARDS
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.ruleset import CARDS_IN_A_SHOW, Ruleset


def refuse_entries(rules: Ruleset, round_: Round, names: Sequence[str]) -> None:
    """Refuses what is wrong whatever the rest of the round turns out to be."""
    if sum(len(entry.all_cards) for entry in round_.entries.values()) > MAX_CARDS:
        raise InputError(TOO_MANY_CARDS)
    for seat, entry in round_.entries.items():
        with within(names[seat]):
            _refuse_entry(rules, entry)
    if round_.out is not None and round_.played[round_.out].in_place_of_hand:
        raise InputError(
            "whoever declared cannot have dropped or shown wrongly.", names[round_.out]
        )


def refuse_unscorable(rules: Ruleset, round_: Round, names: Sequence[str]) -> None:
    refuse_entries(rules, round_, names)
    if round_.wild:
        with within("wild"):
            refuse_wild_rank(round_.wild, rules)
    if rules.traits.has_wild_cut:
        _refuse_unknown_cut(rules, round_)
    if not rules.traits.counts_own_hand:
        _refuse_some_scores(rules, round_, names)
    if rules.traits.ends_by_knock:
        _refuse_unknown_knock(rules, round_, names)
    has_bonus = rules.out_bonus or (rules.going_rummy and round_.rummy)
    if round_.finisher_unclear and (has_bonus or not rules.traits.counts_own_hand):
        empty_handed = listed(names[seat] for seat in round_.empty_handed)
        raise InputError(f"{empty_handed} hold nothing. Say who went out.", "out")


def refuse_headcount(rules: Ruleset, players: int) -> None:
    if players > rules.most_players:
        raise InputError(f"{rules.name} is for {rules.most_players} players, not {players}.")


def refuse_teams(rules: Ruleset) -> None:
    if not rules.takes_teams:
        why = "players go out one by one" if rules.elimination else "one player takes the points"
        raise InputError(f"{rules.name} cannot be played in teams, since {why}.", "teams")


def refuse_endless_pool(rules: Ruleset) -> None:
    if rules.elimination and rules.target is None:
        raise InputError("players go out at the target, so give one or do without elimination.")


def refuse_bare(cards: Cards) -> None:
    if bare := [card for card in cards if card.is_bare]:
        raise InputError(f"melds depend on suits, so give one for {shown(bare)}, as in 7H.")


def refuse_jokers(cards: Cards, rules: Ruleset) -> None:
    if JOKER in cards and not rules.jokers:
        raise InputError(f"{rules.name} has no jokers, so a JOKER has no value.")
    for card in cards:
        if card != JOKER and card.rank < rules.lowest_rank:
            raise InputError(f"{rules.name} is played without {RANK_WORDS[card.rank]}s.")


def refuse_wild_rank(letter: str, rules: Ruleset) -> None:
    if not rules.traits.has_cards:
        raise InputError(f"{rules.name} keeps only numbers, so nothing in it is wild.")
    refuse_jokers((Card(RANK_LETTERS.index(letter)),), rules)


def _refuse_entry(rules: Ruleset, entry: Entry) -> None:
    table = None if entry.table is None else entry.table_cards
    sides = (("table", table, entry.table_points), ("hand", entry.hand, entry.hand_points))
    for side, cards, points in sides:
        if not rules.traits.has_cards and (cards, points) != (None, None):
            raise InputError(f"{rules.name} keeps only numbers. Give a “score”.", side)
        if cards is not None and points is not None:
            raise InputError(f"give cards or points (“{side}” or “{side}_points”), not both.", side)
        if entry.score is not None and (cards, points) != (None, None):
            raise InputError(f"give a final score or a {side}, not both.", "score")
        with within(side):
            refuse_jokers(cards or (), rules)
    for extra in ENTRY_EXTRAS:
        if getattr(entry, extra.key) and not extra.is_asked(rules):
            raise InputError(f"these rules have no {extra.label.lower()}.", extra.key)
    instead = entry.in_place_of_hand
    if instead and _what_was_held(entry) != Entry(**{instead.key: getattr(entry, instead.key)}):
        raise InputError(
            f"a {instead.label.lower()} takes the place of a hand or a score, so give only one.",
            instead.key,
        )
    if entry.cards is not None:
        with within("cards"):
            _refuse_whole_hand(rules, entry, entry.cards)


def _what_was_held(entry: Entry) -> Entry:
    return replace(entry, adjust=0, note="", rejoin=False)


def _refuse_unknown_cut(rules: Ruleset, round_: Round) -> None:
    if round_.cut is None and any(entry.all_cards for entry in round_.entries.values()):
        raise InputError("cards need the cut, which says what is wild.", "cut")
    with within("cut"):
        refuse_jokers((round_.cut,) if round_.cut else (), rules)


def _refuse_whole_hand(rules: Ruleset, entry: Entry, cards: Cards) -> None:
    if not rules.traits.has_cards:
        raise InputError(f"{rules.name} keeps only numbers. Give a “score”.")
    if not rules.traits.has_showdown:
        raise InputError(
            "a whole unsorted hand is for Gin or Indian Rummy. Give a table and a hand."
        )
    if _what_was_held(entry) != Entry(cards=cards):
        raise InputError("give the whole hand, or else a table, a hand or a score, but not both.")
    if rules.traits.needs_sequences:
        if len(cards) != CARDS_IN_A_SHOW:
            raise InputError(f"a whole hand has thirteen cards, not {len(cards)}.")
    elif not 0 < len(cards) <= MAX_GIN_HAND:
        raise InputError(f"a whole hand has ten cards, or eleven for big gin, not {len(cards)}.")
    refuse_bare(cards)
    refuse_jokers(cards, rules)


def _refuse_unknown_knock(rules: Ruleset, round_: Round, names: Sequence[str]) -> None:
    if round_.has_scores or (round_.out_stated and round_.out is None):
        return
    if round_.out is None:
        raise InputError("say who knocked, or that nobody did in a drawn hand.", "out")
    for seat in rules.seats_in_every_round:
        if seat not in round_.played:
            raise InputError("give this player’s deadwood, which the score needs.", names[seat])
    if rules.upcard_rules and (round_.upcard is None or round_.upcard.is_bare):
        raise InputError(f"a knock in {rules.name} needs the upcard, with its suit.", "upcard")
    with within("upcard"):
        refuse_jokers((round_.upcard,) if round_.upcard else (), rules)


def _refuse_some_scores(rules: Ruleset, round_: Round, names: Sequence[str]) -> None:
    typed = [seat for seat, entry in round_.entries.items() if entry.score is not None]
    if 0 < len(typed) < len(round_.entries):
        raise InputError(
            f"in {rules.name} a score comes from the other players’ hands, so give a final score "
            f"for everyone or for no one, not just for {listed(names[seat] for seat in typed)}."
        )
