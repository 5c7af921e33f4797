"""The rules of melds, tried every way. It shares no code with the searches that it checks."""

from functools import cache
from itertools import combinations, permutations

STEPS = {
    "low": range(1, 14),
    "high": range(2, 15),
    "high-or-low": range(1, 15),
    "around": range(1, 26),
}


def is_wild(card, rules):
    return card.rank == 0 or card.letter in rules.wild or card.letter + card.suit in rules.wild


def layouts(placed, rules):
    """Each way that these (seat, card) pairs lie as one meld: kind, order and first step."""
    naturals = [one for one in placed if not is_wild(one[1], rules)]
    wilds = [one for one in placed if is_wild(one[1], rules)]
    ranks, suits = ({getattr(card, part) for _, card in naturals} for part in ("rank", "suit"))
    size = len(placed)
    if (
        len(ranks) == 1
        and size >= 3
        and (rules.free_sets or (len(suits) == len(naturals) and size <= 4))
    ):
        yield "set", placed, None
    if len(suits) == 1 and len(ranks) == len(naturals) and rules.smallest_run <= size <= 13:
        by_rank = {card.rank: (seat, card) for seat, card in naturals}
        for first in STEPS[rules.aces]:
            window = [(step - 1) % 13 + 1 for step in range(first, first + size)]
            if first <= 13 and first + size - 1 in STEPS[rules.aces] and ranks <= set(window):
                for order in set(permutations(wilds)):
                    spare = iter(order)
                    yield "run", [by_rank.get(rank) or next(spare) for rank in window], first


def starters(kind, order, rules):
    size = 3 if kind == "set" else rules.smallest_run
    windows = (order[at : at + size] for at in range(len(order) - size + 1))
    return {
        part[0][0]
        for part in (combinations(order, 3) if kind == "set" else windows)
        if len({seat for seat, _ in part}) == 1 and not all(is_wild(c, rules) for _, c in part)
    }


def is_started_meld(placed, rules, by_marks=False):
    for kind, order, first in layouts(placed, rules):
        lies = ["low" if (at, first) == (0, 1) else "high" for at in range(len(order))]
        marked_right = all(
            card.mark in ("", lie) for (_, card), lie in zip(order, lies, strict=True)
        )
        if starters(kind, order, rules) and (marked_right or not by_marks):
            return True
    return False


def least_left(placed, is_meld, cost=lambda one: 1):
    @cache
    def melds(indexes):
        return is_meld([placed[index] for index in indexes])

    @cache
    def best(rest):
        if not rest:
            return 0
        first, *others = rest
        results = [cost(placed[first]) + best(tuple(others))]
        for size in range(2, len(others) + 1):
            for partners in combinations(others, size):
                if melds((first, *partners)):
                    results.append(best(tuple(i for i in others if i not in partners)))
        return min(results)

    return best(tuple(range(len(placed))))
