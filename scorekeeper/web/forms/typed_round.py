"""The form on which a round is typed, for a keyboard or a browser without JavaScript."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form, RadioField, SelectChoice
from wtforms.widgets import HiddenInput

from scorekeeper.formats.notation import read_cards, read_groups
from scorekeeper.formats.values import read_note, read_points, read_side_points, read_uuid
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game, Presence
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.wording import listed
from scorekeeper.web.forms.fields import ReadField, typed_number

NOBODY, FROM_HANDS = "nobody", ""


class EntryForm(Form):
    table = ReadField("Table", read_groups)
    hand = ReadField("Hand", read_cards)
    table_points = ReadField("Table points", typed_number(read_side_points))
    hand_points = ReadField("Hand points", typed_number(read_side_points))
    score = ReadField("Final score", typed_number(read_points))
    adjust = ReadField("Bonus or penalty", typed_number(read_points))
    note = ReadField("Note", read_note)
    sat_out = BooleanField("Sat this round out")

    def entry(self) -> Entry:
        typed = {field.short_name: field.value for field in self if isinstance(field, ReadField)}
        return Entry(**{key: value for key, value in typed.items() if value is not None})


class TypedRoundForm(Form):
    round_id = ReadField("Id", read_uuid, widget=HiddenInput())
    after = ReadField("After", read_uuid, widget=HiddenInput())
    out = RadioField("Who went out?", default=FROM_HANDS)
    note = ReadField("Note on the round", read_note)

    def __init__(self, game: Game, sent: "MultiDict[str, str] | None" = None) -> None:
        super().__init__(sent)
        self.names = game.names
        self.out.choices = [
            *(SelectChoice(str(seat), self.names[seat]) for seat in game.seating),
            SelectChoice(NOBODY, "Nobody"),
            SelectChoice(FROM_HANDS, "Whoever holds nothing"),
        ]
        # Not a FieldList, which closes gaps and would hand one player's cards to another.
        self.seats = []
        for number, seat in enumerate(game.seats):
            prefix = f"seats-{number}-"
            if sent and any(key.startswith(prefix) for key in sent):
                self.seats.append(EntryForm(sent, prefix=prefix))
            else:  # the form is new, or this player joined after it was shown
                away = bool(sent) or seat.presence is not Presence.PLAYING
                self.seats.append(EntryForm(prefix=prefix, sat_out=away))

    def validate(self, extra_validators: Any = None) -> bool:
        faulty = [
            name for name, seat in zip(self.names, self.seats, strict=True) if not seat.validate()
        ]
        if faulty:
            self.form_errors.append(f"Mend what is marked for {listed(faulty)}.")
        return super().validate(extra_validators) and not faulty

    def round(self) -> Round:
        """Call after `validate`."""
        out = int(self.out.data) if self.out.data.isdigit() else None
        entries = {}
        for seat, fields in enumerate(self.seats):
            entry = fields.entry()
            if not fields.sat_out.data:
                entries[seat] = entry
            elif entry != Entry() or seat == out:
                raise InputError("marked as sitting out, yet entered as playing.", self.names[seat])
        if out is None and all(entry == Entry() for entry in entries.values()):
            raise InputError("nothing was entered. Type each player’s cards, points or score.")
        return Round(entries, out, self.out.data != FROM_HANDS, note=self.note.value or "")
