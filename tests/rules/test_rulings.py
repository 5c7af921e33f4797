import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.notation import read_cards, read_groups
from scorekeeper.rules.cards import Card
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import BASIC, PRESETS, RUMMY_POINT
from scorekeeper.rules.search.best_melds import Hand
from scorekeeper.rules.search.budget import Steps
from scorekeeper.wording import rulings
from tests.rules.brute_force import layouts, least_left


def is_meld(cards, rules):
    return any(layouts([(0, card) for card in cards], rules))


def test_a_reason_is_specific_and_says_where_the_answer_differs():
    ruling = rulings.is_it_a_meld(read_cards("QH KH AH"), BASIC)
    assert ruling.reason == (
        "Q♥ K♥ A♥ is no run in Basic Rummy, because the ace is low. It is one in Rummy Point, "
        "500 Rum, Indian Rummy and Rommé."
    )
    assert (ruling.refused, ruling.rule) == (True, "aces")


@pytest.mark.parametrize(
    ("cards", "answer", "reason"),
    [
        ("AH QH KH", "Yes, it is a run", "Q♥ K♥ A♥ is a run"),
        ("7S 7H 7D 7C", "Yes, it is a set", "each of a different suit"),
        ("7S 7H", "No", "at least three cards"),
        ("7S 7S 7H", "No", "a set cannot hold 7♠ twice"),
        ("7S 7H 8D", "No", "one rank (seven), and 8♦ is not"),
        ("5H 6H 7D", "No", "one suit (hearts), and 7♦ is not"),
        ("5H 6H 9H", "No", "7♥ 8♥ are missing"),
        ("JH QH AH", "No", "K♥ is missing"),
        ("QS KS AS 2S", "No", "K-A-2 turns the corner"),
        ("2S 7H KD", "No", "neither of one rank nor of one suit"),
        ("2-4S 9H 9D 9C", "It makes 2 melds", "no card over"),
    ],
)
def test_is_it_a_meld(cards, answer, reason):
    ruling = rulings.is_it_a_meld(read_cards(cards), RUMMY_POINT)
    assert ruling.answer == answer
    assert reason in ruling.reason


@pytest.mark.parametrize(
    ("cards", "onto", "answer", "reason"),
    [
        ("9H 8H 4H", "5-7H", "Yes", "which makes 4♥ 5♥ 6♥ 7♥ 8♥ 9♥"),
        ("8H 10H", "5-7H", "Only 8♥", "10♥ cannot join the run in Basic Rummy, because 9♥ is"),
        (
            "AH",
            "J-KH",
            "No",
            "because the ace is low. It can in Rummy Point, 500 Rum, Indian Rummy and Rommé.",
        ),
        ("7S", "7S 7H 7D", "No", "cannot hold 7♠ twice"),
        ("8S 9S 10S JS", "7S 7H 7D", "No", "one rank (seven)"),
        ("8H", "5H 7H 9H", "No", "Nothing can be laid off on 5♥ 7♥ 9♥"),
    ],
)
def test_can_it_be_laid_off(cards, onto, answer, reason):
    ruling = rulings.can_it_be_laid_off(read_cards(cards), read_cards(onto), BASIC)
    assert ruling.answer == answer
    assert reason in ruling.reason


@pytest.mark.parametrize(
    ("preset", "cards", "answer"),
    [
        ("rummy-point", "A K 5H", "30 points, on the table or in a hand"),
        ("rummy-500", "AH 2H 3H KS KD KC KH", "46 points on the table, 60 in a hand"),
        ("rummy-500", "AH 2H 3H / 7C 7D 7S", "27 points on the table, 41 in a hand"),
        ("gin", "AH 2H 3H KS", "16 points in a hand"),
        ("rummy-500", "A 2 3", "20 points, on the table or in a hand, or 6 with an ace tabled low"),
        ("rummy-500", "AS", "15 points, on the table or in a hand, or 1 with an ace tabled low"),
        ("rummy-500", "AS 2S 3S 9D", "15 points on the table, 29 in a hand"),
    ],
)
def test_what_are_they_worth(preset, cards, answer):
    assert rulings.what_are_they_worth(read_groups(cards), PRESETS[preset]).answer == answer


def test_the_best_melds_put_an_ace_high_where_it_is_worth_more():
    cards = read_cards("AH 2H 3H 4H JH QH KH")
    ruling = rulings.what_is_the_best_to_meld(cards, PRESETS["rummy-500"])
    assert ruling.answer == "Meld 54 points, leaving 0"


def test_the_best_melds_give_up_a_set_of_four_for_a_run():
    ruling = rulings.what_is_the_best_to_meld(read_cards("7S 7H 7D 7C 8H 9H KD"), BASIC)
    assert ruling.answer == "Meld 45 points, leaving 10"


@pytest.mark.parametrize(
    ("cards", "message"), [("7 7 7", "depend on suits"), ("joker", "no jokers")]
)
def test_cards_that_cannot_be_judged_are_refused(cards, message):
    with pytest.raises(InputError, match=message):
        rulings.is_it_a_meld(read_cards(cards), BASIC)


close_cards = st.builds(Card, st.sampled_from([1, 2, 3, 4, 11, 12, 13]), st.sampled_from("SHD"))
presets = st.sampled_from([rules for rules in PRESETS.values() if rules.has_usual_deck])


@given(
    st.lists(close_cards, min_size=1, max_size=6),
    st.lists(close_cards, min_size=1, max_size=3),
    presets,
)
def test_any_cards_get_a_reason_that_agrees_with_a_brute_force(cards, more, rules):
    assert rulings.is_it_a_meld(tuple(cards), rules).answer.startswith("Yes") == is_meld(
        cards, rules
    )
    if any(map(rules.is_wild, cards)):
        return  # A wild stays the card that it stands for, which this brute force does not know.
    fits = is_meld(cards, rules) and is_meld(cards + more, rules)
    assert rulings.can_it_be_laid_off(tuple(more), tuple(cards), rules).refused != fits


@given(st.lists(close_cards, min_size=7, max_size=10), presets)
def test_the_best_melds_equal_a_brute_force(hand, rules):
    least = least_left(hand, lambda cards: is_meld(cards, rules), rules.value)
    assert Hand(hand, rules, Steps(25_000), rules.value).best().points == least
