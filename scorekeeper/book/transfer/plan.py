"""What an import will do or has done, and how that is told."""

from collections import Counter
from dataclasses import dataclass, field

from scorekeeper.book.journal import Journal
from scorekeeper.formats.sheets.answers import Question
from scorekeeper.formats.values import write_day
from scorekeeper.rules.phrases import counted, figure, listed
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import standings
from scorekeeper.wording.sentences import who_won

_MOST_RESULTS = 20


@dataclass
class Plan:
    new: list[Journal] = field(default_factory=list)
    updated: list[Journal] = field(default_factory=list)
    repeats: int = 0
    in_bin: list[str] = field(default_factory=list)
    """What each of the repeats that are in the bin is called."""
    reminders: list[str] = field(default_factory=list)
    diverged: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    new_rules: list[Ruleset] = field(default_factory=list)

    def summary(self, *, done: bool) -> list[str]:
        rounds = sum(len(journal.stored.game.live_rounds) for journal in self.new)
        added, updated = ("Added", "Brought") if done else ("Would add", "Would bring")
        lines = ["No new games."]
        if self.new:
            lines = [f"{added} {counted(len(self.new), 'game')} with {counted(rounds, 'round')}."]
        if self.updated:
            lines.append(f"{updated} {counted(len(self.updated), 'game')} up to date.")
        if repeats := self.repeats - len(self.in_bin):
            lines.append(
                f"Already in the scorebook, so not stored twice: {counted(repeats, 'game')}."
            )
        lines += (f"{game} is in the bin, and stays there." for game in self.in_bin[:_MOST_RESULTS])
        if more := len(self.in_bin[_MOST_RESULTS:]):
            lines.append(f"{more:,} more are in the bin.")
        if self.new_players:
            lines.append(f"New players: {listed(self.new_players)}.")
        if self.new_rules:
            lines.append(f"New house rules: {listed(rules.name for rules in self.new_rules)}.")
        return lines + self.reminders

    def results(self) -> list[str]:
        """A line for each of the first games, and then everyone's wins if there are more."""
        lines, wins = [], Counter[str]()
        for journal in (*self.new, *self.updated):
            game = journal.stored.game
            result = standings(game)
            wins.update(game.names[seat] for seat in result.winners)
            totals = (f"{game.names[s]} {figure(n)}" for s, n in result.final_totals.items())
            ending = who_won(game, result) if result.outcome else "It is unfinished"
            lines.append(f"{write_day(game.details.played_on)}: {', '.join(totals)}. {ending}.")
        if len(lines) <= _MOST_RESULTS:
            return lines
        tally = listed(
            [f"{name} {count}" for name, count in wins.most_common(_MOST_RESULTS)] or ["none"]
        )
        return [
            *lines[:_MOST_RESULTS],
            f"…and {len(lines) - _MOST_RESULTS:,} more. Wins in all: {tally}.",
        ]
