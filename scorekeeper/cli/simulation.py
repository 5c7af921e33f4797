"""Deals and plays rounds of rummy legally from a seed, for the demo, tests and benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from scorekeeper.formats.notation import write_cards
from scorekeeper.formats.values import Json, without_none
from scorekeeper.rules.cards import JOKER, RANKS, SUITS, Card
from scorekeeper.rules.formulas import knock_limit
from scorekeeper.rules.melds import Spread, cards_of, every_meld, faces_of, is_set
from scorekeeper.rules.round import Round
from scorekeeper.rules.ruleset import CARDS_IN_A_SHOW, Ruleset
from scorekeeper.rules.search.best_melds import Choice, Hand
from scorekeeper.rules.search.budget import Steps

DECK = [Card(rank, suit) for suit in SUITS for rank in RANKS]
_LARGEST_HAND = 14


@dataclass
class Played:
    tables: list[list[Card]]
    hands: list[list[Card]]
    out: int | None
    """The seat that went out, or None if the stock ran dry."""
    upcard: Card


def play_round(
    rules: Ruleset, players: int, random: Random, decks: int | None = None, number: int = 1
) -> Played:
    """Play one round. Tables are shuffled, or empty if the rules keep hands for a showdown."""
    rules = rules.in_round(wild=rules.scheduled_wild(number))
    deck = [card for card in DECK if card.rank in rules.ranks]
    stock = [*deck, *[JOKER] * rules.jokers] * (decks or rules.decks_for(players))
    random.shuffle(stock)
    dealt = min(rules.cards_dealt(players, number), (len(stock) - 4) // players)
    hands = [[stock.pop() for _ in range(dealt)] for _ in range(players)]
    played = Played([[] for _ in hands], hands, None, stock.pop())
    melds: list[Spread] = []
    pile, seat = [played.upcard], random.randrange(players)
    # Where tables score, players put off going out, which makes for the largest tables.
    hurry_at = (
        random.randrange(2, len(stock) // 2 + 3) if rules.traits.counts_tables else len(stock)
    )
    limit = knock_limit(rules, Round({}, upcard=played.upcard))
    last_cards = 2 if rules.traits.ends_by_knock else 0
    while len(stock) > last_cards and played.out is None:
        hand, table = hands[seat], played.tables[seat]
        hand += _draw(hand, stock, pile, rules, random)
        best = _best(hand, rules, melds if table else ())
        keep = 2 if len(stock) > hurry_at else 0
        if not rules.traits.has_showdown and (table or _meets(best, rules.contract(number))):
            _lay_down(best, hand, table, melds, keep)
        if hand:
            loose = [card for card in best.left if card in hand] or hand
            pile.append(min(loose, key=lambda card: _promise(card, hand, rules)))
            hand.remove(pile[-1])
        knocks = rules.traits.ends_by_knock and best.points - rules.value(pile[-1]) <= limit
        if not hand or (knocks and _best(hand, rules).points <= limit):
            played.out = seat
        seat = (seat + 1) % players
    for table in played.tables:
        random.shuffle(table)
    return played


def round_json(rules: Ruleset, names: Sequence[str], random: Random, number: int = 1) -> Json:
    if not rules.traits.has_cards:
        return {"entries": {name: {"score": random.randrange(-20, 120)} for name in names}}
    if rules.traits.needs_sequences:
        return _declared_round(rules, names, random)
    played = play_round(rules, len(names), random, number=number)
    entries = {
        name: {"cards": write_cards(hand)}
        if rules.traits.has_showdown
        else {"table": write_cards(table), "hand": write_cards(hand)}
        for name, table, hand in zip(names, played.tables, played.hands, strict=True)
    }
    upcard = without_none(upcard=str(played.upcard) if rules.upcard_rules else None)
    return {"out": None if played.out is None else names[played.out], "entries": entries, **upcard}


def _declared_round(rules: Ruleset, names: Sequence[str], random: Random) -> Json:
    """Hands are made up from melds, all four for the declarer, rather than played for."""
    stock = [*DECK, *[JOKER] * rules.jokers] * rules.decks_for(len(names))
    random.shuffle(stock)
    cut, out, entries = stock.pop(), random.choice(names), {}
    for name in sorted(names, key=lambda one: one != out):
        if name != out and (len(stock) < 2 * len(DECK) // 3 or random.random() < 0.3):
            entries[name] = {"drop": random.choice(("first", "middle"))}
            continue
        hand: list[Card] = []
        for size in (3, 4, 3, 3)[: 4 if name == out else random.randrange(4)]:
            melds = [m for m in every_meld(rules.aces) if len(m) == size and set(m) <= set(stock)]
            for card in random.choice([m for m in melds if len(hand) > 3 or not is_set(m)] or [()]):
                hand.append(stock.pop(stock.index(card)))
        hand += [stock.pop() for _ in range(CARDS_IN_A_SHOW - len(hand))]
        entries[name] = {"cards": write_cards(hand)}
    return {"out": out, "cut": str(cut), "entries": entries}


def _best(hand: Sequence[Card], rules: Ruleset, onto: Sequence[Spread] = ()) -> Choice:
    search = Hand(hand, rules, Steps(10**9), rules.value)
    own = search.best()
    if not onto:
        return own
    # One meld at a time is good enough for a player, and far quicker than all together.
    left, laid_off = list(own.left), []
    for spread in onto:
        near = [c for c in left if rules.is_wild(c) or any(_near(c, face) for _, face in spread)]
        more = (
            Hand(near, rules, Steps(10**9), rules.value).most_laid_off(spread) if near else ((), ())
        )
        laid_off.append(more)
        for card in cards_of(more[0] + more[1]):
            left.remove(card)
    return Choice(own.melds, tuple(laid_off), tuple(left), sum(map(rules.value, left)))


def _draw(
    hand: list[Card], stock: list[Card], pile: list[Card], rules: Ruleset, random: Random
) -> list[Card]:
    """Draw from the stock or the pile. Digging into the pile, if allowed, makes tables large."""
    deepest = min(len(pile), _LARGEST_HAND - len(hand), 8) if rules.buried_treasure else 1
    depth = random.randint(1, max(1, deepest))
    if (
        pile
        and random.random() < 0.5
        and pile[-depth] not in _best(hand + pile[-depth:], rules).left
    ):
        return [pile.pop() for _ in range(depth)]
    return [stock.pop()]


def _meets(choice: Choice, contract: str) -> bool:
    sets = sum(is_set(faces_of(spread)) for spread in choice.melds)
    runs = len(choice.melds) - sets
    return bool(choice.melds) and sets >= contract.count("S") and runs >= contract.count("R")


def _lay_down(
    choice: Choice, hand: list[Card], table: list[Card], melds: list[Spread], keep: int
) -> None:
    def put(spread: Spread) -> bool:
        if len(hand) - len(spread) < keep:
            return False
        for card in cards_of(spread):
            hand.remove(card)
            table.append(card)
        return True

    melds += [spread for spread in choice.melds if put(spread)]
    for at, (before, after) in enumerate(choice.laid_off):
        if table and put(before + after):
            melds[at] = before + melds[at] + after


def _promise(card: Card, hand: Sequence[Card], rules: Ruleset) -> tuple[bool, int, int]:
    return rules.is_wild(card), sum(_near(card, other) for other in hand), -rules.value(card)


def _near(card: Card, other: Card) -> bool:
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) < 3)
