"""Static files, under a prefix that changes with their content, so that they can be cached."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from flask import Flask, Response, abort, current_app, request

from scorekeeper.formats.rulebook import rulebook
from scorekeeper.formats.rulesets import write_ruleset
from scorekeeper.formats.sentences import TIES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.access import public
from scorekeeper.web.linking import linked, slimmed, tightened

FOR_A_YEAR = "max-age=31536000"

# Stated here, since Windows' registry often calls a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

_SHARED_STYLES = ("tokens", "base", "parts", "score")
_LINKED_STYLES = {
    "css/pad-linked.css": (*_SHARED_STYLES, "pad", "dialog", "entry", "scoreboard"),
    "css/pages-linked.css": (*_SHARED_STYLES, "pages", "evidence", "records"),
}


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    build: str


def init_app(app: Flask, resources: Path) -> None:
    folder = resources / "static"
    paths = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    sources = {
        name: slimmed(path.read_text(encoding="utf-8"))
        for name, path in paths.items()
        if path.suffix in (".css", ".js")
    }
    sources["js/pad/presets.js"] = _presets_module()
    sources["js/pad/linked.js"] = linked("js/pad/main.js", sources)
    for name, parts in _LINKED_STYLES.items():
        sources[name] = "\n".join(sources[f"css/{part}.css"] for part in parts)
    files = {name: path.read_bytes() for name, path in paths.items() if name not in sources}
    files |= {name: tightened(source).encode() for name, source in sources.items()}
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
    response = Response(assets.files[name], mimetype=_TYPES[Path(name).suffix])
    if build == assets.build:
        response.headers["Cache-Control"] = f"{FOR_A_YEAR}, immutable"
    return response


def _presets_module() -> str:
    """What the pad needs to start a game and show its rules alone. presets.d.ts gives the shape."""
    presets = [
        {
            "ruleset": write_ruleset(rules),
            "rules": {
                anchor: [rule.heading, *rule.sentences] for anchor, rule in rulebook(rules).items()
            },
        }
        for rules in PRESETS.values()
    ]
    return "".join(
        f"export const {name} = {json.dumps(value, ensure_ascii=False, separators=(',', ':'))};\n"
        for name, value in (("PRESETS", presets), ("TIES", list(TIES.items())))
    )
