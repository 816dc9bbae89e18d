"""A register as people save it, read into rows of text under their headings."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexdesk.core.decoding import decoded
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import slug
from lexdesk.core.sums import currencies_named

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 50_000_000, 100_000, 300
_ROWS_ABOVE_HEADINGS = 30
# The likeliest first.
FILE_HEADINGS = (
    *("file", "file_name", "filename", "files", "name_of_file", "file_path", "filepath", "path", "pdf"),
    *("contract_file", "document_file", "document", "document_name", "contract", "contract_name", "name"),
)
Rows = list[list[str]]
Range = tuple[int, int, int, int]  # first row, row after the last, and likewise columns; from 0


class Sheet(NamedTuple):
    name: str  # empty for the only one
    headings: list[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows; each is as long as the headings
    is_csv: bool


def read_sheets(path: Path) -> list[Sheet]:
    """The sheets that have a column of file names."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise LexDeskError(f"{path} can't be opened: {error.strerror}.") from error
    if len(content) > MOST_BYTES:
        raise LexDeskError(f"{path.name} is over {MOST_BYTES // 10**6} MB, which is too large for a register.")
    tables = _workbook(path, content) if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")) else _text(path, content)
    headed = [sheet for name, rows in tables.items() if (sheet := _headed(name, rows))]
    if not headed:
        raise LexDeskError(
            f"{path.name} has no column headed “File”. Put each contract's file name under that heading."
        )
    return headed if len(headed) > 1 else [headed[0]._replace(name="")]


def _headed(name: str, rows: Rows) -> Sheet | None:
    if (top := _heading_row(rows)) is None:
        return None
    filled = {number: row for number, row in enumerate(rows[top + 1 :], top + 2) if any(map(str.strip, row))}
    width = max(at + 1 for row in (rows[top], *filled.values()) for at, text in enumerate(row) if text.strip())
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise LexDeskError(f"A register can have {MOST_ROWS:,} rows and {MOST_COLUMNS} columns at most.")
    padding = [""] * width
    body = {number: (row + padding)[:width] for number, row in filled.items() if row != rows[top]}
    return Sheet(name, (rows[top] + padding)[:width], body, is_csv=not name)


def _heading_row(rows: Rows) -> int | None:
    """A title above the headings, even "File: register.xlsx", fills fewer cells than they do."""
    candidates = [
        (len({*filter(str.strip, row)}), -at)
        for at, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS])
        if any(slug(text) in FILE_HEADINGS and text.strip()[-1] != ":" for text in row)
    ]
    return -max(candidates)[1] if candidates else None


def _text(path: Path, content: bytes) -> dict[str, Rows]:
    if (text := decoded(content)) is None:
        raise LexDeskError(f"{path.name} is neither CSV nor an Excel workbook.")

    def rows(delimiter: str, most: int) -> Rows:
        lines = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        return list(islice(lines, most))

    def headings_found(delimiter: str) -> int:
        first = rows(delimiter, _ROWS_ABOVE_HEADINGS)
        return 0 if (top := _heading_row(first)) is None else len(first[top])

    try:
        # LexDesk's own exports put an apostrophe before what Excel would take for a formula.
        found = rows(max(",;\t|", key=headings_found), MOST_ROWS + 1)
        return {"": [[re.sub(r"^'(?=\s*[=+\-@])", "", text) for text in row] for row in found]}
    except csv.Error as error:
        raise LexDeskError(f"{path.name} can't be read as CSV. A quotation mark may have been left open.") from error


def _workbook(path: Path, content: bytes) -> dict[str, Rows]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are of no use here
            return dict((_xlsx if content.startswith(b"PK") else _xls)(content))
    except Exception as error:  # the libraries raise whatever their parsers meet
        raise LexDeskError(
            f"{path.name} can't be read as an Excel workbook. Save it as .xlsx or .csv, with no password."
        ) from error


def _xlsx(content: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    for sheet in openpyxl.load_workbook(io.BytesIO(content), data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            used = [cell for cell in sheet._cells.values() if cell.value is not None]
            merged = [(one.min_row - 1, one.max_row, one.min_col - 1, one.max_col) for one in sheet.merged_cells.ranges]
            texts = {(cell.row - 1, cell.column - 1): _shown(cell.value, cell.number_format) for cell in used}
            yield sheet.title, _laid_out(texts, merged)


def _xls(content: bytes) -> Iterator[tuple[str, Rows]]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    for sheet in (sheet for sheet in book.sheets() if not sheet.visibility):
        texts = {}
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                value = {xlrd.XL_CELL_BOOLEAN: bool(cell.value), xlrd.XL_CELL_ERROR: "#N/A"}.get(cell.ctype, cell.value)
                if cell.ctype == xlrd.XL_CELL_DATE:
                    value = xlrd.xldate_as_datetime(value, book.datemode)
                if value != "":
                    texts[row, column] = _shown(
                        value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    )
        yield sheet.name, _laid_out(texts, sheet.merged_cells)


def _laid_out(texts: dict[tuple[int, int], str], merged: Iterable[Range]) -> Rows:
    """A cell that is merged down several rows is the value of each."""
    height = min(max((row for row, _ in texts), default=0), MOST_ROWS) + 1
    for top, below, left, _ in merged:
        texts |= {(row, left): texts.get((top, left), "") for row in range(top, min(below, height))}
    rows: Rows = [[] for _ in range(height)]
    for (row, column), text in sorted(texts.items()):
        if row < height:
            rows[row] += [*[""] * (column - len(rows[row])), text]
    return rows


def _shown(value: object, number_format: str) -> str:
    """A cell's text, with what its number format adds: a currency, a per cent sign or leading zeros."""
    if isinstance(value, date):
        has_time = isinstance(value, datetime) and (value.hour or value.minute)
        return f"{value:%Y-%m-%d %H:%M}" if has_time else f"{value:%Y-%m-%d}"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if not isinstance(value, int | float):
        return str(value)
    number = Decimal(f"{value:.15g}")
    positive = re.sub(r"\[\$([^-\]]*)[^\]]*\]", r" \1 ", number_format.split(";")[0])
    if "%" in positive:
        return f"{(number * 100).normalize():f}%"
    if re.fullmatch("00+", positive):
        return f"{round(number):0{len(positive)}d}"
    if currencies := currencies_named(re.sub(r'_.|["\\]', "", positive)):
        return f"{currencies[0]} {round(number, 2).normalize():f}"
    return f"{number:f}"
