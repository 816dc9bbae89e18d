"""A short document as blocks of text, which Word and PDF lay out alike."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto
from html import escape
from pathlib import Path
from typing import NamedTuple

from lexdesk.core.errors import ExportError
from lexdesk.export.answer_text import writable

FORMATS = {".docx": "Word", ".pdf": "PDF"}
_MARGIN, _LABEL_WIDTH = 46, 92  # points


class BlockKind(Enum):
    TITLE = auto()
    HEADING = auto()
    TEXT = auto()
    ASIDE = auto()
    ROW = auto()  # with its label in the margin


class Tone(StrEnum):
    PLAIN = "1C2330"
    MUTED = "5C6676"
    DOUBT = "8F5D00"
    DANGER = "B9342B"
    GOOD = "1C7548"
    HEADING = "26415E"


class TextBlock(NamedTuple):
    kind: BlockKind
    text: str
    label: str = ""
    lead: str = ""  # in bold, before the text
    tone: Tone = Tone.PLAIN
    label_tone: Tone = Tone.MUTED
    opens: bool = False  # it begins a group of rows

    @property
    def look(self) -> "_Look":
        look = _LOOKS[self.kind]
        return look._replace(tone=look.tone or self.tone, before=4 if self.opens else look.before)


class _Look(NamedTuple):
    size: float
    before: float
    tone: Tone | None = None
    is_bold: bool = False


_LOOKS = {
    BlockKind.TITLE: _Look(16, 0, Tone.HEADING, is_bold=True),
    BlockKind.HEADING: _Look(10.5, 9, Tone.HEADING, is_bold=True),
    BlockKind.TEXT: _Look(9, 3),
    BlockKind.ASIDE: _Look(8, 4, Tone.MUTED),
    BlockKind.ROW: _Look(9, 1.5),
}


def write_blocks(
    blocks: Iterable[TextBlock], suffix: str, path: Path, in_worker: Callable[..., bytes], is_one_page: bool
) -> None:
    """The first block is the title."""
    if suffix not in FORMATS:
        raise ExportError(f"The name must end in {' or '.join(FORMATS)}.")
    listed = [one._replace(text=writable(one.text), lead=writable(one.lead)) for one in blocks]
    if suffix == ".docx":
        _write_word(listed, path, is_one_page)
    else:
        path.write_bytes(in_worker(_pdf, [_html(one) for one in listed], listed[0].text))


def _write_word(blocks: list[TextBlock], path: Path, is_one_page: bool) -> None:
    import docx  # slow to load
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn
    from docx.shared import Pt, RGBColor

    document = docx.Document()
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.last_modified_by, about.comments = blocks[0].text[:255], "LexDesk", "LexDesk", ""
    about.created = about.modified = datetime.now(UTC)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(_MARGIN)
    page.header_distance = page.footer_distance = Pt(_MARGIN / 2)
    document.styles["Normal"].font.size = Pt(_LOOKS[BlockKind.TEXT].size)
    if not is_one_page:
        page.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    heading = document.styles["Heading 1"]
    last = document.add_paragraph()  # inserting before a paragraph takes constant time, and adding one does not
    for block in blocks:
        paragraph, look = (
            last.insert_paragraph_before(style=heading if block.kind is BlockKind.HEADING else None),
            block.look,
        )
        form = paragraph.paragraph_format
        form.space_before, form.space_after, form.line_spacing = Pt(look.before), Pt(0), 1.0
        runs = [(block.lead, look.tone, True), (block.text, look.tone, look.is_bold)]
        if block.kind is BlockKind.ROW:
            form.left_indent, form.first_line_indent = Pt(_LABEL_WIDTH), Pt(-_LABEL_WIDTH)
            form.tab_stops.add_tab_stop(Pt(_LABEL_WIDTH))
            runs.insert(0, (f"{block.label}\t", block.label_tone, block.label_tone is not Tone.MUTED))
        for text, tone, is_bold in filter(lambda run: run[0], runs):
            font = paragraph.add_run(text).font
            font.name, font.size, font.bold = "Arial", Pt(look.size), is_bold
            font.color.rgb = RGBColor.from_string(tone or Tone.PLAIN)
    document.element.body.remove(last._p)
    document.save(str(path))


def _html(block: TextBlock) -> tuple[str, str, float, bool]:
    """The block as HTML, in the form that `set_rows` takes."""
    look = block.look
    style = f"margin:0; font-family:sans-serif; font-size:{look.size}pt; line-height:1.17"
    weight = "bold" if block.label_tone is not Tone.MUTED else "normal"
    label = f'<p style="{style}; color:#{block.label_tone}; font-weight:{weight}">{escape(block.label)}</p>'
    text = f"<b>{escape(block.text)}</b>" if look.is_bold else f"<b>{escape(block.lead)}</b>{escape(block.text)}"
    paragraph = f'<p style="{style}; color:#{look.tone}">{text}</p>'
    return label * (block.kind is BlockKind.ROW), paragraph, look.before, block.kind is BlockKind.HEADING


def _pdf(rows: list[tuple[str, str, float, bool]], title: str) -> bytes:
    from lexdesk.reading.row_pages import set_rows

    return set_rows(rows, title, _MARGIN, _LABEL_WIDTH)
