"""Browser contexts that tests take turns with, so that few have to download the pad."""

import socket

from tests.server import free_port


class WarmContexts:
    def __init__(self, browser):
        self._browser, self._idle, self._port = browser, [], free_port()

    def port(self):
        """A cached file belongs to one origin, so each test's server takes the same port."""
        try:
            socket.create_server(("127.0.0.1", self._port)).close()
        except OSError:
            self._port = free_port()
        return self._port

    def take(self, **options):
        return self._idle.pop() if self._idle else self._browser.new_context(**options)

    def give_back(self, phone):
        """Empties everything but the HTTP cache."""
        context = phone.page.context
        context.set_offline(False)
        for page in context.pages:
            page.goto("about:blank")  # A running pad would store its state again.
        context.new_cdp_session(phone.page).send(
            "Storage.clearDataForOrigin",
            {"origin": phone.url, "storageTypes": "cookies,indexeddb,local_storage"},
        )
        for page in context.pages:
            page.close()
        self._idle.append(context)
