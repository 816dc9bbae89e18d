"""A workbook: a sheet of contracts, and a sheet of quotations."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from lexdesk.core.answer import Status
from lexdesk.core.display import NO_VALUE, STATE_WORDS
from lexdesk.core.errors import ExportError
from lexdesk.core.records import Cell
from lexdesk.export import table
from lexdesk.export.quotations import quotations
from lexdesk.export.selection import Item, Selection
from lexdesk.export.table import Column, Entry, Money
from lexdesk.export.wording import details_line, remarks, review_words

_QUOTATION_COLUMNS = (
    Column("File", 32),
    Column("Field", 24),
    Column("Answer", 18),
    Column("Review", 13),
    Column("Section", 10),
    Column("Page", 7),
    Column("Quotation", 60),
    Column("Whole clause", 90),
    Column("Details", 30),
    Column("Note", 30),
    Column("Remarks", 30),
    Column("Path", 60),
)
_MOST_ROWS = 1_048_576
_HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#26415E", "text_wrap": True, "valign": "vcenter"}
_LOOKS: dict[Status | str | None, dict[str, object]] = {
    Status.POSSIBLE: {"bg_color": "#FFF2CC"},
    Status.UNKNOWN: {"bg_color": "#E7E6E6", "italic": True},
    Status.NOT_FOUND: {"font_color": "#6B6B6B"},
    "verified": {"bg_color": "#E2EFDA"},
}


def write(selection: Selection, path: Path) -> None:
    # Rows go to scratch files to spare memory. Those hold contract text, so they stay out of the temporary folder.
    with TemporaryDirectory(prefix=".lexdesk-", dir=path.parent) as scratch:
        try:
            with Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book:
                book.set_properties({"title": "Contracts", "author": "LexDesk"})
                contracts = _Sheet(book, "Contracts", table.columns(selection), wraps=False)
                quoted = _Sheet(book, "Quotations", _QUOTATION_COLUMNS, wraps=True)
                for item in selection.items(with_analysis=True):
                    contracts.add(table.row(selection, item))
                    for row in _quotation_rows(item):
                        quoted.add(row)
                contracts.add_filter()
                quoted.add_filter()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps


def _quotation_rows(item: Item) -> Iterator[list[Entry]]:
    name, about = item.contract.source.name, (remarks(item.contract), str(item.contract.source))
    if item.analysis is None:
        yield list(map(Entry, (name, "All fields", STATE_WORDS[item.contract.state], *[""] * 7, *about)))
        return
    for finding in item.findings:
        cell = finding.cell
        if finding.is_own or (cell.status is Status.NOT_FOUND and not (cell.verdict or cell.note or cell.lapsed)):
            continue
        head = [
            Entry(name),
            Entry(finding.field.label),
            Entry(table.answer_value(finding), cell),
            Entry(review_words(cell)),
        ]
        tail = (details_line(finding.details), cell.note, *about)
        middles: list[tuple[table.Value, ...]] = [
            (quotation.section, quotation.page, "(continued)" if part else quotation.text, text)
            for quotation in quotations(item.analysis, finding)
            for part, text in enumerate(_cellfuls(quotation.clause_text))
        ]
        for middle in middles or [("", "", "", "")]:
            yield [*head, *map(Entry, (*middle, *tail))]


def _cellfuls(text: str) -> list[str]:
    """A clause too long for one cell goes on in further rows, so that none of it is lost."""
    if len(text) <= table.LONGEST_CELL:
        return [text]
    return textwrap.wrap(text, table.LONGEST_CELL, replace_whitespace=False, break_on_hyphens=False)


class _Sheet:
    def __init__(self, book: Workbook, name: str, columns: Sequence[Column], wraps: bool) -> None:
        self._sheet = book.add_worksheet(name)
        self._last_row, self._last_column = 0, len(columns) - 1
        plain = {"valign": "top", "align": "left", "text_wrap": wraps}
        self._format = cache(
            lambda look, number_format: book.add_format(plain | _LOOKS.get(look, {}) | {"num_format": number_format})
        )
        header = book.add_format(_HEADER)
        self._sheet.set_row(0, 32)
        for at, column in enumerate(columns):
            self._sheet.set_column(at, at, column.width)
            self._sheet.write_string(0, at, _inert(column.title), header)
        self._sheet.freeze_panes(1, 1)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # section 8.10 is not 8.1
        self._sheet.set_landscape()
        self._sheet.repeat_rows(0)

    def add(self, row: Sequence[Entry]) -> None:
        self._last_row += 1
        if self._last_row == _MOST_ROWS:
            raise ExportError("That is more rows than a sheet can hold. Export fewer contracts or fields at a time.")
        for at, (value, cell) in enumerate(row):
            if isinstance(value, date):
                self._sheet.write_datetime(self._last_row, at, value, self._looking(cell, "d mmm yyyy"))
            elif isinstance(value, Money):
                sign = f'"{value.currency} "' if value.currency else ""
                figures = "#,##0" if value.amount == int(value.amount) else "#,##0.00"
                self._sheet.write_number(self._last_row, at, float(value.amount), self._looking(cell, sign + figures))
            elif isinstance(value, int):
                self._sheet.write_number(self._last_row, at, value, self._looking(cell, "0"))
            elif cell and value == NO_VALUE:
                self._sheet.write_string(self._last_row, at, value, self._format(Status.POSSIBLE, "General"))
            elif value:
                self._sheet.write_string(self._last_row, at, _inert(value), self._looking(cell, "General"))

    def add_filter(self) -> None:
        self._sheet.autofilter(0, 0, self._last_row, self._last_column)

    def _looking(self, cell: Cell | None, number_format: str) -> Any:
        return self._format(cell and ("verified" if cell.verdict else cell.status), number_format)


def _inert(text: str) -> str:
    """XlsxWriter takes any string wrapped in <r> for its own XML."""
    text = table.cell_text(text)
    return f"{text} " if text.endswith("</r>") else text
