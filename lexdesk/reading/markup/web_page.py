"""HTML as a browser would show it, reduced to paragraphs, tables and pictures."""

import base64
import re
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

import css_inline
import lxml.html
from PIL import Image

from lexdesk.core.document import Caution
from lexdesk.core.errors import UnreadableError
from lexdesk.reading.cautions import REDACTED, REDACTION_MARK, REDLINE, unread
from lexdesk.reading.contrast import Visibility, visibility_of
from lexdesk.reading.markup.looks import Element, InheritedStyle, is_hidden, look_of, points, style_of
from lexdesk.reading.plain_text import text_blocks
from lexdesk.reading.typesetting.blocks import (
    NARROWEST_PICTURE,
    PAGE_COUNT,
    PAGE_NUMBER,
    Block,
    Draft,
    HtmlCell,
    HtmlTable,
    PageBreak,
    Part,
    Passage,
    Picture,
    Unread,
    as_text,
    breakable,
    joined_redactions,
    span,
)
from lexdesk.reading.typesetting.list_numbers import formatted

_NOT_SHOWN = {"head", "script", "style", "template", "noscript", "title", "datalist", "xml", "rp"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *(
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "legend",
    ),
    *("li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_LIST_FORMATS = {
    **{"a": "lowerLetter", "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter", "i": "lowerRoman"},
    **{"A": "upperLetter", "upper-alpha": "upperLetter", "upper-latin": "upperLetter", "I": "upperRoman"},
    **{"lower-roman": "lowerRoman", "upper-roman": "upperRoman", "none": "none"},
}
_DECORATION = re.compile(r"logo|icon|avatar|banner|spacer|pixel|\.svg", re.IGNORECASE)


class WebPage(NamedTuple):
    html: str
    pictures: Mapping[str, bytes] = {}  # by their addresses
    furniture: Mapping[str, tuple[str, str]] = {}  # as a Part has it
    cautions: tuple[Caution, ...] = ()


def web_draft(page: WebPage) -> Draft:
    reader = _HtmlReader(page.pictures)
    part = Part(reader.read(page.html.replace(PAGE_NUMBER, "").replace(PAGE_COUNT, "")))
    if not any(not isinstance(block, PageBreak) for block in part.blocks):
        raise UnreadableError("The file has no text. If it shows some when opened, print it to PDF and add that.")
    for pages, (header, footer) in page.furniture.items():
        part.furniture[pages] = _passages(reader.read(header)), _passages(reader.read(footer))
    return Draft([part], tuple(dict.fromkeys((*page.cautions, *reader.cautions))))


class _HtmlReader:
    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self.cautions: dict[Caution, None] = {}
        self._pictures = pictures
        self._blocks: list[Block] = []
        self._pieces: list[tuple[str, InheritedStyle]] = []  # of the open paragraph
        self._label = ""  # of a list item, until its first words come
        self._counts: dict[Element, int] = {}

    def read(self, html: str) -> list[Block]:
        if "<style" in html.lower():
            with suppress(css_inline.InlineError):
                html = css_inline.inline(html, link_tags="remove")  # linked style sheets are never loaded
        parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
        html = re.sub(r"(?i)</(body|html)>", "", html)  # a browser shows what follows them
        root = lxml.html.document_fromstring(html.encode(errors="replace") + b"<p>", parser)
        if any(error.level_name == "FATAL" for error in parser.error_log):
            self.cautions[unread("Some of the text")] = None
        self._blocks = []
        self._element(root, InheritedStyle())
        self._end_paragraph()
        return self._blocks

    def _element(self, element: Element, outer: InheritedStyle) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _NOT_SHOWN or is_hidden(element, style := style_of(element)):
            return
        is_block = (
            style["display"] in ("block", "flex", "grid") or tag == "li" if "display" in style else tag in _BLOCKS
        )
        look = look_of(tag, style, outer, is_block=is_block)
        if is_block:
            self._end_paragraph(with_page_break=_breaks_page(style, "before"))
        if tag == "li":
            self._label = self._list_label(element, style)
        if not self._read_whole(element, style, look):
            self._text(element.text, look)
            for inner in element:
                self._element(inner, look)
                self._text(inner.tail, look)
        if is_block:
            self._end_paragraph(with_page_break=_breaks_page(style, "after"))

    def _read_whole(self, element: Element, style: dict[str, str], look: InheritedStyle) -> bool:
        """False for an element that only holds others."""
        match element.tag:
            case "br":
                self._pieces.append(("\n", look))
            case "pre" if not element.xpath(".//*[not(self::code)]"):
                self._blocks += text_blocks(element.text_content())[:-1]
            case "table" if rows := _data_rows(element):
                self._table(element, rows, look)
            case "img":
                self._picture(element, style)
            case "iframe" | "frame" | "object" | "embed":
                if points(element.get("width")) not in (0, 0.75):  # otherwise it is a tracking pixel
                    self._add(Unread("An embedded object"))
                return bool(element.tag != "embed")  # which has no end tag, so the parser may put the rest inside it
            case "input" if element.get("type") in ("checkbox", "radio"):
                self._text("☒ " if "checked" in element.attrib else "☐ ", look)
            case "input" if element.get("type") not in ("hidden", "password", "submit", "button"):
                self._text(element.get("value") or "________", look)
            case "select":
                chosen = element.xpath(".//option[@selected]") or element.xpath(".//option")
                self._text(chosen[0].text_content() if chosen else "", look)
            case _:
                return False
        return True

    def _text(self, text: str | None, look: InheritedStyle) -> None:
        if not text:
            return
        text = re.sub("[ \t\r\f]+" if look.keeps_lines else "[ \t\r\f\n]+", " ", text)
        if text.strip() and look.struck:
            self.cautions[REDLINE] = None
            return
        visibility = visibility_of(look.ink, look.ground) if text.strip() else Visibility.SHOWN
        if visibility is Visibility.BLACKED_OUT:
            self.cautions[REDACTED] = None
            text = REDACTION_MARK
        if visibility is Visibility.INVISIBLE:
            text = " "
        if not self._pieces or self._pieces[-1][0].endswith((" ", "\n")):
            text = text.lstrip(" ")
        if text:
            self._pieces.append((text, look))

    def _end_paragraph(self, *, with_page_break: bool = False) -> None:
        pieces, self._pieces = self._pieces, []
        if any(text.strip() for text, _ in pieces):
            look = pieces[0][1]
            html = span(self._label, look.size) if self._label else ""
            html = joined_redactions(html + "".join(_span(text, look) for text, look in pieces))
            opening = f'<p style="margin: 0 0 7pt {look.indent:g}pt; text-align: {look.alignment}">'
            self._blocks.append(Passage(f"{opening}{html}</p>"))
            self._label = ""
        if with_page_break:
            self._blocks.append(PageBreak())

    def _add(self, block: Block) -> None:
        self._end_paragraph()
        self._blocks.append(block)

    def _list_label(self, item: Element, style: dict[str, str]) -> str:
        holder = next(item.iterancestors("ol", "ul"), None)
        if holder is None:
            return "•  "
        styles = style_of(holder) | style
        given = styles.get("list-style-type") or "".join(styles.get("list-style", "").split()[:1]) or holder.get("type")
        kind = _LIST_FORMATS.get(given or "")
        if kind == "none" or holder.tag == "ul":
            return "" if kind == "none" else "•  "
        following = self._counts.get(holder) or _integer(holder.get("start"), 1)
        count = _integer(item.get("value"), following)
        self._counts[holder] = count + 1
        return f"{self._label}{formatted(count, kind)}.  "

    def _table(self, table: Element, rows: list[Element], look: InheritedStyle) -> None:
        """What is not text follows the table."""
        for caption in table.findall("caption"):
            self._element(caption, look)
        blocks, following = self._blocks, []
        grid: list[list[tuple[int, int, str]]] = []  # each cell's first column, its span and its text
        taken: dict[int, int] = {}  # by column, the last row that a merged cell reaches
        for index, row in enumerate(rows):
            row_look = look_of("tr", style_of(row), look._replace(indent=0), is_block=True)
            grid.append([])
            column = 0
            for cell in row.xpath("td|th"):
                while taken.get(column, -1) >= index:
                    grid[-1].append((column, 1, ""))
                    column += 1
                self._blocks = []
                self._element(cell, row_look)
                self._end_paragraph()
                following += [block for block in self._blocks if isinstance(block, Picture | Unread)]
                width = min(max(_integer(cell.get("colspan"), 1), 1), 100)
                grid[-1].append((column, width, _passages(self._blocks)))
                taken |= dict.fromkeys(range(column, column + width), index + _integer(cell.get("rowspan"), 1) - 1)
                column += width
        self._blocks = [*blocks, HtmlTable(_with_widths(grid)), *following]

    def _picture(self, image: Element, style: dict[str, str]) -> None:
        address = image.get("src", "")
        content = self._pictures.get(address)
        width, height = (points(style.get(side) or image.get(side)) for side in ("width", "height"))
        with suppress(OSError, ValueError, Image.DecompressionBombError):  # it will be marked as unread
            if address.startswith("data:") and ";base64," in address[:60]:
                content = base64.b64decode(address.partition(",")[2])
            if content and not (width and height):
                across, down = Image.open(BytesIO(content)).size
                width = width or (height * across / down if height else 0.75 * across)
                height = width * down / across
        if (width is not None and width < NARROWEST_PICTURE) or (height is not None and height < 6):
            return
        if content:
            self._add(Picture(content, width or 450, height or 450))
        elif (width is None or width > 200) and not _is_decoration(image):
            self._add(Unread("A linked picture"))


def _is_decoration(image: Element) -> bool:
    names = image.get("src", "")[-200:] + image.get("alt", "") + image.get("class", "")
    return (
        bool(_DECORATION.search(names)) or next(image.iterancestors("a", "nav", "header", "footer"), None) is not None
    )


def _span(text: str, look: InheritedStyle) -> str:
    marks = (look.position, "b" * look.bold, "i" * look.italic, "u" * look.underlined)
    return span(breakable(text.upper() if look.capitals else text), look.size, marks)


def _passages(blocks: list[Block]) -> str:
    return "".join(block.html for block in blocks if isinstance(block, Passage))


def _breaks_page(style: dict[str, str], side: str) -> bool:
    return style.get(f"page-break-{side}") == "always" or style.get(f"break-{side}") == "page"


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,6}", text) else default


