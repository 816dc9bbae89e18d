"""A sheet of a workbook, written a row at a time."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from lexdesk.core.errors import ExportError
from lexdesk.export.finding import Money
from lexdesk.export.table import cell_text

_MOST_ROWS = 1_048_576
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


Value = StyledValue | str | int


class SheetWriter:
    def __init__(self, book: Workbook, name: str, columns: Sequence[SheetColumn], printed: int, matter: str) -> None:
        """The first `printed` columns go on paper."""
        self.name, self.last_row = name, 0
        self._sheet, self._columns, self._printed = book.add_worksheet(name), columns, printed
        plain = {"valign": "top", "align": "left", "indent": 1, "text_wrap": True} | _RULE
        self._format = cache(lambda look, **more: book.add_format(plain | _LOOKS.get(look, {}) | more))
        self._formats = [self._format(column.look) for column in columns]
        # A line stops at a word's end, which wastes more of a narrow column.
        self._line_lengths = [(column.width - 1) * (0.9 if column.width < 40 else 1.05) for column in columns]
        header = book.add_format(plain | _HEADER)
        self._sheet.set_row(0, 41)
        for at, column in enumerate(columns):
            self._sheet.set_column(at, at, column.width, self._formats[at])
            self._sheet.write_string(0, at, _inert(column.title), header)
        self._sheet.freeze_panes(1, 1)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # section 8.10 is not 8.1
        self._set_up_pages(matter)

    def add(self, row: Iterable[Value]) -> None:
        self.last_row += 1
        if self.last_row == _MOST_ROWS:
            raise ExportError("That is more rows than a sheet can hold. Export fewer contracts or fields at a time.")
        lines = 1.0
        for at, value in enumerate(row):
            if not value:
                continue
            if isinstance(value, int):
                self._sheet.write_number(self.last_row, at, value, self._formats[at])
                continue
            text, form = (value, self._formats[at]) if isinstance(value, str) else (value[0], self._format(value[1]))
            if isinstance(text, str):
                self._sheet.write_string(self.last_row, at, _inert(text), form)
                if len(text) > self._line_lengths[at] or "\n" in text:
                    lines = max(lines, self._lines(at, text))
            elif isinstance(value, StyledValue):
                self._write_measure(at, text, value.look, value.after)
        # Not every program fits a row to its text when it opens the file.
        self._sheet.set_row(self.last_row, min(_LINE_HEIGHT * lines + 5, _TALLEST_ROW))

    def link(self, at: int, text: str, sheet: str, row: int) -> None:
        """From the last row to a row of another sheet."""
        self._sheet.write_url(self.last_row, at, f"internal:'{sheet}'!A{row + 1}", self._formats[at], text)

    def annotate(self, at: int, text: str) -> None:
        """A note that shows while the pointer rests on a cell of the last row."""
        lines = sum(len(line) // 70 + 1 for line in text.splitlines())
        box = {"width": 480, "height": 17 * lines + 14, "font_name": "Calibri", "font_size": 10, "author": "LexDesk"}
        self._sheet.write_comment(self.last_row, at, _inert(text), box)

    def finish(self) -> None:
        self._sheet.autofilter(0, 0, self.last_row, len(self._columns) - 1)
        self._sheet.print_area(0, 0, self.last_row, self._printed - 1)

    def _lines(self, at: int, text: str) -> int:
        if self._columns[at].look is CellStyle.ASIDE:
            return 1
        return sum(int(len(line) / self._line_lengths[at]) + 1 for line in text.split("\n"))

    def _write_measure(self, at: int, value: date | Money, look: CellStyle, after: str) -> None:
        if isinstance(value, date):
            pattern = f'd mmm yyyy"{after}"' if after else "d mmm yyyy"
            shown = self._format(look, num_format=pattern, text_wrap=False, shrink=True)
            self._sheet.write_datetime(self.last_row, at, value, shown)
        else:
            sign = f'"{value.currency} "' if value.currency else ""
            figures = "#,##0" if value.amount == int(value.amount) else "#,##0.00"
            shown = self._format(look, num_format=sign + figures, align="right")
            self._sheet.write_number(self.last_row, at, float(value.amount), shown)

    def _set_up_pages(self, matter: str) -> None:
        self._sheet.set_landscape()
        self._sheet.set_margins(0.4, 0.4, 0.7, 0.7)
        self._sheet.repeat_rows(0)
        self._sheet.repeat_columns(0)
        self._sheet.fit_to_pages(sum(column.width for column in self._columns[: self._printed]) // _PAGE_WIDTH + 1, 0)
        self._sheet.print_across()
        name_pages(self._sheet, matter)


def name_pages(sheet: Any, matter: str) -> None:
    sheet.set_header(f"&L{_inert(matter)[:100].replace('&', '&&')}&R&A")
    sheet.set_footer("&RPage &P of &N")


def _inert(text: str) -> str:
    """XlsxWriter takes any string wrapped in <r> for its own XML."""
    text = cell_text(text)
    return f"{text} " if text.endswith("</r>") else text
