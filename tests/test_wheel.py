"""The built package, run away from the checkout."""

import json
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

VISIT = """
import re
import scorekeeper
from scorekeeper.app import create_app
app = create_app()
client = app.test_client()
assets = re.findall(r'/static/[^ "]+', client.get("/pad").text)
statuses = {client.get(asset).status_code for asset in assets}
print(scorekeeper.__file__, app.instance_path, statuses, sep="\\n")
"""


@pytest.fixture
def source(tmp_path):
    """A copy of the project, which has been installed from there as `pip install .` would."""
    (sdist,) = SdistBuilder(str(Path(__file__).parent.parent)).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if "/instance" in name]
        archive.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    (wheel,) = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    (record,) = (tmp_path / "installed").glob("*.dist-info")
    (record / "direct_url.json").write_text(json.dumps({"url": source.as_uri(), "dir_info": {}}))
    return source


@pytest.fixture
def python(tmp_path):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("SCOREKEEPER", "XDG"))}
    environment |= {"PYTHONPATH": str(tmp_path / "installed"), "HOME": str(tmp_path / "home")}
    return lambda folder, *arguments: subprocess.check_output(
        [sys.executable, *arguments], cwd=folder, env=environment, text=True
    )


def test_a_wheel_built_from_the_sdist_serves_its_pages_and_keeps_data_elsewhere(
    source, python, tmp_path
):
    module, data, statuses = python(tmp_path, "-c", VISIT).splitlines()
    assert Path(module).is_relative_to(tmp_path / "installed")
    assert Path(data).is_relative_to(tmp_path / "home")
    assert statuses == "{200}"


@pytest.mark.parametrize("order", [1, -1])
def test_one_scorebook_is_found_from_inside_the_checkout_and_from_outside(
    source, python, tmp_path, order
):
    first, second = (python(one, "-m", "scorekeeper", "key") for one in [source, tmp_path][::order])
    assert first == second
