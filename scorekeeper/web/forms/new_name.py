"""Renaming a player or a series."""

from wtforms import Form

from scorekeeper.formats.names import read_name
from scorekeeper.web.forms.fields import ReadField


class RenameForm(Form):
    name = ReadField("New name", read_name, needed="Give a name.")
