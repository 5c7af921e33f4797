"""Writes rows as an Excel workbook. Import this late, since openpyxl is slow to load."""

import io
from collections.abc import Iterable, Sequence

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from scorekeeper.formats.sheets.exported import Cell


def write_workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    workbook = Workbook(write_only=True)
    worksheet = workbook.create_sheet("Scores")
    worksheet.freeze_panes = "A2"
    for letter, width in zip("ABCDEG", (12, 22, 16, 16, 10, 22), strict=True):
        worksheet.column_dimensions[letter].width = width

    def as_text(text: str, *, bold: bool) -> object:
        cell = WriteOnlyCell(worksheet, text.replace("\ufffe", "").replace("\uffff", ""))
        cell.data_type = "s"  # Otherwise "=1+1" would be a formula, and "#N/A" an error.
        if bold:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(rows):
        worksheet.append([as_text(c, bold=not number) if isinstance(c, str) else c for c in row])
    written = io.BytesIO()
    workbook.save(written)
    return written.getvalue()
