"""Filtering the history, and editing what it says of a game."""

from wtforms import Form, SelectChoice, SelectField

from scorekeeper.book.listing import Filter, rules_played
from scorekeeper.book.players import every_player
from scorekeeper.book.saved_rules import rules_on_offer
from scorekeeper.formats.names import name_key
from scorekeeper.formats.values import read_likely_date, read_title, read_uuid
from scorekeeper.rules.game import Details
from scorekeeper.web.forms.fields import ReadField

BIN = "bin"


class FilterForm(Form):
    q = ReadField("Search", read_title)
    player = SelectField("Player", default="")
    rules = SelectField("Rules", default="")
    since = ReadField("From", read_likely_date)
    until = ReadField("To", read_likely_date)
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
    before = ReadField("Page", read_uuid)

    def wanted(self) -> Filter | None:
        """The filter asked for, or None if a field is invalid. Players match in any case."""
        binned = self.status.data == BIN
        players = {name_key(player.name): player for player in every_player(binned=binned)}
        player = players.get(name_key(self.player.data or ""))
        self.player.data = player.name if player else self.player.data
        names = rules_played(binned=binned)
        if self.rules.data and self.rules.data not in names:
            by_key = rules_on_offer().get(self.rules.data)
            if by_key:
                names.append(by_key.name)
                self.rules.data = by_key.name
        self.player.choices = _choices("Anyone", [player.name for player in players.values()])
        self.rules.choices = _choices("Any", names)
        if not self.validate():
            return None
        return Filter(
            finished={"finished": True, "unfinished": False}.get(self.status.data),
            binned=binned,
            player_id=player.id if player else None,
            rules_name=self.rules.data,
            since=self.since.value,
            until=self.until.value,
            words=self.q.value,
        )

    @property
    def chosen(self) -> dict[str, str]:
        return {field.name: field.data for field in self if field.data and field is not self.before}


def _choices(unset: str, names: list[str]) -> list[SelectChoice]:
    return [SelectChoice("", unset), *(SelectChoice(name, name) for name in dict.fromkeys(names))]


class DetailsForm(Form):
    title = ReadField("Title", read_title)
    place = ReadField("Place", read_title)
    played_on = ReadField("Date", read_likely_date, name="date")

    def details(self) -> Details:
        return Details(self.title.value or "", self.place.value or "", self.played_on.value or "")
