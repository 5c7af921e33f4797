"""Reads pages as a browser without JavaScript would."""

import html
import re
from html.parser import HTMLParser

_OTHER_BUTTONS = ("refresh", "apply", "cancel")


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given.get("name")
        elif tag == "option" and "selected" in given:
            self.values[self._select] = given["value"]
        is_option = given.get("type") in ("radio", "checkbox")
        if tag in ("input", "button") and "name" in given and (not is_option or "checked" in given):
            self.values[given["name"]] = given.get("value") or ""


def form_in(response):
    """What the page's form sends untouched, with any button that accepts a preview."""
    fields = _Fields()
    fields.feed(response.text if response.mimetype == "text/html" else "")
    return {name: value for name, value in fields.values.items() if name not in _OTHER_BUTTONS}
