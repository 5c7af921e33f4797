"""Times the meld search on tables from simulated play, whose cards come in no order."""

from random import Random
from statistics import median
from time import perf_counter

from scorekeeper.cli.simulation import DECK, play_round
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Referee
from scorekeeper.rules.round import Entry, Round

TABLES = 300


def as_round(tables):
    return Round({seat: Entry(table=(tuple(cards),)) for seat, cards in enumerate(tables)})


def real(rules, random):
    players = random.randint(2, 8)
    played = play_round(rules, players, random, number=random.randint(1, 7))
    return as_round(played.tables)


def with_one_wrong_card(rules, random):
    tables = [list(entry.table_cards) for entry in real(rules, random).entries.values()]
    max(tables, key=len)[:1] = [random.choice(DECK)]
    return as_round(tables)


if __name__ == "__main__":
    for make in (real, with_one_wrong_card):
        for key in ("rummy-point", "rummy-500", "contract"):
            random, rules, times, unchecked = Random(1), PRESETS[key], [], 0
            for _ in range(TABLES):
                round_ = make(rules, random)
                start = perf_counter()
                if not Referee().settle(rules, round_)[1].checked:
                    unchecked += 1
                times.append((perf_counter() - start) * 1000)
            figures = f"median {median(times):.1f} ms, worst {max(times):.0f} ms"
            print(f"{rules.name}, {make.__name__}: {figures}, {unchecked} of {TABLES} unchecked")
