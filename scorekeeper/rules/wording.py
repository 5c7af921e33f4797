"""Pieces of sentences. Stored sentences mention seats, so that a rename rewrites none of them."""

from collections.abc import Iterable, Sequence


def mention(seat: int) -> str:
    return f"{{{seat}}}"


def with_names(text: str, names: Sequence[str]) -> str:
    """Fill in each `mention`. The text must be the program's own, never a user's."""
    return text.format(*names)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def times(number: int) -> str:
    return "twice" if number == 2 else f"{number} times"


def figure(points: int) -> str:
    """Points with a true minus sign, which is easier to see than a hyphen."""
    return str(points).replace("-", "−")


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else figure(points)


def written_sum(terms: list[int]) -> str:
    first, *rest = terms
    if not rest:
        return figure(first)
    steps = " ".join(f"{'−' if term < 0 else '+'} {abs(term)}" for term in rest)
    return f"{figure(first)} {steps} = {figure(sum(terms))}"
