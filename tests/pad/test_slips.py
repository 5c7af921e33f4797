"""Several phones hand in slips, through the pad's own outbox."""

from itertools import count
from random import Random

import pytest

from tests.helpers import NAMES, cards, hands, scores


def test_two_phones_that_save_the_same_slips_make_one_round_with_no_question(two_phones, settled):
    a, b = two_phones()
    a.hand_in("Ann", 10).sync()
    b.hand_in("Bob", 5).sync()
    for phone in (a.sync(), b):
        phone.save(phone.coming)
    a.sync()
    assert (settled(b), b.duplicates, b.strays) == ([(10, 5)], [], [])


FIVES = {"table": "5S 5H 5D", "hand": "KS"}


@pytest.mark.parametrize(
    ("preset", "late", "saved", "is_told"),
    [
        ("rummy-point", FIVES, cards("2-4C", "5D 5H 5S ; KS"), False),
        ("rummy-point", FIVES, cards("2-4C", "5D 5H 5S ; QS"), True),
        ("rummy-point", FIVES, scores(15, 5), False),
        ("rummy-point", FIVES, scores(15, 10), True),
        ("rummy-point", FIVES, scores(15), True),
        ("rummy-point", {"score": 5}, cards("2-4C", "5D 5H 5S ; KS"), False),
        ("rummy-500", {"table": "AS:high"}, cards("2-4S JS QS KS", "AS:low"), True),
        ("basic", {"hand": "KS"}, hands(0, 10), False),
        ("basic", {"hand": "KS"}, hands(0, 9), True),
        ("basic", {"score": 25}, hands(18, 0), True),
        ("basic", {"score": 18}, hands(18, 0), False),
        ("indian", {"drop": "first"}, hands(0, 40, out="Ann"), True),
    ],
)
def test_a_late_slip_stays_out_of_the_next_round_and_is_told_only_if_it_differs(
    api, new_phone, preset, late, saved, is_told
):
    game_id = api.start(rules={"preset": preset})
    phone = new_phone(game_id).hand_in("Bob", late)
    api.record(game_id, saved)
    assert phone.sync().strays == ([late] if is_told else [])
    assert (phone.unsent, phone.game["slips"], api.game(game_id)["slips"]) == ([], [], [])


@pytest.mark.parametrize(
    ("rules", "said", "saved"),
    [
        ({"going_rummy": True}, {"rummy": True}, hands(10, 0, out="Bob")),
        ({"preset": "gin"}, {}, hands(10, 0, out=None)),
        ({"preset": "oklahoma-gin"}, {"upcard": "7S"}, hands(10, 0, out="Bob", upcard="7H")),
    ],
)
def test_a_player_is_told_if_the_round_ends_otherwise_than_they_said(
    api, new_phone, rules, said, saved
):
    phone = new_phone(api.start(rules=rules)).hand_in("Bob", {"hand_points": 0}, out=True, **said)
    api.record(phone.sync().game_id, saved)
    assert phone.sync().strays == [{"hand_points": 0}]


def test_a_phone_is_told_when_another_replaces_its_slip(two_phones):
    a, b = two_phones()
    a.hand_in("Ann", 10).sync()
    b.hand_in("Ann", 15).sync()
    assert (a.sync().strays, b.strays) == ([{"score": 10}], [])


def test_only_whoever_went_out_can_have_gone_rummy(api, new_phone):
    phone = new_phone(api.start(rules={"going_rummy": True})).hand_in("Ann", {}, out=True)
    coming = phone.hand_in("Bob", {}, out=True, rummy=True).coming
    assert (coming["out"], coming.get("rummy")) == ("Ann", None)


def test_a_slip_follows_its_own_phones_round_into_its_twin(api, two_phones, settled):
    a, b = two_phones()
    for phone in (a, b):
        phone.save((10, 5))
    b.hand_in("Bob", 20)
    a.sync()
    assert (settled(b), b.strays) == ([(10, 5)], [])
    assert [slip["entry"] for slip in api.game(b.game_id)["slips"]] == [{"score": 20}]


def test_a_slip_is_kept_for_its_player_when_the_round_before_is_entered_again(two_phones):
    a, b = two_phones((10, 5))
    b.hand_in("Bob", 20).sync()
    a.sync().save((15, 5), undone=a.undo())
    a.sync()
    assert (b.sync().game["slips"], b.strays) == ([], [{"score": 20}])
    assert b.hand_in("Bob", 20).sync().strays == []


def test_a_slip_for_an_undone_round_leaves_the_one_kept_for_the_next(two_phones):
    a, b = two_phones((10, 5))
    b.hand_in("Bob", 20).sync()
    a.sync().undo()
    a.sync()
    assert b.sync().hand_in("Bob", 10).sync().strays == [{"score": 20}]


def test_a_lost_reply_to_a_slip_hides_no_round_that_came_between(two_phones, settled):
    a, b = two_phones()
    b.hand_in("Bob", 5).sync(loses_reply=lambda: True)
    b.save((10, 5), (20, 10))
    a.sync().save((10, 5))
    a.sync()
    assert settled(b) == [(10, 5), (20, 10)]


@pytest.mark.parametrize("seed", range(20))
def test_no_slip_lands_in_another_round_or_is_lost_untold(api, new_phone, seed):
    """Every figure is new, so it names its slip. A player with no slip is given 0."""
    random, figures, seated = Random(seed), count(5, 5), NAMES[: 3 + seed % 2]
    game_id = api.start(players=len(seated), rules={"target": None})
    phones = {name: new_phone(game_id) for name in seated}
    meant_for, latest = {}, {}

    def meet(phone, **options):
        while phone.sync(**options).questions:
            phone.keep(random.choice(["theirs", "mine"]))

    for _ in range(45):
        name, act = random.choice(seated), random.random()
        phone = phones[name]
        if act < 0.4:
            phone.hand_in(name, figure := next(figures))
            meant_for[figure] = phone.place["number"]
            latest[name, phone.place["number"]] = figure
        elif act < 0.55 and phone.coming:
            phone.save(phone.coming)
        else:
            meet(phone, loses_reply=lambda: random.random() < 0.15)
    for phone in [*phones.values()] * 2:
        meet(phone)

    stored = api.game(game_id)
    found = {(name, r["number"]): n for r in stored["rounds"] for name, n in r["scores"].items()}
    coming = len(stored["rounds"]) + 1
    found |= {(slip["player"], coming): slip["entry"]["score"] for slip in stored["slips"]}
    assert all(meant_for[figure] == number for (_, number), figure in found.items() if figure)
    for name, phone in phones.items():
        assert (phone.unsent, phone.game["slips"]) == ([], stored["slips"])
        missing = {n for key, n in latest.items() if key[0] == name and found.get(key) != n}
        told = {entry["score"] for entry in phone.strays}
        assert told <= missing
        # Another phone's correction may replace one that was saved, as it may any other entry.
        saved = [v["scores"].get(name) for r in stored["rounds"] for v in r.get("versions", ())]
        assert missing - told <= set(saved)


def test_a_slip_that_is_withdrawn_is_gone_from_every_phone(two_phones):
    a, b = two_phones()
    a.hand_in("Ann", 10).sync().act("withdraw", "Ann")
    assert (a.sync().game["slips"], a.strays, b.sync().game["slips"]) == ([], [], [])
