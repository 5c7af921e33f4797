"""Partnerships, elimination and Indian Rummy, from the API to the pages."""

import json

import pytest

from tests.api_client import new_id
from tests.book.test_transfers import bring, exported
from tests.helpers import game, scores
from tests.server import run
from tests.web.pages import form_in, text_of

PAIRS = {"players": 4, "teams": [["Ann", "Cy"], ["Bob", "Di"]]}
INDIAN = {"preset": "indian", "target": 101}
HAND = "9C 10C JC 2D 3D JOKER 6H 6S 6D QS 4H 8S 8H"


def indian(out="Ann", cut=None, **entries):
    return {"out": out, "entries": entries, **({"cut": cut} if cut else {})}


@pytest.fixture
def pairs(api):
    rounds = scores(100, 180, 90, -20), scores(60, 110, 55, 10)
    return api.start(*rounds, stake={"point": 2}, **PAIRS)


@pytest.fixture
def pool(api):
    return api.start(
        indian(Bob={"drop": "middle"}, Cy={"wrong_show": True}),
        indian(cut="5S", Bob={"cards": HAND}, Cy={"hand": "KS QD 5D 2C"}),
        indian("Bob", Ann={"hand_points": 90}, Cy={"drop": "first", "rejoin": True}),
        indian("Cy", Ann={"hand_points": 25}, Bob={"hand_points": 35}),
        players=3, rules=INDIAN, stake={"game": 100},
    )  # fmt: skip


def test_a_team_wins_on_its_sum_and_each_member_is_credited(api, owner, pairs):
    scored = api.game(pairs)
    assert [team["total"] for team in scored["teams"]] == [305, 280]
    assert scored["balances"] == {"Ann": 50, "Bob": -50, "Cy": 50, "Di": -50}
    page = text_of(owner.get(f"/games/{pairs}"))
    assert ("Ann & Cy win with 305" in page, "Total 305 280" in page) == (True, True)
    assert "With Cy : 1 win in 1 game" in text_of(owner.get("/players/1"))
    assert "Basic Rummy To" not in text_of(owner.get(f"/games/{pairs}/what-if"))
    joined = api.event(pairs, "add_player", name="Eve", partner="Di")
    assert joined["teams"][1]["players"] == ["Bob", "Di", "Eve"]


def test_a_pool_is_won_by_the_last_one_in_and_a_rejoin_pays_again(api, pool):
    scored = api.game(pool)
    assert scored["totals"] == {"Ann": 105, "Bob": 105, "Cy": 91}
    assert (scored["eliminated"], scored["winners"]) == (["Ann", "Bob"], ["Cy"])
    path = f"games/{pool}/rounds/{scored['rounds'][3]['id']}"
    mended = indian(Bob={"hand_points": 35}, Cy={"drop": "first"}) | {"base_revision": 1}
    assert api.put(path, mended).json["balances"] == {"Ann": 300, "Bob": -100, "Cy": -200}


def test_one_who_has_left_is_out_but_one_who_sits_out_is_not(api):
    rounds, rules = [scores(0, 10, 20), scores(0, 100, None)], {"preset": "contract", "target": 100}
    rules |= {"elimination": True}
    left, resting = (
        api.game(api.start(*rounds, players=3, rules=rules, **{key: ["Cy"]}))
        for key in ("away", "sitting_out")
    )
    assert (left["winners"], resting["winners"], resting["eliminated"]) == (["Ann"], [], ["Bob"])
    assert (resting["away"], resting["sitting_out"], resting["dealer"]) == ([], ["Cy"], "Ann")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (game(players=3, teams=[["Ann"], ["Bob"]]), "“Cy” is in no team"),
        (game(players=3, teams=[["Ann", "Cy"], ["Bob", "cy"]]), "“Cy” is in the teams twice"),
        (game(teams=[["Ann", "Bob"]]), "two or more teams"),
        (game(rules={"preset": "basic"}, **PAIRS), "one player takes the points"),
        (game(rules=INDIAN, **PAIRS), "players go out one by one"),
        (game(rules={"elimination": True}), "only where lowest wins"),
        (game(rules={"preset": "onze", "elimination": True}), "go out at the target"),
        (game(indian(Bob={"cards": HAND}), rules=INDIAN), "cards need the cut"),
        (game(indian(cut="5S", Bob={"cards": "2-9S"}), rules=INDIAN), "thirteen cards, not 8"),
        (game(indian(Bob={"drop": "first", "hand_points": 5}), rules=INDIAN), "so give only one"),
        (game(indian(Ann={"drop": "first"}), rules=INDIAN), "cannot have dropped"),
        (game(indian(Bob={"drop": "first"})), "have no drop"),
        (game(indian(Bob={"rejoin": True})), "have no rejoin"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_the_reason(api, content, message):
    assert message in api.put(f"games/{new_id()}", content).json["error"]["message"]


def test_the_receipt_and_the_referee_show_the_arrangement(api, owner, pool):
    round_id = api.game(pool)["rounds"][1]["id"]
    receipt = text_of(owner.get(f"/games/{pool}/rounds/{round_id}/receipts/1"))
    ruling = text_of(owner.get(f"/referee?question=best&preset=indian&cut=5S&cards={HAND}"))
    for told in ("pure sequence", "The joker stands for", "are in no meld"):
        assert (told in receipt, told in ruling) == (True, True), told
    assert "It counts 30" in ruling
    assert "give the cut" in text_of(owner.get(f"/referee?preset=indian&cards={HAND}")).lower()


def test_a_round_of_drops_is_typed(api, owner):
    path = f"/games/{(game_id := api.start(players=3, rules=INDIAN))}/rounds/new"
    typed = {"out": "0", "cut": "5S", "seats-1-drop": "middle", "seats-2-cards": HAND}
    owner.post(path, data=form_in(owner.get(path)) | typed)
    assert api.game(game_id)["totals"] == {"Ann": 0, "Bob": 40, "Cy": 30}


def test_every_page_and_export_takes_them(app, other_app, api, owner, pairs, pool, tmp_path):
    for game_id in (pairs, pool):
        for page in ("", "/trail", "/what-if", "/rules", "/referee"):
            assert owner.get(f"/games/{game_id}{page}").status_code == 200
    bring(other_app, exported(app))
    assert exported(other_app) == exported(app)
    sheet = owner.get("/export.csv").text
    files = json.loads(run(tmp_path / "new", "import", "-", "--json", stdin=sheet).stdout)["games"]
    for file, game_id in zip(files, (pairs, pool), strict=True):
        again, stored = api.post("score", json=file).json, api.game(game_id)
        assert all(again[key] == stored[key] for key in ("totals", "winners", "balances"))
