import json

import pytest

from tests.book.test_transfers import bring, exported
from tests.helpers import cards
from tests.web.pages import form_in, text_of

GRANDMAS = {"name": "Grandma’s", "preset": "basic-melds", "value_A": "11", "wild": "2, QS"}


def save(owner, **fields):
    response = owner.post("/house-rules/new", data=fields)
    assert response.status_code == 303, text_of(response)
    return response.location.rpartition("/")[2]


def saved(api):
    return [
        rules["house"] | {"preset": rules["preset"]} for rules in api.get("pad").json["rulesets"]
    ]


def test_saved_rules_are_picked_like_a_preset_and_an_edit_reaches_no_started_game(owner, api):
    key = save(owner, **GRANDMAS)
    game = api.game(api.start(rules=saved(api)[0]))
    form = form_in(owner.get(f"/house-rules/{key}"))
    assert (form["value_A"], form["wild"], form["value_K"]) == ("11", "2 QS", "")
    owner.post(f"/house-rules/{key}", data=GRANDMAS | {"value_A": "20"})
    api.record(game["id"], cards("5H 2C 7H", "; AS"))
    assert api.game(game["id"])["totals"] == {"Ann": 14, "Bob": -11}
    assert "Ann 14 Bob −20" in text_of(owner.get(f"/games/{game['id']}/what-if"))
    assert "Yes, it is a run" in owner.get(f"/referee?cards=5H+QS+7H&preset={key}").text
    owner.post(f"/house-rules/{key}/delete")
    assert "A: 11 points" in text_of(owner.get(f"/games/{game['id']}/rules"))


def test_saved_rules_travel_with_an_export(app, other_app, owner, api):
    save(owner, preset="gin", higher_bonuses="y", box_bonus="5", name="Club")
    figures = [saved(api)[0][key] for key in ("gin_bonus", "big_gin_bonus", "box_bonus")]
    assert figures == [25, 31, 5]
    bring(other_app, exported(app))
    assert exported(other_app) == exported(app)
    assert [rules["name"] for rules in json.loads(exported(app))["rulesets"]] == ["Club"]


@pytest.mark.parametrize(
    ("query", "shown", "hidden", "sample"),
    [
        ("preset=gin", "box_bonus", "formula", "Gin bonus +20"),
        ("preset=oklahoma-gin", "gin_bonus", "knock_limit", "Doubled, as the upcard was 8♠"),
        ("preset=basic&formula=penalty&out_bonus=7", "out_bonus", "going_rummy", "going out −7"),
        ("jokers=1&value_JOKER=50", "value_JOKER", "gin_bonus", "Hand −75"),
    ],
)
def test_the_editor_shows_what_applies_and_a_sample_round(owner, query, shown, hidden, sample):
    page = owner.get(f"/house-rules/fields?{query}")
    assert (f'name="{shown}"' in page.text, f'name="{hidden}"' in page.text) == (True, False)
    assert sample in text_of(page)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"preset": "gin", "out_bonus": "5"}, "“Bonus for going out” cannot apply"),
        ({"preset": "contract", "going_rummy": "yes"}, "“Going rummy doubles” cannot apply"),
        ({"value_JOKER": "50"}, "“Joker” cannot apply"),
        ({"must_go_out": "yes", "no_target": "y"}, "so it needs a target."),
        ({"wild": "2s"}, "Write 2 for every 2, or 2S for the spade alone."),
        ({"aces": "high", "low_ace": "1"}, "never low"),
        ({"name": "basic rummy", "jokers": "1"}, "already rules called"),
    ],
)
def test_contradictory_or_unplayable_settings_are_refused_in_a_sentence(
    owner, api, fields, message
):
    response = owner.post("/house-rules/new", data={"name": "Ours"} | fields)
    assert (response.status_code, message in text_of(response)) == (422, True)
    assert saved(api) == []


def test_an_editor_left_open_on_deleted_rules_overwrites_no_others(owner, api):
    key = save(owner, **GRANDMAS)
    owner.post(f"/house-rules/{key}/delete")
    save(owner, name="Newer", jokers="2")
    stale = owner.post(f"/house-rules/{key}", data=GRANDMAS)
    owner.post(f"/house-rules/{key}/delete")
    assert "have been deleted" in text_of(stale)
    assert (form_in(stale)["value_A"], 'action="/house-rules/new"' in stale.text) == ("11", True)
    assert saved(api) == [{"preset": "rummy-point", "name": "Newer", "jokers": 2}]


def receipt(owner, api, preset, round_, seat):
    game = api.game(api.start(round_, rules={"preset": preset}))
    return text_of(
        owner.get(f"/games/{game['id']}/rounds/{game['rounds'][0]['id']}/receipts/{seat}")
    )


def test_a_receipt_says_what_a_joker_stood_for_and_why_an_ace_is_low(owner, api):
    text = receipt(owner, api, "rummy-500", cards("AD 2D 3D 8C JOKER 10C", "4D ; 5S"), 0)
    assert "The joker stands for" in text
    text = receipt(owner, api, "rummy-500", cards("AD 2D 3D 8C 9C 10C", "; 5S"), 0)
    assert "A♦ counts low, for 1, as the table is legal only with it low." in text


def test_a_receipt_says_when_the_knockers_melds_are_unknown(owner, api):
    round_ = {"out": "Ann", "entries": {"Ann": {"hand_points": 3}, "Bob": {"cards": "A-9S KH"}}}
    assert "Ann’s melds are unknown, so nothing was laid off." in receipt(
        owner, api, "gin", round_, 0
    )


def test_oklahoma_is_typed_with_its_upcard_and_its_end_is_itemised(owner, api):
    game_id = api.start(rules={"preset": "oklahoma-gin", "target": 50})
    path = f"/games/{game_id}/rounds/new"
    typed = {"out": "0", "upcard": "9s", "seats-0-cards": "A-10H", "seats-1-hand": "KS"}
    page = owner.post(path, data=form_in(owner.get(path)) | typed, follow_redirects=True)
    assert "hands 60 1 box at 20 +20 Game bonus +100 Shutout +100 Ann in all 280" in text_of(page)


def test_where_lowest_wins_the_records_know_it(owner, api):
    api.start(
        cards("; KS", "; 2C"), cards("", "; KH QH"), rules={"preset": "contract", "rounds": 2}
    )
    text = text_of(owner.get("/players/1"))
    assert all(told in text for told in ("Bob 1 1 0", "Best round 0", "Biggest comeback 8"))
