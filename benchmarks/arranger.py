"""Times the meld search. Run it with `make bench`."""

import json
from collections import Counter
from random import Random
from time import perf_counter

from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.notation import write_cards
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.values import load_json
from scorekeeper.rules.arranger import arrange
from scorekeeper.rules.cover import Steps
from scorekeeper.rules.limits import MAX_REQUEST_BYTES
from scorekeeper.rules.melds import every_meld, smallest_melds_in
from scorekeeper.rules.presets import RUMMY_POINT
from scorekeeper.rules.referee import STEPS_PER_ROUND, Referee
from tests.simulation import DECK, play_round


def played(random, decks):
    players = random.randint(2, 4) if decks == 1 else random.randint(5, 8)
    return play_round(RUMMY_POINT, players, random, decks)[0]


def with_a_slip(random, decks):
    tables = played(random, decks)
    table = max(tables, key=len)
    table[:1] = [random.choice(DECK)]
    return tables


def heaped(random, decks):
    """Most of the pack, shared among a few players: far beyond any real table."""
    cards = random.sample(DECK * decks, random.randint(39 * decks, 52 * decks))
    players = random.randint(1, 2 * decks + 1)
    return [cards[seat::players] for seat in range(players)]


def melded_out(random, decks):
    """Legal by construction, and as large as the pack allows."""
    stock, tables = Counter(DECK * decks), [[] for _ in range(random.randint(2, 8))]
    melds = list(every_meld(RUMMY_POINT.aces)) * decks
    for meld in sorted(melds, key=lambda meld: random.random() * len(meld)):
        if all(stock[card] for card in meld):
            stock.subtract(meld)
            owner, start = random.choice(tables), random.choice(list(smallest_melds_in(meld)))
            for card in meld:
                (owner if card in start else random.choice(tables)).append(card)
    return tables


def time_tables(label, make, decks, count):
    random, times, unchecked = Random(1), [], 0
    for _ in range(count):
        tables = {seat: [tuple(cards)] for seat, cards in enumerate(make(random, decks))}
        start = perf_counter()
        arrangement = arrange(tables, RUMMY_POINT.aces, Steps(STEPS_PER_ROUND))
        times.append((perf_counter() - start) * 1000)
        unchecked += not arrangement.checked
    times.sort()
    median, p99 = times[count // 2], times[count * 99 // 100]
    print(
        f"{label:<14}{decks:>6}{count:>8}{median:>9.2f}{p99:>9.2f}{times[-1]:>9.1f}{unchecked:>11}"
    )


def time_full_request():
    random, names = Random(1), list("ABCDEFGHI")
    game = {"rules": {"decks": 4, "target": None}, "players": names, "rounds": []}
    size = len(json.dumps(game))
    while True:
        tables = zip(names, heaped(random, 4), strict=False)
        round_ = {"out": None, "entries": {n: {"table": write_cards(t)} for n, t in tables}}
        size += len(json.dumps(round_)) + 2
        if size > MAX_REQUEST_BYTES:
            break
        game["rounds"].append(round_)
    start = perf_counter()
    file = read_game_file(load_json(json.dumps(game).encode()))
    json.dumps(write_scored_game(file.play(Referee())))
    print(f"1 MB of four-deck heaps ({len(game['rounds'])} rounds): {perf_counter() - start:.1f} s")


if __name__ == "__main__":
    print(
        f"{'ms':<14}{'decks':>6}{'tables':>8}{'median':>9}{'p99':>9}{'worst':>9}{'unchecked':>11}"
    )
    for decks in (1, 2):
        time_tables("real play", played, decks, 2000)
        time_tables("one wrong card", with_a_slip, decks, 1000)
        time_tables("all melded", melded_out, decks, 1000)
        time_tables("heaps", heaped, decks, 300)
    time_tables("heaps", heaped, 4, 50)
    time_full_request()
