"""The answers that a sheet was last imported with, and how they are stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.formats.rulesets import read_rules, write_rules
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.landmarks import (
    Landmark,
    Landmarks,
    PartAnswers,
    Retyping,
    RowLandmark,
)
from scorekeeper.formats.values import Json, quoted, without_none
from scorekeeper.rules.phrases import counted
from scorekeeper.rules.ruleset import Ruleset

# Each answer that is remembered, with how it is told when it is true and when it is false.
_CHOICES = {
    "running_totals": ("running totals", "round scores"),
    "row_per_game": ("a game in each row", "a round in each row"),
    "blank_is_zero": ("a blank as 0", "a blank as sitting out"),
    "players_down": ("players down the page", "players across the page"),
    "day_first": ("the day first", "the month first"),
    "past_midnight": ("games past midnight", "a game for each day"),
    "split_at_gaps": ("a new game at each gap", "gaps ignored"),
    "ignore_totals": ("the sheet’s totals ignored", "the sheet’s totals checked"),
    "trust_rules": ("the sheet’s winners ignored", "the sheet’s winners checked"),
}
_VALUES = ("year", "series", "encoding")


@dataclass(frozen=True)
class Recollection:
    sheet_id: str = ""
    """It is the same for every copy of one sheet, and empty for a sheet that is new here."""
    file_name: str = ""
    answers: Answers = field(default_factory=Answers)
    rules: Ruleset | None = None
    parts: PartAnswers = field(default_factory=PartAnswers)

    def completing(self, given: Answers) -> Answers:
        """The given answers, with the earlier ones wherever those say nothing."""
        open_keys = (key for key in (*_CHOICES, *_VALUES) if getattr(given, key) is None)
        earlier = {key: getattr(self.answers, key) for key in open_keys}
        return replace(given, **earlier, renames={**self.answers.renames, **given.renames})

    def told(self) -> Iterator[str]:
        """Each answer in a few words."""
        answers, parts = self.answers, self.parts
        if self.rules:
            yield self.rules.name
        for key, (if_true, if_false) in _CHOICES.items():
            if (answer := getattr(answers, key)) is not None:
                yield if_true if answer else if_false
        yield from (
            f"the {key} {getattr(answers, key)}" for key in _VALUES if getattr(answers, key)
        )
        yield from (f"{quoted(old)} as {new}" for old, new in answers.renames.items())
        kinds = {"worksheet": parts.worksheets, "table": parts.tables, "column": parts.columns}
        counts = {kind: sum(bool(one.answer) for one in own.known) for kind, own in kinds.items()}
        counts |= {"row": len(parts.rows), "cell": len(parts.cells)}
        yield from (f"what you said of {counted(n, kind)}" for kind, n in counts.items() if n)

    def dump(self) -> Json:
        answers, parts = self.answers, self.parts
        return without_none(
            **{key: getattr(answers, key) for key in (*_CHOICES, *_VALUES)},
            renames=dict(answers.renames),
            rules=self.rules and write_rules(self.rules),
            worksheets=parts.worksheets.known,
            tables=parts.tables.known,
            columns=parts.columns.known,
            rows=parts.rows,
            cells=parts.cells,
            skipped=parts.skipped,
        )

    @classmethod
    def load(cls, sheet_id: str, file_name: str, stored: Json) -> "Recollection":
        def landmarks(kind: str) -> Landmarks:
            return Landmarks([Landmark(*_as_tuples(one)) for one in stored[kind]])

        said = {key: stored[key] for key in (*_CHOICES, *_VALUES, "renames") if key in stored}
        parts = PartAnswers(
            landmarks("worksheets"),
            landmarks("tables"),
            landmarks("columns"),
            [RowLandmark(*_as_tuples(one)) for one in stored["rows"]],
            [Retyping(*_as_tuples(one)) for one in stored["cells"]],
            stored["skipped"],
        )
        rules = read_rules(stored["rules"]) if "rules" in stored else None
        return cls(sheet_id, file_name, Answers(**said), rules, parts)


def _as_tuples(value: Any) -> Any:
    """JSON gives lists where landmarks have tuples."""
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
