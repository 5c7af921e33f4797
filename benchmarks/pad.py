"""Weighs the pad on the wire. Run it with `make bench`."""

from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_options
from tests.browser.phone import PLAIN, SECURE, Scorebook
from tests.browser.wire import fill_the_list, weigh
from tests.server import Server

if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        fill_the_list(Scorebook(server))
        for host in (PLAIN, SECURE):
            usable, kept, again = weigh(browser, server, host)
            print(f"{host}: {usable / 1000:.1f} kB until usable, {kept / 1000:.1f} kB in all")
            print(f"  a repeat visit asks for {sorted(again)}")
