"""The choices on an import's preview."""

from wtforms import Form, SelectChoice, SelectField
from wtforms.widgets import HiddenInput

from scorekeeper.formats.sheets.questions import Answers
from scorekeeper.formats.values import one_of
from scorekeeper.web.forms.fields import ReadField

USUAL_RULES = SelectChoice("", "Usual: Rummy Point")


def _answer(label: str) -> ReadField:
    return ReadField(label, lambda text: one_of(("yes", "no"))(text) == "yes", widget=HiddenInput())


class PreviewForm(Form):
    rules = SelectField("Played under", default="")
    running_totals = _answer("Running totals")
    day_first = _answer("Day first")
    ignore_totals = _answer("Ignore totals")

    def answers(self) -> Answers:
        return Answers(self.running_totals.value, self.day_first.value, self.ignore_totals.value)
