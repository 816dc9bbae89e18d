"""Checks that a step in reading a page kept the words that it was given."""

import re

from lexdesk.reading.cautions import unread
from lexdesk.reading.page_text import Run

LOST_TEXT = unread("Some of the text")
# Anything shorter may rightly go, as a footnote's mark does, or become a tick or a bullet.
_PRINT = re.compile(r"[A-Za-z]{5,}|\d[\d,./]*\d{3}")


def has_lost_words(before: str, after: str) -> bool:
    """Pieces may have been joined, and marks changed."""
    if before == after or without_spaces(before) == without_spaces(after):
        return False
    return len("".join(_PRINT.findall(after))) < len("".join(_PRINT.findall(before)))


def without_spaces(text: str) -> str:
    return "".join(text.replace(" ", "").split())  # far fewer pieces than by splitting alone


def has_left_out_words(runs: list[Run], lines: list[Run]) -> bool:
    """Words may also have been moved, parted at a blank, or kept once where they were printed twice."""
    whole = set(map(id, lines))  # most lines are runs that were left as they were
    moved = {word.text for run in runs if id(run) not in whole for word in run}
    given = set(map(id, runs))
    changed = moved - {word.text for line in lines if id(line) not in given for word in line}
    text = " ".join([word.text for line in lines for word in line]) if changed else ""
    return any(piece not in text for piece in _PRINT.findall(" ".join(changed)))
