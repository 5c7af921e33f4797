"""What a game's stake comes to, and how balances are settled. Every amount is in whole cents."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import Standings


@dataclass(frozen=True)
class Payment:
    payer: str
    payee: str
    amount: int


def balances(game: Game, result: Standings) -> dict[int, int]:
    """What each seat gains or loses. They sum to 0, and are all 0 until the game is finished."""
    gains, winners = dict.fromkeys(game.seating, 0), result.winners
    if not game.stake or not winners:
        return gains
    merits = {s: result.total_of(game.side_of(s)) * game.rules.direction for s in game.seating}
    best = max(merits[seat] for seat in winners)
    scorers = result.scorers
    losers, winners = scorers - set(winners), tuple(seat for seat in winners if seat in scorers)
    if not winners:
        return gains
    for loser in losers:
        entries = 1 + result.rejoins.get(loser, 0)
        payment = game.stake.game * entries + game.stake.point * max(0, best - merits[loser])
        gains[loser] -= payment
        share, odd_cents = divmod(payment, len(winners))
        for place, winner in enumerate(winners):
            gains[winner] += share + 1 if place < odd_cents else share
    return gains


def settle_up(by_name: Mapping[str, int]) -> list[Payment]:
    """Each payment clears at least one balance, and two where it can."""
    left, payments = dict(by_name), []
    while min(left.values(), default=0) < 0 < max(left.values()):
        payer = min(left, key=left.__getitem__)
        owed_the_same = (name for name in left if left[name] == -left[payer])
        payee = next(owed_the_same, max(left, key=left.__getitem__))
        amount = min(-left[payer], left[payee])
        left[payer], left[payee] = left[payer] + amount, left[payee] - amount
        payments.append(Payment(payer, payee, amount))
    return payments
