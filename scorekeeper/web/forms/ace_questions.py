"""Asks where each ace of a typed round lies, if the cards do not tell."""

from collections import Counter
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import RadioField, SelectChoice
from wtforms.form import BaseForm

from scorekeeper.rules.cards import HIGH, LOW, Card, shown
from scorekeeper.rules.game import Game
from scorekeeper.rules.phrases import counted
from scorekeeper.rules.referee import Referee, aces_in_doubt, with_aces_marked
from scorekeeper.rules.round import Round


class AcesForm(BaseForm):
    """A field is named by its player and card, so an answer holds when other cards are changed."""

    def __init__(self, game: Game, entered: Round, sent: "MultiDict[str, str]") -> None:
        self._rules, self._entered = game.rules, entered
        self._spots = aces_in_doubt(game.rules, entered, Referee())
        low, high = game.rules.low_ace or 0, game.rules.values[0]
        choices = [
            SelectChoice(LOW, f"Low in a run, for {counted(low, 'point')}"),
            SelectChoice(HIGH, f"High or in a set, for {counted(high, 'point')}"),
        ]
        fields: list[tuple[str, Any]] = []
        copies = Counter[tuple[int, Card]]()
        for seat, group, at in self._spots:
            ace = (entered.played[seat].table or ())[group][at]
            other = "other " if copies[seat, ace] else ""
            question = f"Where does {game.names[seat]}’s {other}{shown([ace])} lie?"
            name = f"ace-{seat}-{ace}-{copies[seat, ace]}"
            fields.append((name, RadioField(question, choices=choices)))
            copies[seat, ace] += 1
        super().__init__(fields)
        self.process(sent)

    @property
    def is_answered(self) -> bool:
        return all(field.data in (LOW, HIGH) for field in self)

    def marked_round(self) -> Round:
        marks = {spot: field.data for spot, field in zip(self._spots, self, strict=True)}
        return with_aces_marked(self._rules, self._entered, marks)
