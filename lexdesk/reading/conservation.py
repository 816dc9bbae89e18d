"""Checks that a step in reading a page kept the words that it was given."""

import re

from lexdesk.reading.cautions import unread
from lexdesk.reading.page_text import Run

LOST_TEXT = unread("Some of the text")
# Anything shorter may rightly go, as a footnote's mark does, or become a tick or a bullet.
_PRINT = re.compile(r"[A-Za-z]{5,}|\d[\d,./]*\d{3}")


def has_lost_words(before: str, after: str) -> bool:
    """Pieces may have been joined, and marks changed."""
    return before != after and len("".join(_PRINT.findall(after))) < len("".join(_PRINT.findall(before)))


def has_left_out_words(runs: list[Run], lines: list[Run]) -> bool:
    """Words may also have been moved, parted at a blank, or kept once where they were printed twice."""
    kept = {word.text for line in lines for word in line}
    changed = {word.text for run in runs for word in run} - kept
    text = " ".join(kept) if changed else ""
    return any(piece not in text for piece in _PRINT.findall(" ".join(changed)))
