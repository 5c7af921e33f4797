"""House rules that are kept under a name, and picked like a preset."""

from sqlalchemy import delete, insert, select, update

from scorekeeper.book import codec
from scorekeeper.book.database import execute, writing
from scorekeeper.book.models import SavedRulesRow
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import write_ruleset
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Ruleset

_PREFIX = "saved-"


def saved_rules() -> dict[str, Ruleset]:
    """By a key that serves wherever a preset's does."""
    query = select(SavedRulesRow.id, SavedRulesRow.rules).order_by(SavedRulesRow.name_key)
    return {f"{_PREFIX}{number}": codec.load_ruleset(rules) for number, rules in execute(query)}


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
    """In place of those with this key, if they are still there."""
    with writing():
        taken = rules_on_offer()
        if any(name_key(r.name) == name_key(rules.name) and k != key for k, r in taken.items()):
            raise InputError(f"there are already rules called {quoted(rules.name)}.")
        if key is None or key in PRESETS or key not in taken:
            return add_rules(rules)
        execute(update(SavedRulesRow).filter_by(id=_number(key)).values(_columns(rules)))
        return key


def add_rules(rules: Ruleset) -> str:
    """Call it within a write."""
    query = insert(SavedRulesRow).values(_columns(rules))
    return f"{_PREFIX}{execute(query).inserted_primary_key[0]}"  # type: ignore[index]


def delete_rules(key: str) -> None:
    with writing():
        if key in saved_rules():
            execute(delete(SavedRulesRow).filter_by(id=_number(key)))


def _number(key: str) -> int:
    return int(key.removeprefix(_PREFIX))


def _columns(rules: Ruleset) -> dict[str, object]:
    return {"name_key": name_key(rules.name), "rules": write_ruleset(rules)}
