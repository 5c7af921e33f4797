import json
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from scorekeeper.settings import RESOURCES
from scorekeeper.web.assets import read_assets
from tests.helpers import need, scores
from tests.pad.phones import Phone


@pytest.fixture(scope="session")
def run_in_node(tmp_path_factory):
    """Gives the command for one of this folder's scripts. Its argument is where the pad is.

    Node is given the modules that a phone is, since one of them is written by the server.
    """
    need(node := shutil.which("node"), "Node.js was not found: install it.")
    folder = tmp_path_factory.mktemp("static")
    files = {**read_assets(RESOURCES).files, "package.json": b'{"type": "module"}'}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return lambda script: [node, Path(__file__).with_name(script), (folder / "js/pad").as_uri()]


@pytest.fixture
def ask_node(run_in_node):
    """Sends a script JSON, and gives its answer."""

    def ask(script, question):
        answer = subprocess.check_output(run_in_node(script), input=json.dumps(question).encode())
        # The pad follows a suit with an invisible character, so that no phone draws an emoji.
        return json.loads(answer.decode().replace("\ufe0e", ""))

    return ask


@pytest.fixture
def new_phone(run_in_node, owner):
    """Gives a phone of this scorebook or, with `alone`, a stand-alone pad."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}

    def start(game_id="", *, alone=False):
        command = [*run_in_node("phone.js"), "alone" if alone else "joined"]
        return Phone(processes.enter_context(subprocess.Popen(command, **pipes)), owner, game_id)

    with ExitStack() as processes:
        yield start


@pytest.fixture
def two_phones(api, new_phone):
    """Starts a game with these rounds, which both phones then know."""

    def start(*rounds):
        game_id = api.start(*(scores(*points) for points in rounds), rules={"target": None})
        return new_phone(game_id), new_phone(game_id)

    return start


@pytest.fixture
def settled(api):
    """The scorebook's rounds as pairs of scores, once this phone has nothing to send or ask."""

    def rounds(phone):
        assert (phone.sync().questions, phone.unsent) == ([], [])
        stored = api.game(phone.game_id)["rounds"]
        assert [one["scores"] for one in phone.rounds] == [one["scores"] for one in stored]
        return [tuple(one["scores"].values()) for one in stored]

    return rounds
