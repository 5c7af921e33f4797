"""Serves the static files as they are written, under a prefix that is a hash of them all.

A file's address therefore always means the same bytes, and a phone may keep it for a year.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from flask import Flask, Response, abort, current_app, url_for

from scorekeeper.formats.house_rules import HOUSE_RULES
from scorekeeper.rules import limits
from scorekeeper.rules.cards import RANK_WORDS
from scorekeeper.rules.extras import ENTRY_EXTRAS, ROUND_EXTRAS
from scorekeeper.rules.presets import HIGHER_GIN_BONUSES, PRESETS
from scorekeeper.rules.traits import TRAITS
from scorekeeper.web.access import public
from scorekeeper.web.game_json import write_pad_rules, write_rulebook
from scorekeeper.web.navigation import LINKS

FOR_A_YEAR = "max-age=31536000"
# The types are stated here because Windows' registry often calls a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    build: str
    """A hash of the files and the templates, which is the prefix of every file's address."""


def init_app(app: Flask, resources: Path) -> None:
    app.extensions["assets"] = read_assets(resources)
    app.add_url_rule("/static/<build>/<path:filename>", view_func=static)
    app.add_template_global(asset)


def read_assets(resources: Path) -> Assets:
    folder = resources / "static"
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    files["js/pad/presets.js"] = _presets_module().encode()
    # Phones keep the pad's page too, so a change to a template also makes a new build.
    pages = [path.read_bytes() for path in sorted((resources / "templates").rglob("*.html"))]
    content = b"".join([*map(str.encode, files), *files.values(), *pages])
    return Assets(files, hashlib.sha256(content).hexdigest()[:10])


def current_assets() -> Assets:
    assets: Assets = current_app.extensions["assets"]
    return assets


def asset(name: str) -> str:
    return url_for("static", build=current_assets().build, filename=name)


@public
def static(build: str, filename: str) -> Response:
    """Serve a file. An old prefix gets a 404, or a phone could mix modules of two releases."""
    assets = current_assets()
    if build != assets.build or filename not in assets.files:
        abort(404)
    response = Response(assets.files[filename], mimetype=_TYPES[Path(filename).suffix])
    response.headers["Cache-Control"] = f"{FOR_A_YEAR}, immutable"
    return response


def _presets_module() -> str:
    """The source of presets.js, which gives the pad the rules offline. presets.d.ts types it."""
    exports = {
        "PRESETS": [write_pad_rules(rules) for rules in PRESETS.values()],
        "TRAITS": {formula: asdict(traits) for formula, traits in TRAITS.items()},
        "ROUND_EXTRAS": list(map(asdict, ROUND_EXTRAS)),
        "ENTRY_EXTRAS": list(map(asdict, ENTRY_EXTRAS)),
        "RULEBOOKS": {key: write_rulebook(rules) for key, rules in PRESETS.items()},
        "RANK_WORDS": RANK_WORDS,
        "HOUSE_RULES": [
            asdict(rule) | {"choices": list(rule.choices.items())} for rule in HOUSE_RULES.values()
        ],
        "HIGHER_GIN_BONUSES": HIGHER_GIN_BONUSES,
        "LIMITS": {
            "players": limits.MAX_PLAYERS,
            "name": limits.MAX_NAME,
            "title": limits.MAX_TITLE,
            "note": limits.MAX_NOTE,
            "points": limits.MAX_POINTS,
            "stake": limits.MAX_STAKE,
            "contract": limits.MAX_CONTRACT,
            "cards_dealt": limits.MAX_CARDS_DEALT,
            "file_bytes": limits.MAX_FILE_BYTES,
        },
        "LINKS": list(LINKS.items()),
    }
    return "".join(
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in exports.items()
    )
