"""A register: a sheet of contracts with their answers first, a sheet of quotations, and a key."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from xlsxwriter import Workbook

from lexdesk.core.answer import Status
from lexdesk.core.dates import spell_date
from lexdesk.core.display import STATE_WORDS, count_of, format_date, lacks_value
from lexdesk.core.fields import Field, Group, ValueType
from lexdesk.export import table
from lexdesk.export.answer_text import KEY, remarks
from lexdesk.export.quotations import Quotation, own_quotations, quotations
from lexdesk.export.selection import FINDINGS_AT_ONCE, Item, Selection
from lexdesk.export.sheet_rows import SheetRows, save_with_rows
from lexdesk.export.sheet_writer import (
    LINK_TEXT,
    CellStyle,
    CellValue,
    SheetColumn,
    SheetWriter,
    StyledValue,
    name_pages,
)
from lexdesk.export.worded_answer import Money, WordedAnswer
from lexdesk.store import contents

_TYPEFACE = {"font_name": "Arial", "font_size": 10}
_OPTIONS = {"in_memory": True, "default_format_properties": _TYPEFACE}
MOST_NOTES = 40_000  # contracts times fields; Excel is slow to open more
_MOST_LINKS = 65_530  # on a sheet
_LONGEST_NOTE = 1_500
_WIDTHS = {ValueType.FLAG: 14, ValueType.DATE: 19, ValueType.DURATION: 17, ValueType.SUM: 15, ValueType.NAMES: 28}
_SHORT_TEXTS, _LONG_TEXTS = ("signature_status",), ("purpose", "notice_address", "liability_cap")
_LOOKS = {Status.POSSIBLE: CellStyle.DOUBTFUL, Status.UNKNOWN: CellStyle.UNREAD, Status.NOT_FOUND: CellStyle.MUTED}
_KEY_LOOKS = {
    "No": "#E2EFDA",
    "Possible": "#FFF2CC",
    "See clause": "#FFF2CC",
    "Not known": "#FFF2CC",
    "Unknown (unread)": "#E7E6E6",
}
_QUOTATION_COLUMNS = (
    SheetColumn("File", 26),
    SheetColumn("Field", 18),
    SheetColumn("Answer", 22),
    SheetColumn("Review", 14),
    SheetColumn("Section", 10),
    SheetColumn("Page", 7),
    SheetColumn("Quotation", 52),
    SheetColumn("Whole clause", 80),
    *(SheetColumn(title, 70, CellStyle.MUTED) for title in ("Details", "Note")),
    *(SheetColumn(title, 40, CellStyle.ASIDE) for title in ("Remarks", "Path")),
)


def write(selection: Selection, path: Path) -> None:
    # Rows go to scratch files to spare memory. Those hold contract text, so they stay out of the temporary folder.
    with TemporaryFile(dir=path.parent) as contract_rows, TemporaryFile(dir=path.parent) as quotation_rows:
        book = Workbook(frame := BytesIO(), _OPTIONS)
        book.set_properties({"title": table.cell_text(selection.matter)[:255], "author": "LexDesk"})
        register = _Register(book, selection, contract_rows, quotation_rows)
        for item, own in selection.results(own_quotations, contents.fetch_for_quoting):
            register.add(item, own)
        rows = register.finish()
        _write_key(book, selection, register.has_notes)
        book.close()
        save_with_rows(frame, rows, path)


class _Register:
    def __init__(
        self, book: Workbook, selection: Selection, contract_rows: IO[bytes], quotation_rows: IO[bytes]
    ) -> None:
        self._selection, fields = selection, selection.fields
        self._names = selection.row_names()
        self._answer = lru_cache(FINDINGS_AT_ONCE)(_answer)
        self._sums = [at for at, field in enumerate(fields) if field.value_type is ValueType.SUM]
        self._detailed = [at for at, field in enumerate(fields) if table.has_details_column(field)]
        self._verifiable = [at for at, field in enumerate(fields) if field.group is not Group.OWN]
        self.has_notes = len(selection.contracts) * len(fields) <= MOST_NOTES
        naming = [SheetColumn("Parties and title", 36, CellStyle.NAME), SheetColumn("File", 30, CellStyle.MUTED)]
        naming += [SheetColumn("Counterparty", 26)] * (selection.counterparties is not None)
        printed = [*naming, *map(_column, fields), SheetColumn("Answers verified", 11), SheetColumn("Remarks", 48)]
        rest = [SheetColumn("Quotations", 13, CellStyle.LINK), SheetColumn("File status", 12), SheetColumn("Pages", 8)]
        rest += [SheetColumn(f"{fields[at].label}: currency", 12, CellStyle.MUTED) for at in self._sums]
        rest += [SheetColumn(f"{fields[at].label}: details", 30, CellStyle.ASIDE) for at in self._detailed]
        rest += [SheetColumn(title, 40, CellStyle.ASIDE) for title in ("Reviewed", "Notes", "Path")]
        self._first_answer, self._link_at = len(naming), len(printed)
        self._contracts = SheetWriter(
            book, "Contracts", [*printed, *rest], len(printed), selection.matter, contract_rows
        )
        self._quoted = SheetWriter(book, "Quotations", _QUOTATION_COLUMNS, 8, selection.matter, quotation_rows)

    def add(self, item: Item, own: dict[str, list[Quotation]]) -> None:
        row, first = self._contracts.last_row + 1, self._quoted.last_row + 1
        source = item.contract.source
        name, about = source.name, (remarks(item.contract), str(source))
        if not item.was_read:
            self._quoted.add((name, "All fields", STATE_WORDS[item.contract.state], *[""] * 7, *about))
        for at, finding in enumerate(item.findings if item.was_read else (), self._first_answer):
            if finding.is_plainly_absent or finding.is_own:
                continue
            quoted = own.get(finding.field.id) or quotations(self._selection, item, finding)
            head = (name, finding.field.label, self._answer(finding), finding.review)
            for middle in list(_quotation_cells(quoted)) or [("", "", "", "")]:
                self._quoted.add((*head, *middle, finding.details_line, finding.cell.note, *about))
            if self.has_notes and (note := _note(finding, quoted)):
                self._contracts.annotate(row, at, note)
        if has_link := self._quoted.last_row >= first and row <= _MOST_LINKS:
            self._contracts.link(row, self._link_at, self._quoted.name, first)
        self._contracts.add(self._row(item, has_link))

    def finish(self) -> list[SheetRows]:
        self._contracts.finish()
        self._quoted.finish()
        return [self._contracts.rows, self._quoted.rows]

    def _row(self, item: Item, has_link: bool) -> list[CellValue]:
        findings, source = item.findings, item.contract.source
        state, remark, pages = table.about_file(item)
        verified = sum(findings[at].cell.verdict is not None for at in self._verifiable)
        return [
            self._names.get(item.contract.id, source.name),
            source.name,
            *table.counterparty(self._selection, item),
            *map(self._answer, findings),
            f"{verified} of {len(self._verifiable)}" if item.was_read else "",
            remark if item.was_read else f"{state}. {remark}".strip(),
            *(LINK_TEXT * has_link, state, pages),
            *(money.currency if isinstance(money := findings[at].measure, Money) else "" for at in self._sums),
            *(findings[at].details_line for at in self._detailed),
            table.joined("; ", map(table.reviewed, findings)),
            table.joined("\n", (table.noted(one) for one in findings if not one.is_plainly_absent)),
            str(source),
        ]


def _column(field: Field) -> SheetColumn:
    if field.id in _LONG_TEXTS:
        return SheetColumn(field.label, 52)
    is_short = field.choices or field.id in _SHORT_TEXTS or field.value_type is ValueType.PLACES
    return SheetColumn(field.label, _WIDTHS.get(field.value_type, 17 if is_short or field.group is Group.OWN else 30))


def _answer(finding: WordedAnswer) -> CellValue:
    cell, measure = finding.cell, finding.measure
    if finding.is_disputed or lacks_value(finding.field, cell.status, cell.values):
        look = CellStyle.DOUBTFUL
    else:
        look = CellStyle.VERIFIED if cell.verdict else _LOOKS.get(cell.status, CellStyle.PLAIN)
    after = finding.whole_words.removeprefix(format_date(measure)) if isinstance(measure, date) else ""
    return StyledValue(measure or finding.whole_words, look, after) if finding.whole_words else ""


def _quotation_cells(quoted: Sequence[Quotation]) -> Iterator[tuple[CellValue, ...]]:
    for quotation in quoted:
        for part, text in enumerate(_cellfuls(quotation.clause_text)):
            yield quotation.section, quotation.page, "(continued)" if part else quotation.text, text


def _cellfuls(text: str) -> list[str]:
    """A clause too long for one cell goes on in further rows, so that none of it is lost."""
    if len(text) <= table.LONGEST_CELL:
        return [text]
    return textwrap.wrap(text, table.LONGEST_CELL, replace_whitespace=False, break_on_hyphens=False)


def _note(finding: WordedAnswer, quoted: Sequence[Quotation]) -> str:
    """The whole clause where it fits, so that no exception is out of sight."""
    lines = [*finding.details_in_words, finding.cell.note and f"Note: {finding.cell.note}"]
    passages = [f"{one.citation}: “{one.clause_text}”" for one in quoted]
    if sum(map(len, passages)) > _LONGEST_NOTE:
        text = textwrap.shorten(quoted[0].text, _LONGEST_NOTE, placeholder=" …")
        passages = [f"{quoted[0].citation}: “{text}”", "There is more: see the sheet Quotations."]
    return table.joined("\n\n", (*passages, table.joined("\n", lines)))


def _write_key(book: Workbook, selection: Selection, has_notes: bool) -> None:
    sheet, plain = book.add_worksheet("Key"), {"valign": "vcenter"}
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 20)
    sheet.set_column(1, 1, 115, book.add_format(plain))
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)
    name_pages(sheet, selection.matter)
    title = table.joined(": ", (selection.matter, "contract register" if selection.matter else "Contract register"))
    sheet.write_string(0, 0, f"{table.cell_text(title)} ", book.add_format({"bold": True, "font_size": 16}))
    sheet.write_string(1, 0, f"{count_of(len(selection.contracts), 'contract')}, as of {spell_date(date.today())}")
    pointing = "Rest the pointer on an answer to read its clause. " * has_notes
    key = {
        "Green": "A reviewer has verified the answer. Any other was extracted by software, and may be wrong.",
        **KEY,
        "Not known": "The date can't be worked out from the contract. Its details, further right, say why.",
        "Quotations": f"{pointing}The sheet Quotations has each clause in full, with its section and page.",
        "Sums": "Each is in its own currency, which has a column further right. Filter by that before adding up.",
    }
    for row, (words, meaning) in enumerate(key.items(), 3):
        fill = _KEY_LOOKS.get("No" if words == "Green" else words, "#FFFFFF")
        sheet.write_string(row, 0, words, book.add_format(plain | {"bold": True, "bg_color": fill}))
        sheet.write_string(row, 1, meaning)
        sheet.set_row(row, 20)
