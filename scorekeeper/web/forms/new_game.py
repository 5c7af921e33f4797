"""The form that starts a game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, FieldList, Form, RadioField, SelectChoice, SelectField
from wtforms.widgets import HiddenInput

from scorekeeper.book.players import usual_spellings
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.names import read_name, read_players
from scorekeeper.formats.sentences import TIES
from scorekeeper.formats.values import read_date, read_title, read_uuid, whole_number
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Details, Game
from scorekeeper.rules.limits import MAX_DECKS, MAX_PLAYERS, MAX_ROUNDS, MAX_TARGET
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.ruleset import Tie
from scorekeeper.rules.wording import counted
from scorekeeper.web.forms.fields import ReadField, as_sentence, typed_number


class NewGameForm(Form):
    # Chosen when the form is shown, so that sending it twice starts one game.
    game_id = ReadField("Id", read_uuid, widget=HiddenInput(), default=lambda: str(uuid4()))
    date = ReadField("Date", read_date, widget=HiddenInput())
    preset = RadioField(
        "Scoring",
        choices=[SelectChoice(key, rules.name) for key, rules in PRESETS.items()],
        default=DEFAULT_PRESET,
    )
    players = FieldList(
        ReadField("Name", read_name), "Players", min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS
    )
    first_dealer = RadioField(
        "Deals first",
        choices=[SelectChoice(str(row), "Deals") for row in range(MAX_PLAYERS)],
        coerce=int,
        default=0,
    )
    target = ReadField("Play to", typed_number(whole_number(1, MAX_TARGET)))
    no_target = BooleanField("No target")
    rounds = ReadField("Stop after this many rounds", typed_number(whole_number(1, MAX_ROUNDS)))
    decks = SelectField(
        "Decks",
        choices=[SelectChoice("0", "By the number of players")]
        + [SelectChoice(str(decks), counted(decks, "deck")) for decks in range(1, MAX_DECKS + 1)],
        coerce=int,
        default=0,
    )
    tie = SelectField(
        "Level at the target",
        choices=[SelectChoice(*tie) for tie in TIES.items()],
        default=Tie.PLAY_ON,
    )
    title = ReadField("Title", read_title)
    place = ReadField("Place", read_title)

    @classmethod
    def as_sent(cls, sent: Mapping[str, str]) -> "NewGameForm":
        """With exactly our rows: a FieldList closes gaps, and fails on an index such as "²"."""
        rows = {f"players-{row}": sent.get(f"players-{row}", "") for row in range(MAX_PLAYERS)}
        others = {key: value for key, value in sent.items() if not key.startswith("players")}
        return cls(MultiDict(others | rows))

    @classmethod
    def for_rematch(cls, stored: StoredGame) -> "NewGameForm":
        game, rules = stored.game, stored.game.rules
        seats = game.in_game or list(game.seating)
        return cls(
            preset=rules.preset,
            players=[game.names[seat] for seat in seats],
            first_dealer=seats.index(game.rematch_dealer),
            target="" if rules.target == PRESETS[rules.preset].target else rules.target,
            no_target=rules.target is None,
            rounds=rules.rounds,
            decks=rules.decks or 0,
            tie=rules.tie,
            place=game.details.place,
        )

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        try:
            read_players(self._names())
        except InputError as error:
            self.form_errors.append(as_sentence(error))
        return not self.form_errors

    def game_file(self) -> GameFile:
        preset = PRESETS[self.preset.data]
        rules = replace(
            preset,
            target=None if self.no_target.data else self.target.value or preset.target,
            rounds=self.rounds.value,
            decks=self.decks.data or None,
            tie=Tie(self.tie.data),
        )
        names = usual_spellings(self._names())
        # Blank rows are no seats; if the dealer's is one, the deal passes to the next player.
        first_dealer = len(self._names(self.players.entries[: self.first_dealer.data])) % len(names)
        details = Details(self.title.value or "", self.place.value or "", self.date.value or "")
        return GameFile(self.game_id.value, Game.start(rules, names, details, first_dealer))

    def _names(self, rows: Sequence[ReadField] | None = None) -> list[str]:
        return [row.value for row in (self.players.entries if rows is None else rows) if row.value]
