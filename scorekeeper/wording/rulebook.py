"""The rules in words. Every figure comes from the ruleset, so page and engine cannot disagree."""

from dataclasses import dataclass
from itertools import groupby

from scorekeeper.rules.cards import ACE, RANK_LETTERS, RANK_WORDS, Card
from scorekeeper.rules.phrases import contract_in_words, counted, listed, signed, wild_in_words
from scorekeeper.rules.ruleset import Aces, Ruleset, Scale, ScheduledRound, Tie
from scorekeeper.rules.traits import Formula
from scorekeeper.wording.house_rule_notes import wild_cards
from scorekeeper.wording.indian_rulebook import declaration_rules

_WITHOUT_CARDS = ("note", "schedule", "scoring", "winning", "elimination", "ties", "teams")


@dataclass(frozen=True)
class Rule:
    heading: str
    sentences: tuple[str, ...]
    """The first states the rule; receipts and the referee quote it."""


def rulebook(rules: Ruleset) -> dict[str, Rule]:
    """Each rule by its anchor. Links point to the anchors, so they must never change."""
    parts = {
        "note": ("Our rules", _note),
        "dealing": ("Dealing", _dealing),
        "schedule": ("Round by round", _schedule),
        "turn": ("A turn", _turn),
        "buried-treasure": ("Buried treasure", _buried_treasure),
        "melds": ("Melds", _melds),
        "lay-offs": ("Lay-offs", _lay_offs),
        "aces": ("Aces", _aces),
        "wild-cards": ("Wild cards", _wild_cards),
        "contracts": ("Contracts", _contracts),
        "going-out": ("Going out", _going_out),
        "card-values": ("Card values", _card_values),
        "scoring": ("Scoring", _scoring),
        "empty-stock": ("An empty stock", _empty_stock),
        "winning": ("Winning", _winning),
        "elimination": ("Elimination", _elimination),
        "ties": ("Ties", _ties),
        "teams": ("Teams", _teams),
    }
    if not rules.traits.has_cards:
        parts = {anchor: part for anchor, part in parts.items() if anchor in _WITHOUT_CARDS}
    own = declaration_rules(rules) if rules.traits.needs_sequences else {}
    return {
        anchor: Rule(heading, sentences)
        for anchor, (heading, write) in parts.items()
        if (sentences := tuple(filter(None, own[anchor] if anchor in own else write(rules))))
    }


def _by_players(steps: Scale, noun: str) -> str:
    (_, first), *later = steps
    return "; ".join(
        [
            counted(first, noun),
            *(f"{figure} with {least} or more players" for least, figure in later),
        ]
    )


def _note(rules: Ruleset) -> list[str]:
    return rules.note.splitlines()


def _schedule(rules: Ruleset) -> list[str]:
    rounds = enumerate(rules.schedule, 1)
    return [f"Round {number}: {_round_in_words(one) or 'as usual'}." for number, one in rounds]


def _round_in_words(one: ScheduledRound) -> str:
    parts = (
        counted(one.cards, "card") if one.cards else "",
        wild_in_words(one.wild) if one.wild else "",
        contract_in_words(one.contract),
    )
    return ", ".join(part for part in parts if part)


def _cards_dealt(rules: Ruleset) -> str:
    if any(one.cards for one in rules.schedule):
        return "as many cards as the round calls for"
    if rules.cards:
        return counted(rules.cards, "card")
    return _by_players(rules.cards_by_players, "card")


def _dealing(rules: Ruleset) -> list[str]:
    decks = (
        counted(rules.decks, "deck") if rules.decks else _by_players(rules.decks_by_players, "deck")
    )
    jokers = f"Each deck has {counted(rules.jokers, 'joker')}." if rules.jokers else ""
    sentences = [
        f"Each player is dealt {_cards_dealt(rules)}.",
        f"Play with {decks}. {jokers or 'Take the jokers out.'}",
    ]
    if not rules.has_usual_deck:
        sentences.append(
            f"A deck has {rules.suits} suits, from {RANK_WORDS[rules.lowest_rank]} to king. Cards "
            "are entered by rank alone, and are not checked."
        )
    if rules.draws_for_deal:
        sentences.append("Everyone draws a card, and the highest deals first.")
    if rules.cuts:
        sentences.append("The player on the dealer’s left cuts.")
    return [
        *sentences,
        "The rest lie face down as the stock, with one turned up to begin the discard pile.",
        "It is a game for two, and whoever did not deal starts. The winner of a hand deals the "
        "next; after a drawn hand the same player deals again."
        if rules.traits.winner_deals
        else "The player on the dealer’s left starts. After each round the deal passes left, over "
        "anyone who is sitting out.",
    ]


def _turn(rules: Ruleset) -> list[str]:
    if rules.traits.has_showdown:
        return ["Draw from the stock or the discard pile, then discard. Melds stay in your hand."]
    return ["Draw from the stock or the discard pile, meld or lay off if you wish, then discard."]


