import json
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from scorekeeper.cli import network, serve
from scorekeeper.rules.presets import PRESETS
from tests.browser.phone import Scorebook
from tests.helpers import REFERENCE_ROUND, cards, game, scores
from tests.server import Server, run, run_as_process


def assert_plain_failure(result, message):
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_score_prints_a_readable_sheet_and_stores_nothing(tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(game(scores(270, 90), cards("KS AS 2S", "; 4D"), scores(5, None))))
    result = run(tmp_path / "data", "score", str(file))
    assert result.returncode == 0
    assert result.stdout.splitlines()[2:9] == [
        "Round  Ann  Bob",
        "-----  ---  ---",
        "    1  270   90",
        "    2   30   -5",
        "    3  (5)    .",
        "-----  ---  ---",
        "Total  300   85",
    ]
    assert "K-A-2 turns the corner" in result.stdout
    assert "Ann wins with 300" in result.stdout
    assert not (tmp_path / "data").exists()


def test_score_answers_many_games_with_many(tmp_path):
    export = {"format": 1, "games": [game(REFERENCE_ROUND, players=4), game()]}
    result = run_as_process(tmp_path, "score", "-", "--json", stdin=json.dumps(export))
    assert [scored["totals"]["Ann"] for scored in json.loads(result.stdout)["games"]] == [45, 0]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["score", "missing.json"], "", "Cannot read missing.json: No such file"),
        (["score", "-"], json.dumps({"games": [game(cards("5X"))]}), "game 1, round 1, Ann, table"),
        (["serve", "--port", "eighty"], "", "a port is a number"),
    ],
)
def test_bad_input_gets_one_plain_message(tmp_path, arguments, stdin, message):
    assert_plain_failure(run_as_process(tmp_path, *arguments, stdin=stdin), message)


def test_the_key_stays_until_it_is_rotated(tmp_path):
    first, again, rotated = (run(tmp_path, "key", *flag).stdout for flag in ([], [], ["--rotate"]))
    assert first == again != rotated
    assert len(first.split()) == 1


def test_a_database_that_cannot_be_used_is_explained(tmp_path):
    database = tmp_path / "scorekeeper.sqlite3"
    run(tmp_path, "key")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    assert_plain_failure(run(tmp_path, "key"), "newer Scorekeeper")
    assert_plain_failure(run(database, "key"), "Cannot use the data folder")
    database.write_text("not a database " * 100)
    assert_plain_failure(run(tmp_path, "key"), "is damaged")


def test_serve_shows_the_way_in_and_explains_a_port_in_use(tmp_path):
    with Server(tmp_path) as server:
        assert server.key == run(tmp_path, "key").stdout.strip()
        assert str(tmp_path) in server.output
        assert "█" in server.output
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", "/")
            with connection.getresponse() as response:
                assert response.status == 401
        second = run_as_process(
            tmp_path, "serve", "--host", "127.0.0.1", "--port", str(server.port)
        )
        assert_plain_failure(second, f"Port {server.port} is already in use")


def test_the_home_network_is_offered_before_virtual_ones(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("eth0", "169.254.3.4"),
            ("wlan0", ("fe80::1", 0, 2)),
            ("wlan0", "192.168.1.20"),
        ]
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.parametrize(
    ("variables", "expected"),
    [([], False), (["DISPLAY"], True), (["DISPLAY", "SSH_CONNECTION"], False)],
)
def test_a_browser_opens_only_on_a_desktop(monkeypatch, variables, expected):
    monkeypatch.setattr(serve.sys, "platform", "linux")
    monkeypatch.setattr(serve.os, "environ", dict.fromkeys(variables, "set"))
    assert serve.has_desktop() is expected


def test_import_names_the_flag_that_settles_a_doubt_and_a_dry_run_stores_nothing(tmp_path):
    data, sheet = tmp_path / "data", "Date,Ann,Bob\n1/2/24,5,10"
    assert_plain_failure(run(data, "import", "-", stdin=sheet), "--month-first")
    settled = ("import", "-", "--day-first", "--rules", "basic", "--json")
    (file,) = json.loads(run(data, *settled, "--dry-run", stdin=sheet).stdout)["games"]
    assert (file["date"], file["rules"]["preset"], file["ended"]) == ("2024-02-01", "basic", True)
    assert json.loads(run(data, "export").stdout) == {"format": 1, "games": []}
    run(data, *settled, stdin=sheet)
    run(data, "export", "-o", str(tmp_path / "all.xlsx"))
    assert "not stored twice: 1 game" in run(data, "import", str(tmp_path / "all.xlsx")).stdout


def test_import_says_how_it_read_a_sheet_and_who_won_and_can_be_undone(tmp_path):
    sheet = "Mum,Bob,Cups\n5,10,1\n20,15,2"
    assert_plain_failure(run(tmp_path, "import", "-", "--skip", "Cusp", stdin=sheet), "“Cusp”")
    flags = ("--running-totals", "--players", "Mum,Bob", "--rename", "Mum=Ann", "--rules", "onze")
    told = run(tmp_path, "import", "-", *flags, stdin=sheet).stdout
    assert all(part in told for part in ("as running totals", "Onze", "Ann 20", "Bob wins", "Cups"))
    assert "Deleted 1 game" in run(tmp_path, "import", "--undo").stdout
    assert_plain_failure(run(tmp_path, "import", "--undo"), "no such import")


def test_export_never_writes_over_the_scorebook(tmp_path):
    run(tmp_path, "key")
    result = run(tmp_path, "export", "--force", "-o", str(tmp_path / "scorekeeper.sqlite3"))
    assert_plain_failure(result, "the scorebook itself")


def test_the_demo_has_a_legal_summer_and_leaves_the_real_scorebook_alone(tmp_path):
    with Server(tmp_path / "real", "demo") as server:
        book = Scorebook(server)
        games = [book.game(summary["id"]) for summary in book.get("games").json["games"]]
    rounds = [round_ for one in games for round_ in one["rounds"]]
    with_cards = {key for key, rules in PRESETS.items() if rules.traits.has_cards}
    assert {one["rules"]["preset"] for one in games} == with_cards
    assert any("teams" in one for one in games)
    assert sum(one["series"] == "Cayman week" and "balances" in one for one in games) == 7
    assert [round_["flags"] for round_ in rounds if round_["flags"]] == []
    assert sum(round_["revision"] - 1 for round_ in rounds) == 1
    assert sum(len(one["disputes"]) for one in games) == 1
    assert not (tmp_path / "real").exists()
