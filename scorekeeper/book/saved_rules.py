"""House rules that are kept under a name, and picked like a preset."""

from sqlalchemy import select

from scorekeeper.book import codec
from scorekeeper.book.database import db, writing
from scorekeeper.book.models import SavedRulesRow
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules, write_rules, write_ruleset
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset

_PREFIX = "saved-"


def saved_rules() -> dict[str, Ruleset]:
    """The saved house rules, each under a key that can be used wherever a preset's can."""
    # Reading them over their preset brings in any correction that the preset has had since.
    stored = {key: codec.load_ruleset(row.rules) for key, row in _rows().items()}
    return {key: read_rules(write_rules(rules)) for key, rules in stored.items()}


def rules_on_offer() -> dict[str, Ruleset]:
    return PRESETS | saved_rules()


def find_rules(key_or_name: str) -> Ruleset:
    on_offer, wanted = rules_on_offer(), name_key(key_or_name)
    for key, rules in on_offer.items():
        if wanted in (key, name_key(rules.name)):
            return rules
    known = (key if key in PRESETS else quoted(rules.name) for key, rules in on_offer.items())
    raise InputError(f"There are no rules called {quoted(key_or_name)}. Use {listed(known, 'or')}.")


def save_rules(rules: Ruleset, key: str | None = None) -> str:
    """Save the rules and return their key. They replace those under `key`, if any are there."""
    with writing():
        taken = rules_on_offer()
        if any(name_key(r.name) == name_key(rules.name) and k != key for k, r in taken.items()):
            raise InputError(f"there are already rules called {quoted(rules.name)}.")
        return put_rules(rules, _rows().get(key or ""))


def put_rules(rules: Ruleset, row: SavedRulesRow | None = None) -> str:
    """Store the rules in this row or a new one, and return their key. Call it in a write."""
    row = row or SavedRulesRow()
    row.name_key, row.rules = name_key(rules.name), write_ruleset(rules)
    db.session.add(row)
    db.session.flush()  # a new row gets its id
    return f"{_PREFIX}{row.id}"


def delete_rules(key: str) -> None:
    with writing():
        if row := _rows().get(key):
            db.session.delete(row)


def _rows() -> dict[str, SavedRulesRow]:
    query = select(SavedRulesRow).order_by(SavedRulesRow.name_key)
    return {f"{_PREFIX}{row.id}": row for row in db.session.scalars(query)}
