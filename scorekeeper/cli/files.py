"""The files that commands are given."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from scorekeeper.cli.command_error import CommandError
from scorekeeper.rules.limits import FILE_TOO_LARGE, MAX_FILE_BYTES


def read_file(name: str) -> bytes:
    """The bytes of a file, or of standard input if the name is "-"."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise CommandError(f"{name}: {FILE_TOO_LARGE}")
    return data


@contextmanager
def replacing(name: str, database: str | None) -> Iterator[Path]:
    """Yield a temporary path to write to, which replaces the named file once it is whole."""
    try:
        path = Path(name)
        if path.exists() and not path.is_file():
            yield path  # A pipe or a device cannot be replaced, and a folder fails by itself.
            return
        path = path.resolve()
        if database and path == Path(database).resolve():
            raise CommandError(f"{name} is the scorebook itself. Name another file.")
        draft = path.with_name(f".{uuid4().hex}.part")
        try:
            # The new file is never open to more accounts than the one that it replaces.
            allowed = path.stat().st_mode & 0o777 if path.exists() else 0o666
            draft.touch(mode=allowed | 0o600)
            yield draft
            with suppress(PermissionError):  # A memory stick may have no permissions to set.
                draft.chmod(draft.stat().st_mode & allowed)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write {name}: {error.strerror}.") from None
