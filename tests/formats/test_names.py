import unicodedata

import pytest

from scorekeeper.formats.names import name_key, read_name
from scorekeeper.rules.errors import InputError
from scorekeeper.wording.sentences import short_name
from tests.api_client import new_id
from tests.helpers import game

ACCENTS = "a" + "\u0301\u0316" * 30_000
FORTY = unicodedata.normalize("NFD", "ᾂ" * 40)


def test_a_letter_and_its_accents_count_as_one():
    assert name_key(read_name(FORTY)) == name_key("ᾂ" * 40)


@pytest.mark.parametrize("text", [ACCENTS, FORTY + "a" * 900_000], ids=["accents", "long tail"])
def test_a_long_text_is_refused_as_a_name_or_a_title(api, text):
    with pytest.raises(InputError, match="at most 40 characters"):
        read_name(text)
    title = unicodedata.normalize("NFD", "ᾂ" * 200) + text
    assert api.put(f"games/{new_id()}", game(title=title)).status_code == 422


def test_no_field_or_query_has_a_long_text_normalised(api, owner, monkeypatch):
    game_id, lengths, normalize = api.start(), [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    for round_ in ({"out": ACCENTS}, {"dealer": ACCENTS}, {"entries": {ACCENTS: {}}}):
        assert api.post("score", json=game(round_)).status_code == 422
    for kind in ("add_player", "set_dealer"):
        api.put(f"games/{game_id}/events/{new_id()}", {"type": kind, "name": ACCENTS})
    for query in ("q", "player", "rules"):
        owner.get("/history", query_string={query: ACCENTS})
    owner.get("/referee", query_string={"cards": ACCENTS})
    owner.post("/players/1/rename", data={"name": ACCENTS})
    assert 0 < max(lengths) <= 2000


@pytest.mark.parametrize(
    "shortened",
    [
        {"Christopher": "Christopher", "Christopher Robin": "Christopher…"},
        {"Christopher Robin": "C. Robin", "Christopher Smith": "C. Smith"},
        {"Maximilianus I": "M. I", "Maximilianus II": "M. II"},
        {"Maximilianus1": "Maximili… 1", "Maximilianus2": "Maximili… 2"},
        {"🃏" * 12: "🃏" * 10 + "…"},
    ],
)
def test_no_two_names_are_shortened_alike(shortened):
    assert {name: short_name(name, shortened) for name in shortened} == shortened
