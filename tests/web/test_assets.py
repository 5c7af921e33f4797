import re
from posixpath import dirname, join, normpath

import pytest

from scorekeeper.settings import RESOURCES


@pytest.fixture
def release(stranger):
    return stranger.get("/pad/release").json


def test_files_are_served_as_written_and_kept_for_a_year(stranger, release):
    for name in ("js/pad/main.js", "css/game.css"):
        response = stranger.get(f"/static/{release['build']}/{name}")
        assert response.data == (RESOURCES / "static" / name).read_bytes()
        assert response.headers["Cache-Control"] == "max-age=31536000, immutable"


@pytest.mark.parametrize("path", ["/static/0123456789/js/pad/main.js", "/static/js/pad/main.js"])
def test_a_stale_or_missing_prefix_is_not_found(stranger, path):
    assert stranger.get(path).status_code == 404


def test_every_module_that_the_pad_imports_is_preloaded_and_checked_for(stranger, release):
    page = stranger.get("/pad").text
    imported, waiting = set(), re.findall(r'<script type="module" src="(.*?)"', page)
    while waiting:
        if (path := waiting.pop()) not in imported:
            imported.add(path)
            found = re.findall(r'\bfrom "(\..*?)";', stranger.get(path).text)
            waiting += [normpath(join(dirname(path), other)) for other in found]
    preloaded = set(re.findall(r'rel="modulepreload" href="(.*?)"', page))
    styles = set(re.findall(r'rel="stylesheet" href="(.*?)"', page))
    assert len(imported) > 40
    assert imported == preloaded
    assert imported | styles <= set(release["files"])
