"""`scorekeeper site`, and what `serve` says when its address has changed."""

import json
import re

from scorekeeper.cli.address import note_address
from tests.server import run


def write_site(tmp_path, *flags):
    return run(tmp_path / "data", "site", str(tmp_path / "new" / "site"), *flags)


def test_the_site_is_whole_under_any_path_and_opens_no_scorebook(tmp_path):
    assert write_site(tmp_path, "--url", "https://example.org/pad/").returncode == 0
    site = tmp_path / "new" / "site"
    page = (site / "index.html").read_text()
    linked = re.findall(r'(?:href|src|data-qr|data-worker|data-release)="([^"]+)"', page)
    kept = json.loads((site / "release.json").read_text())["files"]
    assert len(linked) > 50
    assert [name for name in linked + kept if name[0] == "/" or not (site / name).is_file()] == []
    assert 'http-equiv="Content-Security-Policy" content="default-src' in page
    assert not (tmp_path / "data").exists()


def test_an_earlier_site_is_replaced_and_anything_else_is_left_alone(tmp_path):
    write_site(tmp_path, "--url", "https://example.org/")
    assert write_site(tmp_path).returncode == 0
    (build,) = (tmp_path / "new" / "site" / "static").iterdir()
    (build / "notes.txt").write_text("Mine")
    refused = write_site(tmp_path)
    assert (refused.returncode, "notes.txt" in refused.stderr) == (1, True)
    assert (build / "notes.txt").read_text() == "Mine"


def test_a_former_address_is_told_only_if_it_is_no_longer_served(tmp_path):
    old, new = "http://192.168.1.5:8300", "http://192.168.1.9:8300"
    told = [note_address(tmp_path, now) for now in ([old], [new, old], [new], [new])]
    assert told == [None, None, old, old]
