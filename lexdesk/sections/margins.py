"""The lines that might be headers or footers, and the evidence about each."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

from lexdesk.sections.page_numbers import PageNumber, in_sequence, page_number
from lexdesk.sections.rows import Row
from lexdesk.sections.wording import FORM_LABEL

# What filing systems, signing services and word processors stamp on pages.
STAMP = re.compile(
    r"Source: .+\d{4}$|(?i:docusign envelope id|envelope id:|<page>|table of contents$|(?:©|copyright ©?) ?\d{4})"
)
_REDACTION = re.compile(r"[\[(]? ?\*[][*()%$ .,;]*")
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
_EDGE_LINES = 3
_LONGEST_BAND = 9  # lines in a repeated legend
_LEAST_PAGE_LINES = 15


@dataclass(slots=True)
class Suspect:
    row: Row
    from_top: int  # lines between it and the edge of the sheet
    from_bottom: int
    page_number: PageNumber | None
    counted: bool  # its page number is in sequence
    copies: int  # lines with the same letters
    banded_copies: int  # those of them that only repeated lines part from a page break
    level_copies: int  # those of them at the same height on their page
    banded: bool
    periodic: bool  # its copies are about a page apart
    beside_break: int  # lines from the nearest page number in sequence: negative above it, 0 if none is near


def suspects(rows: list[Row]) -> list[Suspect]:
    numbers = {row.index: number for row in rows if (number := page_number(row))}
    counted = in_sequence(list(numbers.values()))
    keys = [b"#" if row.index in numbers and numbers[row.index].alone else _letters(row.text) for row in rows]
    copies: dict[bytes, list[Row]] = defaultdict(list)
    for key, row in zip(keys, rows, strict=True):
        copies[key].append(row)
    periodic = {key for key, alike in copies.items() if len(alike) > 2 and _a_page_apart(alike)}

    pages = [[row.index for row in page] for _, page in groupby(rows, lambda row: row.page)]
    outward = [(page[0], 1) for page in pages] + [(page[-1], -1) for page in pages]
    outward += [(index, step) for index in counted for step in (1, -1)]
    banded = set()
    for start, step in outward:
        for index in range(start, start + step * _LONGEST_BAND, step):
            if not 0 <= index < len(rows) or (len(copies[keys[index]]) < 2 and index not in numbers):
                break
            banded.add(index)
    banded_copies = Counter(keys[index] for index in banded)
    beside = {index + step: step for step in (-2, 2, -1, 1) for index in counted}

    found, heights = [], {}
    for page in pages:
        for index in page:
            row, key = rows[index], keys[index]
            from_top, from_bottom = index - page[0], page[-1] - index
            at_edge = min(from_top, from_bottom) < _EDGE_LINES
            if _is_never_furniture(row):
                continue
            if at_edge or index in banded or index in numbers or key in periodic or STAMP.match(row.text):
                if key not in heights:
                    heights[key] = Counter(_height(copy) for copy in copies[key])
                level = sum(heights[key][_height(row) + step] for step in (-1, 0, 1))
                evidence = (len(copies[key]), banded_copies[key], level, index in banded, key in periodic)
                number = numbers.get(index)
                found.append(
                    Suspect(row, from_top, from_bottom, number, index in counted, *evidence, beside.get(index, 0))
                )
    return found


def _is_never_furniture(row: Row) -> bool:
    """Redactions and signature lines repeat at the ends of pages, but belong to the contract."""
    return _REDACTION.fullmatch(row.text) is not None or FORM_LABEL.match(row.text) is not None


def _letters(text: str) -> bytes:
    return text.encode().translate(None, _NOT_LETTERS) or text.encode()


def _height(row: Row) -> int:
    return round(row.y0 / 6)


def _a_page_apart(copies: list[Row]) -> bool:
    steps = sorted(later.index - row.index for row, later in pairwise(copies))
    usual = steps[len(steps) // 2]
    return usual >= _LEAST_PAGE_LINES and sum(0.7 * usual <= step <= 1.3 * usual for step in steps) > 0.6 * len(steps)