def _buried_treasure(rules: Ruleset) -> list[str]:
    if not rules.buried_treasure:
        return ["Only the top card of the discard pile may be taken."]
    return [
        "You may take a card from deep in the discard pile, along with every card above it.",
        "You must play the buried card in that same turn.",
    ]


def _melds(rules: Ruleset) -> list[str]:
    a_set, repeats = (
        ("three or more cards of one rank", "A set may repeat a suit")
        if rules.free_sets
        else (
            "three or four cards of one rank, all in different suits",
            "Even with several decks, a set never holds the same card twice",
        )
    )
    return [
        f"A set is {a_set}, and a run is {RANK_WORDS[rules.smallest_run]} or more cards in "
        "sequence in one suit.",
        f"{repeats}, and a run has {len(rules.ranks)} cards at most.",
    ]


def _wild_cards(rules: Ruleset) -> list[str]:
    wilds = wild_cards(rules)
    if rules.has_wild_rounds:
        wilds.append("the round’s own rank")
    if not wilds:
        return []
    worth = "its own value" if rules.wild_value is None else f"{rules.wild_value} unless a joker"
    alone = (
        "wild cards alone make a meld"
        if rules.wilds_meld_alone
        else "whoever starts a meld needs one natural card in it"
    )
    return [
        f"A wild card stands for one card in a meld, but is worth {worth}, and {alone}.",
        f"Wild: {listed(wilds)}.",
    ]


def _contracts(rules: Ruleset) -> list[str]:
    if not any(one.contract for one in rules.schedule):
        return []
    return ["You go down with the round’s whole contract at once. It is shown, but not checked."]


def _lay_offs(rules: Ruleset) -> list[str]:
    if rules.traits.has_showdown:
        return [
            "After a knock the defender may add cards to the knocker’s melds, and one lay-off can "
            "open the way for the next.",
            "The knocker never lays off, and nothing is laid off on a gin.",
        ]
    return [
        "You may add cards to any meld on the table, so long as it stays a meld.",
        "One lay-off can open the way for the next, but every meld starts as a whole meld from "
        "one player.",
        "Keep your lay-offs in front of you: they score for you."
        if rules.traits.counts_tables
        else "",
    ]


def _aces(rules: Ruleset) -> list[str]:
    if rules.lowest_rank > ACE:
        return ["The pack has no aces."]
    place = {
        Aces.LOW: "The ace is low: A-2-3 is a run, but Q-K-A and K-A-2 are not.",
        Aces.HIGH_OR_LOW: "The ace is high or low: A-2-3 and Q-K-A are runs, but K-A-2 is not.",
        Aces.HIGH: "The ace is high: Q-K-A is a run, but A-2-3 and K-A-2 are not.",
        Aces.AROUND: "Runs go around the corner: A-2-3, Q-K-A and K-A-2 are all runs.",
    }[rules.aces]
    worth = f"An ace is worth {counted(rules.value(Card(ACE)), 'point')}"
    if not rules.counts_low_aces:
        return [place, f"{worth} wherever it lies."]
    return [
        place,
        f"{worth}, but {rules.low_ace} when it is tabled at the foot of a run, as in A-2-3.",
        "An ace counts as it is marked, or else as its own group shows. Otherwise it is high "
        "unless the table is legal only with it low.",
    ]


def _going_out(rules: Ruleset) -> list[str]:
    if rules.traits.ends_by_knock:
        limit = (
            "no more deadwood than the first upcard’s rank: 10 for a picture, and none for an ace"
            if rules.upcard_rules
            else f"{rules.knock_limit} or less in deadwood"
        )
        return [
            f"You may knock, as you discard, with {limit}.",
            "Deadwood is your cards in no meld. None at all is gin, and with all eleven cards "
            "melded it is big gin.",
        ]
    return [
        "When a player goes out, everyone else has one more turn, so several may end with nothing."
        if rules.has_last_turn
        else "The round ends when a player has no cards left.",
        "Your last card must be a discard."
        if rules.final_discard
        else "You need not end with a discard.",
        "Cards still held count as held, even if they would make a meld.",
    ]


def _card_values(rules: Ruleset) -> list[str]:
    def worth(rank: int) -> str:
        if 2 <= rank <= 10 and rules.values[1:10] == (*range(2, 11),):
            return "as printed"
        return str(rules.value(Card(rank)))

    spans = []
    for value, ranks in groupby(rules.ranks, worth):
        first, *others = (RANK_LETTERS[rank] for rank in ranks)
        spans.append(f"{first} to {others[-1]}: {value}" if others else f"{first}: {value}")
    if rules.jokers:
        spans.append(f"joker: {rules.joker_value}")
    if rules.wild_value is not None:
        spans.append(f"any other wild card: {rules.wild_value}")
    if rules.counts_low_aces:
        spans.append(f"an ace that lies low in a run on the table: {rules.low_ace}")
    return [f"{'; '.join(spans)}.", rules.caveat]


