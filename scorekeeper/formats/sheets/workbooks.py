"""Excel and LibreOffice workbooks. Import this late, since openpyxl is slow to load."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import xlrd
from defusedxml.ElementTree import iterparse
from openpyxl import load_workbook

from scorekeeper.formats.sheets.cells import UNCALCULATED, is_number
from scorekeeper.formats.sheets.grid import TOO_MANY_COLUMNS, Grid, Line, Room, line_of
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import (
    MAX_SHEET_COLUMNS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_TAGS,
    MEGABYTE,
)

_UNSURE_ZERO = "(a formula whose saved result is 0)"
_ROW = re.compile(rb"<(?:\w+:)?(?:row|table-row)[ >/]")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _OFFICE, _STYLE, _TEXT = (_ODS % part for part in ("table", "office", "style", "text"))


def workbook_grids(data: bytes) -> list[Grid]:
    try:
        # The warnings are about styles and charts, which we skip.
        with warnings.catch_warnings(action="ignore"):
            grids = list(_unpacked(data) if data.startswith(b"PK") else _xls_grids(data))
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in a dozen ways, deep in the library.
        raise InputError(
            "This is not a workbook, or it is damaged or has a password. Save the sheet as .xlsx "
            "or as CSV."
        ) from error
    return [grid for grid in grids if grid.lines]


def _unpacked(data: bytes) -> Iterator[Grid]:
    with ZipFile(io.BytesIO(data)) as archive:
        _check_size(archive)
        is_ods = "content.xml" in archive.namelist()
        formulas = _Formulas()
        grids = list(_ods_grids(archive, formulas) if is_ods else _xlsx_grids(data, formulas))
    for grid in grids:
        yield replace(grid, lines=list(map(formulas.settled, grid.lines)))


def _check_size(archive: ZipFile) -> None:
    """The declared sizes can be trusted, since Python unpacks no more than an archive declares."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        most = MAX_UNPACKED_BYTES // MEGABYTE
        raise InputError(f"A workbook unpacks to at most {most} MB. Save the sheet as CSV.")
    tags = 0
    for member in archive.infolist():
        xml = archive.read(member)
        tags += xml.count(b"<") * xml.lstrip(b"\xef\xbb\xbf").startswith(b"<")
        if tags > MAX_WORKBOOK_TAGS:
            raise InputError(
                f"A workbook holds at most {MAX_WORKBOOK_TAGS:,} XML tags, which is about a "
                "million cells. Save the sheet as CSV."
            )
        # openpyxl builds a whole row before it can be turned down.
        if any(len(row) > 2 * MEGABYTE for row in _ROW.split(xml)[1:]):
            raise InputError(TOO_MANY_COLUMNS)


class _Formulas:
    """Programs that write formulas without working them out save each result as 0 or nothing."""

    were_worked_out = False

    def result(self, formula: str, saved: str) -> str:
        if saved not in ("", "0", "0.0"):
            self.were_worked_out = True
            return saved
        if is_number(formula):
            return formula
        return _UNSURE_ZERO if saved and re.search(r"[A-Z]\$?[0-9]", formula) else UNCALCULATED

    def settled(self, line: Line) -> Line:
        zero = "0" if self.were_worked_out else UNCALCULATED
        return replace(line, cells=[zero if cell == _UNSURE_ZERO else cell for cell in line.cells])


def _xlsx_grids(data: bytes, formulas: _Formulas) -> Iterator[Grid]:
    def rows(worksheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
        worksheet.reset_dimensions()  # Some programs state a size that cuts rows off.
        yield from enumerate(worksheet.iter_rows(), 1)

    def result(written: Any, computed: Any) -> str:
        if written.data_type != "f" or computed.data_type == "str":
            return _text(computed.value)
        return formulas.result(str(written.value), _text(computed.value))

    def lines(written: Any, computed: Any) -> Iterator[Line]:
        # These are read only once a formula is met, which halves the usual time.
        values = rows(computed)
        for number, row in rows(written):
            cells = [_text(cell.value) for cell in row]
            if any(cell.data_type == "f" for cell in row):
                cells = list(map(result, row, next(found for n, found in values if n == number)))
            yield line_of(number, cells or [""])

    room, (sources, results) = (
        Room(),
        (
            load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
            for computed in (False, True)
        ),
    )
    with closing(sources), closing(results):
        for written, computed in zip(sources.worksheets, results.worksheets, strict=True):
            hidden = "" if written.sheet_state == "visible" else "hidden"
            yield Grid(room.take(lines(written, computed)), written.title, hidden)


def _xls_grids(data: bytes) -> Iterator[Grid]:
    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and cell.value >= 1:
            return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR or (cell.ctype == xlrd.XL_CELL_TEXT and not cell.value):
            return UNCALCULATED
        return str(bool(cell.value)) if cell.ctype == xlrd.XL_CELL_BOOLEAN else _text(cell.value)

    book, room = (
        xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO()),
        Room(),
    )
    for sheet in book.sheets():
        lines = (line_of(at + 1, list(map(text, sheet.row(at)))) for at in range(sheet.nrows))
        yield Grid(room.take(lines), sheet.name, "hidden" if sheet.visibility else "")


def _ods_grids(archive: ZipFile, formulas: _Formulas) -> Iterator[Grid]:
    """It is read row by row, since odfpy would hold the whole document in memory."""

    def lines() -> Iterator[Line]:
        number = 0
        for event, element in parts:
            if event == "end" and element.tag == f"{_TABLE}table":
                return
            if event == "end" and element.tag == f"{_TABLE}table-row":
                cells, times = _ods_cells(element, formulas), _repeats(element, "rows")
                if cells:
                    yield from (line_of(number + n + 1, cells) for n in range(times))
                number += times
                element.clear()

    room, hidden_styles = Room(), set()
    with archive.open("content.xml") as content:
        parts = iterparse(content, ("start", "end"))
        for event, element in parts:
            if event == "end" and element.find(f"*[@{_TABLE}display='false']") is not None:
                hidden_styles.add(element.get(f"{_STYLE}name", ""))
            elif event == "start" and element.tag == f"{_TABLE}table":
                hidden = "hidden" if element.get(f"{_TABLE}style-name") in hidden_styles else ""
                yield Grid(room.take(lines()), element.get(f"{_TABLE}name", ""), hidden)


def _ods_cells(row: Element, formulas: _Formulas) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        # A merged cell hides those that it covers, though they may keep an old value.
        text = _ods_value(cell, formulas) if cell.tag == f"{_TABLE}table-cell" else ""
        times = _repeats(cell, "columns")
        if text and column + times > MAX_SHEET_COLUMNS:
            raise InputError(TOO_MANY_COLUMNS)
        if text:
            cells += [""] * (column - len(cells)) + [text] * times
        column += times
    return cells


def _ods_value(cell: Element, formulas: _Formulas) -> str:
    paragraphs = cell.findall(f"{_TEXT}p")
    values = (cell.get(f"{_OFFICE}{name}") for name in ("value", "date-value", "string-value"))
    text = next(filter(None, values), "\n".join(map(_ods_text, paragraphs)))
    formula = cell.get(f"{_TABLE}formula")
    if not formula or (paragraphs and not text):  # A formula's result may be an empty text.
        return text
    return formulas.result(formula.removeprefix("of:"), text)


def _ods_text(element: Element) -> str:
    """The text in an element. Runs of spaces, tabs and line breaks are elements of their own."""
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    inner = (_ods_text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}-repeated", 1))


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
