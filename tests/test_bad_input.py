"""Whatever is typed or sent, the answer is a result or a plain refusal."""

import copy
import io
import json
import re
from contextlib import suppress
from itertools import islice
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.book.admin.checking import check_games
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.notation import read_groups, write_groups
from scorekeeper.formats.sheets.answers import Answers
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_FILE_BYTES
from scorekeeper.rules.presets import PRESETS
from tests.api_client import UNKNOWN_ID, new_id
from tests.book.test_transfers import bring, exported
from tests.formats.test_sheets import workbook
from tests.helpers import NAMES, REFERENCE_ROUND, cards, game, hands, score, scores
from tests.web.pages import form_in

AWKWARD = [
    "", " ", "0", "1", "-5", "²", "٣", "1e999", "9" * 30, "\x00", "\u202e", "{0}", "%s", "<b>",
    "Ann", "BOB", "none", "yes", "y", "JOKER", "AS:low", "5-7H", "A-KS A-KS", "2024-07-14",
    "0001-01-01", "x" * 600, UNKNOWN_ID, *PRESETS, "penalty", "around", "saved-1", "nobody",
    "corrected",
]  # fmt: skip
texts = st.sampled_from(AWKWARD) | st.text(max_size=8)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 12)
    | st.integers()
    | st.floats()
    | texts
    | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
in_one_scorebook = settings(suppress_health_check=list(HealthCheck))


@st.composite
def mutated(draw, original):
    """With a few of its parts replaced or dropped, so that most of it still gets past the door."""
    root = [copy.deepcopy(original)]
    for _ in range(draw(st.integers(0, 2))):
        slots, waiting = [], [root]
        while waiting:
            holder = waiting.pop()
            for key in holder if isinstance(holder, dict) else range(len(holder)):
                slots.append((holder, key))
                if isinstance(holder[key], dict | list):
                    waiting.append(holder[key])
        holder, key = draw(st.sampled_from(slots[::-1]))
        if holder is not root and draw(st.integers(0, 3)) == 0:
            del holder[key]
        else:
            holder[key] = draw(values)
    return root[0]


@settings(max_examples=300)
@given(st.text("AKQJT0123456789SHDCshdc♠♥ /,;-:lowigfjker\n") | st.text())
def test_card_notation(text):
    with suppress(InputError):
        groups = read_groups(text)
        assert read_groups(write_groups(groups)) == groups


HOUSE = {
    "values": {"A": 11},
    "wild": ["2"],
    "jokers": 2,
    "low_ace": 1,
    "aces": "around",
    "out_bonus": 5,
}
WHOLE = {
    "out": "Ann",
    "upcard": "4S",
    "entries": {"Ann": {"cards": "A-9S KH"}, "Bob": {"table": "10S"}},
}
SHOW = {"Bob": {"cards": "A-QS JOKER", "rejoin": True}, "Cy": {"drop": "first"}}
FILES = [
    game({"out": "Ann", "cut": "2C", "entries": SHOW}, players=3, rules={"preset": "indian"}),
    game(scores(300, 0, 5), players=3, teams=[["Ann"], ["Bob", "Cy"]], stake={"game": 5}),
    game(REFERENCE_ROUND, scores(5, 0, id="a", dealer="Di", decks=2), players=4, rules=HOUSE)
    | {"away": ["Cy"], "late": {"Di": {"after": 1, "score": 5}}, "ended": True, "ended_after": 1},
    game(
        WHOLE,
        hands(3, 9, out="Bob", upcard="AH", big_gin=True),
        rules=HOUSE | {"preset": "oklahoma-gin"},
    ),
]


@settings(max_examples=400)
@given(st.sampled_from(FILES).flatmap(mutated))
def test_the_game_file(content):
    with suppress(InputError):
        assert isinstance(score(content)["finished"], bool)


CELLS = [
    *AWKWARD[:14], "Ann", "Bob", "Cy", "Round", "Date", "Game", "Total", "Player", "Notes",
    "Winner", "Game 2", "R1", "R2", "2", "3", "45", "(5)", "1/2/24", "14/7/24", "-", '"', "pts",
    "1.000", "#",
]  # fmt: skip
grids = st.lists(st.lists(st.sampled_from([*CELLS, *"1205" * 6]), max_size=5), max_size=7)
sheets = st.builds(
    lambda top, rows, gap: "\n".join(gap.join(row) for row in [top, *rows]).encode(),
    st.sampled_from(
        [[], ["Ann", "Bob"], ["Date", "Game", "Round", "Ann", "Bob"], ["Player", "1", "2"]]
    ),
    grids,
    st.sampled_from([",", ";", "\t", " ", "  "]),
)
WORKBOOK = workbook([["Ann", "Bob"], [5, 10]])
damaged_workbooks = st.builds(
    lambda at, junk: WORKBOOK[:at] + junk + WORKBOOK[at + len(junk) :],
    st.integers(0, len(WORKBOOK)),
    st.binary(max_size=4),
)


@settings(max_examples=1000)
@given(
    sheets | sheets | st.binary() | damaged_workbooks, st.builds(Answers, st.none() | st.booleans())
)
def test_the_sheet_reader(data, answers):
    with suppress(InputError):
        assert all(
            one.file.opening.seats for one in read_incoming("f", data, answers, None, {}).games
        )


