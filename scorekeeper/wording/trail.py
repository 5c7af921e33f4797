"""All that happened to a game, in sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby

from scorekeeper.formats.house_rules import OPTIONS, TIES
from scorekeeper.formats.values import write_day
from scorekeeper.rules import changes
from scorekeeper.rules.changes import Change, find_dispute, find_round
from scorekeeper.rules.game import Details, Game, Presence
from scorekeeper.rules.phrases import figure, listed, signed
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.standings import standings
from scorekeeper.wording.change_preview import Effect, effect_of
from scorekeeper.wording.sentences import (
    how_it_was_settled,
    rules_in_brief,
    stake_in_words,
    who_won,
    whose_score,
)

_LONG_DELAY = timedelta(minutes=10)


@dataclass(frozen=True)
class Step:
    change: Change | None
    """None for the start of the game."""
    before: Game
    after: Game
    by: str
    reason: str
    at: datetime
    made_at: datetime


@dataclass(frozen=True)
class Happening:
    kind: str
    sentence: str
    by: str
    at: datetime
    arrived: datetime | None
    """When the scorebook got it, if that was long after it was made."""
    quote: str = ""
    effect: Effect | None = None
    round_id: str | None = None


def trail(steps: Iterable[Step]) -> list[Happening]:
    """What happened at each step of a game, oldest first."""
    happenings: list[Happening] = []
    for recording, run in groupby(steps, lambda step: isinstance(step.change, changes.RecordRound)):
        happenings += (_recordings if recording else _others)(run)
    return happenings


def happening(step: Step) -> Happening:
    change = step.change
    dispute_id = getattr(change, "dispute_id", None)
    round_id = getattr(change, "round_id", None)
    quote = step.reason
    if dispute_id:
        dispute = find_dispute(step.after, dispute_id)
        round_id, quote = dispute.round_id, dispute.note if dispute.settlement else dispute.claim
    effect = None if dispute_id else effect_of(step.before, step.after, round_id)
    kind = change.type if change else "start"
    return Happening(kind, _sentence(step), step.by, *_times(step), quote, effect, round_id)


def _times(step: Step) -> tuple[datetime, datetime | None]:
    return step.made_at, step.at if abs(step.at - step.made_at) > _LONG_DELAY else None


def _others(run: Iterator[Step]) -> list[Happening]:
    return [happening(step) for step in run]


def _recordings(run: Iterator[Step]) -> list[Happening]:
    """Describe a run of recorded rounds. The standings are found once: there may be thousands."""
    told: dict[str, Happening] = {}
    for step in run:
        if not told:
            first_number = step.before.number_at(None)
        game, recorded = step.after, step.after.rounds[-1]
        scores = game.by_scorer(recorded.verdict.scores)
        figures = [f"{name} {signed(score)}" for name, score in scores.items()]
        how = "entered again" if recorded.replaces else "recorded"
        number = first_number + len(told)
        sentence = f"Round {number} was {how}: {', '.join(figures) or 'no scores'}."
        told[recorded.id] = Happening(
            "record", sentence, step.by, *_times(step), step.reason, round_id=recorded.id
        )
    result = standings(game)
    if game.ended_at is None and result.outcome:
        last = result.rows[result.rounds_counted - 1].recorded.id
        if last in told:
            sentence = f"{told[last].sentence} {who_won(game, result)}."
            told[last] = replace(told[last], sentence=sentence)
    return list(told.values())


def _sentence(step: Step) -> str:
    before, after, names = step.before, step.after, step.after.names
    match step.change:
        case changes.InsertRound(round_id):
            return f"A forgotten round was inserted as round {after.number_of(round_id)}."
        case changes.CorrectRound(round_id):
            revision = find_round(after, round_id).revision
            return f"Round {after.number_of(round_id)} was corrected (revision {revision})."
        case changes.VoidRound(round_id):
            last = find_round(before, round_id) is before.last_round
            return f"Round {before.number_of(round_id)} was {'undone' if last else 'voided'}."
        case changes.RestoreRound(round_id):
            return f"Round {after.number_of(round_id)} was restored."
        case changes.AddPlayer(starting_score=score):
            neighbour = after.seating[after.seating.index(len(names) - 1) - 1]
            return f"{names[-1]} joined on {names[neighbour]}’s left, starting at {figure(score)}."
        case changes.RemovePlayer(seat):
            return f"{names[seat]} was removed, having played no round."
        case changes.ReplacePlayer(seat, name):
            return f"{before.names[seat]}’s seat, with its scores, was given to {name}."
        case changes.SetStartingScore(seat, score):
            old = figure(before.seats[seat].starting_score)
            return f"{names[seat]}’s starting score went from {old} to {figure(score)}."
        case changes.SetPresence(seat, presence):
            return f"{names[seat]} {_PRESENCES[presence]}."
        case changes.SetDealer(seat):
            return f"The deal went from {names[before.next_deal.dealer]} to {names[seat]}."
        case changes.SetSeating():
            return (
                f"The seating went from {', '.join(before.players)} to {', '.join(after.players)}."
            )
        case changes.SetOptions():
            return " ".join(_changed_options(before.rules, after.rules))
        case changes.SwitchRules():
            was, now = rules_in_brief(before.rules), rules_in_brief(after.rules)
            return f"The rules were switched from “{was}” to “{now}”."
        case changes.OpenDispute(dispute_id):
            return (
                f"A dispute was raised over {whose_score(after, find_dispute(after, dispute_id))}."
            )
        case changes.CloseDispute(dispute_id):
            dispute = find_dispute(after, dispute_id)
            subject, how = whose_score(after, dispute), how_it_was_settled(after, dispute)
            return f"The dispute over {subject} was closed. {how}."
        case changes.EndGame():
            return "The game was ended by agreement."
        case changes.ResumeGame():
            return "The game was resumed."
        case changes.SetDetails():
            return " ".join(_changed_details(before.details, after.details))
        case changes.SetSeries(series):
            if series:
                return f"The game was put in the series “{series}”."
            return f"The game was taken out of the series “{before.series}”."
        case changes.SetStake(stake):
            return f"The stake went from {stake_in_words(before.stake)} to {stake_in_words(stake)}."
        case changes.SetBinned(binned):
            return f"The game was {'put in' if binned else 'restored from'} the bin."
        case changes.RenameSeat(seat, name):
            return f"{before.names[seat]} is now called {name}."
    return (
        f"{listed(after.players)} began “{rules_in_brief(after.rules)}”, "
        f"with {names[after.chosen_dealer or 0]} to deal."
    )


_PRESENCES = {
    Presence.PLAYING: "came back in",
    Presence.SITTING_OUT: "began sitting out",
    Presence.LEFT: "left the game",
}
_OPTION_WORDS = {
    "target": ("The target", "none"),
    "rounds": ("The number of rounds", "no limit"),
    "decks": ("The number of decks", "the usual"),
    "tie": ("The rule for ties", ""),
}


def _changed_options(before: Ruleset, after: Ruleset) -> Iterator[str]:
    for option in OPTIONS:
        subject, unset = _OPTION_WORDS[option]
        values = [getattr(rules, option) for rules in (before, after)]
        was, now = (f"“{TIES[value]}”" if value in TIES else value or unset for value in values)
        if was != now:
            yield f"{subject} went from {was} to {now}."


def _changed_details(before: Details, after: Details) -> Iterator[str]:
    for subject, was, now in (
        ("title", before.title, after.title),
        ("place", before.place, after.place),
        ("date", write_day(before.played_on), write_day(after.played_on)),
    ):
        if was != now:
            went = f"went from “{was}” to" if was else "was set to"
            yield f"The {subject} {went} “{now}”." if now else f"The {subject} “{was}” was removed."
