import html
import re

import pytest

from tests.api_client import new_id
from tests.helpers import REFERENCE_ROUND, codes, scores
from tests.web.pages import form_in, text_of


def test_the_root_leads_to_the_pad(owner):
    assert owner.get("/").location == "/pad"


def test_a_games_page_shows_totals_cards_and_the_winner(owner, api):
    page = owner.get(f"/games/{api.start(REFERENCE_ROUND, scores(260, None, 0, 5), players=4)}")
    assert "Ann wins with 305" in text_of(page)
    assert "+260 305 · sat out 0 15 +5 −5 Total 305 35 15 −5" in text_of(page)
    assert "Q ♥︎ K ♥︎ on Ann’s run" in text_of(page)
    assert page.text.count('aria-label="nine of hearts"') == 1


def test_names_and_notes_stay_text(owner, api):
    evil, game_id = "<script>{{7*7}}</script>", new_id()
    round_ = {"note": evil, "entries": {evil: {"note": evil}, "Bob": {}}}
    content = {"players": [evil, "Bob"], "title": evil, "place": evil, "rounds": [round_]}
    api.put(f"games/{game_id}", content)
    game = f"/games/{game_id}"
    round_id = api.game(game_id)["rounds"][0]["id"]
    api.event(game_id, "dispute", round=round_id, claim=evil, by=evil)
    of_round = ("", "/correct", "/void", "/receipts/0")
    of_game = ("", "/trail", "/what-if", "/rounds/new")
    for path in (
        "/history",
        *(game + path for path in of_game),
        *(f"{game}/rounds/{round_id}{path}" for path in of_round),
    ):
        page = owner.get(path).text
        assert "<script>" not in page
        assert html.escape(evil) in page


class TestTypedRound:
    @pytest.fixture(autouse=True)
    def _form(self, owner, api):
        self.game_id = api.start(players=3)
        self.path = f"/games/{self.game_id}/rounds/new"
        self.form = form_in(owner.get(self.path)) | {
            "seats-0-table": "5-7h, king of spades kd kc",
            "seats-1-table_points": "20+10",
            "seats-1-hand": "A♠",
            "seats-2-score": "−15",
        }

    def test_it_is_recorded_once(self, owner, api):
        assert [owner.post(self.path, data=self.form).status_code for _ in "ab"] == [303, 303]
        (stored,) = api.game(self.game_id)["rounds"]
        assert (stored["out"], stored["scores"]) == ("Ann", {"Ann": 45, "Bob": 15, "Cy": -15})

    def test_zero_is_a_score_and_sitting_out_is_not(self, owner, api):
        form = {"seats-1-score": "0", "seats-2-score": "5"}
        owner.post(self.path, data=form)
        assert api.game(self.game_id)["rounds"][0]["scores"] == {"Bob": 0, "Cy": 5}

    @pytest.mark.parametrize(
        ("fields", "message"),
        [
            ({"seats-1-hand": "AS 45"}, "Cannot read “45”"),
            ({"seats-1-hand": "joker"}, "Bob, hand: Rummy Point has no jokers"),
            ({"seats-1-table": "8H"}, "Bob, table: give cards or points"),
            ({"seats-2-score": "9" * 25}, "Cannot read “999"),
            ({"seats-2-score": "1 5"}, "Cannot read “1 5”"),
            ({"seats-2-sat_out": "y"}, "Cy: marked as sitting out"),
        ],
    )
    def test_a_fault_is_named_and_nothing_typed_is_lost(self, owner, api, fields, message):
        response = owner.post(self.path, data=self.form | fields)
        assert (response.status_code, api.game(self.game_id)["rounds"]) == (422, [])
        assert message in text_of(response)
        assert 'value="5-7h, king of spades kd kc"' in response.text

    def test_a_flag_shows_first_and_can_be_recorded_anyway(self, owner, api):
        form = self.form | {"seats-1-hand": "KS"}
        review = owner.post(self.path, data=form)
        assert "K♠ twice" in text_of(review)
        form["accept"] = re.search(r'name="accept" value="(\w+)"', review.text)[1]
        assert "K♦ twice" in text_of(owner.post(self.path, data=form | {"seats-1-hand": "KD"}))
        assert api.game(self.game_id)["rounds"] == []
        owner.post(self.path, data=form)
        assert codes(api.game(self.game_id)["rounds"][0]) == ["duplicate_card"]

    def test_a_round_from_elsewhere_is_pointed_out_before_this_one_is_added(self, owner, api):
        api.record(self.game_id, scores(5, 0, 0))
        conflict = owner.post(self.path, data=self.form)
        assert conflict.status_code == 409
        assert "Round 1 was recorded from another device" in text_of(conflict)
        owner.post(self.path, data=form_in(conflict))
        assert api.game(self.game_id)["totals"]["Ann"] == 50


def test_a_games_page_shows_each_change_at_once(owner, api):
    game_id = api.start(REFERENCE_ROUND, REFERENCE_ROUND, players=4)
    path = f"/games/{game_id}"
    correction = REFERENCE_ROUND | {"note": "Counted twice", "base_revision": 1}
    first = api.game(game_id)["rounds"][0]["id"]
    for shown, change in {
        "Counted twice": lambda: api.put(f"{path[1:]}/rounds/{first}", correction),
        "Anne": lambda: owner.post("/players/1/rename", data={"name": "Anne"}),
        "Round Di Cy": lambda: api.event(game_id, "set_seating", players=["Di", "Cy"]),
        "Basic Rummy": lambda: api.event(game_id, "switch_rules", rules={"preset": "basic"}),
    }.items():
        assert shown not in text_of(owner.get(path))
        change()
        assert shown in text_of(owner.get(path))


@pytest.mark.parametrize(("answer", "points"), [("low", 13), ("high", 27)])
def test_a_typed_ace_that_could_lie_either_way_is_asked_about(owner, api, answer, points):
    game_id = api.start(players=3, rules={"preset": "rummy-500"})
    path = f"/games/{game_id}/rounds/new"
    tables = ("3C 4C 5C AD", "2D 3D 4D", "JD QD KD")
    form = form_in(owner.get(path)) | {f"seats-{n}-table": one for n, one in enumerate(tables)}
    form |= {"out": "0"}
    question = owner.post(path, data=form)
    assert ("Where does Ann’s A♦ lie?" in question.text, api.game(game_id)["rounds"]) == (True, [])
    owner.post(path, data=form | {"ace-0-AD-0": answer})
    assert api.game(game_id)["totals"]["Ann"] == points
