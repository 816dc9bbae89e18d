"""A contract cut into pieces of about one thought each, which search ranks and shows."""

import re
from collections.abc import Iterator

from lexdesk.core.document import Document, Span, narrow
from lexdesk.core.outline import Outline

Passage = tuple[Span, ...]

SHORTEST = 80  # characters; anything shorter, such as a heading, joins what follows
LONGEST = 600

_FULL_STOP = re.compile(r"(?<=[a-z)\"”]{2}[.;]) (?=[A-Z(\"“])")


def body_passages(document: Document, outline: Outline) -> list[Passage]:
    """All the text but page furniture, in reading order."""
    passages: list[Passage] = []
    pending: Passage = ()
    for section in outline.sections:
        if section.kind.is_furniture:
            continue
        for start, end in _pieces(document.text_of(section.spans)):
            pending += narrow(section.spans, start, end)
            if sum(span.end - span.start for span in pending) >= SHORTEST:
                passages.append(pending)
                pending = ()
    return [*passages, pending] if pending else passages


def furniture_passages(outline: Outline) -> list[Passage]:
    return [section.spans for section in outline.sections if section.kind.is_furniture]


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Cuts at the last sentence end that keeps a piece short enough, or else at the last space."""
    start = 0
    while len(text) - start > LONGEST:
        limit = min(start + LONGEST, len(text) - SHORTEST)
        stops = [match.start() for match in _FULL_STOP.finditer(text, start + SHORTEST, limit)]
        end = stops[-1] if stops else text.rfind(" ", start + SHORTEST, limit)
        if end < 0:
            break
        yield start, end
        start = end + 1
    yield start, len(text)
