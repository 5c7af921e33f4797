"""What a change does to a game, before and after: for previews and for the trail."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.rules.cards import Cards, shown
from scorekeeper.rules.extras import ENTRY_EXTRAS, ROUND_EXTRAS, Extra
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.phrases import counted, figure, listed, signed
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.standings import Standings, standings
from scorekeeper.wording.sentences import who_wins

NOTHING = "nothing"


@dataclass(frozen=True)
class Difference:
    subject: str
    before: Cards | str
    after: Cards | str


@dataclass(frozen=True)
class Figures:
    """One player's score in the round (None if they have none) and total, before and after."""

    name: str
    score: tuple[int | None, int | None]
    total: tuple[int, int]


@dataclass(frozen=True)
class Effect:
    differences: tuple[Difference, ...]
    figures: tuple[Figures, ...]
    """The figures of only those players whose score or total changes."""
    result: Difference | None

    def __bool__(self) -> bool:
        return bool(self.differences or self.figures or self.result)


def effect_of(before: Game, after: Game, round_id: str | None = None) -> Effect:
    old, new = _live_round(before, round_id), _live_round(after, round_id)
    was, now = standings(before), standings(after)
    old_scores, new_scores = (after.by_scorer(r.verdict.scores) if r else {} for r in (old, new))
    old_totals = after.by_scorer(was.totals)
    figures = [
        Figures(
            name, (old_scores.get(name), new_scores.get(name)), (old_totals.get(name, 0), total)
        )
        for name, total in after.by_scorer(now.totals).items()
    ]
    differences = [*_entry_differences(old, new, after), *_round_differences(old, new, after.names)]
    result = Difference("The result", _result(before, was), _result(after, now))
    return Effect(
        tuple(d for d in differences if not _same(d.before, d.after)),
        tuple(f for f in figures if f.score[0] != f.score[1] or f.total[0] != f.total[1]),
        result if result.before != result.after else None,
    )


def _live_round(game: Game, round_id: str | None) -> RecordedRound | None:
    return next((recorded for recorded in game.live_rounds if recorded.id == round_id), None)


def _same(before: Cards | str, after: Cards | str) -> bool:
    if isinstance(before, str) or isinstance(after, str):
        return before == after
    return Counter(before) == Counter(after)


def _result(game: Game, result: Standings) -> str:
    if result.winners:
        return who_wins(game, result.winners)
    out = [game.names[seat] for seat in result.eliminated]
    return f"no winner yet, with {listed(out)} out" if out else "no winner yet"


def _entry_differences(
    old: RecordedRound | None, new: RecordedRound | None, game: Game
) -> Iterator[Difference]:
    for seat in game.seating:
        entries = [r.entered.played.get(seat, Entry()) if r else Entry() for r in (old, new)]
        was, now = map(_parts, entries)
        for part in was:
            yield Difference(f"{game.scorer_name(seat)}’s {part}", was[part], now[part])


def _parts(entry: Entry) -> dict[str, Cards | str]:
    def side(cards: Cards | None, points: int | None) -> Cards | str:
        return cards or (NOTHING if points is None else counted(points, "point"))

    return {
        "table": side(entry.table_cards, entry.table_points),
        "hand": side(entry.hand, entry.hand_points),
        "whole hand": entry.cards or NOTHING,
        **{extra.label.lower(): _in_words(extra, entry) for extra in ENTRY_EXTRAS},
        "typed score": NOTHING if entry.score is None else figure(entry.score),
        "bonus or penalty": signed(entry.adjust) if entry.adjust else NOTHING,
        "note": f"“{entry.note}”" if entry.note else NOTHING,
    }


def _in_words(extra: Extra, holder: Round | Entry) -> str:
    value = getattr(holder, extra.key)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (value and (shown([value]) if extra.is_card else value)) or NOTHING


def _round_differences(
    old: RecordedRound | None, new: RecordedRound | None, names: Sequence[str]
) -> Iterator[Difference]:
    if old is None or new is None:
        return

    def facts(recorded: RecordedRound) -> dict[str, str]:
        entered = recorded.entered
        return {
            "Went out": "nobody" if entered.finisher is None else names[entered.finisher],
            "Dealer": names[recorded.dealer],
            "Decks": str(recorded.decks),
            "Wild rank": entered.wild or NOTHING,
            **{extra.label: _in_words(extra, entered) for extra in ROUND_EXTRAS},
            "The round’s note": f"“{entered.note}”" if entered.note else NOTHING,
        }

    was, now = facts(old), facts(new)
    yield from (Difference(subject, was[subject], now[subject]) for subject in was)
