"""The forms that raise and close a dispute."""

from wtforms import RadioField, SelectChoice, SelectMultipleField
from wtforms.widgets import CheckboxInput, TextArea

from scorekeeper.formats.values import read_note
from scorekeeper.rules.game import Settlement
from scorekeeper.web.forms.fields import ReadField
from scorekeeper.web.forms.signature import SignedForm

WHOLE_ROUND = "round"


class DisputeForm(SignedForm):
    seat = RadioField("Whose score?", default=WHOLE_ROUND)
    claim = ReadField("What is wrong?", read_note, needed="Say what is wrong.", widget=TextArea())


class SettlementForm(SignedForm):
    settlement = RadioField(
        "How was it settled?",
        choices=[
            SelectChoice(Settlement.STANDS, "The score stands"),
            SelectChoice(Settlement.CORRECTED, "It was corrected"),
            SelectChoice(Settlement.WITHDRAWN, "The claim is withdrawn"),
        ],
    )
    agreed = SelectMultipleField("Who agrees?", coerce=int, option_widget=CheckboxInput())
    note = ReadField("Note", read_note)
