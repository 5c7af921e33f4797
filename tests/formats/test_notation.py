import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.notation import WRITTEN_CARDS, read_groups, write_groups
from scorekeeper.rules.errors import InputError


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("", ""),
        ("10h as Td", "10H AS 10D"),
        ("5♥ 6♡ 7♥\ufe0f K♠\ufe0e Q♤ 2♢ 3♧", "5H 6H 7H KS QS 2D 3C"),
        ("5H,6H ,  7H\u00a08H\u202f9H\t", "5H 6H 7H 8H 9H"),
        ("5H/6H;7H|8H\r\n9H / ", "5H / 6H / 7H / 8H / 9H"),
        ("5h6h7h10s10dthjs", "5H 6H 7H 10S 10D 10H JS"),
        ("5-8H", "5H 6H 7H 8H"),
        ("5H–7H 9♣ — J♣", "5H 6H 7H 9C 10C JC"),
        ("Q-AS a-3d", "QS KS AS AD 2D 3D"),
        ("5-7h9-jc", "5H 6H 7H 9C 10C JC"),
        ("King of Hearts, ten of clubs ace of spade 2 of diamonds", "KH 10C AS 2D"),
        ("K Q 5 10 t jack", "K Q 5 10 10 J"),
        ("joker JOKER5h", "JOKER JOKER 5H"),
        ("AS:low ah:HIGH ace of clubs:low", "AS:low AH:high AC:low"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, written):
    assert write_groups(read_groups(typed)) == written


@pytest.mark.parametrize(
    "piece",
    ["1H", "11H", "0S", "5X", "H", "45", "KQ", "5h6", "567H", "5-8", "8-5H", "5H-8S", "K-2S",
     "5-5H", "5H-", "5-7H-9H", "KS:low", "AS:middle", "kings", "5H.", "\uff15H", "a\u017f",
     "5H+6H"],
)  # fmt: skip
def test_anything_else_is_refused_by_name(piece):
    with pytest.raises(InputError) as refusal:
        read_groups(f"2C {piece} 3C".replace("- ", "- / "))
    assert f"“{piece}”" in str(refusal.value)


def test_more_cards_than_a_round_holds_are_refused():
    assert len(read_groups("2C " * 250)[0]) == 250
    with pytest.raises(InputError, match="at most 250 cards"):
        read_groups("A-KS " * 20)


@given(
    st.lists(
        st.lists(st.sampled_from(list(WRITTEN_CARDS.values())), min_size=1, max_size=6), max_size=5
    )
)
def test_what_is_written_reads_back(groups):
    assert read_groups(write_groups(groups)) == tuple(map(tuple, groups))
