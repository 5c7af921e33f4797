"""Filtering the history."""

from dataclasses import replace

from wtforms import SelectChoice, SelectField

from scorekeeper.book.listing import Filter
from scorekeeper.formats.values import read_title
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
