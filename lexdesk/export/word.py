"""What the Word files share: their pages, tables and runs."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from lexdesk.export.answer_text import writable

GREY, NAVY = RGBColor(0x59, 0x59, 0x59), RGBColor(0x26, 0x41, 0x5E)
DOUBTFUL, VERIFIED = "FFF2CC", "E2EFDA"
_TEXT_IN_TABLES = "Table Text"


def new_document(title: str, *, is_landscape: bool) -> Document:
    document = docx.Document()
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.last_modified_by, about.comments = writable(title)[:255], "LexDesk", "LexDesk", ""
    about.created = about.modified = datetime.now(UTC)
    if is_landscape:
        page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, page.page_height, page.page_width
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(0.7 if is_landscape else 1)
    page.header_distance = page.footer_distance = Inches(0.4)
    _set_styles(document)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    for words, count in (("Page ", "PAGE"), (" of ", "NUMPAGES")):
        footer.add_run(words)
        footer._p.append(number := OxmlElement("w:fldSimple", {qn("w:instr"): count}))
        number.append(footer.add_run("1")._r)
    return document


def _set_styles(document: Document) -> None:
    styles = document.styles
    body = styles["Normal"]
    body.font.name, body.font.size = "Arial", Pt(10)
    body.paragraph_format.space_after, body.paragraph_format.line_spacing = Pt(4), 1.0
    small = styles.add_style(_TEXT_IN_TABLES, body.type)
    small.base_style, small.font.size = body, Pt(8.5)
    small.paragraph_format.space_before = small.paragraph_format.space_after = Pt(2)
    for name, size, colour in (("Title", 22, NAVY), ("Heading 1", 13, NAVY), ("Header", 8, GREY), ("Footer", 8, GREY)):
        styles[name].font.size, styles[name].font.color.rgb = Pt(size), colour
        styles[name].element.rPr._remove_rFonts()  # the theme's typeface, which not every system has
    styles["Title"].paragraph_format.space_after = styles["Heading 1"].paragraph_format.space_after = Pt(4)
    styles["Heading 1"].paragraph_format.space_before = Pt(14)


def new_table(document: Document, columns: Sequence[tuple[str, float]]) -> Table:
    """Each column is a heading and a width in inches."""
    table: Table = document.add_table(1, len(columns), "Table Grid")
    table.autofit = False
    borders = OxmlElement("w:tblBorders")
    line = {qn("w:val"): "single", qn("w:sz"): "4", qn("w:color"): "BFC5CE"}
    borders.extend(OxmlElement(f"w:{edge}", line) for edge in ("top", "left", "bottom", "right", "insideH", "insideV"))
    table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(borders)
    header = table.rows[0]
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeats on every page
    for column, cell, (title, width) in zip(table.columns, header.cells, columns, strict=True):
        column.width = cell.width = Inches(width)
        add_text(cell, title, is_bold=True).paragraph_format.keep_with_next = True
        shade(cell, "DCE6F1")
    return table


def add_row(table: Table, *, may_break: bool = False) -> tuple[_Cell, ...]:
    row = table.add_row()
    if not may_break:
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    cells: tuple[_Cell, ...] = row.cells
    return cells


def shade(cell: _Cell, colour: str) -> None:
    cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): colour}))


def add_text(cell: _Cell, text: str, *, is_bold: bool = False) -> Paragraph:
    return add_runs(cell, [(text, is_bold)])


def add_runs(cell: _Cell, runs: Iterable[tuple[str, bool]]) -> Paragraph:
    """A paragraph of texts, each with whether it is bold."""
    # A new cell comes with one empty paragraph.
    paragraph: Paragraph = cell.add_paragraph() if len(cell._tc[-1]) else cell.paragraphs[0]
    paragraph._p.style = _TEXT_IN_TABLES.replace(" ", "")  # by its id, which is far quicker than by its name
    for text, is_bold in runs:
        run = paragraph.add_run(writable(text))
        if is_bold:
            run.bold = True
    return paragraph


def add_asides(cell: _Cell, *texts: str) -> None:
    for text in filter(None, texts):
        add_text(cell, text).runs[0].font.color.rgb = GREY
