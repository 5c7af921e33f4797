"""The pad's page, its worker and its manifest, for a scorebook and for the stand-alone site."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from flask import render_template

from scorekeeper.formats.values import Json
from scorekeeper.web.assets import Assets
from scorekeeper.web.headers import page_policy

STYLES = [
    f"css/{name}.css"
    for name in (
        "tokens", "base", "parts", "score", "game", "win", "decisions", "dialog", "forms",
        "entry", "keys", "scoreboard",
    )
]  # fmt: skip
_OTHER_FILES = ("js/sunlight.js", "img/icon.svg", "img/wave.svg")
_SHARED_MODULES = ("js/cards.js", "js/copy.js", "js/dom.js", "js/words.js")
ICONS = {size: f"img/icon-{size}.png" for size in (192, 512)}


@dataclass(frozen=True)
class Addresses:
    pad: str
    scope: str
    worker: str
    release: str
    manifest: str
    away: str | None
    """The page that stands in for a scorebook's others. The stand-alone pad has none."""


@dataclass(frozen=True)
class PadPage:
    assets: Assets
    addresses: Addresses
    address_of: Callable[[str], str]
    """It gives the address of one of the assets."""
    extra_files: tuple[str, ...] = ()

    @property
    def files(self) -> list[str]:
        """The assets that a phone must hold to be ready for no signal."""
        return [*self._modules, *STYLES, *_OTHER_FILES, *self.extra_files]

    @property
    def release(self) -> Json:
        return {"build": self.assets.build, "files": [self.address_of(one) for one in self.files]}

    @property
    def policy(self) -> str:
        return page_policy(self._rescue)

    def html(self, **site: str | None) -> str:
        return render_template(
            "pad/pad.html",
            styles=STYLES,
            modules=self._modules,
            rescue=self._rescue,
            addresses=self.addresses,
            site=site,
            **self.release,
        )

    def worker(self) -> bytes:
        settings = self.release | {"pad": self.addresses.pad, "away": self.addresses.away}
        first_line = f"const RELEASE = {json.dumps(settings)};\n"
        return first_line.encode() + self.assets.files["worker/worker.js"]

    def manifest(self) -> Json:
        return {
            "name": "Scorekeeper",
            "description": "Keeps the score of rummy played with real cards",
            "start_url": self.addresses.pad,
            "scope": self.addresses.scope,
            "display": "standalone",
            "background_color": "#f7f0e1",
            "theme_color": "#0b5563",
            "icons": [
                {"src": self.address_of(icon), "sizes": f"{size}x{size}", "purpose": "any maskable"}
                for size, icon in ICONS.items()
            ],
        }

    @property
    def _modules(self) -> list[str]:
        own = (name for name in self.assets.files if name.startswith("js/pad/"))
        return [*_SHARED_MODULES, *(name for name in own if name != "js/pad/types.js")]

    @property
    def _rescue(self) -> str:
        """This script is written into the page, since it has to run when no file can be had."""
        return self.assets.files["js/rescue.js"].decode().replace("\r\n", "\n")
