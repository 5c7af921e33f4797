"""Finds and starts the system's Chromium."""

import os
import shutil

from tests.browser.phone import PLAIN

_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    # Chromium would otherwise load two pages of its own for the address bar of every window.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,PaintHolding",
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN} 127.0.0.1",
]


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch_options():
    return {"executable_path": find_chromium(), "args": _ARGUMENTS}
