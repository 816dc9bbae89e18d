"""A sheet's rows as XML, and their place in a workbook that XlsxWriter has made without them.

A large library has five million cells, and XlsxWriter alone would take longer over them than the whole export may.
"""

import re
import shutil
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from xlsxwriter.format import Format
from xlsxwriter.utility import xl_col_to_name

_ANY_ROW = b"\0"  # in place of a row's number; no text holds it
_DAY_ZERO = date(1899, 12, 30)  # for dates from March 1900
_CODED_CHARACTER = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0041_ as A
_ROWS = re.compile(rb"<sheetData/>|<sheetData>.*</sheetData>", re.DOTALL)
_EXTENT = re.compile(rb'<dimension ref="[^"]*"/>')
_COMPRESSION = 2


class SheetRows:
    def __init__(self, scratch: IO[bytes], columns: int) -> None:
        self.count = 0
        self._scratch, self._last_column = scratch, xl_col_to_name(columns - 1).encode()

    def add(self, cells: Iterable[bytes], height: float) -> None:
        """The cells are in the order of their columns, and the height is in points."""
        self.count += 1
        placed = b"".join(cells).replace(_ANY_ROW, b"%d" % self.count)
        self._scratch.write(b'<row r="%d" ht="%g" customHeight="1">%b</row>' % (self.count, height, placed))

    def write_into(self, sheet: bytes, archive: ZipFile, name: str) -> None:
        before, after = _ROWS.split(sheet)
        extent = b'<dimension ref="A1:%b%d"/>' % (self._last_column, self.count)
        with archive.open(name, "w", force_zip64=self._scratch.tell() + len(sheet) > 0.9 * ZIP64_LIMIT) as part:
            part.write(_EXTENT.sub(extent, before) + b"<sheetData>")
            self._scratch.seek(0)
            shutil.copyfileobj(self._scratch, part)
            part.write(b"</sheetData>" + after)


def cell(column: int, value: str | float | date, look: Format) -> bytes:
    """A cell's XML, usable in any row. A text must be `writable`, and is never taken for a formula."""
    start = b'<c r="%b%b" s="%d"' % (xl_col_to_name(column).encode(), _ANY_ROW, look._get_xf_index())
    if not isinstance(value, str):
        return start + b"><v>%.16G</v></c>" % ((value - _DAY_ZERO).days if isinstance(value, date) else value)
    inert = escape(_CODED_CHARACTER.sub("_x005F_", value) if "_x" in value else value).encode()
    return b'%b t="inlineStr"><is><t xml:space="preserve">%b</t></is></c>' % (start, inert)


def save_with_rows(workbook: IO[bytes], first_sheets: Sequence[SheetRows], path: Path) -> None:
    rows = {f"xl/worksheets/sheet{number}.xml": one for number, one in enumerate(first_sheets, 1)}
    with ZipFile(workbook) as frame, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as archive:
        for name in frame.namelist():
            if name in rows:
                rows[name].write_into(frame.read(name), archive, name)
            else:
                archive.writestr(name, frame.read(name))
