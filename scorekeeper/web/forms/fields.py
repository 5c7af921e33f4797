"""Fields that read by the same code as the API, and always show again just what was typed."""

import re
from collections.abc import Callable
from typing import Any

from wtforms import SelectChoice, StringField
from wtforms.form import BaseForm
from wtforms.validators import ValidationError

from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game

_TERM = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
_SUM = re.compile(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM}){{0,99}}")


class ReadField(StringField):
    """`data` is the text as typed; once validated, `value` is its reading, or None if blank."""

    def __init__(
        self, label: str, read: Callable[[str], Any], needed: str = "", **options: Any
    ) -> None:
        super().__init__(label, **options)
        self._read = read
        self._needed = needed
        self.flags.required = bool(needed)
        self.value: Any = None

    def pre_validate(self, form: BaseForm) -> None:
        text = (self.data or "").strip()
        if self._needed and not text:
            raise ValidationError(self._needed)
        try:
            self.value = self._read(text) if text else None
        except InputError as error:
            raise ValidationError(as_sentence(error)) from None


def seat_choices(game: Game) -> list[SelectChoice]:
    return [SelectChoice(str(seat), game.names[seat]) for seat in game.seating]


def as_sentence(error: InputError) -> str:
    return str(error) if error.place else error.problem[0].upper() + error.problem[1:]


def typed_number(check: Callable[[object], int]) -> Callable[[str], int]:
    """A reader of a whole number or a sum. It takes the usual dashes for a minus."""

    def read(text: str) -> int:
        plain = " ".join(re.sub("[−–—]", "-", text).split())
        if not _SUM.fullmatch(plain):
            raise InputError(f"cannot read {quoted(text)} as a whole number, or a sum like 45−30.")
        terms = re.findall(r"[+-]?[0-9]+", plain.replace(" ", "").replace(",", ""))
        return check(sum(map(int, terms)))

    return read
