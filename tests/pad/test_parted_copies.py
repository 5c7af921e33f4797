"""Copies of one game go on apart, and meet by way of files in any order."""

from itertools import count
from random import Random

import pytest

from tests.api_client import new_id
from tests.book.test_transfers import bring, exported
from tests.helpers import game, scores
from tests.pad.test_files import results, start


@pytest.fixture
def copies(new_phone):
    """Two stand-alone pads that both have a game of one round."""
    a, b = start(new_phone(alone=True), game(rules={"target": None})), new_phone(alone=True)
    b.game_id = a.game_id
    a.save((10, 5))
    load(b, a)
    return a, b


@pytest.fixture(params=["import", "pad"])
def into_scorebook(request, app, api, new_phone):
    """Gives the scorebook a phone's file, with no question allowed, and returns its rounds."""
    home = new_phone()

    def give(phone):
        file = phone.sync().act("saveFile")
        if request.param == "import":
            plan = bring(app, file.encode())
            assert (plan.diverged, plan.remarks) == ([], [])
        else:
            home.game_id = phone.game_id
            home.sync().act("loadFile", file)
            assert (home.sync().questions, home.unsent) == ([], [])
        return points(api.game(phone.game_id)["rounds"])

    return give


def points(rounds):
    return [tuple(score for _, score in sorted(one["scores"].items())) for one in rounds]


def load(phone, source, choose=None):
    """Loads a file, or another phone's. `choose` picks among the options of each question."""
    file = source if isinstance(source, str) else source.sync().act("saveFile")
    loaded = phone.sync().act("loadFile", file)
    assert isinstance(loaded, dict), loaded
    while phone.questions:
        assert choose, phone.questions
        phone.keep(*(choose(question["options"]) for question in phone.questions))
    return loaded


@pytest.mark.parametrize(("choice", "kept"), [("theirs", [25]), ("mine", [20]), ("both", [25, 20])])
def test_the_scorebook_follows_a_choice_that_a_phone_made(copies, into_scorebook, choice, kept):
    a, b = copies
    a.save((20, 0))
    b.save((25, 0))
    into_scorebook(a)
    load(a, b, lambda _: choice)
    a.save((30, 0))
    assert [ann for ann, _ in into_scorebook(a)] == [10, *kept, 30]


def test_phones_that_swap_files_go_on_with_one_game(copies):
    a, b = copies
    for phone in copies:
        phone.save((20, 0))
    files = [phone.sync().act("saveFile") for phone in copies]
    load(a, files[1])
    load(b, files[0])
    a.save((30, 0))
    b.correct(2, Ann=21)
    load(b, a)
    load(a, b)
    assert points(a.rounds) == points(b.rounds) == [(10, 5), (21, 0), (30, 0)]


def test_a_file_that_was_turned_down_is_not_asked_about_again(copies, api, new_phone, settled):
    away, home = copies[0], new_phone()
    home.game_id = away.game_id
    load(home, away)
    home.sync().save((25, 0))
    away.save((20, 0))
    load(home, away)
    home.sync().keep("theirs")
    assert not any(load(home, away).values())
    away.save((30, 0))
    load(home, away)
    assert settled(home) == [(10, 5), (25, 0), (30, 0)]


def test_a_round_that_both_saved_can_be_corrected_on_one_side(copies, api, into_scorebook):
    away = copies[0]
    into_scorebook(away)
    api.record(away.game_id, {"entries": {"Ann": {"score": 20}, "Bob": {"score": 0}}})
    away.save((20, 0))
    into_scorebook(away)
    away.correct(2, Ann=21)
    assert into_scorebook(away) == [(10, 5), (21, 0)]


@pytest.fixture
def at_home(copies, new_phone):
    """A stand-alone pad and the scorebook's pad, which have each saved the same second round."""
    away, home = copies[0], new_phone()
    home.game_id = away.game_id
    load(home, away)
    for phone in (away, home.sync()):
        phone.save((20, 0))
    load(home, away)
    return away, home.sync()


