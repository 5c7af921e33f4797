"""Every page ranks by one finishing order, and says what its figures alone would not."""

import html
import re

import pytest

from tests.api_client import new_id
from tests.helpers import game, score, scores
from tests.rules.test_the_past import POOL, rejoining
from tests.web.pages import text_of
from tests.web.test_standings import listed

TEAMS = [["Ann", "Cy"], ["Bob", "Di"]]


def rivalry(owner, one, other):
    page = owner.get("/players").text
    ids = [re.search(rf"/players/(\d+)[^>]*>\s*(<bdi>)?{name}", page)[1] for name in (one, other)]
    return owner.get(f"/players/{ids[0]}/against/{ids[1]}")


def test_in_a_pool_the_one_who_went_out_later_is_ahead_by_no_margin(api, owner):
    game_id = api.start(
        scores(0, 101, 80), scores(0, None, 70), players=3, rules=POOL, title="Pool"
    )
    assert "Ann 0 , won Cy 150 Bob 101" in text_of(owner.get("/history"))
    assert "Ann 0\nCy 150\nBob 101" in html.unescape(owner.get(f"/games/{game_id}").text).replace(
        ":", ""
    )
    page = text_of(rivalry(owner, "Bob", "Cy"))
    assert ("150 ahead" in page, "Widest margin" in page) == (True, False)


def test_a_partnerships_margin_is_between_its_teams(api, owner):
    game_id = api.start(scores(-50, 300, 370, 0), players=4, teams=TEAMS)
    assert "Widest margin 20" in text_of(rivalry(owner, "Ann", "Bob"))
    assert "Ann & Cy 320 , won Bob & Di 300" in text_of(owner.get("/history"))
    assert "Ann & Cy 320 , won" in text_of(owner.get(f"/games/{game_id}/what-if"))


def test_wins_against_a_rival_lead_to_no_game_won_as_partners(api, owner):
    api.start(scores(300, 0, 0, 0), players=4, teams=TEAMS)
    against = api.start(scores(300, 0, 0), players=3)
    address = re.search(r'href="([^"]+)">1 win<', rivalry(owner, "Ann", "Cy").text)[1]
    assert listed(owner.get(html.unescape(address))) == [against]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (
            game(scores(9, 50, 0), scores(9, 5), players=3, rules={"preset": "onze"}, ended=True),
            "Cy sat out the last round, so cannot win.",
        ),
        (
            game(*[scores(0, 10)] * 9, scores(100, 0), rules={"preset": "gin"}),
            "Bob had fewer points before the boxes were added, so cannot win.",
        ),
    ],
)
def test_a_winner_without_the_best_figure_is_explained(api, owner, content, reason):
    api.put(f"games/{(game_id := new_id())}", content)
    assert reason in text_of(owner.get(f"/games/{game_id}"))


def test_the_sheet_and_the_receipt_show_a_rejoin(api, owner):
    game_id = api.start(scores(0, 105, 62), rejoining("Bob", 0, 10, 5), players=3, rules=POOL)
    assert "back at 63 +10 73" in text_of(owner.get(f"/games/{game_id}"))
    receipt = owner.get(
        f"/games/{game_id}/rounds/{api.game(game_id)['rounds'][1]['id']}/receipts/1"
    )
    assert "Bob was out on 105 and rejoined at 63, so +10 makes 73." in text_of(receipt)


@pytest.mark.parametrize(("typed", "flags"), [(80, []), (95, ["impossible_points"])])
def test_a_typed_score_above_the_full_count_is_flagged(typed, flags):
    (round_,) = score(game(scores(0, typed), rules={"preset": "indian"}))["rounds"]
    assert [flag["code"] for flag in round_["flags"]] == flags
