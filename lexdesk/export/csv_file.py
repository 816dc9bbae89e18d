"""CSV that Excel opens rightly."""

import csv
import re
from pathlib import Path

from lexdesk.export import table
from lexdesk.export.selection import Selection

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\n]")


def write(selection: Selection, path: Path) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the system's own code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_inert(column.title) for column in table.columns(selection))
        for item in selection.items(with_analysis=False):
            writer.writerow(_inert(str(entry.value)) for entry in table.row(selection, item))


def _inert(text: str) -> str:
    text = table.cell_text(text)
    return f"'{text}" if _FORMULA.match(text) else text
