"""A contract's paragraphs and how they nest."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from lexdesk.core.document import Caution, Span
from lexdesk.core.signatures import SignatureBlock


class SectionKind(StrEnum):
    CLAUSE = "clause"  # numbered or headed, with no such parent
    SUBCLAUSE = "subclause"  # numbered or headed, under another
    PARAGRAPH = "paragraph"  # neither numbered nor headed
    HEADER = "header"
    FOOTER = "footer"
    TITLE = "title"
    PREAMBLE = "preamble"
    CONTENTS = "contents"
    SIGNATURE = "signature"
    TABLE = "table"
    UNTICKED = "unticked"  # an option whose box is empty
    AUDIT = "audit"  # an e-signature service's record of who signed when
    EXHIBIT = "exhibit"  # the heading of an exhibit, schedule or annex
    ATTACHED_AGREEMENT = "attached_agreement"  # the title of a further agreement in the same file

    @property
    def is_furniture(self) -> bool:
        return self in (SectionKind.HEADER, SectionKind.FOOTER)

    @property
    def is_aside(self) -> bool:
        """Whether this kind of section is outside the contract's wording."""
        return self.is_furniture or self in (SectionKind.CONTENTS, SectionKind.UNTICKED, SectionKind.AUDIT)


@dataclass(frozen=True, slots=True)
class Section:
    """One paragraph, without its children. It has several spans where page furniture interrupts it."""

    kind: SectionKind
    level: int
    spans: tuple[Span, ...]
    number: str = ""  # as printed, less a closing full stop: "8.2", "(a)", "Article IV"
    heading: str = ""
    parent: int | None = None  # index into Outline.sections
    reference: str = ""  # what a lawyer would cite, inherited by plain paragraphs: "8.2(a)", "Exhibit B, 3"
    label: str = ""  # of a table cell, its row label and column heading: "Platform licence, Annual fee"


@dataclass(frozen=True)
class Outline:
    """Every word of a document in exactly one section. Sections are in the order of their first words."""

    sections: tuple[Section, ...]
    cautions: tuple[Caution, ...] = ()
    signatures: tuple[SignatureBlock, ...] = ()  # one for each party to the contract itself, not to its exhibits

    def section_at(self, offset: int) -> int | None:
        starts, owned = self._spans_in_order
        after = bisect_right(starts, offset)
        if not after:
            return None
        span, index = owned[after - 1]
        return index if offset < span.end else None

    def reference_of(self, index: int | None) -> str:
        return "" if index is None else self.sections[index].reference

    @cached_property
    def _spans_in_order(self) -> tuple[list[int], list[tuple[Span, int]]]:
        """The sorted starts of all spans, and the spans in that order, each with its section's index."""
        owned = sorted([(span, index) for index, section in enumerate(self.sections) for span in section.spans])
        return [span.start for span, _ in owned], owned

    def ancestors(self, index: int) -> list[int]:
        """From the parent up to the top."""
        chain = []
        while (parent := self.sections[index].parent) is not None:
            chain.append(parent)
            index = parent
        return chain

    def family(self, index: int) -> list[int]:
        """The section and all that is nested in it, in reading order."""
        members = {index}
        for later in range(index + 1, len(self.sections)):
            section = self.sections[later]
            if section.parent in members:
                members.add(later)
            elif not section.kind.is_furniture:
                break
        return sorted(members)
