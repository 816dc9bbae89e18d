"""A row for each contract, as CSV and as the first sheet of a workbook have it."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from lexdesk.core.answer import Status
from lexdesk.core.display import STATE_WORDS
from lexdesk.core.fields import PERPETUAL, Group, ValueType
from lexdesk.core.records import Cell
from lexdesk.core.sums import sum_parts
from lexdesk.export.selection import Finding, Item, Selection
from lexdesk.export.wording import answer_words, details_line, remarks, review_words, writable

# Excel holds 32,767 UTF-16 units in a cell, and one character may take two.
LONGEST_CELL = 16_000
_FIRST_EXCEL_YEAR = 1901
_CUT = " […cut short]"


class Money(NamedTuple):
    currency: str
    amount: Decimal

    def __str__(self) -> str:
        return f"{self.currency} {self.amount}".strip()


Value = str | int | date | Money


class Column(NamedTuple):
    title: str
    width: int


class Entry(NamedTuple):
    value: Value
    cell: Cell | None = None  # where the value is an answer


def columns(selection: Selection) -> list[Column]:
    listed = [Column("File", 40), Column("File status", 12), Column("Remarks", 24), Column("Pages", 8)]
    if selection.counterparties is not None:
        listed.append(Column("Counterparty", 36))
    for field in selection.fields:
        listed.append(Column(field.label, 36 if field.value_type in (ValueType.TEXT, ValueType.NAMES) else 18))
        if field.value_type is not ValueType.FLAG and field.group is not Group.OWN:
            listed.append(Column(f"{field.label}: details", 24))
    return [*listed, Column("Reviewed", 30), Column("Notes", 30), Column("Path", 60)]


def row(selection: Selection, item: Item) -> list[Entry]:
    contract = item.contract
    about = (contract.source.name, STATE_WORDS[contract.state], remarks(contract), contract.pages or "")
    entries = list(map(Entry, about))
    if selection.counterparties is not None:
        entries.append(Entry("; ".join(selection.counterparties.get(contract.id, ()))))
    reviewed, notes = [], []
    for finding in item.findings:
        label, details = finding.field.label, details_line(finding.details)
        entries.append(Entry(answer_value(finding), finding.cell))
        if finding.field.value_type is not ValueType.FLAG and not finding.is_own:
            entries.append(Entry(details))
        elif details:
            notes.append(f"{label}: {details}")
        if finding.cell.verdict or finding.cell.lapsed:
            reviewed.append(f"{label}: {review_words(finding.cell).lower()}")
        if finding.cell.note:
            notes.append(f"{label}: {finding.cell.note}")
    return [*entries, Entry("; ".join(reviewed)), Entry("\n".join(notes)), Entry(str(contract.source))]


def answer_value(finding: Finding) -> Value:
    """Only a date or a sum that was found is a bare one, so that nobody sorts or calculates with a doubtful one."""
    field, cell = finding.field, finding.cell
    if field.value_type is ValueType.SUM and len(cell.values) == 1 and cell.status is Status.FOUND:
        return Money(*sum_parts(cell.values[0]))
    is_one_date = field.value_type is ValueType.DATE and len(cell.values) == 1 and cell.values != (PERPETUAL,)
    if (
        is_one_date
        and cell.status is Status.FOUND
        and (day := date.fromisoformat(cell.values[0])).year >= _FIRST_EXCEL_YEAR
    ):
        return day
    return answer_words(field, cell.status, cell.values, cell.reads_as)


def cell_text(text: str) -> str:
    return writable(text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - len(_CUT)] + _CUT)
