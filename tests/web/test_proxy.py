"""Behind Caddy on loopback, with the Caddyfile that the manual gives."""

import os
import re
import shutil
import ssl
import subprocess
import time
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from scorekeeper.settings import Settings
from scorekeeper.web.views import join
from tests.cli.test_commands import assert_plain_failure
from tests.helpers import need
from tests.server import Server, free_port, run

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
ON_LOOPBACK_ONLY = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}
"""


@pytest.fixture
def proxied(tmp_path):
    need(shutil.which("caddy"), "Caddy was not found: install it.")
    port = free_port()
    server = Server(Settings(tmp_path / "data", public_url=f"https://localhost:{port}"))
    server.port = free_port()
    site = re.search(r"```caddyfile\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    site = site.replace("rummy.example.org", f"localhost:{port}").replace(
        ":8300", f":{server.port}"
    )
    (tmp_path / "Caddyfile").write_text(ON_LOOPBACK_ONLY + site)
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    options = {"cwd": tmp_path, "env": os.environ | folders, "stderr": subprocess.DEVNULL}

    def ask(method, path, **headers):
        root = tmp_path / "caddy/pki/authorities/local/root.crt"
        context = ssl.create_default_context(cafile=root)
        with closing(HTTPSConnection("localhost", port, context=context)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    with server, subprocess.Popen(["caddy", "run"], **options) as caddy:
        try:
            for _ in range(200):
                try:
                    ask("GET", "/healthz")
                    break
                except OSError:
                    time.sleep(0.1)
            yield server, ask
        finally:
            caddy.terminate()


def test_one_setting_makes_links_cookies_and_the_origin_check_right(proxied):
    server, ask = proxied
    joined = ask("GET", f"/join/{server.key}")
    assert (server.link.startswith("https://localhost:"), joined.headers["Location"]) == (
        True,
        "/pad",
    )
    assert "Secure" in joined.headers["Set-Cookie"]
    cookie = joined.headers["Set-Cookie"].partition(";")[0]
    assert f'value="{server.link}"' in ask("GET", "/devices", Cookie=cookie).text
    statuses = [
        ask("POST", "/history/series", Cookie=cookie, Origin=origin).status
        for origin in (server.url, f"http://127.0.0.1:{server.port}")
    ]
    assert statuses == [422, 403]


@pytest.mark.parametrize("url", ["rummy.example.org", "https://example.org/rummy", "https://x:y"])
def test_an_address_that_cannot_work_is_refused(tmp_path, url):
    assert_plain_failure(run(Settings(tmp_path, public_url=url), "key"), "SCOREKEEPER_PUBLIC_URL")


def test_a_fault_is_logged_without_the_key(stranger, key, caplog, monkeypatch):
    monkeypatch.setattr(join, "admit", lambda _: 1 / 0)
    assert stranger.get(f"/join/{key}").status_code == 500
    assert ("ZeroDivisionError" in caplog.text, key in caplog.text) == (True, False)