def _scoring(rules: Ruleset) -> list[str]:
    if not rules.traits.has_cards:
        return ["Each round’s scores are typed in, and added up as they are."]
    has_bonus = rules.out_bonus or rules.going_rummy
    big_gin = "" if rules.big_gin_bonus is None else f" ({rules.big_gin_bonus} for big gin)"
    formula = {
        Formula.TABLE_MINUS_HAND: [
            "You score the cards that you melded or laid off, minus the cards left in your hand.",
            "" if has_bonus else "There is no bonus for going out.",
            "A score can be negative, and a player whose total is below zero is “in the hole”.",
        ],
        Formula.WINNER_TAKES_HANDS: [
            "Whoever goes out scores the cards left in all the other hands; nobody else scores.",
            "Cards on the table are worth nothing.",
        ],
        Formula.PENALTY: [
            "You score the cards left in your hand, and the less the better.",
            "Cards on the table are worth nothing.",
        ],
        Formula.GIN: [
            "A knocker with less deadwood scores the gap. A defender who is lower or level "
            f"undercuts, and scores the gap plus {rules.undercut_bonus}. Gin scores the defender’s "
            f"deadwood plus {rules.gin_bonus}{big_gin}, and cannot be undercut.",
            "If the upcard is a spade, the hand’s score is doubled, bonus and all."
            if rules.upcard_rules
            else "",
        ],
    }[rules.formula]
    if rules.going_rummy:
        formula.append(
            "Going rummy, by putting down a whole hand in one turn, doubles a score above zero."
        )
    if rules.out_bonus:
        bonus = signed(rules.out_bonus * rules.direction)
        formula.append(f"Going out then changes your score by {bonus}.")
    return formula


def _empty_stock(rules: Ruleset) -> list[str]:
    if rules.traits.ends_by_knock:
        return ["If the stock is down to two cards with no knock, the hand is drawn: 0 each."]
    return [
        {
            Formula.TABLE_MINUS_HAND: "If nobody goes out, tables and hands score as they lie.",
            Formula.PENALTY: "If nobody goes out, everyone scores the cards in their hand.",
            Formula.WINNER_TAKES_HANDS: "If nobody goes out, the lowest hand scores its gap to "
            "each other hand, and level lowest hands split that sum, rounded down.",
        }[rules.formula],
        "When the stock runs out, either turn the discard pile over as a new stock, or agree to "
        "stop there and record that nobody went out.",
    ]


def _elimination(rules: Ruleset) -> list[str]:
    if not rules.elimination:
        return []
    sentences = [
        f"A player whose total reaches {rules.target} is out, and so is one who has left.",
        "A player who is out may rejoin at one more than the highest total still in, and pays the "
        "game’s stake again if they lose.",
    ]
    if rules.traits.has_cards:
        sentences.append(
            f"It is late to rejoin within {rules.first_drop} points of going out again."
        )
    return sentences


def _teams(rules: Ruleset) -> list[str]:
    if not rules.takes_teams:
        return []
    if not rules.traits.has_cards:
        return ["You may play in teams. A team has one score in each round, and one total."]
    return [
        "You may play in teams. Each player’s cards score as usual, so a partner’s hand still "
        "counts when the other goes out.",
        "The target, ties and the winner go by the sum of each team’s totals.",
    ]


def _winning(rules: Ruleset) -> list[str]:
    if rules.elimination:
        early = f"After {counted(rules.rounds, 'round')}, or" if rules.rounds else "Otherwise,"
        return [
            "The last player who is still in wins.",
            "If the last ones go out together, the lowest of their totals wins.",
            f"{early} if the players agree to stop, the lowest total still in wins.",
        ]
    ends = [
        f"once a total reaches {rules.target:,}" if rules.target else "",
        f"after {counted(rules.rounds, 'round')}" if rules.rounds else "",
        "when the players agree to stop",
    ]
    best = "lowest" if rules.direction < 0 else "highest"
    return [
        f"The game ends {listed(filter(None, ends), 'or')}, and the {best} total wins.",
        f"Only those who played {'the last' if rules.direction < 0 else 'a'} round can win.",
        "To win at the target you must go out in that round. You then win even if another has more."
        if rules.must_go_out
        else "",
        f"Then each player adds a box of {rules.box_bonus} for each hand won. Whoever reached the "
        f"target adds {rules.game_bonus}, and {rules.shutout_bonus} more if the other has nothing. "
        "These never change the winner."
        if rules.traits.has_end_bonuses
        else "",
        "Totals are looked at only after a whole round, so it does not matter who crossed first.",
    ]


def _ties(rules: Ruleset) -> list[str]:
    at_target = {
        Tie.PLAY_ON: "play on until one player leads alone, at or above the target",
        Tie.SHARED: "they share the win",
        Tie.WENT_OUT: "the one of them who went out wins; if none did, play on",
    }[rules.tie]
    can_tie_at_target = rules.target and not rules.must_go_out and not rules.elimination
    return [
        f"If the leaders tie at the target, {at_target}." if can_tie_at_target else "",
        "Leaders who tie after an agreed number of rounds, or at an agreed stop, share the win.",
    ]
