from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.chromium import find_chromium, launch_options
from tests.browser.phone import Phone, Scorebook
from tests.helpers import need
from tests.server import EmbeddedServer


@pytest.fixture(scope="session")
def browser():
    need(find_chromium(), "Chromium was not found: install it, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


@pytest.fixture
def server(browser, app, key):
    with EmbeddedServer(app, key) as server:
        yield server


@pytest.fixture
def book(server):
    return Scorebook(server)


@pytest.fixture
def new_phone(browser, server):
    """With a `profile` folder, the phone has a browser of its own that can be restarted."""
    phones = []

    def make(profile=None, **options):
        launch = browser.browser_type.launch_persistent_context
        new_context = (
            partial(launch, profile, **launch_options()) if profile else browser.new_context
        )
        phones.append(Phone(new_context, server, **options))
        return phones[-1]

    yield make
    for phone in phones:
        with suppress(Error):
            phone.page.context.close()
    assert [phone.faults for phone in phones if phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def reopen(new_phone, tmp_path, host):
    """Opens the same phone's browser: first at home with the key, then from its bookmark."""
    opened = []

    def open_browser():
        if opened:
            with suppress(Error):  # a test may have killed the browser
                opened[-1].page.context.close()
        phone = new_phone(profile=tmp_path / "phone", host=host, join=not opened)
        if opened:
            phone.go("/pad")
        opened.append(phone)
        phone.sees("Ready for no signal", seconds=30)
        return phone

    return open_browser
