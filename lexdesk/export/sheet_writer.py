"""A sheet of a workbook, written a row at a time."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from functools import cache, lru_cache, partial
from operator import call
from typing import IO, Any, NamedTuple

from xlsxwriter import Workbook

from lexdesk.core.errors import ExportError
from lexdesk.export.sheet_rows import SheetRows, cell
from lexdesk.export.table import cell_text
from lexdesk.export.worded_answer import Money

LINK_TEXT = "Show"
_MOST_ROWS = 1_048_576
_REMEMBERED = 256  # values in each column, where most recur
_PAGE_WIDTH = 230  # characters that stay legible on one landscape page
_LINE_HEIGHT, _TALLEST_ROW = 12.5, 409  # points
_RULE = {"bottom": 1, "right": 1, "border_color": "#D0D5DD"}
_HEADER = {
    "bold": True,
    "font_color": "#FFFFFF",
    "bg_color": "#26415E",
}


class CellStyle(StrEnum):
    PLAIN = "plain"
    NAME = "name"
    MUTED = "muted"
    ASIDE = "aside"  # on one line, so that it never makes its row taller
    LINK = "link"
    DOUBTFUL = "doubtful"
    UNREAD = "unread"
    VERIFIED = "verified"


_LOOKS: dict[CellStyle, dict[str, object]] = {
    CellStyle.NAME: {"bold": True},
    CellStyle.MUTED: {"font_color": "#6B6B6B"},
    CellStyle.ASIDE: {"font_color": "#6B6B6B", "text_wrap": False},
    CellStyle.LINK: {"font_color": "#1F5FBF", "underline": 1},
    CellStyle.DOUBTFUL: {"bg_color": "#FFF2CC"},
    CellStyle.UNREAD: {"bg_color": "#E7E6E6", "italic": True},
    CellStyle.VERIFIED: {"bg_color": "#E2EFDA"},
}


class SheetColumn(NamedTuple):
    title: str
    width: int
    look: CellStyle = CellStyle.PLAIN


class StyledValue(NamedTuple):
    """A value that does not look like the rest of its column."""

    value: str | date | Money
    look: CellStyle
    after: str = ""  # words that follow a date, and leave it a date


CellValue = StyledValue | str | int


class SheetWriter:
    """XlsxWriter makes all of the sheet but its rows, which go to `rows`."""

    def __init__(
        self, book: Workbook, name: str, columns: Sequence[SheetColumn], printed: int, matter: str, scratch: IO[bytes]
    ) -> None:
        """The first `printed` columns go on paper."""
        self.name, self.rows = name, SheetRows(scratch, len(columns))
        self._sheet, self._columns, self._printed = book.add_worksheet(name), columns, printed
        plain = {"valign": "top", "align": "left", "indent": 1, "text_wrap": True} | _RULE
        self._format = cache(lambda look, **more: book.add_format(plain | _LOOKS.get(look, {}) | more))
        self._cells = [lru_cache(_REMEMBERED)(partial(self._cell, at)) for at in range(len(columns))]
        header = book.add_format(plain | _HEADER)
        self.rows.add([cell(at, cell_text(column.title), header) for at, column in enumerate(columns)], 41)
        for at, column in enumerate(columns):
            self._sheet.set_column(at, at, column.width, self._format(column.look))
        self._sheet.freeze_panes(1, 1)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # section 8.10 is not 8.1
        self._set_up_pages(matter)

    @property
    def last_row(self) -> int:
        return self.rows.count - 1

    def add(self, row: Iterable[CellValue]) -> None:
        if self.rows.count == _MOST_ROWS:
            raise ExportError("That is more rows than a sheet can hold. Export fewer contracts or fields at a time.")
        cells, lines = zip(*map(call, self._cells, row), strict=True)
        # Not every program fits a row to its text when it opens the file.
        self.rows.add(cells, min(_LINE_HEIGHT * max(lines) + 5, _TALLEST_ROW))

    def link(self, row: int, at: int, sheet: str, target: int) -> None:
        """From a cell, which keeps its own text, to a row of another sheet."""
        self._sheet.write_url(row, at, f"internal:'{sheet}'!A{target + 1}", self._format(CellStyle.LINK), LINK_TEXT)

    def annotate(self, row: int, at: int, text: str) -> None:
        """A note that shows while the pointer rests on a cell."""
        lines = sum(len(line) // 70 + 1 for line in text.splitlines())
        box = {"width": 480, "height": 17 * lines + 14, "font_name": "Calibri", "font_size": 10, "author": "LexDesk"}
        self._sheet.write_comment(row, at, _inert(text), box)

    def finish(self) -> None:
        self._sheet.autofilter(0, 0, self.last_row, len(self._columns) - 1)
        self._sheet.print_area(0, 0, self.last_row, self._printed - 1)

    def _cell(self, at: int, value: CellValue) -> tuple[bytes, int]:
        """A cell's XML, and the number of lines that its text takes."""
        column = self._columns[at]
        shown, look, after = value if isinstance(value, StyledValue) else (value, column.look, "")
        if not shown:
            return b"", 1
        if isinstance(shown, str):
            return cell(at, cell_text(shown), self._format(look)), _lines(column, shown)
        if isinstance(shown, int):
            return cell(at, shown, self._format(look)), 1
        if isinstance(shown, date):
            pattern = f'd mmm yyyy"{after}"' if after else "d mmm yyyy"
            return cell(at, shown, self._format(look, num_format=pattern, text_wrap=False, shrink=True)), 1
        sign = f'"{shown.currency} "' if shown.currency else ""
        figures = "#,##0" if shown.amount == int(shown.amount) else "#,##0.00"
        return cell(at, float(shown.amount), self._format(look, num_format=sign + figures, align="right")), 1

    def _set_up_pages(self, matter: str) -> None:
        self._sheet.set_landscape()
        self._sheet.set_margins(0.4, 0.4, 0.7, 0.7)
        self._sheet.repeat_rows(0)
        self._sheet.repeat_columns(0)
        self._sheet.fit_to_pages(sum(column.width for column in self._columns[: self._printed]) // _PAGE_WIDTH + 1, 0)
        self._sheet.print_across()
        name_pages(self._sheet, matter)


def _lines(column: SheetColumn, text: str) -> int:
    if column.look is CellStyle.ASIDE:
        return 1
    # A line stops at a word's end, which wastes more of a narrow column.
    length = (column.width - 1) * (0.9 if column.width < 40 else 1.05)
    return sum([int(len(line) / length) + 1 for line in text.split("\n")])


def name_pages(sheet: Any, matter: str) -> None:
    sheet.set_header(f"&L{_inert(matter)[:100].replace('&', '&&')}&R&A")
    sheet.set_footer("&RPage &P of &N")


def _inert(text: str) -> str:
    """Adds a space to a string wrapped in <r>, which XlsxWriter would take for its own XML."""
    text = cell_text(text)
    return f"{text} " if text.endswith("</r>") else text
