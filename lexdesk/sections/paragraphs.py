"""Tagged lines gathered into paragraphs."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from lexdesk.core.document import Document, Span
from lexdesk.core.outline import SectionKind
from lexdesk.sections.line_layout import Placed
from lexdesk.sections.numbering import Count, Number
from lexdesk.sections.rows import Row
from lexdesk.sections.text_shape import has_verb


class LineRole(StrEnum):
    HEADER = "header"
    FOOTER = "footer"
    BODY = "body"
    START = "start"
    CONTINUATION = "continuation"


FURNITURE = (LineRole.HEADER, LineRole.FOOTER)
CLAUSES = (SectionKind.CLAUSE, SectionKind.SUBCLAUSE)
PART_HEADS = (SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)
_PROSE_WORDS = 25


@dataclass(eq=False)
class Paragraph:
    """A paragraph of the body while its place in the outline is worked out."""

    lines: list[Placed]
    spans: tuple[Span, ...]  # none for a list's first item that is run in to the paragraph before
    text: str
    number: Number | None
    kind: SectionKind = SectionKind.PARAGRAPH
    label: str = ""  # the number as printed, or "Exhibit B"
    heading: str = ""
    cell_label: str = ""
    is_unticked: bool = False  # the whole of it, by a box in another cell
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

    @property
    def is_list_item(self) -> bool:
        return self.count is not None and self.count.is_list_item

    @property
    def is_plain(self) -> bool:
        """Not yet found to be a title, a table or the like."""
        return self.kind is SectionKind.PARAGRAPH

    @cached_property
    def is_prose(self) -> bool:
        words = sum(line.row.word_count for line in self.lines if line.row.cells == 1)
        return words >= max(_PROSE_WORDS, 6 * len(self.lines)) and (words > 2 * _PROSE_WORDS or has_verb(self.text))

    @cached_property
    def lineage(self) -> list["Paragraph"]:
        """From the outermost ancestor down to the paragraph, once it is nested."""
        return [*(self.parent.lineage if self.parent else ()), self]

    def absorb(self, following: "Paragraph") -> None:
        """Take in the paragraph that comes next."""
        last, first = self.spans[-1], following.spans[0]
        seam = (Span(last.start, first.end),) if first.start <= last.end + 1 else (last, first)
        self.spans = (*self.spans[:-1], *seam, *following.spans[1:])
        self.lines, self.text = self.lines + following.lines, f"{self.text} {following.text}"

    def part(self, document: Document, spans: tuple[Span, ...], opens: bool) -> "Paragraph":
        """A new paragraph of some of its words. If it `opens` this one, it keeps the number and any heading in it."""
        start, end, text = spans[0].start, spans[-1].end, document.text_of(spans)
        lines = [
            line for line in self.lines if (own := document.lines[line.row.index].span).start < end and start < own.end
        ]
        number = self.number if opens and self.number and self.number.end <= len(text) else None
        part = Paragraph(lines, spans, text, number, self.kind, cell_label=self.cell_label)
        if opens and self.heading and self.heading in text:
            part.heading, part.is_only_heading, part.defines = self.heading, self.is_only_heading, self.defines
        return part

    def mark(self, kind: SectionKind, heading: str = "") -> None:
        """Makes it a title, a table or the like, which is outside the numbering."""
        self.kind, self.number, self.heading = kind, None, heading
        self.is_only_heading = self.defines = False


def gather(document: Document, lines: list[Placed], roles: list[LineRole]) -> list[Paragraph]:
    groups: list[list[Placed]] = []
    for line, role in zip(lines, roles, strict=True):
        if role is LineRole.START or not groups:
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
