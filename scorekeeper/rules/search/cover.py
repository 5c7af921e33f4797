"""An exact-cover search in which an item may be needed more than once. It knows no cards."""

from collections.abc import Mapping, Sequence
from itertools import compress

from scorekeeper.rules.search.budget import ImpatienceError, Steps

_FIRST_PATIENCE = 100


class Cover:
    """Picks options that use up every required item and overdraw no other.

    Items are indexes into `stock`, and the first `required` of them are required. An option lists
    different items, may be picked more than once, and is preferred to the options after it. A set
    of options is a bit mask, which makes counting an item's options one machine operation.

    An item's `parts` are only ever used along with it. Their stock is forgotten once it is used
    up, so that states which differ in nothing that matters are known for the same.
    """

    def __init__(
        self,
        stock: Sequence[int],
        required: int,
        parts: Mapping[int, Sequence[int]],
        options: Sequence[Sequence[int]],
        steps: Steps,
    ) -> None:
        self._stock = list(stock)
        self._required = required
        self._parts = parts
        self._options = options
        self._steps = steps
        self._users = [0] * len(stock)
        for index, option in enumerate(options):
            for item in option:
                self._users[item] |= 1 << index
        self._every_option = (1 << len(options)) - 1
        self._non_users = [self._every_option ^ users for users in self._users]
        self._dead: dict[bytes, int] = {}
        self._failures = [1] * len(stock)
        self._restart_at = 0

    def solve(self, spare: int = 0) -> list[int] | None:
        """The options picked, leaving at most `spare` required items unused; None if none do."""
        # What was learnt, the dead states and the troublesome items, carries over a fresh start.
        patience = _FIRST_PATIENCE
        while True:
            self._restart_at = self._steps.left - patience
            try:
                return self._search(bytearray(self._stock), self._every_option, spare)
            except ImpatienceError:
                patience += patience // 4

    def greedy(self) -> list[int]:
        """A quick pick, with no promise about how much it leaves."""
        stock = self._stock.copy()
        picked = []
        for index, option in enumerate(self._options):
            while all(stock[item] for item in option):
                picked.append(index)
                for item in option:
                    stock[item] -= 1
        return picked

    def _search(self, stock: bytearray, alive: int, spare: int) -> list[int] | None:
        state = bytes(stock)
        if self._dead.get(state, -1) >= spare:
            return None
        self._steps.spend()
        if self._steps.left < self._restart_at:
            raise ImpatienceError
        item, stranded = self._tightest(stock, alive)
        if stranded > spare:
            return None
        if item is None:
            return []
        choices = alive & self._users[item]
        while choices:
            index = (choices & -choices).bit_length() - 1
            choices &= choices - 1
            picked = self._search(*self._take(stock, alive, self._options[index]), spare)
            if picked is not None:
                return [index, *picked]
            alive ^= 1 << index  # shown to be in no solution from here
        if spare > stranded:
            picked = self._search(*self._take(stock, alive, (item,)), spare - 1)
            if picked is not None:
                return picked
        self._dead[state] = spare
        return None

    def _tightest(self, stock: bytearray, alive: int) -> tuple[int | None, int]:
        """The item to place next, and how many items have no option left.

        Items that were stranded before come first, so that one impossible corner of a table is
        not met again under every arrangement of the rest.
        """
        tightest, least, stranded = None, float("inf"), 0
        users, failures = self._users, self._failures
        for item in compress(range(self._required), stock):
            options = (alive & users[item]).bit_count()
            if not options:
                stranded += stock[item]
                failures[item] += 1
            elif (room := options / failures[item]) < least:
                tightest, least = item, room
        return tightest, stranded

    def _take(self, stock: bytearray, alive: int, items: Sequence[int]) -> tuple[bytearray, int]:
        stock = stock.copy()
        for item in items:
            stock[item] -= 1
            if not stock[item]:
                alive &= self._non_users[item]
        for item in items:
            if not stock[item]:
                for part in self._parts.get(item, ()):
                    stock[part] = 0
        return stock, alive
