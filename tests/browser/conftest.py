import os
import shutil

import pytest

from tests.browser.phone import Phone, Scorebook
from tests.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# A made-up name for loopback gives an insecure origin, as a phone has on a home network.
PLAIN_HTTP = "--host-resolver-rules=MAP scorebook.test 127.0.0.1"


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if chromium is None:
        problem = "Chromium was not found: install it, or name it in CHROMIUM."
        pytest.fail(problem) if os.environ.get("CI") else pytest.skip(problem)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        arguments = [*QUIET, PLAIN_HTTP, "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def book(server):
    return Scorebook(server)


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def make(**options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.page.context.close()
    assert [phone.faults for phone in phones if phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
