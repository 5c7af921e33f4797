"""House rules that are kept under a name, and picked like a preset."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import select

from scorekeeper.book import codec
from scorekeeper.book.database import db, writing
from scorekeeper.book.models import SavedRulesRow
from scorekeeper.formats.names import name_key
from scorekeeper.formats.rulesets import read_rules, write_rules, write_ruleset
from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_NAME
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
    saved, wanted = saved_rules(), name_key(key_or_name)
    on_offer = PRESETS | saved
    if key_or_name in on_offer:
        return on_offer[key_or_name]
    # A family may have saved rules under a name before there was a preset of that name.
    for key, rules in (saved | PRESETS).items():
        if wanted in (key, name_key(rules.name)):
            return rules
    known = (key if key in PRESETS else quoted(rules.name) for key, rules in on_offer.items())
    raise InputError(f"There are no rules called {quoted(key_or_name)}. Use {listed(known, 'or')}.")


def save_rules(rules: Ruleset | None, replaces: Ruleset | None) -> None:
    """Save the rules in place of others, or with None delete those. A repeat changes nothing.

    If another phone has changed those others meanwhile, its rules are kept beside these.
    """
    with writing():
        rows = _rows()
        replaced = next((rows[key] for key, one in saved_rules().items() if one == replaces), None)
        others = [one for one in rules_on_offer().values() if replaced is None or one != replaces]
        if new := rules and under_a_free_name(rules, others):
            put_rules(new, replaced)
        elif replaced:
            db.session.delete(replaced)


def under_a_free_name(rules: Ruleset, others: Iterable[Ruleset]) -> Ruleset | None:
    """The rules, with a number after their name if it is taken. None if they are there already."""
    holders = {name_key(one.name): one for one in others}
    stem = re.sub(r" \(\d+\)$", "", rules.name)
    suffixes = (f" ({number})" for number in range(2, len(holders) + 2))
    names = [rules.name, *(stem[: MAX_NAME - len(end)].strip() + end for end in suffixes)]
    # The same rules may have been given another number in another scorebook or on a phone.
    for name in (stem, *names):
        holder = holders.get(name_key(name))
        if holder and holder == replace(rules, name=holder.name):
            return None
    return replace(rules, name=next(name for name in names if name_key(name) not in holders))


def put_rules(rules: Ruleset, row: SavedRulesRow | None = None) -> None:
    """Store the rules in this row or a new one. Call it in a write."""
    row = row or SavedRulesRow()
    row.name_key, row.rules = name_key(rules.name), write_ruleset(rules)
    db.session.add(row)
    db.session.flush()


def _rows() -> dict[str, SavedRulesRow]:
    query = select(SavedRulesRow).order_by(SavedRulesRow.name_key)
    return {f"{_PREFIX}{row.id}": row for row in db.session.scalars(query)}
