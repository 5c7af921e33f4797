"""What a sheet leaves open, and the answers that settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.rules.errors import InputError


@dataclass(frozen=True)
class Answers:
    """What the user has said, by flags or in the preview. None leaves it to the reader."""

    running_totals: bool | None = None
    row_per_game: bool | None = None
    blank_is_zero: bool | None = None
    players_down: bool | None = None
    day_first: bool | None = None
    past_midnight: bool | None = None
    split_at_gaps: bool | None = None
    ignore_totals: bool | None = None
    trust_rules: bool | None = None
    mend: bool | None = None
    year: int | None = None
    series: str | None = None
    encoding: str | None = None
    players: Sequence[str] = ()
    skip: Sequence[str] = ()
    renames: Mapping[str, str] = field(default_factory=dict)
    parts: Mapping[str, str] = field(default_factory=dict)
    """The choice for a worksheet, a table, a column, a row, a cell or a game, by its key."""


class Option(NamedTuple):
    value: str
    """What the preview sends for it."""
    label: str
    flag: str = ""


@dataclass(frozen=True)
class Question:
    key: str
    """A field of `Answers`, or the key of a part."""
    doubt: str
    options: Sequence[Option] = ()


def yes_or_no(key: str, doubt: str, yes: tuple[str, str], no: tuple[str, str]) -> Question:
    return Question(key, doubt, (Option("yes", *yes), Option("no", *no)))


class UnsettledError(InputError):
    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(questions[0].doubt)
        self.questions = questions
