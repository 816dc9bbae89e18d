"""A draft set as a PDF in a house style, with the role of every line written down."""

from functools import cache
from typing import NamedTuple

import pymupdf

from lexdesk.sections.paragraphs import LineRole
from training.sections.drafting import Block, Draft
from training.sections.house_styles import HouseStyle

_WIDTH, _HEIGHT, _TOP, _BOTTOM, _GUTTER = 612, 792, 84, 712, 20
_REFLOWED_PAGE = 470  # points of text between the page breaks of a reflowed filing
_BLACK = (0.0, 0.0, 0.0)


class SetLine(NamedTuple):
    page: int
    text: str
    role: LineRole


class _Word(NamedTuple):
    text: str
    emphasised: bool = False


@cache
def _font(name: str) -> pymupdf.Font:
    return pymupdf.Font(name)


@cache
def _ems(font: str, text: str) -> float:
    return float(_font(font).text_length(text, fontsize=1))


def typeset(draft: Draft, style: HouseStyle) -> tuple[bytes, list[SetLine]]:
    compositor = _Compositor(draft, style)
    for block in draft.blocks:
        compositor.set_block(block)
    return compositor.finish(), compositor.lines


class _Compositor:
    def __init__(self, draft: Draft, style: HouseStyle) -> None:
        self.lines: list[SetLine] = []
        self._draft, self._style = draft, style
        self._measure = (_WIDTH - 2 * style.margin - _GUTTER * (style.columns - 1)) / style.columns
        self._sheets: list[list[tuple[float, float, _Word, float]]] = [[]]
        self._column, self._y = 0, float(_TOP)
        self._printed_page, self._since_break = 1, 0.0

    def set_block(self, block: Block) -> None:
        style = self._style
        if block.new_page:
            self._sheets.append([])
            self._column, self._y = 0, _TOP
        self._y += style.size * (style.item_gap if block.text[:1].islower() else style.paragraph_gap)
        number = style.number(block.path) if block.path else ""
        heading = block.heading.upper() if style.capitals and block.depth <= 1 else block.heading
        run_in = bool(heading and block.text) and block.depth >= style.run_in_from
        emphasised = [_Word(word, True) for word in (heading + "." * run_in).split()]
        plain = [_Word(word) for word in block.text.split()]
        if "\t" in block.text:
            self._set_cells(block.text)
        elif run_in or not heading:
            self._set_paragraph(number, emphasised + plain, block.depth)
        else:
            if block.centred or (style.centred and block.depth == 1):
                self._set_centred(number, emphasised)
            else:
                self._set_paragraph(number, emphasised, block.depth)
            if plain:
                self._y += style.size * style.item_gap
                self._set_paragraph("", plain, block.depth)

    def finish(self) -> bytes:
        style, pdf = self._style, pymupdf.open()
        for number, sheet in enumerate(self._sheets, 1):
            if number == 1 and style.letterhead:
                self._set_furniture(style.letterhead, LineRole.FOOTER, number, number, _BOTTOM + 30)
            elif not style.reflowed and not (number == 1 and style.plain_first_page):
                self._set_furniture(style.header, LineRole.HEADER, number, number, 30 + style.margin / 6)
                self._set_furniture(style.footer, LineRole.FOOTER, number, number, _BOTTOM + 54 - style.margin / 4)
            page = pdf.new_page(width=_WIDTH, height=_HEIGHT)
            writers = {colour: pymupdf.TextWriter(page.rect) for colour in (_BLACK, style.heading_colour)}
            for x, y, word, size in sheet:
                writer = writers[style.heading_colour if word.emphasised else _BLACK]
                writer.append((x, y), word.text + " ", font=_font(self._face(word)), fontsize=size)
                if word.emphasised and style.emphasis == "underline":
                    page.draw_line((x, y + 1.3), (x + self._width(word), y + 1.3), width=0.5)
            for colour, writer in writers.items():
                writer.write_text(page, color=colour)
        content: bytes = pdf.tobytes(no_new_id=True)
        return content

    def _face(self, word: _Word) -> str:
        return self._style.family[{"bold": 1, "italic": 2}.get(self._style.emphasis, 0) * word.emphasised]

    def _width(self, word: _Word) -> float:
        return _ems(self._face(word), word.text + " ") * self._style.size

    def _set_centred(self, number: str, words: list[_Word]) -> None:
        label = [_Word(number, True)] if number else []
        lines = [label, words] if number.startswith("ARTICLE") else [label + words]
        for position, line in enumerate(lines):
            x = (self._measure - sum(map(self._width, line))) / 2
            self._set_line(self._spread(line, x, 0), LineRole.CONTINUATION if position else LineRole.START)

    def _set_cells(self, text: str) -> None:
        for position, line in enumerate(text.split("\n")):
            cells = [(column * self._measure * 0.55, _Word(cell)) for column, cell in enumerate(line.split("\t"))]
            self._set_line(cells, LineRole.CONTINUATION if position else LineRole.START)

    def _set_paragraph(self, number: str, words: list[_Word], depth: int) -> None:
        style = self._style
        indent = max(depth - 1, 0) * style.step * style.size
        if style.hanging and depth:
            left = indent + 3 * style.size / style.columns
            x = indent if number else left
        else:
            left, x = indent * (depth > 2), indent + style.first_line_indent * style.size
        placed = [(x, _Word(number))] if number else []
        if number:
            x = max(x + self._width(_Word(number)), left if style.hanging else 0)
        role = LineRole.START
        while words:
            count, used = 1, self._width(words[0])
            while count < len(words) and x + used + self._width(words[count]) <= self._measure:
                count, used = count + 1, used + self._width(words[count])
            stretched = style.justified and 1 < count < len(words)
            stretch = (self._measure - x - used) / (count - 1) if stretched else 0
            self._set_line(placed + self._spread(words[:count], x, stretch), role)
            words, placed, x, role = words[count:], [], left, LineRole.CONTINUATION

    def _spread(self, words: list[_Word], x: float, stretch: float) -> list[tuple[float, _Word]]:
        placed = []
        for word in words:
            placed.append((x, word))
            x += self._width(word) + stretch
        return placed

    def _set_line(self, placed: list[tuple[float, _Word]], role: LineRole) -> None:
        style = self._style
        if style.reflowed and self._since_break > _REFLOWED_PAGE:
            self._break_printed_page()
        self._make_room()
        left = style.margin + self._column * (self._measure + _GUTTER)
        self._sheets[-1] += [(left + x, self._y, word, style.size) for x, word in placed]
        self.lines.append(SetLine(len(self._sheets), " ".join(word.text for _, word in placed), role))
        self._y += style.size * style.leading
        self._since_break += style.size * style.leading

    def _make_room(self) -> None:
        if self._y > _BOTTOM:
            self._column, self._y = (self._column + 1) % self._style.columns, _TOP
            if not self._column:
                self._sheets.append([])

    def _break_printed_page(self) -> None:
        for template, role in ((self._style.footer, LineRole.FOOTER), (self._style.header, LineRole.HEADER)):
            self._y += self._style.size * 1.2
            self._make_room()
            self._printed_page += role is LineRole.HEADER
            self._y = self._set_furniture(template, role, len(self._sheets), self._printed_page, self._y)
        self._y += self._style.size * 1.2
        self._since_break = 0

    def _set_furniture(self, template: str, role: LineRole, sheet: int, page: int, y: float) -> float:
        """Tabs part a line's left, centre and right. Returns the height of the next free line."""
        style, draft = self._style, self._draft
        size = style.size * style.furniture_scale
        pages = 12 if style.reflowed else len(self._sheets)
        text = template.format(
            title=draft.title, company=draft.company, code=len(draft.blocks) * 9173, page=page, pages=pages
        )
        for line in text.splitlines():
            for position, cell in enumerate(line.split("\t")):
                free = _WIDTH - 2 * style.margin - _ems(style.family[0], cell) * size
                self._sheets[sheet - 1].append((style.margin + free * position / 2, y, _Word(cell), size))
            self.lines.append(SetLine(sheet, " ".join(line.split()), role))
            y += size * 1.2
        return y
