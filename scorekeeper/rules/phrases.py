"""Pieces of sentences. Stored sentences mention seats, so that a rename rewrites none of them."""

from collections.abc import Iterable, Sequence

from scorekeeper.rules.cards import JOKER, RANK_LETTERS, RANK_WORDS, Card, shown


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


def money(cents: int) -> str:
    sign = "−" if cents < 0 else ""
    return f"{sign}{abs(cents) // 100}.{abs(cents) % 100:02}"


def gain(cents: int) -> str:
    return f"+{money(cents)}" if cents > 0 else money(cents)


def written_sum(terms: list[int]) -> str:
    first, *rest = terms
    if not rest:
        return figure(first)
    steps = " ".join(f"{'−' if term < 0 else '+'} {abs(term)}" for term in rest)
    return f"{figure(first)} {steps} = {figure(sum(terms))}"


def standing_for(wild: Card, face: Card) -> str:
    rank = RANK_WORDS[face.rank]
    stood_for = shown([face]) if face.suit else f"{'an' if rank[0] in 'ae' else 'a'} {rank}"
    return f"{'The joker' if wild == JOKER else shown([wild])} stands for {stood_for}"


def contract_in_words(contract: str) -> str:
    """A preset's contract is written out. Any other is in the family's own words already."""
    if not contract or set(contract) - {"S", "R"}:
        return contract
    kinds = ((contract.count("S"), "set"), (contract.count("R"), "run"))
    return listed(counted(count, kind) for count, kind in kinds if count)


def wild_in_words(letter: str) -> str:
    word = RANK_WORDS[RANK_LETTERS.index(letter)]
    return f"{word}{'es' if word.endswith('x') else 's'} are wild"
