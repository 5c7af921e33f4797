"""Static files, under a prefix that changes with their content, so that they can be cached."""

import hashlib
from pathlib import Path

from flask import Flask, Response, abort, request

from scorekeeper.web.access import public

# Stated here, since Windows' registry often calls a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def init_app(app: Flask, folder: Path) -> None:
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    current = hashlib.sha256(b"".join([*map(str.encode, files), *files.values()])).hexdigest()[:10]

    @public
    def static(filename: str) -> Response:
        build, _, name = filename.partition("/")
        name = filename if filename in files else name
        if name not in files:
            abort(404)
        response = Response(files[name], mimetype=_TYPES[Path(name).suffix])
        if build == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    def asset(name: str) -> str:
        return f"{request.script_root}/static/{current}/{name}"

    app.add_url_rule("/static/<path:filename>", view_func=static)
    app.add_template_global(asset)
