"""How a table's cards lie: in melds, with their owners and lay-offs, or loose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.rules.cards import Card, Cards
from scorekeeper.rules.melds import kind_of

Tables = Mapping[int, Sequence[Cards]]
"""Each seat's table, in the groups that were written."""


@dataclass(frozen=True, slots=True)
class Placed:
    card: Card
    seat: int
    stands_for: Card | None = None
    """The card that a wild stands for in its meld, or None for any other card."""


@dataclass(frozen=True, slots=True)
class Meld:
    """Cards from any seat but the owner's are lay-offs."""

    owner: int
    placed: tuple[Placed, ...]

    @property
    def cards(self) -> Cards:
        return tuple(placed.card for placed in self.placed)

    @property
    def faces(self) -> Cards:
        return tuple(placed.stands_for or placed.card for placed in self.placed)

    @property
    def kind(self) -> str:
        return kind_of([placed.stands_for or placed.card for placed in self.placed[:2]])

    def cards_of(self, seat: int) -> Cards:
        return tuple([placed.card for placed in self.placed if placed.seat == seat])


@dataclass(frozen=True, slots=True)
class Arrangement:
    melds: tuple[Meld, ...] = ()
    loose: tuple[Placed, ...] = ()
    """Cards in no meld."""
    checked: bool = True
    """False if the work limit came before the search could tell whether the table is legal."""
    mismarked: tuple[Placed, ...] = ()
    """Aces whose written marks no legal division bears out."""

    def loose_of(self, seat: int) -> Cards:
        return tuple(placed.card for placed in self.loose if placed.seat == seat)

    @property
    def lay_offs(self) -> int:
        return sum(placed.seat != meld.owner for meld in self.melds for placed in meld.placed)

    @property
    def wilds(self) -> list[Placed]:
        return [placed for meld in self.melds for placed in meld.placed if placed.stands_for]


def all_placed(tables: Tables) -> list[Placed]:
    return [Placed(card, seat) for seat, groups in tables.items() for g in groups for card in g]