def _data_rows(table: Element) -> list[Element]:
    """No rows for a table that only lays out the page, or that has text outside its cells: it is read as paragraphs."""
    rows = table.xpath("tr|thead/tr|tbody/tr|tfoot/tr")
    cells = [cell for row in rows for cell in row.xpath("td|th")]
    inside = "".join(part.text_content() for part in (*cells, *table.findall("caption")))
    is_whole = len("".join(inside.split())) == len("".join(table.text_content().split()))
    if len(cells) <= len(rows) or not is_whole or table.find(".//table") is not None:
        return []
    return [row for row in rows if not is_hidden(row, style_of(row))]


def _with_widths(grid: list[list[tuple[int, int, str]]]) -> list[list[HtmlCell]]:
    """A column is wider the more text it has."""
    widths = [1.0] * max((column + count for row in grid for column, count, _ in row), default=0)
    for column, count, html in (cell for row in grid for cell in row):
        widths[column] = max(widths[column], min(len(as_text(html)) / count, 200) ** 0.7)
    rows = [[HtmlCell(html, sum(widths[column : column + count])) for column, count, html in row] for row in grid]
    for row, cells in zip(rows, grid, strict=True):
        if cells and (rest := widths[cells[-1][0] + cells[-1][1] :]):
            row.append(HtmlCell("", sum(rest)))
    return rows
