"""`scorekeeper site`."""

import json
import shutil
from argparse import Namespace
from pathlib import Path

from scorekeeper.cli.command_error import CommandError
from scorekeeper.formats.values import quoted
from scorekeeper.settings import RESOURCES
from scorekeeper.web.site_files import RELEASE_FILE, TOP_FILES, site_files


def run(options: Namespace) -> None:
    folder, files = Path(options.folder), site_files(RESOURCES, options.url)
    try:
        _refuse_other_files(folder)
        shutil.rmtree(folder / "static", ignore_errors=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write the site in {folder}: {error.strerror}.") from None
    print(f"Wrote the stand-alone pad to {folder}. Publish that folder on any HTTPS host.")
    if not options.url:
        print("With --url, it would show its own address as a QR code.")


def _refuse_other_files(folder: Path) -> None:
    own = _files_of_earlier_site(folder)
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        is_own_folder = path.is_dir() and any(one.startswith(f"{name}/") for one in own)
        if path.is_symlink() or not (name in own or is_own_folder):
            raise CommandError(
                f"{folder} holds {quoted(name)}, which is no part of a Scorekeeper site. "
                "Name a new or empty folder."
            )


def _files_of_earlier_site(folder: Path) -> set[str]:
    try:
        return {*TOP_FILES, *map(str, json.loads((folder / RELEASE_FILE).read_bytes())["files"])}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
