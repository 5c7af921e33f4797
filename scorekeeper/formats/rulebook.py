"""The rules in words. Every figure comes from the ruleset, so page and engine cannot disagree."""

from dataclasses import dataclass
from itertools import groupby

from scorekeeper.rules.cards import ACE, RANK_LETTERS, RANKS, Card
from scorekeeper.rules.ruleset import Aces, ByPlayers, Formula, Ruleset, Tie
from scorekeeper.rules.wording import counted, listed


@dataclass(frozen=True)
class Rule:
    heading: str
    sentences: tuple[str, ...]
    """The first states the rule; receipts and the referee quote it."""


def rulebook(rules: Ruleset) -> dict[str, Rule]:
    """By anchor. Links are made to these, so they never change."""
    parts = {
        "dealing": ("Dealing", _dealing),
        "turn": ("A turn", _turn),
        "buried-treasure": ("Buried treasure", _buried_treasure),
        "melds": ("Melds", _melds),
        "lay-offs": ("Lay-offs", _lay_offs),
        "aces": ("Aces", _aces),
        "going-out": ("Going out", _going_out),
        "card-values": ("Card values", _card_values),
        "scoring": ("Scoring", _scoring),
        "empty-stock": ("An empty stock", _empty_stock),
        "winning": ("Winning", _winning),
        "ties": ("Ties", _ties),
    }
    return {
        anchor: Rule(heading, tuple(filter(None, write(rules))))
        for anchor, (heading, write) in parts.items()
    }


def _by_players(steps: ByPlayers, noun: str) -> str:
    (_, first), *later = steps
    return "; ".join(
        [
            counted(first, noun),
            *(f"{figure} with {least} or more players" for least, figure in later),
        ]
    )


def _dealing(rules: Ruleset) -> list[str]:
    decks = (
        counted(rules.decks, "deck") if rules.decks else _by_players(rules.decks_by_players, "deck")
    )
    return [
        f"Each player is dealt {_by_players(rules.cards_by_players, 'card')}.",
        f"Play with {decks}. Take the jokers out.",
        "Everyone draws a card, and the highest deals first." * rules.draws_for_deal,
        "The player on the dealer’s left cuts." * rules.cuts,
        "The rest lie face down as the stock, with one turned up to begin the discard pile.",
        "The player on the dealer’s left starts. After each round the deal passes left, over "
        "anyone who is sitting out.",
    ]


def _turn(_: Ruleset) -> list[str]:
    return ["Draw from the stock or the discard pile, meld or lay off if you wish, then discard."]


def _buried_treasure(rules: Ruleset) -> list[str]:
    if not rules.buried_treasure:
        return ["Only the top card of the discard pile may be taken."]
    return [
        "You may take a card from deep in the discard pile, along with every card above it.",
        "You must play the buried card in that same turn.",
    ]


def _melds(_: Ruleset) -> list[str]:
    return [
        "A set is three or four cards of one rank, all in different suits, and a run is three or "
        "more cards in sequence in one suit.",
        "Even with several decks, a set never holds the same card twice, and a run has thirteen "
        "cards at most.",
    ]


def _lay_offs(rules: Ruleset) -> list[str]:
    return [
        "You may add cards to any meld on the table, so long as it stays a meld.",
        "One lay-off can open the way for the next, but every meld starts with three cards from "
        "one player.",
        "Keep your lay-offs in front of you: they score for you." * rules.counts_tables,
    ]


def _aces(rules: Ruleset) -> list[str]:
    place = {
        Aces.LOW: "The ace is low: A-2-3 is a run, but Q-K-A and K-A-2 are not.",
        Aces.HIGH_OR_LOW: "The ace is high or low: A-2-3 and Q-K-A are runs, but K-A-2 is not.",
    }[rules.aces]
    return [place, f"An ace is worth {counted(rules.value(Card(ACE)), 'point')} wherever it lies."]


def _going_out(rules: Ruleset) -> list[str]:
    return [
        "The round ends when a player has no cards left.",
        "Your last card must be a discard."
        if rules.final_discard
        else "You need not end with a discard.",
        "Cards still held count as held, even if they would make a meld.",
    ]


def _card_values(rules: Ruleset) -> list[str]:
    def worth(rank: int) -> str:
        value = rules.value(Card(rank))
        return (
            "as printed"
            if 2 <= rank <= 10 and rules.values[1:10] == (*range(2, 11),)
            else str(value)
        )

    spans = []
    for value, ranks in groupby(RANKS, worth):
        first, *others = (RANK_LETTERS[rank] for rank in ranks)
        spans.append(f"{first} to {others[-1]}: {value}" if others else f"{first}: {value}")
    return [f"{'; '.join(spans)}."]


def _scoring(rules: Ruleset) -> list[str]:
    return {
        Formula.TABLE_MINUS_HAND: [
            "You score the cards that you melded or laid off, minus the cards left in your hand.",
            "There is no bonus for going out. A score can be negative, and a player whose total "
            "is below zero is “in the hole”.",
        ],
        Formula.WINNER_TAKES_HANDS: [
            "Whoever goes out scores the cards left in all the other hands; nobody else scores.",
            "Cards on the table are worth nothing.",
        ],
    }[rules.formula]


def _empty_stock(rules: Ruleset) -> list[str]:
    return [
        {
            Formula.TABLE_MINUS_HAND: "If nobody goes out, tables and hands score as they lie.",
            Formula.WINNER_TAKES_HANDS: "If nobody goes out, the lowest hand scores its gap to "
            "each other hand, and level lowest hands split that sum, rounded down.",
        }[rules.formula],
        "When the stock runs out, either turn the discard pile over as a new stock, or agree to "
        "stop there and record that nobody went out.",
    ]


def _winning(rules: Ruleset) -> list[str]:
    ends = [
        f"once a total reaches {rules.target:,}" if rules.target else "",
        f"after {counted(rules.rounds, 'round')}" if rules.rounds else "",
        "when the players agree to stop",
    ]
    return [
        f"The game ends {listed(filter(None, ends), 'or')}, and the highest total wins.",
        "Totals are looked at only after a whole round, so it does not matter who crossed first.",
    ]


def _ties(rules: Ruleset) -> list[str]:
    at_target = {
        Tie.PLAY_ON: "play on until one player leads alone, at or above the target",
        Tie.SHARED: "they share the win",
        Tie.WENT_OUT: "the one of them who went out wins; if none did, play on",
    }[rules.tie]
    return [
        f"If the leaders are level at the target, {at_target}." * bool(rules.target),
        "Leaders who are level after an agreed number of rounds, or at an agreed stop, share the "
        "win.",
    ]
