"""One player's own entry for the coming round. It moves no score, and is no part of the game."""

from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.rules.round import Entry, Round


@dataclass(frozen=True)
class Slip:
    part: Round
    """A round of one entry. It also says if its player went out, and any extras that they gave."""

    @property
    def seat(self) -> int:
        return next(iter(self.part.entries))

    @property
    def entry(self) -> Entry:
        return self.part.entries[self.seat]

    def stands_in(self, round_: Round) -> bool:
        """Whether a round has these cards or figures for this player, however they are grouped."""
        return self.seat in round_.played and _held(round_.played[self.seat]) == _held(self.entry)


def _held(entry: Entry) -> tuple[object, ...]:
    sides = (entry.table_cards, entry.hand, entry.cards)
    rest = replace(entry, table=None, hand=None, cards=None, adjust=0, note="", rejoin=False)
    return rest, *(Counter(card.unmarked for card in side or ()) for side in sides)
