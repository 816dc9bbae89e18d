"""JSON Lines: the lines of `extract --json`, with what people entered."""

from pathlib import Path

from lexdesk.core.analysis import Outcome, ReadStatus
from lexdesk.core.records import FileState
from lexdesk.export.record import column_record, json_line, outcome_record
from lexdesk.export.selection import Item, Selection
from lexdesk.store import contents


def write(selection: Selection, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(line for _, line in selection.results(_line, contents.fetch))


def _line(item: Item) -> bytes:
    cells = {finding.field.id: finding.cell for finding in item.findings}
    record = outcome_record(_outcome(item), cells.keys(), cells)
    record["fields"] |= {one.field.id: column_record(one.cell) for one in item.findings if one.is_own}
    return json_line(record)


def _outcome(item: Item) -> Outcome:
    contract = item.contract
    if item.analysis is not None:
        is_partial = contract.state is FileState.PARTIAL or item.analysis.document.is_partly_read
        status = ReadStatus.PARTIAL if is_partial else ReadStatus.OK
        return Outcome(contract.source, status, contract.message, item.digest, item.analysis)
    status = ReadStatus.LOCKED if contract.state is FileState.LOCKED else ReadStatus.UNREADABLE
    return Outcome(contract.source, status, contract.message or "It has not been analysed yet.")
