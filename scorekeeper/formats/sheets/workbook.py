"""Excel workbooks. Import this late, since openpyxl is slow to load."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date, datetime
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from scorekeeper.formats.sheets.cells import UNCALCULATED, is_number
from scorekeeper.formats.sheets.exported import Cell
from scorekeeper.formats.sheets.grid import MAX_CELLS, TOO_MANY_CELLS, Grid, Line, line_of
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_UNPACKED_BYTES, MEGABYTE

_NOT_A_WORKBOOK = (
    "This is not an Excel workbook (.xlsx), or it is damaged. Save the sheet as .xlsx or as CSV."
)


def workbook_grids(data: bytes) -> list[Grid]:
    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which we skip
            grids = list(_grids(data))
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in a dozen ways, deep in the library
        raise InputError(_NOT_A_WORKBOOK) from error
    return grids if len(grids) > 1 else [Grid(grid.lines) for grid in grids]


def _check_size(data: bytes) -> None:
    """The declared sizes can be trusted, since Python unpacks no more than an archive declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"A workbook unpacks to at most {MAX_UNPACKED_BYTES // MEGABYTE} MB, and this one "
                "is larger. Save the sheet as CSV."
            )


def _grids(data: bytes) -> Iterator[Grid]:
    results, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
        for computed in (True, False)
    )
    room = MAX_CELLS
    with closing(results), closing(formulas):
        for computed, written in zip(results.worksheets, formulas.worksheets, strict=True):
            lines: list[Line] = []
            # The values are read only once a formula is met, which halves the usual time.
            values = enumerate(_rows(computed), 1)
            for number, row in enumerate(_rows(written), 1):
                room -= 1 + len(row)
                if room < 0:
                    raise InputError(TOO_MANY_CELLS)
                cells = [_text(cell.value) for cell in row]
                if any(cell.data_type == "f" for cell in row):
                    cells = list(map(_result, row, next(v for n, v in values if n == number)))
                if any(cells):
                    lines.append(line_of(number, cells))
            if any(line.cells for line in lines):
                yield Grid([line for line in lines if line.cells], written.title)


def _rows(worksheet: Any) -> Iterator[tuple[Any, ...]]:
    worksheet.reset_dimensions()  # some programs state a size that cuts rows off
    yield from worksheet.iter_rows()


def _result(written: Any, computed: Any) -> str:
    if written.data_type != "f" or computed.value is not None or computed.data_type == "str":
        return _text(computed.value)
    formula = str(written.value)
    return formula if is_number(formula) else UNCALCULATED


def _text(value: object) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return "" if value is None else str(value)


def write_workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    workbook = Workbook(write_only=True)
    worksheet = workbook.create_sheet("Scores")
    worksheet.freeze_panes = "A2"
    for letter, width in zip("ABCDEG", (12, 22, 16, 16, 10, 22), strict=True):
        worksheet.column_dimensions[letter].width = width

    def as_text(text: str, *, bold: bool) -> object:
        cell = WriteOnlyCell(worksheet, text.replace("\ufffe", "").replace("\uffff", ""))
        cell.data_type = "s"  # or else "=1+1" would be a formula, and "#N/A" an error
        if bold:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(rows):
        worksheet.append([as_text(c, bold=not number) if isinstance(c, str) else c for c in row])
    written = io.BytesIO()
    workbook.save(written)
    return written.getvalue()
