"""The games on a sheet, and the game files that they become."""

from dataclasses import dataclass, field

from scorekeeper.formats.sheets.grid import Line
from scorekeeper.formats.values import Json, without_none
from scorekeeper.rules.limits import MAX_NOTE, MAX_TITLE, MIN_PLAYERS


@dataclass
class Row:
    line: Line
    scores: dict[str, int]
    """Each player's score by name. It is empty for a row of totals."""
    is_total: bool = False
    note: str = ""


@dataclass
class SheetGame:
    played_on: str = ""
    title: str = ""
    place: str = ""
    rows: list[Row] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    """Every player that the sheet names, some of whom may have no score in this game."""
    starting_scores: dict[str, int] = field(default_factory=dict)
    rules_name: str = ""
    copy_of: str = ""
    """The id of the game that it was exported from."""

    @property
    def rounds(self) -> list[Row]:
        return [row for row in self.rows if not row.is_total]

    def as_game_file(self, rules: Json) -> Json:
        scored = {name for row in self.rounds for name in row.scores} | {*self.starting_scores}
        idle = [name for name in self.players if name not in scored]
        seated = scored | {*idle[: max(0, MIN_PLAYERS - len(scored))]}
        return {
            "title": _cut(self.title, MAX_TITLE),
            "place": _cut(self.place, MAX_TITLE),
            "date": self.played_on or None,
            "rules": rules | {"target": None, "rounds": None},
            "players": [name for name in self.players if name in seated],
            "late": {name: {"score": score} for name, score in self.starting_scores.items()},
            "ended": True,
            "rounds": [
                without_none(
                    entries={name: {"score": score} for name, score in row.scores.items()},
                    note=_cut(row.note, MAX_NOTE) or None,
                )
                for row in self.rounds
            ],
        }


def _cut(text: str, most: int) -> str:
    """Shorten an overlong title or note, which is better than refusing the scores with it."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"
