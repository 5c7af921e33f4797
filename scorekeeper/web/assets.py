"""Static files, under a prefix that changes with their content, so that they can be cached."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, current_app, request

from scorekeeper.rules.presets import DEFAULT_PRESET, HIGHER_GIN_BONUSES, PRESETS
from scorekeeper.web.access import public
from scorekeeper.web.game_json import write_pad_rules
from scorekeeper.web.linking import (
    linked,
    slimmed,
    tightened_script,
    tightened_styles,
    with_short_names,
)
from scorekeeper.wording.rulebook import rulebook
from scorekeeper.wording.sentences import TIES

FOR_A_YEAR = "max-age=31536000"

# Stated here, since Windows' registry often calls a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_LINKED_SCRIPT = "js/pad/linked.js"
# Chromium otherwise compiles each function during the first tap that needs it.
_COMPILE_AHEAD = "//# allFunctionsCalledOnLoad\n"

_SHARED_STYLES = ("tokens", "base", "parts", "score")
_LINKED_STYLES = {
    "css/pad-linked.css": (*_SHARED_STYLES, "pad", "dialog", "entry", "scoreboard"),
    "css/pages-linked.css": (*_SHARED_STYLES, "pages", "evidence", "records"),
}


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    """As written."""
    build: str

    def as_served(self, name: str) -> bytes:
        is_source = name.endswith((".css", ".js"))
        return _minified(name, self.files[name]) if is_source else self.files[name]


@cache
def _minified(name: str, content: bytes) -> bytes:
    """On first use, since most modules are only ever sent linked."""
    source = content.decode()
    tighten = tightened_styles if name.endswith(".css") else tightened_script
    tight = tighten(slimmed(source))
    if name == _LINKED_SCRIPT:
        tight = _COMPILE_AHEAD + with_short_names(tight)
    return tight.encode()


def init_app(app: Flask, resources: Path) -> None:
    folder = resources / "static"
    paths = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES and path.name != "tsconfig.json"
    }
    sources = {
        name: path.read_text(encoding="utf-8")
        for name, path in paths.items()
        if path.suffix in (".css", ".js")
    }
    sources["js/pad/presets.js"] = _presets_module()
    sources[_LINKED_SCRIPT] = linked("js/pad/main.js", sources)
    for name, parts in _LINKED_STYLES.items():
        sources[name] = "\n".join(sources[f"css/{part}.css"] for part in parts)
    files = {name: path.read_bytes() for name, path in paths.items() if name not in sources}
    files |= {name: source.encode() for name, source in sources.items()}
    files["rulebooks.json"] = _rulebooks()
    # Phones keep the pad's page too, so a change to a template is a new build.
    pages = [path.read_bytes() for path in sorted((resources / "templates").rglob("*.html"))]
    content = b"".join([*map(str.encode, files), *files.values(), *pages])
    app.extensions["assets"] = Assets(files, hashlib.sha256(content).hexdigest()[:10])
    app.add_url_rule("/static/<path:filename>", view_func=static)
    app.add_template_global(asset)


def current_assets() -> Assets:
    assets: Assets = current_app.extensions["assets"]
    return assets


def asset(name: str) -> str:
    return f"{request.script_root}/static/{current_assets().build}/{name}"


@public
def static(filename: str) -> Response:
    assets = current_assets()
    build, _, name = filename.partition("/")
    name = filename if filename in assets.files else name
    if name not in assets.files:
        abort(404)
    response = Response(assets.as_served(name), mimetype=_TYPES[Path(name).suffix])
    if build == assets.build:
        response.headers["Cache-Control"] = f"{FOR_A_YEAR}, immutable"
    return response


def _presets_module() -> str:
    """What the pad needs to start a game alone. presets.d.ts gives the shape."""
    usual = write_pad_rules(PRESETS[DEFAULT_PRESET])
    differences = [
        {key: value for key, value in write_pad_rules(rules).items() if value != usual[key]}
        for rules in PRESETS.values()
    ]
    return (
        f"const USUAL = {_json(usual)};\n"
        f"export const PRESETS = {_json(differences)}.map((own) => ({{...USUAL, ...own}}));\n"
        f"export const TIES = {_json(list(TIES.items()))};\n"
        f"export const HIGHER_GIN_BONUSES = {_json(HIGHER_GIN_BONUSES)};\n"
    )


def _rulebooks() -> bytes:
    """Apart from the script, so that the pad is usable before they arrive."""
    books = {
        key: {anchor: [rule.heading, *rule.sentences] for anchor, rule in rulebook(rules).items()}
        for key, rules in PRESETS.items()
    }
    return _json(books).encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
