"""A game goes on both in the scorebook and in a copy, whose file is then imported."""

import pytest

from scorekeeper.formats.sheets.answers import UnsettledError
from tests.api_client import new_id
from tests.book.test_transfers import bring, exported
from tests.helpers import scores
from tests.web.pages import text_of
from tests.web.test_looking_back import upload


@pytest.fixture
def game_id(app, other_app, other_api):
    """The copy is the other scorebook. Both begin with one round."""
    game_id = other_api.start(scores(10, 5), rules={"target": None})
    bring(app, exported(other_app))
    return game_id


@pytest.fixture
def merged(app, other_app, api, game_id):
    """Imports the copy, proves that doing so again changes nothing, and gives Ann's scores."""

    def merge(**answers):
        bring(app, exported(other_app), **answers)
        before = exported(app)
        bring(app, exported(other_app))
        assert exported(app) == before
        return [one["scores"]["Ann"] for one in api.game(game_id)["rounds"]]

    return merge


def correct(api, game_id, number, points):
    old = api.game(game_id)["rounds"][number - 1]
    body = scores(points, 5, base_revision=old["revision"], op=new_id())
    assert api.put(f"games/{game_id}/rounds/{old['id']}", body).status_code == 200


def key_of(api, game_id, number):
    return f"game-{game_id}-{api.game(game_id)['rounds'][number - 1]['id']}"


def test_each_round_has_its_own_question_and_answer(api, other_api, game_id, merged):
    for one, points in ((api, 15), (other_api, 25)):
        correct(one, game_id, 1, points)
        one.record(game_id, scores(points + 1, 0))
    first, second = (key_of(api, game_id, number) for number in (1, 2))
    with pytest.raises(UnsettledError) as asked:
        merged()
    assert [len(one.options) for one in asked.value.questions] == [2, 3]
    with pytest.raises(UnsettledError, match=r"Ann 15, Bob 5\. In the file it is Ann 25, Bob 5"):
        merged(parts={second: "both"})
    assert merged(parts={first: "mend", second: "both"}) == [25, 16, 26]


def test_a_correction_at_home_keeps_out_no_later_round(api, other_api, game_id, merged):
    correct(api, game_id, 1, 15)
    other_api.record(game_id, scores(20, 0))
    assert merged() == [15, 20]


@pytest.mark.parametrize(("mend", "expected"), [(True, [25, 20]), (False, [15, 20])])
def test_a_round_that_both_corrected_is_asked_about(
    api, other_api, game_id, merged, mend, expected
):
    correct(api, game_id, 1, 15)
    correct(other_api, game_id, 1, 25)
    other_api.record(game_id, scores(20, 0))
    with pytest.raises(UnsettledError, match="round 1 changed both here and in the file"):
        merged()
    assert merged(mend=mend) == expected


def test_the_same_correction_and_the_same_round_need_no_question(api, other_api, game_id, merged):
    for one in (api, other_api):
        correct(one, game_id, 1, 15)
        one.record(game_id, scores(20, 0))
    other_api.record(game_id, scores(30, 0))
    assert merged() == [15, 20, 30]
    other_api.record(game_id, scores(40, 0))
    assert merged() == [15, 20, 30, 40]


@pytest.mark.parametrize(
    ("answer", "expected"), [("mend", [10, 25]), ("keep", [10, 20]), ("both", [10, 20, 25])]
)
def test_two_rounds_in_one_place_are_asked_about(api, other_api, game_id, merged, answer, expected):
    api.record(game_id, scores(20, 0))
    other_api.record(game_id, scores(25, 0))
    assert merged(parts={key_of(api, game_id, 2): answer}) == expected
    other_api.record(game_id, scores(30, 0))
    assert merged() == [*expected, 30]


@pytest.mark.parametrize(("mend", "expected"), [(True, [25]), (False, [])])
def test_a_round_that_one_undid_and_the_other_corrected(
    api, other_api, game_id, merged, mend, expected
):
    api.event(game_id, "void", round=api.game(game_id)["rounds"][0]["id"])
    correct(other_api, game_id, 1, 25)
    assert merged(mend=mend) == expected


def test_the_import_page_asks_and_takes_the_answer(owner, other_app, api, other_api, game_id):
    api.record(game_id, scores(20, 0))
    other_api.record(game_id, scores(25, 0))
    path = upload(owner, exported(other_app)).location
    preview = text_of(owner.get(path))
    assert "In the file it is Ann 25, Bob 0" in preview
    assert "How it is read" not in preview
    owner.post(path, data={key_of(api, game_id, 2): "both"}, follow_redirects=True).get_data()
    assert api.game(game_id)["totals"]["Ann"] == 55
