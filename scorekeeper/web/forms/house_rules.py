"""The editor of house rules. A field left blank keeps what the chosen rules say."""

import re
from collections.abc import Mapping
from typing import Any, cast

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, Form, RadioField, SelectChoice, SelectField

from scorekeeper.formats.names import read_name
from scorekeeper.formats.notation import read_cards
from scorekeeper.formats.rulesets import OPEN_FORMULAS, read_rules, write_rules
from scorekeeper.formats.values import Json, quoted, read_points, read_side_points, whole_number
from scorekeeper.rules.cards import RANK_LETTERS
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_DECKS, MAX_JOKERS, MAX_ROUNDS, MAX_TARGET
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.presets import DEFAULT_PRESET, HIGHER_GIN_BONUSES
from scorekeeper.rules.ruleset import Aces, Ruleset
from scorekeeper.rules.traits import OWN_RULES, TRAITS, Formula, Traits
from scorekeeper.web.forms.fields import ReadField, typed_number
from scorekeeper.wording.house_rules import ACES, FORMULAS, LABELS, setting_in_words
from scorekeeper.wording.sentences import TIES

NONE = "none"
_YES_OR_NO = {"yes": True, "no": False}
_VALUE_KEYS = {f"value_{letter}": letter for letter in (*RANK_LETTERS[1:], RANK_LETTERS[0])}


def _fields_that_apply(traits: Traits) -> dict[str, bool]:
    """Whether to show each of the fields that only some formulas have a use for."""
    rewards_going_out = not traits.ends_by_knock and not traits.lowest_wins
    return {
        "formula": traits.is_interchangeable,
        "low_ace": traits.counts_tables,
        "going_rummy": rewards_going_out,
        "must_go_out": rewards_going_out,
        "elimination": traits.lowest_wins,
        "out_bonus": not traits.ends_by_knock,
        **dict.fromkeys(("knock_limit", "higher_bonuses"), traits.ends_by_knock),
        **{key: key in traits.own_rules for key in OWN_RULES},
    }


def _choice(label: str, options: Mapping[Any, object]) -> SelectField:
    choices = [SelectChoice(str(value), str(text)) for value, text in {"": "", **options}.items()]
    return SelectField(label, choices=choices, default="")


def _or_none(read: Any) -> Any:
    return lambda text: NONE if text.lower() == NONE else read(text)


def _read_wild(text: str) -> list[str]:
    if plural := re.search(r"\b(\w\w?)s\b", text):
        rank = plural[1].upper()
        raise InputError(f"write {rank} for every {rank}, or {rank}S for the spade alone.")
    return list(map(str, read_cards(text)))


def _points(label: str) -> ReadField:
    return ReadField(label, typed_number(read_side_points))


def _points_or_yes_or_no(key: str) -> Field:
    if isinstance(getattr(Ruleset, key), bool):
        return _choice(LABELS[key], {"yes": "Yes", "no": "No"})
    return _points(LABELS[key])


_PLAIN_RULES = ("going_rummy", "must_go_out", "elimination", "knock_limit", *OWN_RULES)
_PlainFields = type(
    "_PlainFields",
    (Form,),
    {key: _points_or_yes_or_no(key) for key in _PLAIN_RULES}
    | {key: _points(letter.capitalize()) for key, letter in _VALUE_KEYS.items()},
)


