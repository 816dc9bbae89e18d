"""Rich Text as HTML, with every tracked change accepted.

striprtf's own conversion keeps deleted and hidden words and drops text boxes, so only its tables are used.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from html import escape

from striprtf.striprtf import charset_map, destinations, specialchars

from lexdesk.core.errors import UnreadableError
from lexdesk.reading.characters import symbol_text
from lexdesk.reading.contrast import Colour, automatic_ink
from lexdesk.reading.markup.web_page import WebPage
from lexdesk.reading.plain_text import decoded
from lexdesk.reading.typesetting.blocks import PAGE_COUNT, PAGE_NUMBER

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}[\r\n]*)+)|\\(.)|([{}])|([^\\{}]+)", re.S)
_HEADERS = {"": "default", "r": "default", "f": "first", "l": "even"}
_STORIES = {"shptxt", "dptxbxtext", "footnote", *(side + end for side in ("header", "footer") for end in _HEADERS)}
_LOOKED_INTO = {"shppict", "shp", "shpinst", "shpgrp", "sp", "sv", "do", "pntext", "listtext", "ud", "nesttableprops"}
_UNREAD = {"object", "mmath"}
_SKIPPED = {"nonshppict", "shprslt", "nonesttables"}
_SWITCHES = {"b": "b", "i": "i", "ul": "u", "uldb": "u", "super": "sup", "sub": "sub", "strike": "s", "striked": "s"}
_SWITCHES |= {"deleted": "del", "mvfmf": "del", "v": "template", "caps": "caps"}
_ALIGNMENTS = {"ql": "left", "qc": "center", "qr": "right", "qj": "justify"}
_SETTINGS = {"fs", "cf", "f", "highlight", "chcbpat", "cb"}


@dataclass
class _Story:
    """A stretch of paragraphs: the body, a header, a note or a text box."""

    kind: str = "body"
    html: list[str] = field(default_factory=list)
    line: list[str] = field(default_factory=list)
    floating: str = ""  # text boxes follow the paragraph that holds them
    cells: list[list[str]] = field(default_factory=lambda: [[]])


@dataclass
class _Group:
    story: _Story
    place: str = "text"  # or "skipped", or the destination whose content is being gathered
    marks: frozenset[str] = frozenset()
    settings: dict[str, int] = field(default_factory=dict)  # never changed in place, as groups share it
    layout: dict[str, int] = field(default_factory=dict)  # of the paragraph, likewise
    fallback_length: int = 1


def rich_text_html(content: bytes) -> WebPage:
    return _RtfReader().read(content.decode("latin-1"))


class _RtfReader:
    def __init__(self) -> None:
        self._groups = [_Group(_Story())]
        self._encoding = "cp1252"
        self._fonts: dict[int, tuple[str, str]] = {}  # each one's name and encoding
        self._colours: list[Colour | None] = []
        self._numbers: dict[str, int] = {}  # of the colour or picture that is being defined
        self._gathered: list[str] = []
        self._pictures: dict[str, bytes] = {}
        self._furniture: dict[str, str] = {}
        self._notes: list[str] = []
        self._shadings: list[int] = []  # of the cells in the row
        self._to_skip = 0
        self._page_field = ""

    def read(self, source: str) -> WebPage:
        position, is_optional = source.index("{"), False
        while found := _TOKEN.search(source, position):
            word, number, codes, symbol, brace, text = found.groups()
            position = found.end()
            if brace == "{":
                self._groups.append(replace(self._groups[-1]))
            elif brace and len(self._groups) == 2:
                if not re.search(r"\\par\b", source[position:]):  # or a stray brace closed the document early
                    return self._page()
            elif brace:
                self._close(self._groups.pop())
            elif word == "bin":
                end = position + max(int(number or 0), 0)
                self._text(source[position:end].encode("latin-1").hex() * (self._groups[-1].place == "pict"))
                position = end
            elif self._groups[-1].place == "skipped":
                pass
            elif word or symbol in ("\n", "\r"):
                self._word(word or "par", int(number) if number else None, is_optional)
            elif symbol:
                self._text(specialchars.get(symbol, "").replace("\u00ad", ""))
            elif text and not text.isascii() and self._encoding == "cp1252":  # scripts write UTF-8 without escaping it
                self._text(decoded(re.sub("[\0\r\n]", "", text).encode("latin-1")))
            else:
                self._bytes(
                    bytes.fromhex(codes.replace("\\'", "")) if codes else re.sub("[\0\r\n]", "", text).encode("latin-1")
                )
            is_optional = symbol == "*"
        raise UnreadableError("The Rich Text file is cut short, so pages may be missing. Copy or download it again.")

    def _page(self) -> WebPage:
        html = self._ended(self._groups[-1]) + "".join(self._notes)
        furniture: dict[str, tuple[str, str]] = {}
        for name, text in self._furniture.items():
            header, footer = furniture.get(pages := _HEADERS[name[6:]], ("", ""))
            furniture[pages] = (text, footer) if name.startswith("header") else (header, text)
        return WebPage(html, self._pictures, furniture)

    def _word(self, word: str, number: int | None, is_optional: bool) -> None:
        group = self._groups[-1]
        if word in _STORIES:
            group.story, group.place, group.layout = _Story(word), "text", {}
        elif word in ("fonttbl", "colortbl", "pict", "fldinst", "shpinst", "upr"):
            group.place, self._gathered, self._numbers = word, [], {}
        elif word in _UNREAD or word in _SKIPPED:
            group.story.line.append("<object></object>" * (word in _UNREAD and not group.marks & {"del", "template"}))
            group.place = "skipped"
        elif word == "ffres":
            self._numbers[word] = number or 0
        elif word == "ud":
            group.place = "text"
        elif word in _SWITCHES:
            group.marks = group.marks - {_SWITCHES[word]} if number == 0 else group.marks | {_SWITCHES[word]}
        elif word not in _LOOKED_INTO and word != "formfield" and (is_optional or word in destinations):
            group.place = "skipped"
        elif group.place in ("colortbl", "pict") or word == "ffdefres":
            self._numbers[word] = number or 0
        elif not self._formatting(word, number or 0, group) and group.place == "text":
            self._structure(word, group)

    def _formatting(self, word: str, number: int, group: _Group) -> bool:
        if word in _SETTINGS:
            group.settings = group.settings | {word: number}
        elif word in _ALIGNMENTS:
            group.layout = group.layout | {"alignment": list(_ALIGNMENTS).index(word)}
        elif word in ("li", "intbl", "cbpat", "pagebb"):
            group.layout = group.layout | {word: number}
        elif word == "pard":
            group.layout = {}
        elif word == "plain":
            group.marks, group.settings = frozenset(), {}
        elif word in ("ulnone", "nosupersub"):
            group.marks -= {"u"} if word == "ulnone" else {"sup", "sub"}
        elif word == "clcbpat":
            self._shadings[-1:] = [number]
        elif word == "ansicpg":
            self._encoding = f"cp{number}"
        elif word == "fcharset" and number:
            self._fonts[group.settings.get("f", 0)] = ("", "symbol" if number == 2 else charset_map.get(number, ""))
        elif word == "uc":
            group.fallback_length = number
        elif word == "u":
            self._to_skip = 0
            self._text(chr(number % 0x10000))
            self._to_skip = group.fallback_length
        else:
            return False
        return True

    def _structure(self, word: str, group: _Group) -> None:
        story = group.story
        if word in ("par", "sect", "page", "nestcell") and not (word == "par" and "del" in group.marks):
            self._end_paragraph(group)
            story.html.append('<hr style="page-break-after: always">' * (word == "page"))
        elif word == "cell":
            self._end_paragraph(replace(group, layout=group.layout | {"intbl": 0}))
            story.cells.append([])
        elif word == "row":
            self._end_row(story)
        elif word in ("trowd", "cellx"):
            self._shadings = [*self._shadings, 0] if word == "cellx" else [0]
        elif word == "line":
            story.line.append("<br>")
        elif word == "chpgn":
            self._text(PAGE_NUMBER * story.kind.startswith(("header", "footer")))
        elif word != "par":
            self._text(specialchars.get(word, ""))

    def _bytes(self, data: bytes) -> None:
        group = self._groups[-1]
        skipped = min(self._to_skip, len(data))
        data, self._to_skip = data[skipped:], self._to_skip - skipped
        name, encoding = self._fonts.get(group.settings.get("f", 0), ("", ""))
        if group.place == "text" and encoding == "symbol":
            self._text("".join(symbol_text(chr(code), name) for code in data))
            return
        try:
            self._text(data.decode(encoding if group.place == "text" and encoding else self._encoding, "replace"))
        except LookupError:
            self._text(data.decode("cp1252", "replace"))

    def _text(self, text: str) -> None:
        group = self._groups[-1]
        if group.place == "colortbl":
            for _ in range(text.count(";")):
                parts = tuple(self._numbers.pop(name, -1) for name in ("red", "green", "blue"))
                self._colours.append(None if -1 in parts else parts)
        elif group.place == "fonttbl" and (font := self._fonts.get(key := group.settings.get("f", 0))):
            self._fonts[key] = (font[0] + text, font[1])
        elif group.place in ("pict", "fldinst"):
            self._gathered.append(text)
        elif group.place == "text" and text:
            if self._page_field and text.strip().isdecimal():
                text, self._page_field = self._page_field, ""
            group.story.line.append(self._span(text, group))

    def _span(self, text: str, group: _Group) -> str:
        html = escape(text.upper() if "caps" in group.marks else text).replace("\t", "&nbsp;" * 4)
        for tag in sorted(group.marks - {"caps"}):
            html = f"<{tag}>{html}</{tag}>"
        settings = group.settings
        cell = self._shadings[len(group.story.cells) - 1 :][:1] if "intbl" in group.layout else []
        shading = self._colour(settings.get("chcbpat"), settings.get("cb"), group.layout.get("cbpat"), *cell)
        ground = self._colour(settings.get("highlight")) or shading
        ink = self._colour(settings.get("cf")) or automatic_ink(shading)
        css = f"font-size: {settings.get('fs', 24) / 2}pt; color: rgb{ink}"
        if ground:
            css += f"; background-color: rgb{ground}"
        elif group.story.kind != "body" or "intbl" in group.layout:
            css += "; background-image: none"  # not known
        return f'<span style="{css}">{html}</span>'

    def _colour(self, *indexes: int | None) -> Colour | None:
        return next((self._colours[index] for index in indexes if index and 0 < index < len(self._colours)), None)

    def _end_paragraph(self, group: _Group) -> None:
        story, layout = group.story, group.layout
        alignment = list(_ALIGNMENTS.values())[layout.get("alignment", 0)]
        css = f"text-align: {alignment}; margin-left: {layout.get('li', 0) / 20}pt"
        css += "; page-break-before: always" * ("pagebb" in layout)
        html = f'<div style="{css}">{"".join(story.line)}</div>{story.floating}'
        story.line, story.floating = [], ""
        if "intbl" in layout:
            story.cells[-1].append(html)
        else:
            self._end_row(story)
            story.html.append(html)

    def _end_row(self, story: _Story) -> None:
        if any(story.cells):
            cells = "".join(f"<td>{''.join(cell)}</td>" for cell in story.cells if cell)
            story.html.append(f"<table><tr>{cells}</tr></table>")
        story.cells = [[]]

    def _ended(self, group: _Group) -> str:
        self._end_paragraph(replace(group, layout={key: at for key, at in group.layout.items() if key != "intbl"}))
        html = "".join(group.story.html).replace("</table><table>", "")
        return html.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def _close(self, group: _Group) -> None:
        outer, self._to_skip = self._groups[-1], 0
        if group.story is not outer.story:
            self._keep(group.story.kind, self._ended(group), outer.story)
        elif group.place == "pict" != outer.place and not group.marks & {"del", "template"}:
            outer.story.line.append(self._picture())
        elif group.place == "fldinst" != outer.place:
            self._field("".join("".join(self._gathered).upper().split()[:1]), outer)

    def _keep(self, kind: str, html: str, outer: _Story) -> None:
        if kind == "footnote":
            self._notes.append(html)
        elif not kind.startswith(("header", "footer")) or self._furniture.setdefault(kind, html) != html:
            outer.floating += html

    def _field(self, name: str, group: _Group) -> None:
        if name == "FORMCHECKBOX":
            state = self._numbers.get("ffres", 25)  # 25 stands for the default
            group.story.line.append("☒" if (self._numbers.get("ffdefres") if state == 25 else state) else "☐")
        in_furniture = group.story.kind.startswith(("header", "footer"))
        self._page_field = {"PAGE": PAGE_NUMBER, "NUMPAGES": PAGE_COUNT}.get(name, "") * in_furniture

    def _picture(self) -> str:
        name = f"picture {len(self._pictures)}"
        self._pictures[name] = b"?"
        with suppress(ValueError):
            self._pictures[name] = bytes.fromhex("".join("".join(self._gathered).split())) or b"?"
        get = self._numbers.get
        width, height = (get(f"pic{a}goal", 9000) * get(f"picscale{b}", 100) / 2000 for a, b in ("wx", "hy"))
        return f'<img src="{name}" style="width: {width:.1f}pt; height: {height:.1f}pt">'
