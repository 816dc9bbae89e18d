"""A Word document's paragraphs, tables, sections and notes, as parts to typeset."""

from collections.abc import Iterator

from docx.opc.part import Part as PackagePart
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from lexdesk.core.document import Caution
from lexdesk.core.errors import UnreadableError
from lexdesk.reading.cautions import REDLINE
from lexdesk.reading.typesetting import Block, Cell, PageBreak, Part, Picture, Row
from lexdesk.reading.word.markup import TWIPS, Element, Properties, Styles, child, local_name, number, value, w
from lexdesk.reading.word.numbering import Numbering
from lexdesk.reading.word.paragraphs import PAGE_BREAK, Paragraphs

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo", "AlternateContent", "Choice")
_SCAN_AREA = 20 * 914_400**2  # square inches, in the units of drawings; a logo or a signature is smaller
_SCAN_TYPES = ("image/png", "image/jpeg", "image/tiff", "image/bmp", "image/gif")
_PASSAGE_LENGTH = 60_000
_NARROWEST_CELL = 0.08


class Body:
    def __init__(self, main: PackagePart) -> None:
        self._main = main
        styles = Styles(self._related("styles"))
        self._paragraphs = Paragraphs(styles, Numbering(self._related("numbering"), styles))
        self._furniture: dict[tuple[str, str | None], str] = {}  # a section inherits what it does not set

    @property
    def cautions(self) -> tuple[Caution, ...]:
        return tuple(self._paragraphs.cautions)

    def parts(self) -> list[Part]:
        body = child(parse_xml(self._main.blob), "body")
        if body is None:
            raise UnreadableError("This Word file is in the Strict format. Save it as an ordinary DOCX or as PDF.")
        if body.find(f".//{w('altChunk')}") is not None:
            raise UnreadableError("Part of this Word file is embedded in another format. Save it again from Word.")
        parts: list[Part] = []
        blocks: list[Block] = []
        for group in self._groups(body):
            blocks += self._blocks(group)
            section = child(group[-1], "pPr", "sectPr")
            if section is not None:
                self._end_section(parts, blocks, section)
                blocks = []
        self._end_section(parts, blocks + self._notes(), child(body, "sectPr"))
        for part in parts:
            part.blocks = _in_passages(part.blocks)
        return parts

    def _related(self, kind: str) -> Element | None:
        links = self._main.rels.values()
        found = (link.target_part for link in links if link.reltype.endswith(f"/{kind}") and not link.is_external)
        return next((parse_xml(part.blob) for part in found), None)

    def _groups(self, container: Element) -> Iterator[list[Element]]:
        """Each table alone, and each paragraph with any before it whose closing mark was deleted."""
        joined: list[Element] = []
        for element in _children(container, "p", "tbl"):
            if local_name(element) == "tbl":
                yield from filter(None, (self._with_text(joined), [element]))
                joined = []
            elif any(child(element, "pPr", "rPr", mark) is not None for mark in ("del", "moveFrom")):
                self._paragraphs.cautions[REDLINE] = None
                joined.append(element)
            else:
                yield [*joined, element]
                joined = []
        yield from filter(None, [self._with_text(joined)])

    @staticmethod
    def _with_text(paragraphs: list[Element]) -> list[Element]:
        return [paragraph for paragraph in paragraphs if paragraph.find(f".//{w('t')}") is not None]

    def _blocks(self, group: list[Element]) -> Iterator[Block]:
        if local_name(group[0]) == "tbl":
            yield from self._table(group[0])
            yield Row([Cell('<p style="font-size: 6pt">&nbsp;</p>')])
        else:
            for index, html in enumerate(self._paragraph(group, in_cell=False).split(PAGE_BREAK)):
                if index:
                    yield PageBreak()
                if html:
                    yield Row([Cell(html)])
        for element in group:
            yield from self._scans(element)

    def _paragraph(self, group: list[Element], *, in_cell: bool) -> str:
        """Followed by the text boxes that are anchored in it."""
        boxes = [box for paragraph in group for box in _shown(paragraph, "txbxContent")]
        return self._paragraphs.html(group, in_cell=in_cell) + "".join(map(self._flattened, boxes))

    def _flattened(self, container: Element) -> str:
        """Everything in a cell, a text box or a header as paragraphs, with the cells of inner tables in turn."""
        html = ""
        for group in self._groups(container):
            if local_name(group[0]) == "tbl":
                html += "".join(self._flattened(cell) for row in self._rows(group[0]) for cell in row)
            else:
                html += self._paragraph(group, in_cell=True).replace(PAGE_BREAK, "")
        return html

    def _rows(self, table: Element) -> Iterator[list[Element]]:
        for row in _children(table, "tr"):
            if child(row, "trPr", "del") is None:
                yield list(_children(row, "tc"))
            else:
                self._paragraphs.cautions[REDLINE] = None

    def _table(self, table: Element) -> Iterator[Row]:
        grid = [number(value(column, attribute="w")) for column in table.findall(f"{w('tblGrid')}/{w('gridCol')}")]
        for cells in self._rows(table):
            widths, column = [], 0
            for cell in cells:
                span = int(number(value(cell, "tcPr", "gridSpan"), 1))
                widths.append(sum(grid[column : column + span]) or number(value(cell, "tcPr", "tcW", attribute="w"), 1))
                column += span
            widths = [max(width, _NARROWEST_CELL * sum(widths), 1) for width in widths]
            texts = [self._flattened(cell) for cell in cells]
            if len(cells) > 1 / _NARROWEST_CELL:  # too many to fit side by side
                yield Row([Cell("".join(texts))], ruled=True)
            else:
                yield Row(
                    [Cell(text, width / sum(widths)) for text, width in zip(texts, widths, strict=True)], ruled=True
                )

    def _scans(self, element: Element) -> Iterator[Picture]:
        for drawing in _shown(element, "drawing"):
            extent, image = drawing.find(f".//{qn('wp:extent')}"), drawing.find(f".//{qn('a:blip')}")
            if (
                extent is not None
                and image is not None
                and number(extent.get("cx")) * number(extent.get("cy")) > _SCAN_AREA
            ):
                part = self._main.related_parts.get(image.get(qn("r:embed")))
                if part is not None and part.content_type in _SCAN_TYPES:
                    yield Picture(part.blob)

    def _notes(self) -> list[Block]:
        """Footnotes and endnotes follow the text, where they break no sentence."""
        roots = {kind: self._related(f"{kind}s") for kind in {kind for kind, _ in self._paragraphs.notes}}
        notes = {
            (kind, value(note, attribute="id")): note
            for kind, root in roots.items()
            if root is not None
            for note in root
        }
        return [Row([Cell(self._flattened(notes[key]))]) for key in list(self._paragraphs.notes) if key in notes]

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
        part.header, part.footer = self._header_and_footer("default")
        if Properties([section]).is_on("titlePg"):
            part.first_page = self._header_and_footer("first")
        parts.append(part)

    def _read_furniture(self, section: Element | None) -> None:
        self._paragraphs.in_furniture = True
        for kind in ("header", "footer"):
            for reference in [] if section is None else section.findall(w(f"{kind}Reference")):
                if (part := self._main.related_parts.get(reference.get(qn("r:id")))) is not None:
                    self._furniture[kind, value(reference, attribute="type")] = self._flattened(parse_xml(part.blob))
        self._paragraphs.in_furniture = False

    def _header_and_footer(self, pages: str) -> tuple[str, str]:
        return self._furniture.get(("header", pages), ""), self._furniture.get(("footer", pages), "")


def _children(container: Element, *names: str) -> Iterator[Element]:
    for element in container:
        if local_name(element) in names:
            yield element
        elif local_name(element) in _WRAPPERS:
            yield from _children(element, *names)


def _shown(container: Element, name: str) -> Iterator[Element]:
    """The outermost of these, leaving out deleted ones and the copies that are kept for older programs."""
    if container.find(f".//{w(name)}") is not None:
        for element in container:
            if local_name(element) == name:
                yield element
            elif local_name(element) not in ("Fallback", "del", "moveFrom"):
                yield from _shown(element, name)


def _in_passages(blocks: list[Block]) -> list[Block]:
    """Consecutive paragraphs are set together: it is quicker, and the space between them is as Word leaves it."""
    merged: list[Block] = []
    for block in blocks:
        last = merged[-1] if merged else None
        if (
            isinstance(block, Row)
            and isinstance(last, Row)
            and not (block.ruled or last.ruled)
            and len(last.cells[0].html) < _PASSAGE_LENGTH
        ):
            merged[-1] = Row([Cell(last.cells[0].html + block.cells[0].html)])
        else:
            merged.append(block)
    return merged
