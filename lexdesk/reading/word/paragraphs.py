"""A Word paragraph as HTML, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docx.oxml.parser import OxmlElement

from lexdesk.core.document import Caution
from lexdesk.reading.cautions import REDACTED, REDACTION_MARK, REDLINE
from lexdesk.reading.characters import symbol_text
from lexdesk.reading.typesetting import PAGE_COUNT, PAGE_NUMBER, as_html, breakable
from lexdesk.reading.word.markup import TWIPS, Element, Properties, Styles, child, local_name, number, value
from lexdesk.reading.word.numbering import Level, Numbering

PAGE_BREAK = "\f"
_TAB = "\u00a0" * 4 + " "
_CHARACTERS = {"tab": _TAB, "ptab": _TAB, "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
_PAGE_FIELDS = {"PAGE": PAGE_NUMBER, "NUMPAGES": PAGE_COUNT}
_ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify"}
_REMOVED, _INSERTED = ("del", "moveFrom"), ("ins", "moveTo")
_NOT_TEXT = ("pPr", "rPr", "sdtPr", "sdtEndPr", "Fallback")


@dataclass
class Paragraphs:
    """Keeps what lasts from one paragraph to the next: counters, open fields, notes and cautions."""

    styles: Styles
    numbering: Numbering
    cautions: dict[Caution, None] = field(default_factory=dict)
    notes: list[tuple[str, str]] = field(default_factory=list)  # the kind and id of each, in order of mention
    in_furniture: bool = False
    _instructions: list[str] = field(default_factory=list)  # of the fields that are open

    def html(self, paragraphs: list[Element], *, in_cell: bool) -> str:
        """Several paragraphs are one where the marks between them were deleted. PAGE_BREAK may stand in the result."""
        direct = child(paragraphs[-1], "pPr")
        style_id = value(direct, "pStyle") or self.styles.default_paragraph
        level = self.numbering.level_of(direct, style_id)
        listed = child(level.rules, "pPr") if level else None
        styled = self.styles.layers(style_id, "pPr")
        inherited = [listed, *styled] if child(direct, "numPr") is not None else [*styled[:1], listed, *styled[1:]]
        layout = Properties([direct, *inherited, self.styles.default("pPr")])
        base = [*self.styles.layers(style_id, "rPr"), self.styles.default("rPr")]
        shaded = in_cell or layout.get("shd", attribute="fill") not in (None, "auto", "FFFFFF")
        body = "".join(self._run(run, base, shaded) for paragraph in paragraphs for run in self._runs(paragraph))
        label = ""
        only_ends_section = not body and child(direct, "sectPr") is not None  # Word gives it no number
        if level and not only_ends_section and (body or not Properties([child(direct, "rPr"), *base]).is_on("vanish")):
            label = self._label(level, Properties([child(level.rules, "rPr"), child(direct, "rPr"), *base]), layout)
        opening = f'<p style="{_paragraph_css(layout, Properties(base), in_cell)}">'
        first, *rest = (label + body).split(PAGE_BREAK)
        pieces = [f"{opening}{piece}</p>" if _has_text(piece) else "" for piece in (first, *rest)]
        return PAGE_BREAK * layout.is_on("pageBreakBefore") + PAGE_BREAK.join(pieces)

    def _runs(self, element: Element) -> Iterator[Element]:
        """Through links, content controls, insertions and any other wrapper."""
        for inner in element:
            name = local_name(inner)
            if name in _REMOVED + _INSERTED:
                self.cautions[REDLINE] = None
            if name == "r":
                yield inner
            elif name == "fldSimple":
                yield from self._simple_field(inner)
            elif name not in _REMOVED + _NOT_TEXT:
                yield from self._runs(inner)

    def _simple_field(self, element: Element) -> Iterator[Element]:
        placeholder = self._page_field(value(element, attribute="instr") or "")
        if placeholder:
            run = OxmlElement("w:r")
            run.text = placeholder
            yield run
        else:
            yield from self._runs(element)

    def _run(self, run: Element, base: list[Element | None], shaded: bool) -> str:
        direct = child(run, "rPr")
        look = Properties([direct, *self.styles.layers(value(direct, "rStyle"), "rPr"), *base])
        text = "".join(map(self._text, run))
        if not text or look.is_on("vanish"):
            return ""
        if text.strip() and (look.is_on("strike") or look.is_on("dstrike")):
            self.cautions[REDLINE] = None
            return ""
        colour, ground = look.get("color") or "auto", look.get("highlight") or look.get("shd", attribute="fill")
        if text.strip() and (ground, colour) in (("black", "auto"), ("black", "000000"), ("000000", "000000")):
            self.cautions[REDACTED] = None
            text = REDACTION_MARK
        elif colour.upper() == "FFFFFF" and not shaded and ground in (None, "auto", "FFFFFF", "none"):
            return " "
        return PAGE_BREAK.join(_span(piece, look) for piece in text.split(PAGE_BREAK))

    def _text(self, item: Element) -> str:
        match name := local_name(item):
            case "t":
                return (
                    ""
                    if self._page_field("".join(self._instructions[-1:]))
                    else breakable(item.text or "").replace("\u00ad", "").replace("\t", _TAB)
                )
            case "br" if value(item, attribute="type") == "page":
                return PAGE_BREAK
            case "sym":
                code = value(item, attribute="char") or ""
                known = re.fullmatch("[0-9A-Fa-f]{2,4}", code)
                return symbol_text(chr(int(code, 16)), value(item, attribute="font") or "") if known else ""
            case "footnoteReference" | "endnoteReference":
                self.notes.append((name.removesuffix("Reference"), value(item, attribute="id") or ""))
            case "instrText" if self._instructions:
                self._instructions[-1] += item.text or ""
            case "fldChar":
                return self._field_boundary(item)
        return _CHARACTERS.get(name, "")

    def _field_boundary(self, item: Element) -> str:
        """Fields show the result that Word stored, except page numbers, which are those of the pages made here."""
        match value(item, attribute="fldCharType"):
            case "begin":
                self._instructions.append("")
                return _form_choice(child(item, "ffData"))
            case "end":
                placeholder = self._page_field("".join(self._instructions[-1:]))
                self._instructions[-1:] = []
                return placeholder
        return ""

    def _page_field(self, instruction: str) -> str:
        words = instruction.upper().split() if self.in_furniture else []
        return _PAGE_FIELDS.get(words[0], "") if words else ""

    def _label(self, level: Level, look: Properties, layout: Properties) -> str:
        label = self.numbering.next_label(level)
        if not label:
            return ""
        size = _size(look)
        room = number(layout.get("ind", attribute="hanging")) / TWIPS - 0.45 * size * len(label)
        spaces = 1 if value(level.rules, "suff") in ("space", "nothing") else max(2, min(round(4 * room / size), 12))
        return _span(label, look) + "\u00a0" * spaces


def _form_choice(form: Element | None) -> str:
    if (box := child(form, "checkBox")) is not None:
        state = "checked" if child(box, "checked") is not None else "default"
        return "☒" if Properties([box]).is_on(state) else "☐"
    menu = child(form, "ddList")
    entries = [] if menu is None else [value(entry) or "" for entry in menu if local_name(entry) == "listEntry"]
    return "".join(entries[int(number(value(menu, "result"))) :][:1])


def _has_text(html: str) -> bool:
    return bool(re.sub("<[^>]*>", "", html).strip())


def _size(look: Properties) -> float:
    return min(max(number(look.get("sz"), 22) / 2, 6), 24)


def _span(text: str, look: Properties) -> str:
    html = as_html(text.upper() if look.is_on("caps") else text).replace("\n", "<br>")
    position = {"superscript": "sup", "subscript": "sub"}.get(look.get("vertAlign") or "")
    for tag in filter(None, (position, *(tag for tag in "biu" if look.is_on(tag)))):
        html = f"<{tag}>{html}</{tag}>"
    return f'<span style="font-size: {_size(look):g}pt">{html}</span>'


def _paragraph_css(layout: Properties, look: Properties, in_cell: bool) -> str:
    def points(name: str, *attributes: str) -> float:
        return next(filter(None, (number(layout.get(name, attribute=given)) for given in attributes)), 0) / TWIPS

    left = min(max(points("ind", "left", "start"), 0), 18 if in_cell else 250)
    first = min(max(-points("ind", "hanging") or points("ind", "firstLine"), -left), 18 if in_cell else 150)
    before, after = min(points("spacing", "before"), 24), min(max(points("spacing", "after"), 2 if in_cell else 6), 24)
    return (
        f"margin: {before:g}pt 0 {after:g}pt {left:g}pt; text-indent: {first:g}pt; font-size: {_size(look):g}pt; "
        f"text-align: {_ALIGNMENTS.get(layout.get('jc') or '', 'left')}"
    )
