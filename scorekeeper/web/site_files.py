"""The stand-alone pad, as static files. Every address is relative, so it works under any path."""

import hashlib
import io
import json
from pathlib import Path

import segno
from flask import Flask

from scorekeeper.web import templating
from scorekeeper.web.assets import Assets, read_assets
from scorekeeper.web.headers import as_meta_policy
from scorekeeper.web.pad_page import ICONS, Addresses, PadPage

RELEASE_FILE = "release.json"
_QR_CODE = "img/address.svg"
_ADDRESSES = Addresses(
    pad="./",
    scope="./",
    worker="worker.js",
    release=RELEASE_FILE,
    manifest="manifest.webmanifest",
    away=None,
)
TOP_FILES = ("index.html", _ADDRESSES.worker, _ADDRESSES.manifest, RELEASE_FILE)


def site_files(resources: Path, url: str | None) -> dict[str, bytes]:
    """Each file's content, by its path in the site. `url` is where it will be published."""
    assets, extra_files = read_assets(resources), tuple(ICONS.values())
    if url:
        build = hashlib.sha256((assets.build + url).encode()).hexdigest()[: len(assets.build)]
        assets = Assets(assets.files | {_QR_CODE: _qr_code(url)}, build)
        extra_files += (_QR_CODE,)

    def address_of(name: str) -> str:
        return f"static/{assets.build}/{name}"

    page = PadPage(assets, _ADDRESSES, address_of, extra_files)
    renderer = Flask("scorekeeper", template_folder=resources / "templates", static_folder=None)
    templating.init_app(renderer)
    renderer.add_template_global(address_of, "asset")
    with renderer.app_context():
        qr = address_of(_QR_CODE) if url else None
        html = page.html(policy=as_meta_policy(page.policy), url=url, qr=qr)
    return {
        **{address_of(name): assets.files[name] for name in page.files},
        "index.html": html.encode(),
        _ADDRESSES.worker: page.worker(),
        _ADDRESSES.manifest: json.dumps(page.manifest()).encode(),
        RELEASE_FILE: json.dumps(page.release).encode(),
    }


def _qr_code(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make(url, micro=False).save(picture, kind="svg", light="#fff", border=3, scale=8)
    return picture.getvalue()
