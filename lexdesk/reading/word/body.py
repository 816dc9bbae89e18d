"""A Word document's paragraphs, tables, sections and notes, as parts to typeset."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from docx.opc.part import Part as PackagePart
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from lexdesk.core.document import Caution
from lexdesk.core.errors import UnreadableError
from lexdesk.reading.cautions import REDLINE
from lexdesk.reading.contrast import WHITE, Colour
from lexdesk.reading.typesetting.blocks import Block, Draft, HtmlCell, HtmlTable, PageBreak, Part, Passage, Unread
from lexdesk.reading.word.bindings import Bindings
from lexdesk.reading.word.graphics import graphics, ground_of, has_backdrop, is_blackout
from lexdesk.reading.word.markup import (
    NOT_SHOWN,
    REMOVED,
    TWIPS,
    Element,
    Properties,
    Styles,
    child,
    local_name,
    number,
    related,
    shown,
    value,
    w,
)
from lexdesk.reading.word.numbering import Numbering
from lexdesk.reading.word.paragraphs import PAGE_BREAK, Paragraphs
from lexdesk.reading.word.visibility import colour_of, shading_of

_CHUNK_NAMES = {
    "text/html": "a.html",
    "application/xhtml+xml": "a.html",
    "text/plain": "a.txt",
    "message/rfc822": "a.mht",
}


class Body:
    def __init__(self, main: PackagePart, convert: Callable[[bytes, str], Draft]) -> None:
        self._main, self._convert = main, convert
        self._bindings = Bindings(main)
        self._styles = Styles(self._related("styles"))
        self._paragraphs = Paragraphs(self._styles, Numbering(self._related("numbering"), self._styles))
        self._has_even_pages = Properties([self._related("settings")]).is_on("evenAndOddHeaders")
        self._furniture: dict[tuple[str, str | None], str] = {}  # a section inherits what it does not set
        self._paper: Colour | None = WHITE

    @property
    def cautions(self) -> tuple[Caution, ...]:
        return tuple(self._paragraphs.cautions)

    def parts(self) -> list[Part]:
        root = self._parsed(self._main)
        body = child(root, "body")
        if body is None:
            raise UnreadableError("This Word file is in the Strict format. Save it as an ordinary DOCX or as PDF.")
        if has_backdrop(body) or colour_of(value(root, "background", attribute="color")) not in (None, WHITE):
            self._paper = None
        parts: list[Part] = []
        blocks: list[Block] = []
        for group in self._groups(body):
            blocks += self._blocks(group, self._main)
            section = child(group[-1], "pPr", "sectPr")
            if section is not None:
                self._end_section(parts, blocks, section)
                blocks = []
        self._end_section(parts, [*blocks, *self._overlooked(body), *self._notes()], child(body, "sectPr"))
        return parts

    def _related(self, kind: str) -> Element | None:
        return next((parse_xml(part.blob) for part in related(self._main, kind)), None)

    def _parsed(self, part: PackagePart) -> Element:
        root = parse_xml(part.blob)
        self._bindings.refresh(root)
        return root

    def _groups(self, container: Element) -> Iterator[list[Element]]:
        """Each block alone, but a paragraph with any before it whose closing mark was deleted."""
        joined: list[Element] = []
        for element in shown(container, "p", "tbl", "altChunk"):
            if local_name(element) != "p":
                yield from filter(None, (self._with_text(joined), [element]))
                joined = []
            elif any(child(element, "pPr", "rPr", mark) is not None for mark in REMOVED):
                self._paragraphs.cautions[REDLINE] = None
                joined.append(element)
            else:
                yield [*joined, element]
                joined = []
        yield from filter(None, [self._with_text(joined)])

    @staticmethod
    def _with_text(paragraphs: list[Element]) -> list[Element]:
        return [
            paragraph
            for paragraph in paragraphs
            if any(True for _ in shown(paragraph, "t", "drawing", "pict", "object"))
        ]

    def _blocks(self, group: list[Element], part: PackagePart) -> Iterator[Block]:
        if local_name(group[0]) == "tbl":
            yield self._table(group[0])
        elif local_name(group[0]) == "altChunk":
            yield from self._embedded(part.related_parts.get(group[0].get(qn("r:id"))))
        else:
            for index, html in enumerate(self._paragraph(group, self._paper, in_cell=False).split(PAGE_BREAK)):
                if index:
                    yield PageBreak()
                if html:
                    yield Passage(html)
        for element in group:
            for chunk in shown(element, "altChunk"):  # in a cell, and so after its table
                yield from self._embedded(part.related_parts.get(chunk.get(qn("r:id"))))
            yield from graphics(element, part, self._embedded)
            if is_blackout(element):
                yield Unread("The text around a black box")
            yield from self._overlooked(element)

    def _embedded(self, part: PackagePart | None) -> list[Block]:
        if part is not None:
            with suppress(UnreadableError):
                draft = self._convert(part.blob, _CHUNK_NAMES.get(part.content_type, part.partname))
                self._paragraphs.cautions |= dict.fromkeys(draft.cautions)
                return [block for inner in draft.parts for block in inner.blocks]
        return [Unread("An embedded object")]

    def _overlooked(self, element: Element) -> Iterator[Unread]:
        """The check against the source: text that was neither read nor left out on purpose."""
        missed = [text for text in element.iter("{*}t") if text not in self._paragraphs.seen]
        self._paragraphs.seen.update(missed)
        if any((text.text or "").strip() and not any(map(_is_left_out, text.iterancestors())) for text in missed):
            yield Unread("Some of the text")

    def _paragraph(self, group: list[Element], ground: Colour | None, *, in_cell: bool) -> str:
        """Followed by the text boxes that are anchored in it."""
        boxes = [box for paragraph in group for box in shown(paragraph, "txbxContent")]
        html = self._paragraphs.html(group, ground, in_cell=in_cell)
        return html + "".join(self._flattened(box, ground_of(box)) for box in boxes)

    def _flattened(self, container: Element, ground: Colour | None) -> str:
        """Everything in a cell, a text box or a header as paragraphs, with the cells of inner tables in turn."""
        html = ""
        for group in self._groups(container):
            if local_name(group[0]) == "tbl":
                html += "".join(self._cell(cell, group[0], ground) for row in self._rows(group[0]) for cell in row)
            elif local_name(group[0]) == "p":
                html += self._paragraph(group, ground, in_cell=True).replace(PAGE_BREAK, "")
        return html

    def _rows(self, table: Element) -> Iterator[list[Element]]:
        for row in shown(table, "tr"):
            if child(row, "trPr", "del") is None:
                yield list(shown(row, "tc"))
            else:
                self._paragraphs.cautions[REDLINE] = None

    def _cell(self, cell: Element, table: Element, ground: Colour | None) -> str:
        """A table's style shades only some of its cells, so it leaves their ground unknown."""
        of_row = child(next(cell.iterancestors(w("tr"))), "tblPrEx")
        shading = shading_of(Properties([child(cell, "tcPr"), of_row, child(table, "tblPr")]))
        is_styled = self._styles.shades(value(table, "tblPr", "tblStyle"))
        return self._flattened(cell, shading or (None if is_styled else ground))

    def _table(self, table: Element) -> HtmlTable:
        grid = [number(value(column, attribute="w")) for column in table.findall(f"{w('tblGrid')}/{w('gridCol')}")]
        rows = []
        for cells in self._rows(table):
            row, column = [], 0
            for cell in cells:
                span = int(number(value(cell, "tcPr", "gridSpan"), 1))
                width = sum(grid[column : column + span]) or number(value(cell, "tcPr", "tcW", attribute="w"), 1)
                row.append(HtmlCell(self._cell(cell, table, self._paper), width))
                column += span
            rows.append(row)
        return HtmlTable(rows)

    def _notes(self) -> Iterator[Block]:
        """Footnotes and endnotes follow the text, where they break no sentence."""
        notes = {
            (kind, value(note, attribute="id")): (note, part)
            for kind in {kind for kind, _ in self._paragraphs.notes}
            for part in related(self._main, f"{kind}s")
            for note in self._parsed(part)
        }
        for note, part in [notes[key] for key in self._paragraphs.notes if key in notes]:
            for group in self._groups(note):
                yield from self._blocks(group, part)

    def _end_section(self, parts: list[Part], blocks: list[Block], section: Element | None) -> None:
        self._read_furniture(section)
        if parts and value(section, "type") in ("continuous", "nextColumn"):
            parts[-1].blocks += blocks
            return
        width, height = (number(value(section, "pgSz", attribute=side)) / TWIPS for side in "wh")
        margin = number(value(section, "pgMar", attribute="left"), 1440) / TWIPS
        part = Part(blocks, margin=min(max(margin, 36), 90))
        if 400 < min(width, height) <= max(width, height) < 1300:
            part.width, part.height = width, height
        is_used = {"default": True, "first": Properties([section]).is_on("titlePg"), "even": self._has_even_pages}
        part.furniture = {
            pages: (self._furniture.get(("header", pages), ""), self._furniture.get(("footer", pages), ""))
            for pages, used in is_used.items()
            if used
        }
        parts.append(part)

    def _read_furniture(self, section: Element | None) -> None:
        self._paragraphs.in_furniture = True
        for kind in ("header", "footer"):
            for reference in [] if section is None else section.findall(w(f"{kind}Reference")):
                if (part := self._main.related_parts.get(reference.get(qn("r:id")))) is not None:
                    pages = value(reference, attribute="type")
                    self._furniture[kind, pages] = self._flattened(self._parsed(part), None)
        self._paragraphs.in_furniture = False


def _is_left_out(element: Element) -> bool:
    return local_name(element) in (*NOT_SHOWN, "rt") or child(element, "trPr", "del") is not None
