"""Cards as people type and dictate them. Whatever cannot be read is refused, never skipped."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper.formats.values import quoted
from scorekeeper.rules.cards import (
    ACE,
    HIGH_ACE,
    JOKER,
    RANK_LETTERS,
    RANK_WORDS,
    RANKS,
    SUIT_SYMBOLS,
    SUIT_WORDS,
    SUITS,
    Card,
    Cards,
    card_at,
)
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_CARDS, TOO_MANY_CARDS

_RANK_LETTERS = {RANK_LETTERS[rank].lower(): rank for rank in RANKS} | {"t": 10}
_RANK_NAMES = _RANK_LETTERS | {RANK_WORDS[rank]: rank for rank in RANKS}
_SUIT_SIGNS = {
    sign: suit
    for suit, outline in zip(SUITS, "♤♡♢♧", strict=True)
    for sign in (suit.lower(), SUIT_SYMBOLS[suit], outline)
}
_SUIT_NAMES = {name: suit for suit, word in SUIT_WORDS.items() for name in (word, word[:-1])}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _RANK_NAME = _any_of(_RANK_LETTERS), _any_of(_RANK_NAMES)
_SUIT, _SUIT_NAME = _any_of(_SUIT_SIGNS), _any_of(_SUIT_NAMES)
_MARK = "(?::(?P<mark>low|high))?"
_FLAGS = re.IGNORECASE | re.ASCII

# A rank without a suit must stand alone: "45" is more likely points than a four and a five.
_NAMED = re.compile(
    rf"(?<![^ ])(?P<rank>{_RANK_NAME})(?: (?:of )?(?P<suit>{_SUIT_NAME}))?{_MARK}(?= |$)(?! -)",
    _FLAGS,
)
_RANGE = re.compile(
    rf"(?P<first>{_RANK})(?P<first_suit>{_SUIT})? ?- ?(?P<last>{_RANK})(?P<suit>{_SUIT})", _FLAGS
)
_SHORT = re.compile(rf"(?P<rank>{_RANK})(?P<suit>{_SUIT}){_MARK}", _FLAGS)
_JOKER = re.compile("joker", _FLAGS)

_BETWEEN_MELDS = re.compile(r"[/;|\r\n\u2028\u2029]+")
_BETWEEN_CARDS = re.compile(r"[\s,\u200b\ufeff]+")
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\ufe0e\ufe0f", ""))

WRITTEN_CARDS = {
    str(card): card
    for suit in (*SUITS, "")
    for card in (
        JOKER,
        *(Card(rank, suit) for rank in RANKS),
        *(Card(ACE, suit, mark) for mark in ("low", "high")),
    )
}
"""Every card, by the form that `write_cards` gives it."""


def read_groups(text: str) -> tuple[Cards, ...]:
    """The cards, in the groups that they were written in."""
    groups = []
    room = MAX_CARDS
    for written in _BETWEEN_MELDS.split(text.translate(_PLAIN)):
        group = []
        for card in _scan(_BETWEEN_CARDS.sub(" ", written).strip()):
            room -= 1
            if room < 0:
                raise InputError(TOO_MANY_CARDS)
            group.append(card)
        if group:
            groups.append(tuple(group))
    return tuple(groups)


def read_cards(text: str) -> Cards:
    return tuple(card for group in read_groups(text) for card in group)


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def write_groups(groups: Iterable[Cards]) -> str:
    return " / ".join(map(write_cards, groups))


def _scan(text: str) -> Iterator[Card]:
    words = text.split(" ")
    # This is a fast path for cards that a program wrote.
    if all(map(WRITTEN_CARDS.__contains__, words)):
        yield from map(WRITTEN_CARDS.__getitem__, words)
        return
    at = 0
    while at < len(text):
        if match := _JOKER.match(text, at):
            yield JOKER
        elif match := _RANGE.match(text, at):
            yield from _range(match)
        elif match := _NAMED.match(text, at) or _SHORT.match(text, at):
            yield _single(match)
        else:
            piece = text[text.rfind(" ", 0, at) + 1 :].partition(" ")[0]
            raise InputError(
                f"cannot read {quoted(piece)} as cards. Write them like 10H, QS, 5-8D or "
                "“king of hearts”."
            )
        at = match.end() + text.startswith(" ", match.end())


def _single(match: re.Match[str]) -> Card:
    rank = _RANK_NAMES[match["rank"].lower()]
    suit, mark = (match["suit"] or "").lower(), (match["mark"] or "").lower()
    if mark and rank != ACE:
        raise InputError(f"cannot read {quoted(match[0])}: only an ace is marked low or high.")
    return Card(rank, _SUIT_SIGNS.get(suit) or _SUIT_NAMES.get(suit, ""), mark)


def _range(match: re.Match[str]) -> list[Card]:
    suit = _SUIT_SIGNS[match["suit"].lower()]
    if match["first_suit"] and _SUIT_SIGNS[match["first_suit"].lower()] != suit:
        raise InputError(f"cannot read {quoted(match[0])}: a range stays in one suit.")
    first, last = _RANK_LETTERS[match["first"].lower()], _RANK_LETTERS[match["last"].lower()]
    if last == ACE and first != ACE:
        last = HIGH_ACE
    if last <= first:
        raise InputError(f"cannot read {quoted(match[0])}: a range goes upward, like 5-8H or Q-AS.")
    return [card_at(step, suit) for step in range(first, last + 1)]
