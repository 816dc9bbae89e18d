"""Tagged lines gathered into paragraphs."""

from dataclasses import dataclass, field
from enum import StrEnum

from lexdesk.core.document import Document, Span
from lexdesk.core.outline import SectionKind
from lexdesk.sections.flow import Placed
from lexdesk.sections.numbering import Count, Number
from lexdesk.sections.rows import Row


class Role(StrEnum):
    HEADER = "header"
    FOOTER = "footer"
    BODY = "body"
    START = "start"
    CONTINUATION = "continuation"


FURNITURE = (Role.HEADER, Role.FOOTER)


@dataclass(slots=True, eq=False)
class Paragraph:
    """A paragraph of the body while its place in the outline is worked out."""

    lines: list[Placed]
    spans: tuple[Span, ...]
    text: str
    number: Number | None
    kind: SectionKind = SectionKind.PARAGRAPH
    label: str = ""  # the number as printed, or "Exhibit B"
    heading: str = ""
    is_only_heading: bool = False
    defines: bool = False  # its heading is the term that it defines
    count: Count | None = None
    follows: "Paragraph | None" = field(default=None, repr=False)  # the item before it in its list
    is_continued: bool = False  # a later item follows it
    parent: "Paragraph | None" = field(default=None, repr=False)

    @property
    def first(self) -> Placed:
        return self.lines[0]

    @property
    def wording(self) -> str:
        return self.text[self.number.end :].lstrip() if self.number else self.text


def gather(document: Document, lines: list[Placed], roles: list[Role]) -> list[Paragraph]:
    groups: list[list[Placed]] = []
    for line, role in zip(lines, roles, strict=True):
        if role is Role.START or not groups:
            groups.append([])
        groups[-1].append(line)
    paragraphs = []
    for group in groups:
        spans = spans_of(document, [line.row for line in group])
        paragraphs.append(Paragraph(group, spans, document.text_of(spans), group[0].row.number))
    return paragraphs


def spans_of(document: Document, rows: list[Row]) -> tuple[Span, ...]:
    """One span for each unbroken run of lines."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] + 1 == row.index:
            runs[-1][1] = row.index
        else:
            runs.append([row.index, row.index])
    return tuple(Span(document.lines[first].span.start, document.lines[last].span.end) for first, last in runs)
