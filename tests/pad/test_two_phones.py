"""A reaches the scorebook first, and B has been out of reach. Scores are Ann's and Bob's."""

from itertools import count
from random import Random

import pytest

from tests.helpers import cards, scores


def kinds(phone):
    return [question["kind"] for question in phone.sync().questions]


@pytest.mark.parametrize(
    ("choice", "second"),
    [("theirs", [(20, 10)]), ("mine", [(25, 10)]), ("both", [(20, 10), (25, 10)])],
)
def test_only_the_round_that_differs_is_asked_about(two_phones, settled, choice, second):
    a, b = two_phones()
    a.save((10, 5), (20, 10), (30, 15))
    b.save((10, 5), (25, 10), (30, 15))
    a.sync()
    (question,) = b.sync().questions
    assert question["pair"]["mine"]["scores"] == {"Ann": 25, "Bob": 10}
    assert settled(b.keep(choice)) == [(10, 5), *second, (30, 15)]


THREE = [(10, 5), (20, 10), (30, 15)]


@pytest.mark.parametrize("missed", [None, 0, 1, 2])
@pytest.mark.parametrize("by", "AB")
def test_the_same_rounds_count_once_even_if_one_phone_missed_one(two_phones, settled, missed, by):
    a, b = two_phones()
    for name, phone in zip("AB", (a, b), strict=True):
        phone.save(*(one for at, one in enumerate(THREE) if (at, name) != (missed, by)))
    a.sync()
    assert settled(b) == THREE


def test_of_twins_the_one_with_cards_is_kept_and_both_can_still_be_counted(two_phones, settled):
    a, b = two_phones()
    a.save((15, -5), (5, 5))
    b.save(cards("5H 6H 7H", "; 4D", out="Ann"))
    a.sync()
    assert settled(b) == [(15, -5), (5, 5)]
    assert b.rounds[0]["entries"]["Ann"] == {"table": "5H 6H 7H"}
    b.count_both()
    assert settled(b) == [(15, -5), (15, -5), (5, 5)]


def test_keeping_mine_leaves_their_later_rounds(two_phones, settled):
    a, b = two_phones()
    b.save((15, 5))
    a.save(*THREE)
    a.sync()
    assert settled(b.sync().keep("mine")) == [(15, 5), *THREE[1:]]


@pytest.mark.parametrize("first", ["A", "B", "B's undo alone"])
def test_a_round_that_is_undone_and_entered_again_keeps_its_place(two_phones, settled, first):
    a, b = two_phones((10, 5))
    a.save((20, 10))
    undone = b.undo()
    if first == "B's undo alone":
        b.sync()
        a.sync()
    b.save((15, 5), undone=undone)
    (b if first == "B" else a).sync()
    assert settled(a if first == "B" else b) == [(15, 5), (20, 10)]


@pytest.mark.parametrize(("choice", "expected"), [("theirs", (50, 15)), ("mine", (20, 15))])
def test_a_choice_between_corrections_touches_only_what_both_changed(
    two_phones, settled, choice, expected
):
    a, b = two_phones((10, 5))
    a.correct(1, Ann=50)
    b.correct(1, Ann=20)
    b.correct(1, Bob=15)
    a.sync()
    assert kinds(b) == ["corrected"]
    assert settled(b.keep(choice)) == [expected]


def test_corrections_of_different_players_both_hold(two_phones, settled):
    a, b = two_phones((10, 5))
    a.correct(1, Ann=50)
    b.correct(1, Bob=15)
    a.sync()
    assert settled(b) == [(50, 15)]


@pytest.mark.parametrize(("choice", "expected"), [("theirs", []), ("mine", [(10, 20)])])
def test_a_correction_of_a_round_that_they_undid_is_asked_about(
    two_phones, settled, choice, expected
):
    a, b = two_phones((10, 5))
    a.undo()
    b.correct(1, Bob=20)
    a.sync()
    assert (kinds(b), b.rounds[0]["scores"]["Bob"]) == (["voided"], 20)
    assert settled(b.keep(choice)) == expected


@pytest.mark.parametrize(("choice", "expected"), [("theirs", [(50, 5)]), ("mine", [])])
def test_an_undo_of_a_round_that_they_corrected_is_asked_about(
    two_phones, settled, choice, expected
):
    a, b = two_phones((10, 5))
    a.correct(1, Ann=50)
    b.undo()
    a.sync()
    assert kinds(b) == ["undone"]
    assert settled(b.keep(choice)) == expected


