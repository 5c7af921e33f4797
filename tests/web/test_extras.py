"""Each row of rules/extras.py and each formula's own house rule works wherever rounds go."""

import pytest

from scorekeeper.formats.house_rules import HOUSE_RULES
from scorekeeper.rules.extras import ENTRY_EXTRAS, ROUND_EXTRAS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.traits import TRAITS
from tests.book.test_transfers import bring, exported
from tests.helpers import game, hands
from tests.web.pages import form_in, text_of

every_extra = pytest.mark.parametrize("extra", ROUND_EXTRAS + ENTRY_EXTRAS, ids=lambda e: e.key)


def without_and_with(extra):
    """Some rules that ask for it, and two rounds that differ in it."""
    asking = [{"preset": key} for key, rules in PRESETS.items() if extra.is_asked(rules)]
    rules = asking[0] if asking else {extra.asked_if: True}
    plain = hands(0, 5, out="Ann", **({extra.key: "8D"} if extra.is_card else {}))
    given = {extra.key: "7S" if extra.is_card else extra.choices[-1] if extra.choices else True}
    if extra in ROUND_EXTRAS:
        return rules, plain, plain | given
    entry = given if extra.replaces_hand else plain["entries"]["Bob"] | given
    return rules, plain, plain | {"entries": plain["entries"] | {"Bob": entry}}


@every_extra
def test_an_extra_is_stored_kept_by_the_typed_form_and_told_in_the_trail(api, owner, extra):
    rules, plain, changed = without_and_with(extra)
    game_id = api.start(rules=rules)
    path = f"games/{game_id}/rounds/{api.record(game_id, plain)}"
    api.put(path, changed | {"base_revision": 1})
    assert extra.label.lower() in text_of(owner.get(f"/games/{game_id}/trail")).lower()

    form = form_in(page := owner.get(f"/{path}/correct")) | {"by": "Ann", "note": "Typed"}
    assert f'{extra.key}"' in page.text
    form |= form_in(owner.post(f"/{path}/correct", data=form))
    owner.post(f"/{path}/correct", data=form)
    (stored,) = api.game(game_id)["rounds"]
    assert {key: stored.get(key) for key in (*changed, "note")} == changed | {"note": "Typed"}


@every_extra
def test_games_that_differ_only_in_an_extra_are_not_copies(app, api, extra):
    rules, *rounds = without_and_with(extra)
    bring(app, *({"games": [game(one, rules=rules, date="2026-07-01")]} for one in rounds))
    assert len(api.get("games").json["games"]) == 2
    assert extra.key in str(exported(app))


@pytest.mark.parametrize("rule", [key for one in TRAITS.values() for key in one.own_rules])
def test_a_formulas_own_rule_is_offered_and_sets_its_games_apart(api, owner, rule):
    rules = next(one for one in PRESETS.values() if rule in one.traits.own_rules)
    assert HOUSE_RULES[rule].applies_to(rules)
    assert not HOUSE_RULES[rule].applies_to(PRESETS["basic"])
    usual = getattr(rules, rule)
    for house in ({}, {rule: not usual if isinstance(usual, bool) else 33}):
        api.start(rules={"preset": rules.preset, **house})
    one, other = api.get("games").json["games"]
    assert one["scoring"] != other["scoring"]
