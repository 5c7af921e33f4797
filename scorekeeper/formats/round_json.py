"""A round as JSON, with its entries under the players' names."""

from collections.abc import Callable, Iterable, Sequence

from scorekeeper.formats.names import Roster
from scorekeeper.formats.notation import (
    read_cards,
    read_groups,
    write_cards,
    write_groups,
)
from scorekeeper.formats.values import (
    Json,
    expected,
    given,
    one_of,
    optional,
    quoted,
    read_bool,
    read_note,
    read_object,
    read_points,
    read_side_points,
    required,
    whole_number,
    without_none,
)
from scorekeeper.rules.cards import Card
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.extras import ENTRY_EXTRAS, ROUND_EXTRAS, Extra
from scorekeeper.rules.limits import MAX_DECKS
from scorekeeper.rules.round import Entry, Round

ROUND_KEYS = (
    "entries", "out", "id", "dealer", "decks", *(extra.key for extra in ROUND_EXTRAS), "wild",
    "note",
)  # fmt: skip
_ENTRY_KEYS = (
    "table", "hand", "table_points", "hand_points", "score", "cards", "adjust", "note",
    *(extra.key for extra in ENTRY_EXTRAS),
)  # fmt: skip

read_decks = whole_number(1, MAX_DECKS)


def read_round(fields: Json, roster: Roster) -> Round:
    """Read a round. The caller checks for unknown keys, since a request adds keys of its own."""
    out = optional(fields, "out", roster.seat)
    implied = "out" in fields and "entries" not in fields
    entries: dict[int, Entry] = {}
    for name, value in ({} if implied else required(fields, "entries", read_object)).items():
        seat = roster.seat(name)
        if seat in entries:
            raise InputError(f"{quoted(roster.names[seat])} has more than one entry.")
        with within(roster.names[seat]):
            entries[seat] = read_entry(value)
    return Round(
        entries,
        out=out,
        out_stated="out" in fields,
        dealer=optional(fields, "dealer", roster.seat),
        decks=optional(fields, "decks", read_decks),
        wild=(optional(fields, "wild", read_rank) or "") if "wild" in fields else None,
        note=optional(fields, "note", read_note) or "",
        **read_extras(fields, ROUND_EXTRAS),
    )


def read_entry(value: object) -> Entry:
    fields = read_object(value, _ENTRY_KEYS)
    return Entry(
        table=given(fields, "table", lambda text: read_groups(_card_text(text))),
        hand=given(fields, "hand", lambda text: read_cards(_card_text(text))),
        table_points=given(fields, "table_points", read_side_points),
        hand_points=given(fields, "hand_points", read_side_points),
        score=given(fields, "score", read_points),
        adjust=given(fields, "adjust", read_points) or 0,
        note=optional(fields, "note", read_note) or "",
        cards=given(fields, "cards", lambda text: read_cards(_card_text(text))),
        **read_extras(fields, ENTRY_EXTRAS),
    )


def read_extras(fields: Json, extras: Iterable[Extra]) -> Json:
    def reader(extra: Extra) -> Callable[[object], object]:
        if extra.choices:
            return one_of(extra.choices)
        return read_one_card if extra.is_card else read_bool

    return without_none(**{e.key: optional(fields, e.key, reader(e)) for e in extras})


def _card_text(value: object) -> str:
    if not isinstance(value, str):
        raise expected("cards as text, like “5H 6H 7H”", value)
    return value


def read_one_card(value: object) -> Card:
    cards = read_cards(_card_text(value))
    if len(cards) != 1:
        raise expected("one card", value)
    return cards[0].unmarked


def read_rank(value: object) -> str:
    """The letter of one rank, which may be written as a number."""
    cards = read_cards(str(value) if type(value) is int else _card_text(value))
    if len(cards) != 1 or not cards[0].is_bare:
        raise expected("one rank with no suit, like “8” or “K”", value)
    return cards[0].letter


def write_round(round_: Round, names: Sequence[str]) -> Json:
    """Just what was entered, so that reading it back gives an equal round."""
    fields = without_none(
        entries={names[seat]: write_entry(entry) for seat, entry in round_.entries.items()},
        dealer=None if round_.dealer is None else names[round_.dealer],
        decks=round_.decks,
        **write_extras(round_, ROUND_EXTRAS),
        note=round_.note or None,
    )
    if round_.wild is not None:
        fields["wild"] = round_.wild or None
    if round_.out_stated:
        fields["out"] = None if round_.out is None else names[round_.out]
    return fields


def write_entry(entry: Entry) -> Json:
    return without_none(
        table=None if entry.table is None else write_groups(entry.table),
        hand=None if entry.hand is None else write_cards(entry.hand),
        cards=None if entry.cards is None else write_cards(entry.cards),
        table_points=entry.table_points,
        hand_points=entry.hand_points,
        score=entry.score,
        **write_extras(entry, ENTRY_EXTRAS),
        adjust=entry.adjust or None,
        note=entry.note or None,
    )


def write_extras(holder: Round | Entry, extras: Iterable[Extra]) -> Json:
    values = ((extra, getattr(holder, extra.key)) for extra in extras)
    return {extra.key: str(value) if extra.is_card else value for extra, value in values if value}