class RulesForm(_PlainFields):  # type: ignore[misc, valid-type]
    preset = RadioField("Scoring", default=DEFAULT_PRESET)
    name = ReadField("Name", read_name)
    target = ReadField("Play to", typed_number(whole_number(1, MAX_TARGET)))
    no_target = BooleanField("No target")
    rounds = ReadField("Number of rounds", _or_none(typed_number(whole_number(1, MAX_ROUNDS))))
    decks = _choice("Decks", {n: n for n in range(1, MAX_DECKS + 1)} | {0: "By the players"})
    tie = _choice("Level at the target", TIES)
    formula = _choice(LABELS["formula"], {f: FORMULAS[f] for f in OPEN_FORMULAS})
    aces = _choice(LABELS["aces"], ACES)
    low_ace = ReadField(LABELS["low_ace"], _or_none(typed_number(read_side_points)))
    jokers = _choice(LABELS["jokers"], {n: n for n in range(MAX_JOKERS + 1)})
    wild = ReadField(f"{LABELS['wild']}, such as 2 or AH", _or_none(_read_wild))
    out_bonus = ReadField(LABELS["out_bonus"], typed_number(read_points))
    higher_bonuses = BooleanField("Higher bonuses: gin 25, big gin 31, undercut 25, box 25")

    def __init__(
        self,
        on_offer: Mapping[str, Ruleset],
        sent: "MultiDict[str, str] | None" = None,
        **data: Any,
    ) -> None:
        super().__init__(sent, **data)
        self.on_offer = on_offer
        self.preset.choices = [SelectChoice(key, rules.name) for key, rules in on_offer.items()]
        self.base = on_offer.get(self.preset.data) or on_offer[DEFAULT_PRESET]
        self.rules: Ruleset | None = None
        """The rules that the form describes, once it has been validated."""
        is_swapped = self.base.traits.is_interchangeable and self.formula.data in OPEN_FORMULAS
        self._traits = TRAITS[Formula(self.formula.data)] if is_swapped else self.base.traits
        idle = [key for key, applies in _fields_that_apply(self._traits).items() if not applies]
        idle += ["knock_limit"] * self.base.upcard_rules
        if (self.jokers.data or str(self.base.jokers)) == "0":
            idle.append("value_JOKER")
        self._idle_labels = [self[key].label.text for key in idle if self[key].data]
        for key in idle:
            del self[key]
        self._show_the_usual()

    @staticmethod
    def typed(rules: Ruleset, base: Ruleset) -> Json:
        """The values to put in the fields so that the form turns `base` into `rules`."""
        ours, usual = _flat(rules), _flat(base)
        changed = {key: value for key, value in ours.items() if value != usual[key]}
        if changed.get("big_gin_bonus") == NONE:
            changed["big_gin_bonus"] = ours["gin_bonus"]
        no_target = changed.get("target") == NONE
        return changed | ({"target": "", "no_target": True} if no_target else {})

    @property
    def settings(self) -> list[Field]:
        """The short fields that apply, in the order that they are shown."""
        keys = (*LABELS, "rounds", "decks")
        return [self[key] for key in keys if key in self and key != "formula"]

    @property
    def values(self) -> list[Field]:
        return [self[key] for key in _VALUE_KEYS if key in self]

    def refuse_what_cannot_apply(self) -> None:
        if self._idle_labels:
            raise InputError(
                f"{listed(map(quoted, self._idle_labels))} cannot apply under these rules. "
                "Choose other rules, or save again to do without."
            )

    def _show_the_usual(self) -> None:
        for key, usual in _flat(self.base).items():
            if key not in self:
                continue
            field = self[key]
            if isinstance(field, SelectField):
                choices = cast(list[SelectChoice], field.choices)
                text = next(choice.label for choice in choices if choice.value == usual)
                field.choices = [
                    SelectChoice("", text),
                    *(c for c in choices[1:] if c.value != usual),
                ]
                field.data = "" if field.data == usual else field.data
            else:
                if key in HIGHER_GIN_BONUSES and self.higher_bonuses.data:
                    usual = str(HIGHER_GIN_BONUSES[key])
                elif usual == NONE and key in ("big_gin_bonus", "low_ace"):
                    usual = setting_in_words(self.base, key)
                field.render_kw = {"placeholder": usual}

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        try:
            rules = read_rules(self._written())
            self._refuse_contradictions(rules)
        except InputError as error:
            self.form_errors.append(error.problem[0].upper() + error.problem[1:])
            return False
        self.rules = rules
        return True

    def _written(self) -> Json:
        written = write_rules(self.base)
        if "higher_bonuses" in self and self.higher_bonuses.data:
            written |= HIGHER_GIN_BONUSES
        values = written.setdefault("values", {})
        for key in (*_flat(self.base), "name"):
            value = _reading(self[key]) if key in self else None
            if value is None:
                continue
            if key in _VALUE_KEYS:
                values[_VALUE_KEYS[key]] = value
            else:
                unset: object = [] if key == "wild" else None
                written[key] = unset if value == NONE or (key, value) == ("decks", 0) else value
        return written | ({"target": None} if self.no_target.data else {})

    def _refuse_contradictions(self, rules: Ruleset) -> None:
        """Refuse settings that are harmless in a file, but here show a misunderstanding."""
        if self.no_target.data and self.target.value:
            raise InputError("give a target or tick “No target”, but not both.")
        if rules.must_go_out and rules.target is None:
            raise InputError("going out wins at the target, so it needs a target.")
        if rules.aces is Aces.HIGH and "low_ace" in self and self.low_ace.value not in (None, NONE):
            raise InputError("aces that are high only are never low, so a low ace has no value.")
        if not any(rules.values):
            raise InputError("with every card worth 0, nobody could score.")


def _reading(field: Field) -> object:
    if isinstance(field, ReadField):
        return field.value
    text = field.data
    return int(text) if text.isdigit() else _YES_OR_NO.get(text, text or None)


def _flat(rules: Ruleset) -> dict[str, str]:
    """Each setting as its field would hold it."""

    def text(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            return " ".join(value) or NONE
        return NONE if value is None else str(value)

    keys = ("target", "rounds", "tie", *(key for key in LABELS if key != "values"))
    values = zip(_VALUE_KEYS, (*rules.values, rules.joker_value), strict=True)
    flat = {key: text(getattr(rules, key)) for key in keys} | {key: str(n) for key, n in values}
    return flat | {"decks": str(rules.decks or 0)}