@pytest.fixture
def ids(api, owner):
    game_id = api.start(
        REFERENCE_ROUND, players=4, rules={"preset": "rummy-500", "target": None}, series="Week"
    )
    round_id = api.game(game_id)["rounds"][0]["id"]
    dispute = api.event(game_id, "dispute", round=round_id, claim="No")["disputes"][0]["id"]
    api.post("rulesets", json={"rules": {"name": "Ours"}})
    upload = owner.post("/import", data={"file": (io.BytesIO(b"Ann,Bob\n5,0"), "f")}).location
    return {
        "game_id": game_id, "round_id": round_id, "dispute_id": dispute, "op": new_id(),
        "upload_id": upload[-36:], "seat": "0", "number": "1", "player_id": "1", "preset": "basic",
        "key": "x", "ending": "csv", "scope": "watch", "filename": "x", "build": "x",
        "other_id": "2", "slip_id": new_id(), "series_id": api.series_id("Week"),
    }  # fmt: skip


# These would lock the test out, or empty the scorebook for the routes after them.
SPARED = {"sharing.change_key", "players.merge"}


@pytest.mark.both_databases
@settings(in_one_scorebook, max_examples=12)
@given(st.data())
def test_every_page_and_form(app, owner, ids, data):
    for rule in app.url_map.iter_rules():
        if rule.endpoint in SPARED:
            continue
        arguments = {name: ids[name] for name in rule.arguments}
        if arguments and data.draw(st.integers(0, 4)) == 4:
            arguments[data.draw(st.sampled_from(sorted(arguments)))] = quote(data.draw(texts))
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda m, known=arguments: known[m[1]], rule.rule)
        page = owner.get(path)
        assert page.status_code < 500, path
        names = (
            re.findall(r'<(?:input|select|textarea)[^>]* name="(.*?)"', page.text)
            if page.mimetype == "text/html"
            else []
        )
        names = sorted({*names, "page", "before", "preset", "won", "date", "seat"})
        typed = data.draw(st.dictionaries(st.sampled_from(names), texts, max_size=3))
        plausible = {
            "by": "Di",
            "claim": "No",
            "cards": "5-7H",
        }
        sent = form_in(page) | plausible | typed
        assert owner.get(path, query_string=plausible | typed).status_code < 500, (path, typed)
        assert owner.post(path, data=sent).status_code < 500, (path, typed)


@pytest.mark.both_databases
@settings(in_one_scorebook, max_examples=15)
@given(st.data())
def test_every_write_to_the_api(api, ids, data):
    base, round_id = f"games/{ids['game_id']}", ids["round_id"]
    slip = {"player": "Ann", "entry": {"table": "5-7H"}, "after": round_id, "out": True}
    events = [
        {"type": "void", "round": round_id},
        {"type": "restore", "round": round_id, "by": "Di", "reason": "Oops"},
        {"type": "insert", "round": scores(5, 0), "before": round_id},
        {"type": "add_player", "name": "Eve", "left_of": "Ann", "starting_score": 5},
        {"type": "set_presence", "name": "Cy", "presence": "left"},
        {"type": "set_dealer", "name": "Cy"},
        {"type": "set_seating", "players": ["Di", "Ann"]},
        {"type": "set_options", "target": 900, "rounds": 50, "decks": 2, "tie": "shared"},
        {"type": "switch_rules", "rules": HOUSE | {"preset": "contract"}},
        {"type": "dispute", "round": round_id, "player": "Ann", "claim": "No"},
        {
            "type": "close_dispute",
            "dispute": ids["dispute_id"],
            "outcome": "stands",
            "agreed": ["Di"],
        },
    ]
    for method, path, body in [
        (api.post, "score", {"games": FILES}),
        (api.put, f"{base}/slips/{new_id()}", slip),
        *((api.put, f"games/{new_id()}", file) for file in FILES),
        (api.put, f"{base}/rounds/{new_id()}", scores(5, 0, after=round_id, number=2)),
        (api.put, f"{base}/rounds/{round_id}", cards("5-7H", "; 2C", base_revision=1)),
        *((api.put, f"{base}/events/{new_id()}", event) for event in events),
    ]:
        sent = json.dumps(data.draw(mutated(body)))
        response = method(path, data=sent)
        assert response.status_code < 500, (path, sent)
        assert response.status_code < 400 or response.json["error"]["message"]


@settings(in_one_scorebook, max_examples=150)
@given(st.data())
@pytest.mark.usefixtures("ids")
def test_an_export_and_its_history(app, other_app, data):
    (file,) = json.loads(exported(app))["games"]
    content = data.draw(mutated(file))
    for game_id in (file["id"], new_id()):
        with suppress(InputError):
            bring(other_app, content | {"id": game_id} if isinstance(content, dict) else content)
    with other_app.app_context():
        assert not any(finding.problem for finding in islice(check_games(), 3))


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (game() | {"players": [*NAMES, "Max"]}, "2 to 12 players"),
        (game(*[{"entries": {}}] * 5001), "5,000 rounds"),
        (game(cards("A-KS " * 20)), "250 cards"),
        (game() | {"players": ["Ann", "x" * 41]}, "40 characters"),
        (game(scores(5, note="x" * 501)), "500 characters"),
        (game(scores(10_000)), "9,999"),
        (game(rules={"target": 1_000_001}), "1,000,000"),
        (game(title="x" * 1_100_000), "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_limit_is_refused_by_name(api, content, named):
    assert named in api.post("score", json=content).json["error"]["message"]


def test_a_file_that_is_too_large_is_refused_by_name(owner):
    response = owner.post(
        "/import",
        input_stream=io.BytesIO(),
        environ_overrides={"CONTENT_LENGTH": str(2 * MAX_FILE_BYTES)},
        content_type="multipart/form-data; boundary=x",
    )
    assert (response.status_code, "50 MB" in response.text) == (413, True)
