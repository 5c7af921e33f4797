"""A game's rules as JSON: a preset and its house rules, or the whole resolved ruleset."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.formats.names import read_name
from scorekeeper.formats.notation import read_cards
from scorekeeper.formats.rounds import read_decks
from scorekeeper.formats.values import (
    Json,
    expected,
    one_of,
    optional,
    quoted,
    read_bool,
    read_list,
    read_object,
    read_points,
    read_side_points,
    read_string,
    required,
    whole_number,
)
from scorekeeper.rules.cards import JOKER, RANK_LETTERS, RANKS, SUITS, Card
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_JOKERS, MAX_ROUNDS, MAX_TARGET
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.refusals import refuse_endless_pool
from scorekeeper.rules.ruleset import Aces, Ruleset, Tie
from scorekeeper.rules.traits import OWN_RULES, TRAITS, Formula

OPEN_FORMULAS = tuple(formula for formula, traits in TRAITS.items() if traits.is_interchangeable)


def _or_none(read: Callable[[object], int]) -> Callable[[object], int | None]:
    return lambda value: None if value is None else read(value)


def _reader_like(default: object) -> Callable[[object], object]:
    if isinstance(default, bool):
        return read_bool
    return _or_none(read_side_points) if default is None else read_side_points


def _read_card(value: object) -> Card:
    cards = read_cards(read_string(value))
    if len(cards) != 1:
        raise expected("one rank or card, like “2” or “AH”", value)
    return cards[0].unmarked


def _read_values(value: object) -> dict[int, int]:
    by_rank: dict[int, int] = {}
    for written, points in read_object(value).items():
        card = _read_card(written)
        if card.suit or card.rank in by_rank:
            raise InputError(f"give each rank one value, whatever its suit: not {quoted(written)}.")
        with within(card.letter):
            by_rank[card.rank] = read_side_points(points)
    return by_rank


def _read_wild(value: object) -> tuple[str, ...]:
    cards = (card for card in map(_read_card, read_list(value)) if card != JOKER)
    return tuple(dict.fromkeys(map(str, cards)))


OPTIONS: dict[str, Callable[[object], object]] = {
    "target": _or_none(whole_number(1, MAX_TARGET)),
    "rounds": _or_none(whole_number(1, MAX_ROUNDS)),
    "decks": _or_none(read_decks),
    "tie": lambda value: Tie(one_of(tuple(Tie))(value)),
}
"""The house rules that can change during a game, since no round's score depends on them."""

_HOUSE_RULES: dict[str, Callable[[object], object]] = {
    "name": read_name,
    "formula": lambda value: Formula(one_of(OPEN_FORMULAS)(value)),
    "values": _read_values,
    "low_ace": _or_none(read_side_points),
    "aces": lambda value: Aces(one_of(tuple(Aces))(value)),
    "jokers": whole_number(0, MAX_JOKERS),
    "wild": _read_wild,
    "going_rummy": read_bool,
    "out_bonus": read_points,
    "must_go_out": read_bool,
    "elimination": read_bool,
    "knock_limit": read_side_points,
    **{key: _reader_like(getattr(Ruleset, key)) for key in OWN_RULES},
}


def read_rules(value: object) -> Ruleset:
    # Check the preset first, since an unknown preset would explain any unknown keys beside it.
    preset = PRESETS[optional(read_object(value), "preset", one_of(PRESETS)) or DEFAULT_PRESET]
    readers = OPTIONS | _HOUSE_RULES
    fields = read_object(value, ("preset", *readers))
    if not preset.traits.is_interchangeable and "formula" in fields:
        raise InputError(f"{preset.name} has a formula of its own, which stays.", "formula")
    chosen: Json = {
        key: required(fields, key, read) for key, read in readers.items() if key in fields
    }
    by_rank = dict(enumerate((preset.joker_value, *preset.values))) | chosen.pop("values", {})
    joker_value, *values = by_rank.values()
    rules = replace(preset, joker_value=joker_value, values=tuple(values), **chosen)
    _refuse_unplayable(rules)
    return rules


def _refuse_unplayable(rules: Ruleset) -> None:
    for key, why in (
        ("going_rummy", "going rummy doubles a score, which is no reward where lowest wins."),
        ("must_go_out", "nobody wins by going out at the target where lowest wins."),
    ):
        if rules.traits.lowest_wins and getattr(rules, key):
            raise InputError(why, key)
    if rules.elimination and not rules.traits.lowest_wins:
        raise InputError("players can go out at the target only where lowest wins.", "elimination")
    refuse_endless_pool(rules)
    if all(rules.is_wild(Card(rank, suit)) for rank in RANKS for suit in SUITS):
        raise InputError("with every card wild, no meld could have its natural card.", "wild")


def read_options(fields: Json) -> Json:
    return {key: required(fields, key, read) for key, read in OPTIONS.items() if key in fields}


def house_rules(rules: Ruleset) -> Json:
    """The settings that differ from the preset, leaving out those in `OPTIONS`."""
    preset = PRESETS[rules.preset]
    ours, usual = ((one.joker_value, *one.values) for one in (rules, preset))
    values = {
        letter: n for letter, n, old in zip(RANK_LETTERS, ours, usual, strict=True) if n != old
    }
    changed = {
        key: list(value) if key == "wild" else value
        for key in _HOUSE_RULES
        if key != "values" and (value := getattr(rules, key)) != getattr(preset, key)
    }
    return changed | ({"values": values} if values else {})


def write_rules(rules: Ruleset) -> Json:
    """The rules as a game file has them: the preset, the options and any house rules."""
    options = {key: getattr(rules, key) for key in OPTIONS}
    return {"preset": rules.preset, **options, **house_rules(rules)}


def write_ruleset(rules: Ruleset) -> Json:
    """The ruleset in full, so that neither the pad nor a stored game depends on the presets."""
    return dict(vars(rules))
