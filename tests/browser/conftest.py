import re
from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.chromium import find_chromium, launch_options
from tests.browser.phone import Phone, Scorebook
from tests.browser.warm import WarmContexts
from tests.helpers import need
from tests.server import EmbeddedServer


@pytest.fixture(scope="session")
def browser():
    need(find_chromium(), "Chromium was not found: install it, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


@pytest.fixture(scope="session")
def warm_contexts(browser):
    return WarmContexts(browser)


@pytest.fixture
def server(warm_contexts, app, key):
    with EmbeddedServer(app, key, warm_contexts.port()) as server:
        yield server


@pytest.fixture
def book(server):
    return Scorebook(server)


@pytest.fixture
def new_phone(browser, warm_contexts, server):
    """With a `profile` folder, the phone has a browser of its own that can be restarted.

    A test that changes a phone's context for good, as a fake clock does, asks for `own_context`.
    """
    usual, unusual = [], []

    def make(profile=None, own_context=False, **options):
        if profile:
            launch = browser.browser_type.launch_persistent_context
            phones, new_context = unusual, partial(launch, profile, **launch_options())
        elif options.keys() <= {"join"} and not own_context:
            phones, new_context = usual, warm_contexts.take
        else:
            phones, new_context = unusual, browser.new_context
        phones.append(Phone(new_context, server, **options))
        return phones[-1]

    yield make
    for phone in usual:
        warm_contexts.give_back(phone)
    for phone in unusual:
        with suppress(Error):
            phone.page.context.close()
    assert [phone.faults for phone in usual + unusual if phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def reopen(new_phone, tmp_path, host):
    """Opens the same phone's browser: first at home with the key, then from its bookmark."""
    opened = []

    def open_browser():
        if opened:
            with suppress(Error):  # A test may have killed the browser.
                opened[-1].page.context.close()
        phone = new_phone(profile=tmp_path / "phone", host=host, join=not opened)
        if opened:
            phone.go("/pad")
        opened.append(phone)
        # A released pad says it in other words.
        ready = re.compile("Ready (to play away|for no signal)")
        phone.page.get_by_text(ready).first.wait_for()
        return phone

    return open_browser
