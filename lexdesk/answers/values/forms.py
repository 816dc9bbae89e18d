"""Entries in forms and tables, where a label stands before or above its value."""

import re
from collections.abc import Iterator
from itertools import islice

from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.document import Span

_CELL = re.compile(r"[^\t\n]{1,160}")
_COLUMN_SLACK = 12  # points
_MOST_ENTRIES = 20


def label(pattern: str) -> re.Pattern[str]:
    """Matches the label where it begins a line or a cell, with its colon or the gap after it."""
    return re.compile(
        rf"(?im)(?:\d{{1,2}}(?:\.\d{{1,2}})?\.? |[a-z]\. )?\"?(?P<label>(?=(?-i:[A-Z]))(?:{pattern}))\"?"
        r"(?: ?\([^()\n]{1,30}\))?(?: ?:[ \t]?| [-–] |\t|$| (?=\d))"
    )


def entries(wording: Wording, labelled: re.Pattern[str]) -> Iterator[tuple[Range, list[Range]]]:
    """Each label, with the cells that may hold its value: the one beside it, then the one beneath it."""
    matches = (labelled.match(wording.layout, start) for start in wording.label_starts)
    for match in islice(filter(None, matches), _MOST_ENTRIES):
        name = Range(*match.span("label"))
        beside = _CELL.match(wording.layout, match.end())
        cells = [Range(*beside.span())] if beside else []
        if not beside or ":" not in match[0]:
            cells += _beneath(wording, name)
        yield name, cells


def _beneath(wording: Wording, name: Range) -> list[Range]:
    document = wording.document
    box = document.boxes_of(wording.spans_of(name))[0]
    line = int(document.words_in(wording.spans_of(name)[0])["line"][0])
    for below in document.lines[line + 1 : line + 2]:
        words = document.words[below.first_word : below.end_word]
        words = words[(words["x1"] > box.x0 - _COLUMN_SLACK) & (words["x0"] < box.x1 + _COLUMN_SLACK)]
        if len(words):
            start = wording.range_of(Span(int(words["start"][0]), int(words["end"][0]))).start
            start = max(wording.layout.rfind("\t", 0, start), wording.layout.rfind("\n", 0, start)) + 1
            if start > name.end and (cell := _CELL.match(wording.layout, start)):
                return [Range(*cell.span())]
    return []