@pytest.mark.parametrize(("choice", "disputes"), [("theirs", 0), ("mine", 1)])
def test_a_dispute_of_a_round_that_they_corrected_is_asked_about(
    two_phones, settled, choice, disputes
):
    a, b = two_phones((10, 5))
    a.correct(1, Ann=50)
    b.dispute(1)
    a.sync()
    assert kinds(b) == ["disputed"]
    assert (settled(b.keep(choice)), len(b.game["disputes"])) == ([(50, 5)], disputes)


@pytest.mark.parametrize("choice", ["theirs", "mine", "both"])
def test_a_round_is_compared_as_corrected_and_its_dispute_survives(two_phones, settled, choice):
    a, b = two_phones()
    a.save((10, 5))
    b.save((10, 5))
    b.dispute(1)
    b.correct(1, Bob=20)
    a.sync()
    assert b.sync().questions[0]["pair"]["mine"]["scores"] == {"Ann": 10, "Bob": 20}
    expected = {"theirs": [(10, 5)], "mine": [(10, 20)], "both": [(10, 5), (10, 20)]}
    assert settled(b.keep(choice)) == expected[choice]
    assert [dispute["round"] for dispute in b.game["disputes"]] == [b.rounds[-1]["id"]]


def test_a_round_more_counts_even_if_they_have_ended_the_game(api, two_phones, settled):
    a, b = two_phones()
    for phone, rounds in ((a, THREE[:1]), (b, THREE[:2])):
        phone.save(*rounds)
        phone.event("end")
        phone.sync()
    assert settled(b) == THREE[:2]
    assert api.game(b.game_id)["totals"] == {"Ann": 30, "Bob": 15}


def test_a_player_who_was_added_with_no_signal_keeps_their_score(two_phones, settled):
    a, b = two_phones()
    a.save((10, 5))
    b.event("add_player", name="Cy")
    b.save((10, 5, 20))
    a.sync()
    assert settled(b.sync().keep("mine")) == [(10, 5, 20)]


def test_a_lost_reply_hides_no_round_that_came_between(two_phones, settled):
    a, b = two_phones()
    b.save((10, 5), (20, 10))
    b.sync(loses_reply=lambda: True)
    a.sync().save((20, 10))
    a.sync()
    assert settled(b) == THREE[:2]


def test_a_round_that_is_entered_again_with_another_dealer_keeps_its_place(api, new_phone, settled):
    game_id = api.start(scores(10, 5, 0), players=3)
    a, b = new_phone(game_id), new_phone(game_id)
    b.save((None, 5, 15), undone=b.undo())
    a.save((20, 10, 5))
    a.sync()
    assert settled(b) == [(5, 15), (20, 10, 5)]


def test_a_missed_round_and_a_slip_of_the_finger_raise_one_question(two_phones, settled):
    a, b = two_phones()
    a.save(*THREE, (40, 20))
    b.save(*THREE[1:], (45, 20))
    a.sync()
    assert kinds(b) == ["scored"]
    assert settled(b.keep("mine")) == [*THREE, (45, 20)]


@pytest.mark.parametrize("outcome", ["stands", "corrected"])
def test_a_dispute_is_raised_and_closed_apart(api, two_phones, settled, outcome):
    a, b = two_phones((10, 5))
    a.correct(1, Ann=50)
    b.dispute(1)
    b.correct(1, Bob=20)
    b.event("close_dispute", dispute=b.game["disputes"][0]["id"], outcome=outcome)
    a.sync()
    assert settled(b) == [(50, 20)]
    assert [dispute["outcome"] for dispute in api.game(b.game_id)["disputes"]] == [outcome]


def test_a_dispute_that_two_phones_close_holds_up_neither(two_phones, settled):
    a, b = two_phones((10, 5))
    a.dispute(1)
    for phone in (a.sync(), b.sync()):
        phone.event("close_dispute", dispute=a.game["disputes"][0]["id"], outcome="stands")
    assert settled(a) == settled(b)


def test_a_round_under_a_mistyped_name_arrives_after_the_name_is_mended(two_phones, settled):
    a, b = two_phones()
    a.event("replace_player", name="Bob", **{"with": "Ben"})
    b.save((10, 5))
    a.sync()
    assert (settled(b), b.rounds[0]["scores"]) == ([(10, 5)], {"Ann": 10, "Ben": 5})


