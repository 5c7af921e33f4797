"""Times the referee: the meld search, and settling aces and whole hands of Gin."""

import json
import sys
from collections import Counter
from random import Random
from time import perf_counter

from scorekeeper.cli.simulation import DECK, play_round
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.notation import write_cards
from scorekeeper.formats.scored_game import write_scored_game
from scorekeeper.formats.values import load_json
from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_REQUEST_BYTES
from scorekeeper.rules.melds import every_meld, smallest_melds_in
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Entry, Round

REAL_TABLES = int(sys.argv[1]) if sys.argv[1:] else 300


def as_round(tables):
    return Round({seat: Entry(table=(tuple(cards),)) for seat, cards in enumerate(tables)})


def real(rules, random):
    players = random.randint(2, min(rules.most_players, 6 if rules.preset == "onze" else 8))
    played = play_round(rules, players, random, number=random.randint(1, 7))
    if not rules.is_gin:
        return as_round(played.tables)
    entries = {seat: Entry(cards=tuple(hand)) for seat, hand in enumerate(played.hands)}
    return Round(entries, played.out, out_stated=True)


def with_a_slip(rules, random):
    tables = [list(entry.table_cards) for entry in real(rules, random).entries.values()]
    max(tables, key=len)[:1] = [random.choice(DECK)]
    return as_round(tables)


def heaped(rules, random, decks=2):
    """Most of the pack, shared among a few players: far beyond any real table."""
    pack = [*DECK, *[JOKER] * rules.jokers] * decks
    cards = random.sample(pack, random.randint(39 * decks, 52 * decks))
    players = random.randint(1, 2 * decks + 1)
    return as_round(cards[seat::players] for seat in range(players))


def melded_out(rules, random):
    """Legal by construction, and as large as two decks allow."""
    stock, tables = Counter(DECK * 2), [[] for _ in range(random.randint(2, 8))]
    for meld in sorted(every_meld(rules.aces) * 2, key=lambda meld: random.random() * len(meld)):
        if all(stock[card] for card in meld):
            stock.subtract(meld)
            owner, start = random.choice(tables), random.choice(list(smallest_melds_in(meld)))
            for card in meld:
                (owner if card in start else random.choice(tables)).append(card)
    return as_round(tables)


def time_tables(label, make, preset, count):
    random, rules, times, unchecked = Random(1), PRESETS[preset], [], 0
    for _ in range(count):
        round_ = make(rules, random)
        start = perf_counter()
        _, arrangement = Referee().settle(rules, round_)
        times.append((perf_counter() - start) * 1000)
        unchecked += not arrangement.checked
    times.sort()
    figures = "".join(f"{times[at]:>9.1f}" for at in (count // 2, count * 99 // 100, -1))
    print(f"{label:<16}{preset:<14}{count:>7}{figures}{unchecked:>11}", flush=True)


def time_full_request(label, rules, make_entries, names="ABCDEFGHI"):
    random = Random(1)
    game = {"rules": rules | {"target": None, "rounds": None}, "players": list(names), "rounds": []}
    size = len(json.dumps(game))
    while len(game["rounds"]) < 5000:
        round_ = {"out": "A", "entries": dict(zip(names, make_entries(random), strict=False))}
        size += len(json.dumps(round_)) + 2
        if size > MAX_REQUEST_BYTES:
            break
        game["rounds"].append(round_)
    start, answer = perf_counter(), "scored"
    try:
        file = read_game_file(load_json(json.dumps(game).encode()))
        json.dumps(write_scored_game(file.play(Referee())))
    except InputError:
        answer = "refused"
    seconds = perf_counter() - start
    print(f"1 MB of {label} ({len(game['rounds'])} rounds): {answer} in {seconds:.1f} s")


def heaps(preset, decks):
    def make(random):
        entries = heaped(PRESETS[preset], random, decks).entries.values()
        return [{"table": write_cards(entry.table_cards)} for entry in entries]

    return make


def whole_hands(random):
    pack = [card for card in DECK if card.rank < 8] + [JOKER] * 2
    return [{"cards": write_cards(random.sample(pack, 10))} for _ in range(2)]


if __name__ == "__main__":
    print(f"{'ms':<30}{'tables':>7}{'median':>9}{'p99':>9}{'worst':>9}{'unchecked':>11}")
    for key in ("rummy-point", "basic", "rummy-500", "gin", "contract", "onze"):
        time_tables("real play", real, key, REAL_TABLES)
    for key in ("rummy-point", "rummy-500", "contract"):
        time_tables("one wrong card", with_a_slip, key, 200)
        time_tables("heaps", heaped, key, 50)
    time_tables("all melded", melded_out, "rummy-point", 300)
    for key, count in (("rummy-point", 4), ("rummy-500", 4), ("rummy-500", 1), ("contract", 3)):
        time_full_request(f"{count}-deck heaps, {key}", {"preset": key}, heaps(key, count))
    time_full_request("Gin with jokers", {"preset": "gin", "jokers": 4}, whole_hands, "AB")
