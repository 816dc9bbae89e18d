"""The lines that might be headers or footers, and the evidence about each."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

from lexdesk.sections.page_numbers import PageNumber, in_sequence, page_number
from lexdesk.sections.rows import Row
from lexdesk.sections.text_shape import ATTACHMENT, FORM_LABEL, ending, has_verb, is_label

# What filing systems, signing services and word processors stamp on pages.
STAMP = re.compile(
    r"Source: .+\d{4}$|(?i:docusign envelope id|envelope id:|<page>|table of contents$|(?:©|copyright ©?) ?\d{4})"
)
_REDACTION = re.compile(r"[][()%$ .,;…·•]*\*[][*()%$ .,;…·•]*")
_FIGURE = re.compile(r"(?<![\d.])\d{1,3}(?![\d.])")
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
_EDGE_LINES = 3
_TOP_MARGIN, _UPPER_HALF = 110, 400  # points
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
    keys = [b"#" if row.index in numbers and numbers[row.index].alone else _wording(row) for row in rows]
    copies: dict[bytes, list[Row]] = defaultdict(list)
    for key, row in zip(keys, rows, strict=True):
        copies[key].append(row)
    counted.update(row.index for key, alike in copies.items() if key != b"#" and _count_pages(alike) for row in alike)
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
            if at_edge or index in banded or index in numbers or key in periodic or STAMP.match(row.text):
                is_first = index not in counted and (copies[key][0] is row or (index in numbers and from_top == 0))
                if _is_never_furniture(row) or (is_first and _is_heading(row)):
                    continue
                if key not in heights:
                    heights[key] = Counter(_height(copy) for copy in copies[key])
                level = sum(heights[key][_height(row) + step] for step in (-1, 0, 1))
                evidence = (len(copies[key]), banded_copies[key], level, index in banded, key in periodic)
                number = numbers.get(index)
                found.append(
                    Suspect(row, from_top, from_bottom, number, index in counted, *evidence, beside.get(index, 0))
                )
    return found


def finishes_sentence(above: Row, suspect: Suspect) -> bool:
    """Whether the line continues the paragraph above, and so is body text even if it repeats on each page."""
    row = suspect.row
    tight = -row.size < row.y0 - above.y1 < 0.5 * row.size and abs(row.size - above.size) < 0.1 * row.size
    names_page = suspect.counted or (suspect.page_number and not row.text.endswith("."))
    if not tight or names_page or STAMP.match(row.text) or above.word_count < 6:
        return False
    in_paragraph = ending(above.text) in ("minor", "lower") or above.text[0].islower()
    return row.text[0].islower() or (in_paragraph and not suspect.banded)


def _is_never_furniture(row: Row) -> bool:
    """Redactions and signature lines repeat at the ends of pages, but belong to the contract."""
    return _REDACTION.fullmatch(row.text) is not None or FORM_LABEL.match(row.text) is not None


def _wording(row: Row) -> bytes:
    """A line's text without its figures, which vary by page, unless they tell two headings apart."""
    text = row.text.encode()
    if is_label(row.text) or (row.number and not row.number.is_bare):
        return text
    return text.translate(None, _NOT_LETTERS) or text


def _is_heading(row: Row) -> bool:
    """The title on the cover or an exhibit's own heading, which later pages may repeat in their margins."""
    on_cover = row.page == 1 and row.y0 > _TOP_MARGIN and bool(row.whole_style) and row.text.isupper()
    return row.y0 < _UPPER_HALF and (on_cover or is_label(row.text))


def _height(row: Row) -> int:
    return round(row.y0 / 6)


def _count_pages(copies: list[Row]) -> bool:
    """Copies of a running line, in which one figure goes up by one each time."""
    if len(copies) < 3 or copies[0].word_count < 3:
        return False
    figures = [[int(figure) for figure in _FIGURE.findall(row.text)] for row in copies]
    steps = sum(
        later.index - row.index >= _LEAST_PAGE_LINES and [b - a for a, b in zip(*pair, strict=False) if a != b] == [1]
        for (row, later), pair in zip(pairwise(copies), pairwise(figures), strict=True)
    )
    return steps > 0.6 * len(copies) and not has_verb(copies[0].text) and not ATTACHMENT.match(copies[0].text)


def _a_page_apart(copies: list[Row]) -> bool:
    steps = sorted(later.index - row.index for row, later in pairwise(copies))
    usual = steps[len(steps) // 2]
    return usual >= _LEAST_PAGE_LINES and sum(0.7 * usual <= step <= 1.3 * usual for step in steps) > 0.6 * len(steps)
