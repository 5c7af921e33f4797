"""Where the scorebook is, and where it is reached."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from scorekeeper.rules.errors import InputError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout, beside it.
_INSTALLED = (_PACKAGE / "templates").is_dir()
RESOURCES = _PACKAGE if _INSTALLED else _PACKAGE.parent
_USUAL_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Settings:
    data_folder: Path
    database_url: str | None = None
    public_url: str | None = None
    """The address of a proxy in front, as scheme://host[:port]."""

    @classmethod
    def from_environment(cls) -> "Settings":
        named = os.environ.get("SCOREKEEPER_DATA")
        folders = [Path(named)] if named else folders_in_use() or _usual_folders()
        folder = folders[0].expanduser().resolve()
        public_url = os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip()
        database_url = os.environ.get("SCOREKEEPER_DATABASE_URL", "").strip()
        return cls(folder, database_url or None, _origin(public_url) if public_url else None)

    @property
    def database(self) -> URL:
        if not self.database_url:
            return URL.create("sqlite", database=str(self.data_folder / "scorekeeper.sqlite3"))
        try:
            url = make_url(self.database_url)
        except (ArgumentError, ValueError):
            url = URL.create("unreadable")
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            is_uri = "uri" in url.query
            return url if is_uri else url.set(database=str(self.data_folder / str(url.database)))
        if url.get_backend_name() not in ("postgres", "postgresql"):
            raise InputError(
                "give postgresql://user:password@host/database, or sqlite:////path/to/file.",
                "SCOREKEEPER_DATABASE_URL",
            )
        return url.set(drivername="postgresql+psycopg")

    @property
    def location(self) -> str:
        """Where the scores are, with no password in it."""
        url = self.database
        if url.get_backend_name() == "sqlite":
            return str(url.database)
        return str(url.set(drivername="postgresql", query={}))


def folders_in_use() -> list[Path]:
    """The usual folders that hold a scorebook or its backups. The first is the one that is used."""
    return [
        folder
        for folder in _usual_folders()
        if (folder / "backups").is_dir() or any(folder.glob("*.sqlite3"))
    ]


def _usual_folders() -> list[Path]:
    """Where to look, in order. A new scorebook goes in the first.

    After `pip install .`, Python runs the checkout in its folder and the installed copy elsewhere,
    so each looks in the other's place too. Flask's own default is inside the virtual environment,
    and would be deleted with it.
    """
    users = [user_data_path("scorekeeper", False)]
    if sys.platform == "win32":
        # The Microsoft Store's Python redirects AppData, and may delete it when it is removed.
        users.insert(0, Path.home() / "Scorekeeper")
    if not _INSTALLED:
        return [RESOURCES / "instance", *users]
    return [*users, *(checkout / "instance" for checkout in _installed_from())]


def _installed_from() -> Iterator[Path]:
    """The folder that pip installed this copy from, if it was one."""
    for record in _PACKAGE.parent.glob("scorekeeper-*.dist-info/direct_url.json"):
        source = urlsplit(json.loads(record.read_bytes())["url"])
        if source.scheme == "file":
            yield Path(url2pathname(source.path))


def _origin(url: str) -> str:
    try:
        parts = urlsplit(url.lower())
        is_plain = parts.hostname and parts.port != 0 and not (parts.username or parts.query)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in _USUAL_PORTS or parts.path.strip("/"):
        raise InputError(
            "give an address with no path, such as https://rummy.example.org.",
            "SCOREKEEPER_PUBLIC_URL",
        )
    return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS[parts.scheme])}"