def test_a_player_whom_another_phone_removes_is_not_taken_for_lost(api, new_phone):
    phone = new_phone(api.start(players=3))
    api.event(phone.game_id, "remove_player", name="Cy")
    assert (kinds(phone), phone.game["players"]) == ([], ["Ann", "Bob"])


def test_two_phones_that_start_one_rematch_with_no_signal_end_in_one_game(api, two_phones, settled):
    phones = two_phones((10, 5))
    first = phones[0].game_id
    for phone in phones:
        phone.game_id = phone.act("rematch")
        phone.act("queue", {"type": "set_dealer", "name": "Bob"})
        phone.save((20, 10))
    assert [settled(phone) for phone in phones] == [[(20, 10)]] * 2
    assert [game["follows"] for game in api.get("games").json["games"]] == [first, None]


class Table:
    """Plays at random, and notes which scores a person has chosen to be rid of.

    Every figure is new, except that two phones may save one hand. So a figure names an entry.
    """

    def __init__(self, phones, random):
        self.phones, self.random, self.figures = phones, random, count(5, 5)
        self.hands, self.entered, self.given_up, self.may_repeat = [], set(), set(), set()
        self.claims = set()

    def act(self):
        phone = self.random.choice(self.phones)
        acts = [self.save, self.save, self.save, self.meet, self.meet]
        if phone.rounds:
            acts += [self.undo, self.enter_again, self.correct, self.dispute]
        (self.meet if phone.questions else self.random.choice(acts))(phone)

    def fresh(self):
        self.entered.add(figure := next(self.figures))
        return figure

    def save(self, phone, undone=None):
        """Either the hand that another phone has saved under this number, or a new one."""
        number, held = len(phone.rounds), set(figures_in(*phone.rounds))
        same = [hand for at, hand in self.hands if at == number and held.isdisjoint(hand)]
        if same and self.random.random() < 0.6 and self.given_up.isdisjoint(same[-1]):
            hand = same[-1]
            self.may_repeat.update(hand)
        else:
            self.hands.append((number, hand := (self.fresh(), self.fresh())))
        phone.save(hand, undone=undone)

    def undo(self, phone):
        self.given_up.update(figures_in(undone := phone.undo()))
        return undone

    def enter_again(self, phone):
        self.save(phone, self.undo(phone))

    def correct(self, phone):
        at, name = self.random.randrange(len(phone.rounds)), self.random.choice(["Ann", "Bob"])
        self.given_up.add(phone.rounds[at]["scores"][name])
        phone.correct(at + 1, **{name: self.fresh()})

    def dispute(self, phone):
        self.claims.add(claim := str(next(self.figures)))
        phone.dispute(self.random.randint(1, len(phone.rounds)), claim)

    def meet(self, phone):
        if not phone.questions:
            phone.sync(loses_reply=lambda: self.random.random() < 0.15)
            return
        kind, options, pair = (phone.questions[0][key] for key in ("kind", "options", "pair"))
        assert kind != "lost"
        choice = self.random.choice(options)
        if kind == "disputed" and choice == "theirs":
            withdrawn = (one for one in phone.unsent if one.get("round") == pair["mine"]["id"])
            self.claims -= {write.get("claim") for write in withdrawn}
        loser = {"theirs": "mine", "mine": "theirs"}.get(choice)
        if kind != "disputed" and loser in pair:
            self.given_up.update(figures_in(pair[loser]))
        phone.keep(choice)


def figures_in(*rounds):
    return [figure for round_ in rounds for figure in round_["scores"].values()]


@pytest.mark.parametrize("seed", range(30))
def test_phones_that_part_and_meet_converge_and_lose_nothing_unasked(api, new_phone, seed):
    game_id, random = api.start(rules={"target": None}), Random(seed)
    table = Table([new_phone(game_id) for _ in range(2 + seed % 2)], random)
    for _ in range(30):
        table.act()
    for phone in table.phones * 2:
        while phone.sync().questions:
            table.meet(phone)
        assert phone.unsent == []

    stored = api.game(game_id)
    figures = figures_in(*stored["rounds"])
    assert all(figures_in(*phone.rounds) == figures for phone in table.phones)
    assert table.entered - table.given_up <= set(figures)
    assert {figure for figure in figures if figures.count(figure) > 1} <= table.may_repeat
    assert sorted(dispute["claim"] for dispute in stored["disputes"]) == sorted(table.claims)