@pytest.mark.parametrize("trouble", ["a write ahead", "a write behind", "a lost reply"])
@pytest.mark.parametrize("is_undone", [False, True])
def test_a_file_that_has_to_wait_is_lined_up_all_the_same(at_home, settled, trouble, is_undone):
    away, home = at_home
    if is_undone:
        away.undo()
    else:
        away.correct(2, Ann=21)
    if trouble == "a write ahead":
        home.event("set_options", target=900)
    home.act("loadFile", away.sync().act("saveFile"))
    if trouble == "a write behind":
        home.event("set_options", target=900)
    losses = iter([trouble == "a lost reply"])
    assert settled(home.sync(lambda: next(losses, False))) == points(away.rounds)


def test_a_round_that_is_saved_behind_a_waiting_file_counts_once(at_home, settled):
    away, home = at_home
    away.save((30, 0))
    home.act("loadFile", away.sync().act("saveFile"))
    home.save((30, 0), (40, 0))
    assert settled(home) == [(10, 5), (20, 0), (30, 0), (40, 0)]


def test_a_correction_after_a_rename_needs_no_question(at_home, into_scorebook):
    away, _ = at_home
    away.act("rename", "Bob", "Rob")
    away.correct(1, Rob=7)
    assert into_scorebook(away) == [(10, 7), (20, 0)]


def test_a_forgotten_round_is_no_rival_of_one_that_was_entered_again(at_home, into_scorebook):
    away, home = at_home
    home.save((22, 0), undone=home.undo())
    home.sync()
    away.event("insert", round=new_id(), entered=scores(1, 0), before=away.rounds[1]["id"])
    assert into_scorebook(away) == [(10, 5), (1, 0), (22, 0)]


@pytest.mark.parametrize(
    ("on_b", "on_a"),
    [
        ([{"type": "end"}], [{"type": "end"}, {"type": "resume"}]),
        (
            [{"type": "set_options", "target": 10, "rounds": 7}],
            [{"type": "set_options", "target": 900}],
        ),
        (
            [{"type": "set_starting_score", "name": name, "score": 1} for name in ("Ann", "Bob")],
            [{"type": "set_starting_score", "name": "Ann", "score": 50}],
        ),
    ],
)
def test_a_setting_that_both_phones_changed_ends_as_in_the_file(
    app, api, copies, into_scorebook, on_b, on_a
):
    a, b = copies
    for phone, writes in ((a, on_a), (b, on_b)):
        for write in writes:
            phone.act("queue", write)
    into_scorebook(a)
    load(a, b)
    into_scorebook(a)
    assert results(api.get("games").json["games"]) == results(a.act("summaries")["games"])
    assert api.game(a.game_id)["ruleset"]["rounds"] == a.game["ruleset"]["rounds"]
    before = exported(app)
    into_scorebook(a)
    assert exported(app) == before


def test_rules_of_one_name_do_not_multiply_as_files_go_to_and_fro(copies):
    a, b = copies
    for phone, jokers in ((a, 1), (b, 2)):
        phone.act("saveRules", {"preset": "basic", "name": "Beach", "jokers": jokers})
    assert [load(*pair)["rules"] for pair in ((a, b), (b, a), (a, b), (b, a))] == [1, 1, 0, 0]


def play(random, copies, numbers):
    phone, roll = random.choice(copies), random.random()
    if roll < 0.3:
        both = (next(numbers), 0)
        for one in copies:
            one.save(both)
    elif roll < 0.65 or not phone.rounds:
        phone.save((next(numbers), 0))
    elif roll < 0.9:
        player = random.choice(["Ann", "Bob"])
        phone.correct(random.randint(1, len(phone.rounds)), **{player: next(numbers)})
    else:
        phone.undo()


@pytest.mark.parametrize("seed", [*range(4), 103, 112, 116, 118, 153, 154, 171])
def test_a_scorebook_that_takes_one_phones_files_stays_as_that_phone(
    app, copies, into_scorebook, seed
):
    random, numbers, (a, b) = Random(seed), count(100), copies
    for _ in range(5):
        for _ in range(random.randint(1, 3)):
            play(random, copies, numbers)
        assert into_scorebook(a) == points(a.rounds)
        file = b.sync().act("saveFile")
        load(a, file, random.choice)
        assert not any(load(a, file).values())
        assert into_scorebook(a) == points(a.rounds)
        if random.random() < 0.5:
            load(b, a)
            assert points(b.rounds) == points(a.rounds)
    before = exported(app)
    into_scorebook(a)
    assert exported(app) == before
