"""What a sheet leaves open, and the answers that settle it. Nothing is guessed."""

from dataclasses import dataclass

from scorekeeper.rules.errors import InputError


@dataclass(frozen=True)
class Answers:
    running_totals: bool | None = None
    day_first: bool | None = None
    ignore_totals: bool | None = None


@dataclass(frozen=True)
class Option:
    value: bool
    flag: str
    label: str


class UnsettledError(InputError):
    """A question for the user about a sheet. `key` is the field of `Answers` to set."""

    def __init__(self, doubt: str, key: str, *options: Option) -> None:
        super().__init__(doubt)
        self.key, self.options = key, options
