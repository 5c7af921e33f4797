"""A game's rules as JSON: a preset and its house rules, or the whole resolved ruleset."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.formats.house_rules import HOUSE_RULES, OPTIONS, HouseRule, RuleKind
from scorekeeper.formats.names import read_name
from scorekeeper.formats.notation import read_cards
from scorekeeper.formats.round_json import read_rank
from scorekeeper.formats.values import (
    Json,
    expected,
    one_of,
    optional,
    quoted,
    read_bool,
    read_list,
    read_note,
    read_object,
    read_side_points,
    read_string,
    required,
    text_up_to,
    whole_number,
)
from scorekeeper.rules.cards import JOKER, RANK_LETTERS, RANKS, SUITS, Card
from scorekeeper.rules.errors import InputError, within
from scorekeeper.rules.limits import MAX_CARDS_DEALT, MAX_CONTRACT, MAX_SCHEDULED_ROUNDS
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.refusals import refuse_endless_pool, refuse_wild_rank
from scorekeeper.rules.ruleset import Ruleset, ScheduledRound


def read_rules(value: object) -> Ruleset:
    # Check the preset first, since an unknown preset would explain any unknown keys beside it.
    preset = PRESETS[optional(read_object(value), "preset", one_of(PRESETS)) or DEFAULT_PRESET]
    fields = read_object(value, ("preset", *HOUSE_RULES))
    if not preset.traits.is_interchangeable and "formula" in fields:
        raise InputError(f"{preset.name} has a formula of its own, which stays.", "formula")
    chosen = _read_settings(fields, list(HOUSE_RULES))
    if chosen.get("schedule"):
        chosen.setdefault("rounds", len(chosen["schedule"]))
    chosen.setdefault("schedule", _usual_schedule(preset, chosen.get("cards")))
    by_rank = dict(enumerate((preset.joker_value, *preset.values))) | chosen.pop("values", {})
    joker_value, *values = by_rank.values()
    rules = replace(preset, joker_value=joker_value, values=tuple(values), **chosen)
    _refuse_unplayable(rules)
    return rules


def read_options(fields: Json) -> Json:
    return _read_settings(fields, OPTIONS)


def _read_settings(fields: Json, keys: Sequence[str]) -> Json:
    def read(key: str) -> object:
        return required(fields, key, lambda value: _read_setting(HOUSE_RULES[key], value))

    return {key: read(key) for key in keys if key in fields}


def _read_setting(rule: HouseRule, value: object) -> object:
    match rule.kind:
        case RuleKind.NUMBER if value is None and rule.blank:
            return None
        case RuleKind.NUMBER:
            return whole_number(rule.least, rule.most)(value)
        case RuleKind.CHOICE:
            chosen = one_of(rule.choices)(value)
            return next(choice for choice in rule.choices if choice == chosen)
        case RuleKind.SWITCH:
            return read_bool(value)
        case RuleKind.TEXT:
            return read_name(value) if rule.key == "name" else read_note(value)
        case RuleKind.VALUES:
            return _read_values(value)
        case RuleKind.WILD:
            return _read_wild(value)
        case RuleKind.SCHEDULE:
            return _read_schedule(value)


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


def _read_schedule(value: object) -> tuple[ScheduledRound, ...]:
    rounds = []
    for number, written in enumerate(read_list(value), 1):
        with within(f"round {number}"):
            if number > MAX_SCHEDULED_ROUNDS:
                raise InputError(f"a schedule has at most {MAX_SCHEDULED_ROUNDS} rounds.")
            fields = read_object(written, ("cards", "wild", "contract"))
            cards = optional(fields, "cards", whole_number(1, MAX_CARDS_DEALT))
            wild = optional(fields, "wild", read_rank)
            contract = optional(fields, "contract", text_up_to(MAX_CONTRACT, "a contract"))
        rounds.append(ScheduledRound(cards, wild or "", contract or ""))
    return tuple(rounds)


def _usual_schedule(preset: Ruleset, cards: int | None) -> tuple[ScheduledRound, ...]:
    """A number of cards takes the place of the preset's, in every round of its schedule."""
    if cards is None:
        return preset.schedule
    return tuple(replace(one, cards=None) for one in preset.schedule)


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
    if not rules.traits.has_cards:
        for key in house_rules(rules):
            if not HOUSE_RULES[key].applies_to(rules):
                raise InputError(f"{rules.name} keeps only numbers, so it has no such rule.", key)
    for number, one in enumerate(rules.schedule, 1):
        with within("schedule"), within(f"round {number}"):
            if one.cards and not rules.traits.has_cards:
                raise InputError(f"{rules.name} keeps only numbers, so it deals no cards.", "cards")
            if one.wild:
                with within("wild"):
                    refuse_wild_rank(one.wild, rules)
    if all(rules.is_wild(Card(rank, suit)) for rank in RANKS for suit in SUITS):
        raise InputError("with every card wild, no meld could have its natural card.", "wild")


def house_rules(rules: Ruleset) -> Json:
    """The settings that differ from the preset, leaving out those in `OPTIONS`."""
    preset = PRESETS[rules.preset]
    usual = write_ruleset(replace(preset, schedule=_usual_schedule(preset, rules.cards)))
    ours = write_ruleset(rules) | {"wild": list(rules.wild), "values": _own_values(rules, preset)}
    usual |= {"wild": list(preset.wild), "values": {}}
    return {key: ours[key] for key in HOUSE_RULES if key not in OPTIONS and ours[key] != usual[key]}


def _own_values(rules: Ruleset, preset: Ruleset) -> dict[str, int]:
    ours, usual = ((one.joker_value, *one.values) for one in (rules, preset))
    values = zip(RANK_LETTERS, ours, usual, strict=True)
    return {letter: value for letter, value, usual_value in values if value != usual_value}


def write_rules(rules: Ruleset) -> Json:
    """The rules as a game file has them: the preset, the options and any house rules."""
    options = {key: getattr(rules, key) for key in OPTIONS}
    return {"preset": rules.preset, **options, **house_rules(rules)}


def write_ruleset(rules: Ruleset) -> Json:
    """The ruleset in full, so that neither the pad nor a stored game depends on the presets."""
    schedule = [{key: part for key, part in vars(one).items() if part} for one in rules.schedule]
    return vars(rules) | {"schedule": schedule}
