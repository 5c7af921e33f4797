"""The rummies on offer. A preset's key is stored with games and never changes."""

from dataclasses import replace

from scorekeeper.rules.cards import KING, RANK_LETTERS
from scorekeeper.rules.ruleset import Aces, Ruleset, ScheduledRound
from scorekeeper.rules.traits import Formula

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

RUMMY_500 = Ruleset(
    preset="rummy-500",
    name="500 Rum",
    summary="Your table minus your hand, with jokers. An ace is 15, or 1 when low in a run.",
    formula=Formula.TABLE_MINUS_HAND,
    values=(15, *BASIC.values[1:]),
    aces=Aces.HIGH_OR_LOW,
    cards_by_players=((2, 13), (3, 7)),
    decks_by_players=((2, 1), (5, 2)),
    target=500,
    jokers=2,
    low_ace=1,
    buried_treasure=True,
)

GIN = Ruleset(
    preset="gin",
    name="Gin Rummy",
    summary="For two. Knock with little deadwood and gain the gap, or go gin for a bonus.",
    formula=Formula.GIN,
    values=BASIC.values,
    aces=Aces.LOW,
    cards_by_players=((2, 10),),
    decks_by_players=((2, 1),),
    target=100,
    most_players=2,
)

OKLAHOMA_GIN = replace(
    GIN,
    preset="oklahoma-gin",
    name="Oklahoma Gin",
    summary="Gin in which the upcard sets the knock limit, and a spade doubles the hand.",
    target=150,
    upcard_rules=True,
)

_CONTRACTS = ("SS", "SR", "RR", "SSS", "SSR", "SRR", "RRR")


def _contracts_dealing(*cards: int) -> tuple[ScheduledRound, ...]:
    rounds = zip(cards, _CONTRACTS, strict=True)
    return tuple(ScheduledRound(dealt, contract=contract) for dealt, contract in rounds)


CONTRACT = Ruleset(
    preset="contract",
    name="Contract Rummy",
    summary="A contract to meld in each round. Cards left in hand count against you: lowest wins.",
    formula=Formula.PENALTY,
    values=RUMMY_500.values,
    aces=Aces.HIGH_OR_LOW,
    cards_by_players=((2, 10),),
    schedule=_contracts_dealing(10, 10, 10, 12, 12, 12, 12),
    decks_by_players=((2, 2), (5, 3)),
    target=None,
    rounds=7,
    jokers=2,
    smallest_run=4,
    free_sets=True,
)

ONZE = replace(
    CONTRACT,
    preset="onze",
    name="Onze",
    summary="Contract Rummy with eleven cards, and red aces wild. Lowest wins.",
    aces=Aces.LOW,
    cards_by_players=((2, 11),),
    schedule=_contracts_dealing(11, 11, 11, 11, 11, 11, 13),
    decks_by_players=((2, 2), (8, 3)),
    wild=("AH", "AD"),
    caveat="No published table of Onze’s card values was found, so these are Contract Rummy’s. "
    "To change them, make house rules of it.",
)

INDIAN = Ruleset(
    preset="indian",
    name="Indian Rummy",
    summary="Thirteen cards and a wild rank. Declare or drop: the last one left in the pool wins.",
    formula=Formula.SHOW,
    values=(10, *BASIC.values[1:]),
    aces=Aces.HIGH_OR_LOW,
    cards_by_players=((2, 13),),
    decks_by_players=((2, 2), (7, 3)),
    target=201,
    jokers=2,
    joker_value=0,
    elimination=True,
)

THREE_THIRTEEN = Ruleset(
    preset="three-thirteen",
    name="Three Thirteen",
    summary="Eleven rounds, from three cards to thirteen, each with its wild rank. Lowest wins.",
    formula=Formula.PENALTY,
    values=BASIC.values,
    aces=Aces.LOW,
    cards_by_players=((2, 3),),
    schedule=tuple(ScheduledRound(cards, RANK_LETTERS[cards]) for cards in range(3, KING + 1)),
    decks_by_players=((2, 1), (3, 2), (5, 3)),
    target=None,
    rounds=11,
    free_sets=True,
    wilds_meld_alone=True,
    has_last_turn=True,
    caveat="Tables differ: many count the pictures as 11, 12 and 13. House rules can set that.",
)

FIVE_CROWNS = replace(
    THREE_THIRTEEN,
    preset="five-crowns",
    name="Five Crowns",
    summary="Eleven rounds with the five-suited pack. Wilds are 20 and jokers 50. Lowest wins.",
    values=(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13),
    decks_by_players=((2, 2),),
    suits=5,
    lowest_rank=3,
    jokers=3,
    joker_value=50,
    wild_value=20,
    caveat="",
)

ROMME = Ruleset(
    preset="romme",
    name="Rommé",
    summary="Thirteen cards from two decks. An ace in hand costs 11 and a joker 20. Lowest wins.",
    formula=Formula.PENALTY,
    values=(11, *BASIC.values[1:]),
    aces=Aces.HIGH_OR_LOW,
    cards_by_players=((2, 13),),
    decks_by_players=((2, 2), (7, 3)),
    target=500,
    jokers=3,
    joker_value=20,
)

ANY_HIGH = Ruleset(
    preset="any-high",
    name="Any game: highest wins",
    summary="Only the numbers, for a game such as Canasta or Rummikub. The highest total wins.",
    formula=Formula.HIGHEST_SCORE,
    values=(0,) * KING,
    aces=Aces.LOW,
    cards_by_players=((2, 0),),
    decks_by_players=((2, 1),),
    target=None,
)

ANY_LOW = replace(
    ANY_HIGH,
    preset="any-low",
    name="Any game: lowest wins",
    summary="Only the numbers, for a game such as Hearts or Phase 10. The lowest total wins.",
    formula=Formula.LOWEST_SCORE,
)

PRESETS = {
    rules.preset: rules
    for rules in (
        RUMMY_POINT,
        BASIC,
        BASIC_MELDS,
        RUMMY_500,
        GIN,
        OKLAHOMA_GIN,
        CONTRACT,
        ONZE,
        INDIAN,
        THREE_THIRTEEN,
        FIVE_CROWNS,
        ROMME,
        ANY_HIGH,
        ANY_LOW,
    )
}
DEFAULT_PRESET = RUMMY_POINT.preset

HIGHER_GIN_BONUSES = {"gin_bonus": 25, "big_gin_bonus": 31, "undercut_bonus": 25, "box_bonus": 25}
