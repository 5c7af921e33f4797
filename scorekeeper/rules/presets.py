"""The rummies on offer. A preset's key is stored with games and never changes."""

from dataclasses import replace

from scorekeeper.rules.ruleset import Aces, Formula, Ruleset

RUMMY_POINT = Ruleset(
    preset="rummy-point",
    name="Rummy Point",
    summary="Your table minus your hand, with low cards at 5, tens and pictures 10, and aces 15.",
    formula=Formula.TABLE_MINUS_HAND,
    values=(15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10),
    aces=Aces.HIGH_OR_LOW,
    cards_by_players=((2, 7), (5, 6)),
    decks_by_players=((2, 1), (5, 2)),
    target=300,
    draws_for_deal=True,
    buried_treasure=True,
    final_discard=True,
)

BASIC = Ruleset(
    preset="basic",
    name="Basic Rummy",
    summary="Whoever goes out gains the cards left in the other hands, at face value.",
    formula=Formula.WINNER_TAKES_HANDS,
    values=(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10),
    aces=Aces.LOW,
    cards_by_players=((2, 10), (3, 7), (5, 6)),
    decks_by_players=((2, 1), (7, 2)),
    target=100,
    cuts=True,
)

BASIC_MELDS = replace(
    BASIC,
    preset="basic-melds",
    name="Basic Rummy, melds count",
    summary="Your table minus your hand, at face value, with the ace worth 1.",
    formula=Formula.TABLE_MINUS_HAND,
)

PRESETS = {rules.preset: rules for rules in (RUMMY_POINT, BASIC, BASIC_MELDS)}
DEFAULT_PRESET = RUMMY_POINT.preset
