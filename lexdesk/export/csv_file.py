"""CSV that Excel opens rightly."""

import csv
import re
from functools import lru_cache
from itertools import chain
from pathlib import Path

from lexdesk.export import table
from lexdesk.export.selection import FINDINGS_AT_ONCE, Selection
from lexdesk.export.worded_answer import WordedAnswer

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\n]")


def write(selection: Selection, path: Path) -> None:
    worded = lru_cache(FINDINGS_AT_ONCE)(_worded)
    # Without the byte order mark, Excel reads UTF-8 as the system's own code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, _headings(selection)))
        for item in selection.items():
            answers, reviewed, notes = zip(((), "", ""), *map(worded, item.findings), strict=True)
            source = item.contract.source
            first = (source.name, *table.about_file(item), *table.counterparty(selection, item))
            last = (table.joined("; ", reviewed), table.joined("\n", notes), str(source))
            writer.writerow(chain(map(_inert, first), *answers, map(_inert, last)))


def _headings(selection: Selection) -> list[str]:
    headings = ["File", "File status", "Remarks", "Pages", *["Counterparty"] * (selection.counterparties is not None)]
    for field in selection.fields:
        headings += [field.label, *[f"{field.label}: details"] * table.has_details_column(field)]
    return [*headings, "Reviewed", "Notes", "Path"]


def _worded(finding: WordedAnswer) -> tuple[tuple[str, ...], str, str]:
    answer = _inert(finding.measure or finding.words)
    cells = (
        (answer, finding.details_line and _inert(finding.details_line))
        if table.has_details_column(finding.field)
        else (answer,)
    )
    return cells, table.reviewed(finding), table.noted(finding)


def _inert(value: object) -> str:
    text = table.cell_text(str(value))
    return f"'{text}" if _FORMULA.match(text) else text
