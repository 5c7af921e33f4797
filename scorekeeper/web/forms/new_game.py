"""The form that starts a game."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from werkzeug.datastructures import MultiDict
from wtforms import FieldList, RadioField, SelectChoice
from wtforms.widgets import HiddenInput

from scorekeeper.book.players import usual_spellings
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.names import read_name, read_players
from scorekeeper.formats.values import read_date, read_title, read_uuid
from scorekeeper.rules.cards import RANKS, SUITS
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Details, Game
from scorekeeper.rules.limits import MAX_PLAYERS, MAX_ROUNDS
from scorekeeper.rules.phrases import counted
from scorekeeper.rules.refusals import refuse_headcount
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.web.forms.fields import ReadField, as_sentence
from scorekeeper.web.forms.house_rules import RulesForm


class NewGameForm(RulesForm):
    # The id is chosen when the form is shown, so that sending it twice starts one game.
    game_id = ReadField("Id", read_uuid, widget=HiddenInput(), default=lambda: str(uuid4()))
    date = ReadField("Date", read_date, widget=HiddenInput())
    players = FieldList(
        ReadField("Name", read_name), "Players", min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS
    )
    first_dealer = RadioField(
        "Deals first",
        choices=[SelectChoice(str(row), "Deals") for row in range(MAX_PLAYERS)],
        coerce=int,
        default=0,
    )
    title = ReadField("Title", read_title)
    place = ReadField("Place", read_title)

    @classmethod
    def as_sent(cls, on_offer: Mapping[str, Ruleset], sent: Mapping[str, str]) -> "NewGameForm":
        """The posted form, given exactly our rows: FieldList closes gaps and fails on index ²."""
        rows = {f"players-{row}": sent.get(f"players-{row}", "") for row in range(MAX_PLAYERS)}
        others = {key: value for key, value in sent.items() if not key.startswith("players")}
        return cls(on_offer, MultiDict(others | rows))

    @classmethod
    def for_rematch(cls, on_offer: Mapping[str, Ruleset], stored: StoredGame) -> "NewGameForm":
        game, rules = stored.game, stored.game.rules
        seats = game.in_game or list(game.seating)
        alike = (k for k, r in on_offer.items() if (r.name, r.preset) == (rules.name, rules.preset))
        key = next(alike, rules.preset)
        return cls(
            on_offer,
            preset=key,
            players=[game.names[seat] for seat in seats],
            first_dealer=seats.index(game.rematch_dealer),
            place=game.details.place,
            **cls.typed(rules, on_offer[key]),
        )

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        try:
            _refuse_unplayable(self.rules or self.base, len(read_players(self._names())))
        except InputError as error:
            self.form_errors.append(as_sentence(error))
        return not self.form_errors

    def game_file(self) -> GameFile:
        assert self.rules is not None, "validate first"
        names = usual_spellings(self._names())
        # Blank rows are no seats; if the dealer's is one, the deal passes to the next player.
        first_dealer = len(self._names(self.players.entries[: self.first_dealer.data])) % len(names)
        details = Details(self.title.value or "", self.place.value or "", self.date.value or "")
        return GameFile(self.game_id.value, Game.start(self.rules, names, details, first_dealer))

    def _names(self, rows: Sequence[ReadField] | None = None) -> list[str]:
        return [row.value for row in (self.players.entries if rows is None else rows) if row.value]


def _refuse_unplayable(rules: Ruleset, players: int) -> None:
    refuse_headcount(rules, players)
    decks, dealt = rules.decks_for(players), rules.cards_dealt(players, rules.rounds or MAX_ROUNDS)
    if players * dealt >= decks * (len(RANKS) * len(SUITS) + rules.jokers):
        raise InputError(
            f"{counted(decks, 'deck')} cannot deal {dealt} cards each to {players} players. "
            "Add a deck under “House rules”."
        )
