"""A game's state in words, for pages and the command line alike."""

from collections.abc import Collection

from scorekeeper.formats.game_file import Details
from scorekeeper.rules.game import Game
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import Ending, Standings
from scorekeeper.rules.wording import counted, figure, listed

_LONGEST_STAND_IN_TITLE = 40


def title(details: Details, players: Collection[str]) -> str:
    everyone = listed(players)
    fits = len(everyone) <= _LONGEST_STAND_IN_TITLE
    return details.title or (everyone if fits else f"A game of {len(players)}")


def rules_in_brief(rules: Ruleset) -> str:
    ends = [f"to {rules.target:,}"] if rules.target else []
    if rules.rounds:
        ends.append(counted(rules.rounds, "round"))
    return f"{rules.name} · {' or '.join(ends) or 'no target'}"


def who_won(game: Game, result: Standings) -> str:
    names = [game.names[seat] for seat in result.winners]
    total = figure(result.totals[result.winners[0]])
    return f"{listed(names)} {'wins' if len(names) == 1 else 'share the win'} with {total}"


def how_it_ended(game: Game, result: Standings) -> str:
    played = counted(result.rounds_counted, "round")
    if result.outcome is None:
        return f"Unfinished after {played}"
    return {
        Ending.TARGET: f"Reached {game.rules.target} in {played}",
        Ending.ROUNDS: f"After the agreed {played}",
        Ending.AGREEMENT: f"Ended by agreement after {played}",
    }[result.outcome.ending]


def who_deals(game: Game) -> str:
    deal = game.next_deal
    decks = counted(deal.decks, "deck")
    return f"{game.names[deal.dealer]} deals {deal.cards} cards each from {decks}"
