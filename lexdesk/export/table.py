"""A row for each contract, under the headings that CSV and a workbook share."""

from collections.abc import Iterable

from lexdesk.core.answer import Status
from lexdesk.core.display import STATE_WORDS
from lexdesk.core.fields import PARTIES, Field, Group, ValueType
from lexdesk.export.answer_text import remarks, writable
from lexdesk.export.selection import Item, Selection
from lexdesk.export.worded_answer import WordedAnswer

# Excel holds 32,767 UTF-16 units in a cell, and one character may take two.
LONGEST_CELL = 16_000
_CUT = " […cut short]"


def has_details_column(field: Field) -> bool:
    """A yes/no field has no such column: its few details go under Notes."""
    return field.value_type is not ValueType.FLAG and field.group is not Group.OWN


def about_file(item: Item) -> tuple[str, str, int | str]:
    """The cells under File status, Remarks and Pages."""
    contract = item.contract
    return STATE_WORDS[contract.state], remarks(contract), contract.pages or ""


def counterparty(selection: Selection, item: Item) -> list[str]:
    """The Counterparty cell, or no cell if the table has no such column."""
    if selection.counterparties is None:
        return []
    names = "; ".join(selection.counterparties.get(item.contract.id, ()))
    parties = next(one.cell for one in item.findings if one.field.id == PARTIES)
    return [f"Possible: {names}" if names and parties.status is Status.POSSIBLE else names]


def reviewed(finding: WordedAnswer) -> str:
    """Its line under Reviewed, if any."""
    is_told = finding.cell.verdict or finding.cell.lapsed or finding.is_disputed
    return f"{finding.field.label}: {finding.review.lower()}" if is_told else ""


def noted(finding: WordedAnswer) -> str:
    """Its lines under Notes, if any."""
    lines = ("" if has_details_column(finding.field) else finding.details_line, finding.cell.note)
    return joined("\n", (line and f"{finding.field.label}: {line}" for line in lines))


def joined(separator: str, parts: Iterable[str]) -> str:
    return separator.join(filter(None, parts))


def cell_text(text: str) -> str:
    return writable(text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - len(_CUT)] + _CUT)
