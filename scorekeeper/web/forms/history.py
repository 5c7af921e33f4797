"""Filtering the history, and editing what it says of a game."""

from dataclasses import replace

from wtforms import Form, SelectChoice, SelectField

from scorekeeper.book.listing import Filter
from scorekeeper.formats.values import read_likely_date, read_title
from scorekeeper.rules.game import Details
from scorekeeper.web.forms.fields import ReadField
from scorekeeper.web.forms.selection import SelectionForm

BIN = "bin"


class FilterForm(SelectionForm):
    q = ReadField("Search", read_title)
    status = SelectField(
        "Status",
        choices=[
            SelectChoice("", "Any"),
            SelectChoice("finished", "Finished"),
            SelectChoice("unfinished", "Being played"),
            SelectChoice(BIN, "In the bin"),
        ],
        default="",
    )

    def searched(self) -> Filter | None:
        wanted = self.wanted(binned=self.status.data == BIN)
        finished = {"finished": True, "unfinished": False}.get(self.status.data)
        return wanted and replace(wanted, finished=finished, words=self.q.value)


class DetailsForm(Form):
    title = ReadField("Title", read_title)
    place = ReadField("Place", read_title)
    played_on = ReadField("Date", read_likely_date, name="date")

    def details(self) -> Details:
        return Details(self.title.value or "", self.place.value or "", self.played_on.value or "")
