"""Arranging hands of Indian Rummy that are rich in wild cards and twins."""

from random import Random
from statistics import quantiles
from time import perf_counter

from scorekeeper.rules.presets import INDIAN
from scorekeeper.rules.search.declaration import arrange_show
from tests.rules.test_declaration import rich_hand

if __name__ == "__main__":
    random, times = Random(1), []
    for _ in range(2000):
        cards, cut = rich_hand(random)
        start = perf_counter()
        arrange_show(cards, INDIAN.in_round(cut))
        times.append((perf_counter() - start) * 1000)
    centiles = quantiles(times, n=100)
    print(f"median {centiles[49]:.1f} ms, p99 {centiles[98]:.1f} ms, slowest {max(times):.1f} ms")
