"""Checks that a step in reading a page kept the characters that it was given."""

import re
from collections.abc import Iterable

from lexdesk.reading.cautions import unread
from lexdesk.reading.page_text import Run

LOST_TEXT = unread("Some of the text")
# A lone character may become a tick or a bullet, or go as a footnote's mark.
_PRINT = re.compile(r"[A-Za-z0-9]{3,}")


def length_of(runs: Iterable[Run]) -> int:
    """Less the blanks, which give way to what is typed on them."""
    return len("".join([word.text for run in runs for word in run]).replace("_", ""))


def has_lost_words(before: str, after: str) -> bool:
    """Pieces may have been joined, and marks changed."""
    return before != after and len("".join(_PRINT.findall(after))) < len("".join(_PRINT.findall(before)))
