"""Deals and plays rounds of rummy legally from a seed, for tests and benchmarks."""

from scorekeeper.formats.notation import write_cards
from scorekeeper.rules.cards import RANKS, SUITS, Card
from scorekeeper.rules.melds import as_meld, every_meld

DECK = [Card(rank, suit) for suit in SUITS for rank in RANKS]


def play_round(rules, players, random, decks=None):
    """Each player's table and hand in no order, and who went out (None if the stock ran dry)."""
    stock = DECK * (decks or rules.decks_for(players))
    random.shuffle(stock)
    hands = [[stock.pop() for _ in range(rules.cards_dealt(players))] for _ in range(players)]
    tables = [[] for _ in range(players)]
    melds, pile, out = [], [stock.pop()], None
    seat = random.randrange(players)
    # Where tables score, players put off going out, which makes for the largest tables.
    hurry_at = random.randrange(2, len(stock) // 2 + 3) if rules.counts_tables else len(stock)
    while stock and out is None:
        hand = hands[seat]
        # Digging in the pile, as in Rummy Point, is what makes tables large.
        depth = random.randint(1, min(8, len(pile))) if random.random() < 0.4 else 0
        if depth and any(pile[-depth] in m for m in _melds_in(hand + pile[-depth:], rules)):
            hand.extend(pile.pop() for _ in range(depth))
        else:
            hand.append(stock.pop())
        _lay_down(hand, tables[seat], melds, rules, random, 2 * (len(stock) > hurry_at))
        if hand:
            hand.sort(key=lambda card: -sum(_near(card, other) for other in hand))
            pile.append(hand.pop())
        out = None if hand else seat
        seat = (seat + 1) % players
    for table in tables:
        random.shuffle(table)
    return tables, hands, out


def round_json(rules, names, random):
    tables, hands, out = play_round(rules, len(names), random)
    entries = {
        name: {"table": write_cards(table), "hand": write_cards(hand)}
        for name, table, hand in zip(names, tables, hands, strict=True)
    }
    return {"out": None if out is None else names[out], "entries": entries}


def _melds_in(cards, rules):
    held = set(cards)
    return [meld for meld in every_meld(rules.aces) if held.issuperset(meld)]


def _lay_down(hand, table, melds, rules, random, keep):
    while possible := [m for m in _melds_in(hand, rules) if len(hand) - len(m) >= keep]:
        melds.append(list(random.choice(possible)))
        for card in melds[-1]:
            hand.remove(card)
            table.append(card)
    while fit := next(((c, m) for c in hand for m in melds if as_meld([*m, c], rules.aces)), None):
        if len(hand) <= keep:
            return
        card, meld = fit
        hand.remove(card)
        table.append(card)
        meld.append(card)


def _near(card, other):
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) < 3)
