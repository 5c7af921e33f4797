"""The choices on an import's preview. An empty choice leaves the matter to the reader."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict
from wtforms import Form, SelectChoice, SelectField

from scorekeeper.formats.incoming import Incoming
from scorekeeper.formats.names import read_name
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.formats.sheets.labels import Role
from scorekeeper.formats.sheets.layout import Kind
from scorekeeper.formats.values import printable, whole_number
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.web.forms.fields import ReadField, typed_number

ROLES = {
    Role.PLAYER: "Player",
    Role.ROUND: "Round",
    Role.DATE: "Date",
    Role.GAME: "Game",
    Role.TOTAL: "Total",
    Role.NOTE: "Notes",
    Role.PLACE: "Place",
    Role.TITLE: "Title",
    Role.NAMES: "Names",
    Role.WINNER: "Winner",
    Role.POINTS: "Their points",
    Role.OTHER: "Leave out",
}
KINDS = {
    Kind.ROUND: "Scores",
    Kind.OPENING: "New game",
    Kind.TOTAL: "Totals",
    Kind.HEADING: "Heading",
    Kind.CAPTION: "Title",
    Kind.OUT: "Leave out",
}
_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (old Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
}
_RENAME = "rename-"


def _either(label: str, usual: str, other: str) -> SelectField:
    return _choice(label, {"no": usual, "yes": other})


def _choice(label: str, labels: Mapping[str, str]) -> SelectField:
    return SelectField(label, choices=_choices(labels), default="")


def _choices(labels: Mapping[str, str]) -> list[SelectChoice]:
    """The usual reading is sent as nothing, so that a doubt which arises later is still asked."""
    return [SelectChoice(value, label) for value, label in {"": "", **labels}.items()]


def choices_in(posted: Mapping[str, str]) -> dict[str, str]:
    """What a posted preview says. A choice that is left empty is none."""
    choices = {printable(key): printable(value).strip() for key, value in posted.items()}
    if choices.pop("apply", "") == "all":
        choices["show"] = "all"
    return {key: value for key, value in choices.items() if value}


class PreviewForm(Form):
    rules = SelectField("Rules", default="")
    players_down = _either("Players go", "Across", "Down")
    row_per_game = _either("A row is", "A round", "A game")
    running_totals = _either("Figures are", "Round scores", "Running totals")
    blank_is_zero = _either("A blank is", "Sat out", "0")
    encoding = _choice("Encoding", _ENCODINGS)
    day_first = _either("Dates have", "The month first", "The day first")
    past_midnight = _either("Past midnight", "A new game", "The same game")
    split_at_gaps = _either("An empty row", "Means nothing", "Begins a game")
    ignore_totals = _either("The sheet’s totals", "Are checked", "Are ignored")
    trust_rules = _either("The sheet’s winners", "Are checked", "Are ignored")
    series = ReadField("Series", read_name)
    year = ReadField("Year", typed_number(whole_number(1900, 2099)))

    def __init__(self, sent: Mapping[str, str], on_offer: Mapping[str, Ruleset]) -> None:
        super().__init__(MultiDict(sent))
        self.sent, self.on_offer = sent, on_offer
        self.rules.choices = _choices({key: rules.name for key, rules in on_offer.items()})

    @property
    def chosen_rules(self) -> Ruleset | None:
        return self.on_offer.get(self.rules.data)

    def on_show(self, incoming: Incoming) -> list[SelectField]:
        """Those that are always on offer, and any others that have been answered."""
        fields = [self.rules, self.players_down, self.row_per_game, self.running_totals]
        fields += [self.blank_is_zero, self.split_at_gaps]
        if incoming.encoding or not incoming.sheet.worksheets:
            fields.append(self.encoding)
        for field in (self.day_first, self.past_midnight, self.ignore_totals, self.trust_rules):
            if field.data or getattr(incoming.earlier.answers, field.name) is not None:
                fields.append(field)
        return fields

    def usual(self, field: SelectField, incoming: Incoming) -> str:
        """The choice that holds if the user makes none: an earlier answer, or the reader's own."""
        earlier = incoming.earlier
        if field is self.rules:
            name = earlier.rules.name if earlier.rules else ""
            named = (key for key, rules in self.on_offer.items() if rules.name == name)
            return next(named, earlier.rules.preset if earlier.rules else DEFAULT_PRESET)
        if field is self.encoding:
            return incoming.encoding if incoming.encoding in _ENCODINGS else "utf_8"
        if field is self.players_down:
            return "yes" if any(table.is_turned for table in incoming.sheet.tables) else "no"
        return "yes" if getattr(earlier.answers, field.name) else "no"

    @staticmethod
    def labels(field: SelectField) -> dict[str, str]:
        return {value: label for value, label, *_ in field.iter_choices() if value}

    def answers(self) -> Answers:
        if not self.validate():
            faults = (f"{one.label.text}: {' '.join(one.errors)}" for one in self if one.errors)
            raise InputError(" ".join(faults))
        said = {
            key: value == "yes"
            for key, value in self.sent.items()
            if isinstance(getattr(self, key, None), SelectField) and value in ("yes", "no")
        }
        return Answers(
            **said,  # type: ignore[arg-type]
            year=self.year.value,
            series=self.series.value,
            encoding=self.encoding.data or None,
            renames={
                key.removeprefix(_RENAME): name
                for key, name in self.sent.items()
                if key.startswith(_RENAME)
            },
            parts=self.sent,
        )
