"""A game's rules as JSON: a preset and its options, or the whole resolved ruleset."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.formats.rounds import read_decks
from scorekeeper.formats.values import (
    Json,
    one_of,
    optional,
    read_object,
    required,
    whole_number,
)
from scorekeeper.rules.limits import MAX_ROUNDS, MAX_TARGET
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.ruleset import Ruleset, Tie


def _or_none(read: Callable[[object], int]) -> Callable[[object], int | None]:
    return lambda value: None if value is None else read(value)


OPTIONS: dict[str, Callable[[object], object]] = {
    "target": _or_none(whole_number(1, MAX_TARGET)),
    "rounds": _or_none(whole_number(1, MAX_ROUNDS)),
    "decks": _or_none(read_decks),
    "tie": lambda value: Tie(one_of(tuple(Tie))(value)),
}


def read_rules(value: object) -> Ruleset:
    # The preset comes first: that it is unknown explains any unknown key beside it.
    preset = optional(read_object(value), "preset", one_of(PRESETS)) or DEFAULT_PRESET
    return replace(PRESETS[preset], **read_options(read_object(value, ("preset", *OPTIONS))))


def read_options(fields: Json) -> Json:
    return {key: required(fields, key, read) for key, read in OPTIONS.items() if key in fields}


def write_rules(rules: Ruleset) -> Json:
    """As a game file has them."""
    return {"preset": rules.preset} | {key: getattr(rules, key) for key in OPTIONS}


def write_ruleset(rules: Ruleset) -> Json:
    """Every figure, so that neither the pad nor a stored game depends on the presets."""
    return dict(vars(rules))
