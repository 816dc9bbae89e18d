"""All that is known about one contract after it was read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from lexdesk.core.answer import Answer
from lexdesk.core.document import Caution, Document, Span
from lexdesk.core.errors import LexDeskError, LockedError
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.core.source import Source

_MOST_PARAGRAPHS = 8
_NUMBER = re.compile(r"[(\d]|(?:[A-Za-z]|[IVXL]+|[ivxl]+)(?:$|[.,(\d]| “)")  # and not a heading, such as "Address"


@dataclass(frozen=True, slots=True)
class Analysis:
    document: Document
    outline: Outline
    answers: dict[str, Answer]  # by field id

    @property
    def cautions(self) -> tuple[Caution, ...]:
        return self.document.cautions + self.outline.cautions

    def cite(self, spans: Sequence[Span]) -> str:
        """A citation for the spans, such as "§ 8.2(a), p. 7" or "Exhibit B, pp. 12-13"."""
        first, last = self.document.page_at(spans[0].start), self.document.page_at(spans[-1].end - 1)
        pages = f"p. {first}" if first == last else f"pp. {first}-{last}"
        index = self.outline.section_at(spans[0].start)
        reference = "" if index is None else self.outline.sections[index].reference
        if not reference:
            return pages
        return f"§ {reference}, {pages}" if _NUMBER.match(reference) else f"{reference}, {pages}"

    def clause_around(self, spans: Sequence[Span]) -> tuple[Span, ...]:
        """The whole clause that holds the spans, lead-in and list included, so that no exception is lost."""
        index = self.outline.section_at(spans[0].start)
        if index is None:
            return tuple(spans)
        sections = self.outline.sections
        parent = sections[index].parent
        if parent is not None and self._is_one_clause(parent):
            index = parent
        last = self.outline.section_at(spans[-1].end - 1) or index
        members = {*self.outline.family(index), *range(index, last + 1)}
        kept = [sections[member] for member in sorted(members)]
        return tuple(
            span
            for section in kept
            if section is sections[index] or not section.kind.is_furniture
            for span in section.spans
        )

    def _is_one_clause(self, index: int) -> bool:
        """Whether the section and its children read as one clause: a lead-in with its list, or a short numbered one."""
        section = self.outline.sections[index]
        text = self.document.text_of(section.spans)
        is_bare_heading = bool(section.heading) and text.endswith(f"{section.heading}:")
        if text.endswith(":") and not is_bare_heading:
            return True
        children = [self.outline.sections[member] for member in self.outline.family(index)[1:]]
        is_plain = all(child.kind is SectionKind.PARAGRAPH or child.kind.is_furniture for child in children)
        return bool(section.number) and is_plain and len(children) <= _MOST_PARAGRAPHS


class ReadStatus(StrEnum):
    OK = "ok"
    PARTIAL = "partial"
    LOCKED = "locked"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one file. Every status but `OK` has a message; `OK` and `PARTIAL` have an analysis."""

    source: Source
    status: ReadStatus
    message: str = ""
    digest: str = ""  # as `digest_of` gives it, where the bytes could be read
    analysis: Analysis | None = None

    @classmethod
    def failed(cls, source: Source, error: LexDeskError, digest: str = "") -> "Outcome":
        return cls(
            source, ReadStatus.LOCKED if isinstance(error, LockedError) else ReadStatus.UNREADABLE, str(error), digest
        )
