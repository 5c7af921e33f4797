"""`scorekeeper export`."""

import sys
from argparse import Namespace
from pathlib import Path

from scorekeeper.book.transfer.exporting import Format, export
from scorekeeper.cli.command_error import CommandError
from scorekeeper.cli.files import replacing
from scorekeeper.cli.opening import scorebook
from scorekeeper.settings import Settings
from scorekeeper.web.loading import stored_id


def run(options: Namespace) -> None:
    to_screen = options.output in (None, "-")
    suffix = "" if to_screen else Path(options.output).suffix.lower().lstrip(".")
    form = Format(options.format or (suffix if suffix in list(Format) else Format.JSON))
    if to_screen and form is Format.XLSX and sys.stdout.isatty():
        raise CommandError("A workbook cannot be shown here. Name a file for it with -o.")
    settings = Settings.from_environment()
    with scorebook(settings, may_create=False):
        data = export(form, options.game and stored_id(options.game))
    if to_screen:
        sys.stdout.buffer.write(data)
    else:
        with replacing(options.output, settings.database.database) as draft:
            if Path(options.output).is_file() and not options.force:
                raise CommandError(f"{options.output} exists. Give --force to replace it.")
            draft.write_bytes(data)
