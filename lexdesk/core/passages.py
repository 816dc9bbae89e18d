"""A contract cut into pieces of about one thought each, which search ranks and shows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexdesk.core.document import Document, Span, narrow
from lexdesk.core.outline import Outline, SectionKind

SHORTEST = 80  # characters; anything shorter, such as a heading, joins what follows
LONGEST = 600

_FULL_STOP = re.compile(r"(?<=[a-z)\"”]{2}[.;]) (?=[A-Z(\"“])")


class Passage(NamedTuple):
    spans: tuple[Span, ...]
    headings: tuple[str, ...] = ()  # of its section and the two above


def body_passages(document: Document, outline: Outline) -> list[Passage]:
    """All the text but page furniture and the table of contents, in reading order."""
    passages: list[Passage] = []
    pending = Passage(())
    for index, section in enumerate(outline.sections):
        if section.kind.is_aside:
            continue
        if pending.spans and section.kind in (SectionKind.CLAUSE, SectionKind.EXHIBIT):
            passages.append(pending)
            pending = Passage(())
        headings = tuple(outline.sections[one].heading for one in [index, *outline.ancestors(index)[:2]])
        for start, end in _pieces(document.text_of(section.spans)):
            pending = Passage(pending.spans + narrow(section.spans, start, end), headings)
            if sum(span.end - span.start for span in pending.spans) >= SHORTEST:
                passages.append(pending)
                pending = Passage(())
    return [*passages, pending] if pending.spans else passages


def other_passages(outline: Outline) -> list[Passage]:
    return [Passage(section.spans) for section in outline.sections if section.kind.is_aside]


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Cuts at the last sentence end that keeps a piece short enough, or else at the last space."""
    start = 0
    while len(text) - start > LONGEST:
        limit = min(start + LONGEST, len(text) - SHORTEST)
        stops = [match.start() for match in _FULL_STOP.finditer(text, start + SHORTEST, limit)]
        end = stops[-1] if stops else text.rfind(" ", start + SHORTEST, limit)
        if end < 0 and (end := text.find(" ", limit)) < 0:
            break
        yield start, end
        start = end + 1
    yield start, len(text)
