"""The built package, run away from the checkout."""

import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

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


def test_a_wheel_built_from_the_sdist_serves_its_pages_and_keeps_data_elsewhere(tmp_path):
    (sdist,) = SdistBuilder(str(Path(__file__).parent.parent)).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if "/instance" in name]
        archive.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    (wheel,) = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")

    home = tmp_path / "home"
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("SCOREKEEPER", "XDG"))}
    environment |= {"PYTHONPATH": str(tmp_path / "installed"), "HOME": str(home)}
    module, data, statuses = subprocess.check_output(
        [sys.executable, "-c", VISIT], cwd=tmp_path, env=environment, text=True
    ).splitlines()
    assert Path(module).is_relative_to(tmp_path / "installed")
    assert Path(data).is_relative_to(home)
    assert statuses == "{200}"
