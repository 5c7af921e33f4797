"""The form on which a round is typed, for a keyboard or a browser without JavaScript."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, Form, RadioField, SelectChoice, SelectField
from wtforms.widgets import HiddenInput

from scorekeeper.formats.notation import read_cards, read_groups
from scorekeeper.formats.round_json import read_one_card, read_rank, write_entry, write_extras
from scorekeeper.formats.values import (
    read_note,
    read_points,
    read_side_points,
    read_uuid,
    whole_number,
)
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.extras import ENTRY_EXTRAS, ROUND_EXTRAS, Extra
from scorekeeper.rules.game import Game, Presence, RecordedRound
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.round import Entry, Round
from scorekeeper.rules.standings import standings
from scorekeeper.web.forms.fields import ReadField, seat_choices, typed_number

NOBODY, FROM_HANDS = "nobody", ""
NO_CARDS = "none"
"""The word typed for a table or hand known to be empty. A game file writes "" for this."""


def _with_fields_for(extras: Iterable[Extra]) -> Any:
    def field(extra: Extra) -> Field:
        label = extra.prompt or extra.label
        if extra.choices:
            choices = [
                SelectChoice(one, one.capitalize() or "None") for one in ("", *extra.choices)
            ]
            return SelectField(label, choices=choices, default="")
        return ReadField(label, read_one_card) if extra.is_card else BooleanField(label)

    return type("Extras", (Form,), {extra.key: field(extra) for extra in extras})


def _reading(field: Field) -> Any:
    return field.value if isinstance(field, ReadField) else field.data


class EntryForm(_with_fields_for(ENTRY_EXTRAS)):  # type: ignore[misc]
    table = ReadField("Table", lambda text: () if text.lower() == NO_CARDS else read_groups(text))
    hand = ReadField("Hand", lambda text: () if text.lower() == NO_CARDS else read_cards(text))
    cards = ReadField("Or the whole hand, for the referee to arrange", read_cards)
    table_points = ReadField("Table points", typed_number(read_side_points))
    hand_points = ReadField("Hand points", typed_number(read_side_points))
    score = ReadField("Final score", typed_number(read_points))
    adjust = ReadField("Bonus or penalty", typed_number(read_points))
    note = ReadField("Note", read_note)
    sat_out = BooleanField("Sat this round out")

    def entry(self) -> Entry:
        typed = {field.short_name: _reading(field) for field in self if field is not self.sat_out}
        return Entry(**{key: value for key, value in typed.items() if value is not None})


class TypedRoundForm(_with_fields_for(ROUND_EXTRAS)):  # type: ignore[misc]
    round_id = ReadField("Id", read_uuid, widget=HiddenInput())
    after = ReadField("After", read_uuid, widget=HiddenInput())
    base_revision = ReadField(
        "Revision", typed_number(whole_number(1, 1_000_000)), widget=HiddenInput()
    )
    out = RadioField("Who went out?", default=FROM_HANDS)
    wild = ReadField("Wild rank", read_rank)
    note = ReadField("Note on the round", read_note)

    def __init__(
        self, game: Game, sent: "MultiDict[str, str]", correcting: RecordedRound | None = None
    ) -> None:
        old = correcting.entered if correcting else None
        kept = old or Round({})
        extras = write_extras(kept, ROUND_EXTRAS)
        # Given an empty form, WTForms would untick every box.
        super().__init__(
            sent or None, out=_out_choice(old), note=kept.note, wild=kept.wild, **extras
        )
        self._game, self._kept = game, kept
        self.asks_wild = kept.wild is not None
        """A new round takes the schedule's wild rank, and only a correction can change it."""
        self.round_extras, self.entry_extras = (
            [extra.key for extra in extras if extra.is_asked(game.rules)]
            for extras in (ROUND_EXTRAS, ENTRY_EXTRAS)
        )
        self.names = game.names
        by_knock = game.rules.traits.ends_by_knock
        self.out.choices = [
            *seat_choices(game),
            SelectChoice(NOBODY, "Nobody: a draw" if by_knock else "Nobody"),
            SelectChoice(FROM_HANDS, "Not known" if by_knock else "Whoever holds nothing"),
        ]
        self.out.label.text = f"Who {game.rules.traits.went_out}?"
        if not sent:
            self.catch_up(game)
            self.base_revision.data = str(correcting.revision) if correcting else ""
        # A FieldList would close gaps between the seats, and hand one player's cards to another.
        self.seats = []
        out = standings(game).eliminated
        for number, seat in enumerate(game.seats):
            prefix = f"seats-{number}-"
            if any(key.startswith(prefix) for key in sent):
                self.seats.append(EntryForm(sent, prefix=prefix))
            elif old and not sent and number in old.played:
                written = write_entry(self._kept_entry(number))
                typed = {key: str(value) or NO_CARDS for key, value in written.items()}
                self.seats.append(EntryForm(prefix=prefix, data=typed))
            else:  # The fields start blank, as they do for a player who joined after it was shown.
                away = bool(sent or old) or seat.presence is not Presence.PLAYING or number in out
                self.seats.append(EntryForm(prefix=prefix, sat_out=away))

    def catch_up(self, game: Game) -> None:
        """Make this the form of a new round, after the game's last."""
        self.round_id.data = str(uuid4())
        self.after.data = game.last_round_id or ""

    def validate(self, extra_validators: Any = None) -> bool:
        faulty = [
            name for name, seat in zip(self.names, self.seats, strict=True) if not seat.validate()
        ]
        if faulty:
            self.form_errors.append(f"Check what is marked for {listed(faulty)}.")
        return super().validate(extra_validators) and not faulty

    def round(self) -> Round:
        """The round that was typed. Call `validate` first."""
        out = int(self.out.data) if self.out.data.isdigit() else None
        entries = {}
        for seat, fields in enumerate(self.seats):
            entry = fields.entry()
            if entry.rejoin or not fields.sat_out.data:
                entries[seat] = entry
            elif entry != Entry() or seat == out:
                raise InputError("marked as sitting out, yet entered as playing.", self.names[seat])
        rules, kept = self._game.rules, self._kept
        if self._game.scores_by_team:
            entries = self._with_team_scores(entries)
        is_drawn = rules.traits.ends_by_knock and self.out.data == NOBODY
        if out is None and not is_drawn and all(entry == Entry() for entry in entries.values()):
            raise InputError("nothing was entered. Type each player’s cards, points or score.")
        # What the page has no field for stays as it was.
        return replace(
            kept,
            entries=entries,
            out=out,
            out_stated=self.out.data != FROM_HANDS,
            wild=(self.wild.value or "") if self.asks_wild else None,
            note=self.note.value or "",
            **{key: _reading(self[key]) for key in self.round_extras},
        )

    @property
    def asked_seats(self) -> list[int]:
        """The seats that the page has fields for. Where a team has one score, one seat holds it."""
        game = self._game
        if not game.scores_by_team:
            return list(game.seating)
        return [self._members_playing(side)[0] for side in game.sides]

    def _members_playing(self, team: Sequence[int]) -> list[int]:
        """Those who have the team's score in this round, beginning with the one who holds it."""
        played = self._kept.played
        entered = sorted((s for s in team if s in played), key=lambda seat: not played[seat].score)
        return entered or [seat for seat in team if seat in self._game.playing] or [team[0]]

    def _kept_entry(self, seat: int) -> Entry:
        """The entry that is being corrected, with the whole team's score where it has only one."""
        played = self._kept.played
        if not self._game.scores_by_team:
            return played[seat]
        team = (played[member] for member in self._game.side_of(seat) if member in played)
        return replace(played[seat], score=sum(entry.score or 0 for entry in team))

    def _with_team_scores(self, entries: dict[int, Entry]) -> dict[int, Entry]:
        """Give 0 to each member of a team but the one who holds its score."""
        teams = (self._game.side_of(holder) for holder in entries)
        return {
            seat: replace(self._kept.entries.get(seat, Entry()), score=0)
            for team in teams
            for seat in self._members_playing(team)
        } | entries


def _out_choice(round_: Round | None) -> str:
    if round_ is None or not round_.out_stated:
        return FROM_HANDS
    return NOBODY if round_.out is None else str(round_.out)
