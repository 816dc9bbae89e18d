"""Printed page numbers, wherever on the sheet they fall."""

import re
from typing import NamedTuple

from lexdesk.sections.numbering import ROMAN
from lexdesk.sections.rows import Row

_ALONE = re.compile(
    r"[-–—~(\[ ]*(?:(?i:page|pg\.?) ?[-:]? ?)?(?P<series>(?:[A-Z][A-Za-z]*\.? )?[A-Z\d]{1,4} ?[-–] ?)??"
    r"(?P<value>\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?(?P<total>\d{1,3}))?(?: ?\| ?P ?a ?g ?e)?[-–—~)\]. ]*"
)
_AMONG_WORDS = re.compile(r"\b(?:Page|PAGE|page) (?P<value>\d{1,3})(?: (?:of|OF) (?P<total>\d{1,3}))?\b")
_NEIGHBOURS = 6  # stray figures, as in a table, that may stand between two page numbers
_LEAST_LINES_APART = 4


class PageNumber(NamedTuple):
    row: Row
    series: str  # "A-" in "A-3"
    value: int
    total: int | None
    alone: bool  # nothing else is on the line


def page_number(row: Row) -> PageNumber | None:
    if row.word_count <= 7 and (match := _ALONE.fullmatch(row.text)):
        numeral = ROMAN.get(match["value"])
        if numeral or match["value"].isdigit():
            series = (match["series"] or "").replace(" ", "") + ("i" if numeral else "")
            return PageNumber(row, series, numeral or int(match["value"]), _total(match), alone=True)
    if ("age " in row.text or "AGE " in row.text) and (match := _AMONG_WORDS.search(row.text)):
        return PageNumber(row, "", int(match["value"]), _total(match), alone=False)
    return None


def in_sequence(numbers: list[PageNumber]) -> set[int]:
    """The lines whose number is one more or less than that of a line a page or so away."""
    found: set[int] = set()
    for position, number in enumerate(numbers):
        for later in numbers[position + 1 : position + 1 + _NEIGHBOURS]:
            apart = later.row.page > number.row.page or later.row.index - number.row.index > _LEAST_LINES_APART
            alike = later.series == number.series and later.row.text.endswith(".") == number.row.text.endswith(".")
            if apart and alike and later.value == number.value + 1:
                found.update((number.row.index, later.row.index))
                break
    return found


def _total(match: re.Match[str]) -> int | None:
    return int(match["total"]) if match["total"] else None
