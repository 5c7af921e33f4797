"""A game's state in words, for pages and the command line alike."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from scorekeeper.formats.rulesets import house_rules
from scorekeeper.formats.values import write_day
from scorekeeper.rules.cards import Cards
from scorekeeper.rules.game import Details, Dispute, Game, Settlement, Stake
from scorekeeper.rules.phrases import (
    contract_in_words,
    counted,
    figure,
    listed,
    money,
    signed,
    wild_in_words,
    written_sum,
)
from scorekeeper.rules.places import sat_out_last_round, sides_in_order
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import Ending, Row, Standings, standings
from scorekeeper.rules.what_if import WhatIf
from scorekeeper.wording.house_rule_notes import house_rules_in_words

_LONGEST_STAND_IN_TITLE = 40
_LONGEST_WHOLE_NAME = 11
_MOST_ROUNDS_NAMED = 8


def title(details: Details, players: Collection[str]) -> str:
    everyone = listed(players)
    if len(everyone) > _LONGEST_STAND_IN_TITLE and len(players) > 2:
        everyone = f"{next(iter(players))} and {len(players) - 1} others"
    return details.title or everyone


def short_name(name: str, players: Collection[str]) -> str:
    """The name where there is room for 11 letters. No other player's is shortened alike."""
    start = _cut_at_end(name)
    alike = [other for other in players if _cut_at_end(other) == start]
    if start == name or len(alike) < 2:
        return start
    if len(set(map(_by_last_word, alike))) == len(alike):
        return _by_last_word(name)
    return f"{_cut_at_end(name, _LONGEST_WHOLE_NAME - 2)} {alike.index(name) + 1}"


def _cut_at_end(name: str, room: int = _LONGEST_WHOLE_NAME) -> str:
    if len(name) <= room:
        return name
    first_word = name.split(" ")[0]
    return f"{first_word if len(first_word) == room else name[: room - 1].rstrip()}…"


def _by_last_word(name: str) -> str:
    words = name.split(" ")
    return _cut_at_end(f"{name[0]}. {words[-1]}" if len(words) > 1 else name)


def names_need_upending(players: Collection[str]) -> bool:
    """Whether the names are too many or too long to lie across a score sheet on a phone."""
    return sum(max(len(name), 5) for name in players) > 25


def game_called(game: Game) -> str:
    when = f" of {write_day(game.details.played_on)}" if game.details.played_on else ""
    return f"The game “{title(game.details, game.players)}”{when}"


def rules_in_brief(rules: Ruleset) -> str:
    is_unnamed = rules.name == PRESETS[rules.preset].name
    housed = " with house rules" if is_unnamed and house_rules(rules) else ""
    return f"{rules.name}{housed} · {end_in_brief(rules)}"


def end_in_brief(rules: Ruleset) -> str:
    ends = [f"{'out at' if rules.elimination else 'to'} {rules.target:,}"] if rules.target else []
    if rules.rounds:
        ends.append(counted(rules.rounds, "round"))
    return " or ".join(ends) or "no target"


def rules_summary(rules: Ruleset) -> str:
    """A preset's summary may be untrue of house rules, so those are described by what differs."""
    changes = house_rules_in_words(rules)
    opening = f"{PRESETS[rules.preset].name}, with house rules."
    return " ".join([opening, *changes]) if changes else rules.summary


def who_won(game: Game, result: Standings) -> str:
    total = result.total_of(game.side_of(result.winners[0]))
    return f"{who_wins(game, result.winners)} with {figure(total)}"


def who_wins(game: Game, winners: Collection[int]) -> str:
    sides = [side for side in game.sides if side[0] in winners]
    verb = "win" if len(winners) > 1 else "wins"
    if len(sides) > 1:
        verb = "share the win"
    return f"{listed(map(game.side_name, sides))} {verb}"


def why_they_won(game: Game, result: Standings) -> str:
    """Why a better total than the winner's did not win. It is empty if there is no such total."""
    if result.outcome is None:
        return ""
    rules, best = game.rules, result.total_of(game.side_of(result.winners[0]))
    by_reason = defaultdict(list)
    for side in game.sides:
        if (result.total_of(side) - best) * rules.direction <= 0 or side[0] in result.winners:
            continue
        if result.scorers.isdisjoint(side):
            reason = "played no round"
        elif side[0] in result.eliminated:
            reason = "had gone out" if not result.eliminated[side[0]].by_leaving else "had left"
        elif side[0] in sat_out_last_round(game, result):
            reason = "sat out the last round"
        elif rules.must_go_out and result.outcome.ending is Ending.TARGET:
            reason = "did not go out in the last round"
        else:
            reason = "had fewer points before the boxes were added"
        by_reason[reason].append(game.side_name(side))
    return " ".join(f"{listed(names)} {why}, so cannot win." for why, names in by_reason.items())


def rejoin_in_words(game: Game, row: Row, seat: int) -> str:
    out_on, back_at = map(figure, row.rejoined[seat])
    added = f"{signed(row.scores[seat])} makes {figure(row.totals[seat])}"
    return f"{game.names[seat]} was out on {out_on} and rejoined at {back_at}, so {added}."


def whose_score(game: Game, dispute: Dispute) -> str:
    """What a dispute is about."""
    number = game.number_of(dispute.round_id)
    if dispute.seat is None:
        return f"round {number}"
    return f"{game.scorer_name(dispute.seat)}’s score in round {number}"


def how_it_was_settled(game: Game, dispute: Dispute) -> str:
    if dispute.settlement is Settlement.CORRECTED:
        revised = dispute.corrected_in != dispute.revision
        how = f"Corrected in revision {dispute.corrected_in}" if revised else "Corrected by voiding"
    else:
        how = "The score stands" if dispute.settlement is Settlement.STANDS else "Withdrawn"
    agreed = [game.names[seat] for seat in dispute.agreed]
    return f"{how}, as agreed by {listed(agreed)}" if agreed else how


def how_it_ended(game: Game, result: Standings) -> str:
    played = counted(result.rounds_counted, "round")
    if result.outcome is None:
        return f"Unfinished after {played}"
    if game.rules.elimination and result.outcome.ending is Ending.TARGET:
        return f"The last one in, after {played}"
    reached = "A total reached" if game.rules.direction < 0 else "Reached"
    return {
        Ending.TARGET: f"{reached} {game.rules.target} in {played}",
        Ending.ROUNDS: f"After the agreed {played}",
        Ending.AGREEMENT: f"Ended by agreement after {played}",
    }[result.outcome.ending]


def added_up(rules: Ruleset, cards: Cards) -> str:
    return written_sum([rules.value(card) for card in cards])


def lacking_rounds(rescored: WhatIf) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for number, reason in rescored.lacking.items():
        by_reason.setdefault(reason, []).append(str(number))
    sentences = []
    for reason, numbers in by_reason.items():
        if len(numbers) > _MOST_ROUNDS_NAMED:
            numbers[_MOST_ROUNDS_NAMED:] = [f"{len(numbers) - _MOST_ROUNDS_NAMED} more"]
        subject = (
            f"Round {numbers[0]} was" if len(numbers) == 1 else f"Rounds {listed(numbers)} were"
        )
        sentences.append(f"{subject} {reason}")
    return sentences


def who_deals(game: Game) -> str:
    deal = game.deal_without(standings(game).eliminated)
    words = f"{game.names[deal.dealer]} deals"
    if game.rules.traits.has_cards:
        words += f" {deal.cards} cards each from {counted(deal.decks, 'deck')}"
    if deal.wild:
        words += f", and {wild_in_words(deal.wild)}"
    if deal.contract:
        words += f". The contract is {contract_in_words(deal.contract)}"
    return words


def result_as_text(game: Game, result: Standings) -> str:
    """The game's result as plain text, for a group chat."""
    details = game.details
    about = [details.title, details.place, details.played_on and write_day(details.played_on)]
    ranked = sides_in_order(game, result)
    lines = [
        " · ".join(filter(None, [*about, rules_in_brief(game.rules)])),
        f"{who_won(game, result)}." if result.outcome else "",
        *(f"{game.side_name(side)}: {figure(result.total_of(side))}" for side in ranked),
        f"{how_it_ended(game, result)}.",
        why_they_won(game, result),
        "Provisional, while a dispute is open." if result.outcome and game.open_disputes else "",
    ]
    return "\n".join(filter(None, lines))


def stake_in_words(stake: Stake | None) -> str:
    amounts = vars(stake or Stake()).items()
    return listed([f"{money(cents)} a {unit}" for unit, cents in amounts if cents] or ["nothing"])


def who_leads(wins: Mapping[str, int], series: str) -> str:
    """`wins` is in the order of the standings."""
    most, *others = *wins.values(), 0
    leaders = [name for name, count in wins.items() if count == most]
    if not leaders:
        return f"No game of {series} is finished yet"
    if len(leaders) > 1:
        return f"{listed(leaders)} share the lead in {series}, with {counted(most, 'win')} each"
    return f"{leaders[0]} leads {series}, {counted(most, 'win')} to {others[0]}"


def percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def average(total: int, count: int) -> str:
    return f"{total / count:z.1f}".replace("-", "−") if count else "–"
