"""A Word paragraph as HTML, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docx.oxml.parser import OxmlElement

from lexdesk.core.document import Caution
from lexdesk.reading.cautions import REDACTED, REDACTION_MARK, REDLINE
from lexdesk.reading.characters import symbol_text
from lexdesk.reading.contrast import Colour, Visibility
from lexdesk.reading.typesetting.blocks import as_html, breakable, joined_redactions, span
from lexdesk.reading.word.equations import equation
from lexdesk.reading.word.field_codes import NUMBER_FIELDS, computed_text, field_name, form_choice
from lexdesk.reading.word.graphics import is_blackout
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
    value,
)
from lexdesk.reading.word.numbering import Level, Numbering
from lexdesk.reading.word.visibility import shading_of, visibility

PAGE_BREAK = "\f"
_FIELD_NUMBER = "\ue002"  # stands for a number field until the paragraph's own number has been counted
_TAB = "\u00a0" * 4 + " "
_CHARACTERS = {"tab": _TAB, "ptab": _TAB, "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
_ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify"}
_CHANGES = (*REMOVED, "ins", "moveTo")
_NOT_TEXT = (*NOT_SHOWN, "pPr", "rPr", "sdtPr", "sdtEndPr")


@dataclass
class Paragraphs:
    """Keeps what lasts from one paragraph to the next: counters, open fields, notes and cautions."""

    styles: Styles
    numbering: Numbering
    cautions: dict[Caution, None] = field(default_factory=dict)
    notes: list[tuple[str, str]] = field(default_factory=list)  # the kind and id of each, in order of mention
    seen: set[Element] = field(default_factory=set)  # every piece of text that was read, or left out on purpose
    in_furniture: bool = False
    _instructions: list[str] = field(default_factory=list)  # of the fields that are open
    _number_fields: list[tuple[str, bool]] = field(default_factory=list)  # each instruction, and whether it shows

    def html(self, paragraphs: list[Element], ground: Colour | None, *, in_cell: bool) -> str:
        """Several paragraphs are one where the marks between them were deleted. PAGE_BREAK may stand in the result."""
        direct = child(paragraphs[-1], "pPr")
        style_id = value(direct, "pStyle") or self.styles.default_paragraph
        level = self.numbering.level_of(direct, style_id)
        listed = child(level.rules, "pPr") if level else None
        styled = self.styles.layers(style_id, "pPr")
        inherited = [listed, *styled] if child(direct, "numPr") is not None else [*styled[:1], listed, *styled[1:]]
        layout = Properties([direct, *inherited, self.styles.default("pPr")])
        base = [*self.styles.layers(style_id, "rPr"), self.styles.default("rPr")]
        ground = shading_of(layout) or ground
        body = "".join(self._run(run, base, ground) for paragraph in paragraphs for run in self._runs(paragraph))
        label = ""
        only_ends_section = not body and child(direct, "sectPr") is not None  # Word gives it no number
        if level and not only_ends_section and (body or not Properties([child(direct, "rPr"), *base]).is_on("vanish")):
            label = self._label(level, Properties([child(level.rules, "rPr"), child(direct, "rPr"), *base]), layout)
        body = self._with_field_numbers(body, level, layout)
        if _has_text(body) and any(map(is_blackout, paragraphs)):
            self.cautions[REDACTED] = None
            body = REDACTION_MARK
        body = joined_redactions(body)
        opening = f'<p style="{_paragraph_css(layout, Properties(base), in_cell)}">'
        first, *rest = (label + body).split(PAGE_BREAK)
        pieces = [f"{opening}{piece}</p>" if _has_text(piece) else "" for piece in (first, *rest)]
        return PAGE_BREAK * layout.is_on("pageBreakBefore") + PAGE_BREAK.join(pieces)

    def _runs(self, element: Element) -> Iterator[Element]:
        """Through links, content controls, insertions and any other wrapper."""
        for inner in element:
            name = local_name(inner)
            if name in _CHANGES:
                self.cautions[REDLINE] = None
            if name == "r":
                yield inner
            elif name == "oMath":
                yield from (_run_of(piece) if isinstance(piece, str) else piece for piece in equation(inner))
            elif name == "fldSimple" and self._is_computed(instruction := value(inner, attribute="instr") or ""):
                self.seen.update(inner.iter("{*}t"))
                yield _run_of(self._field_text(instruction))
            elif name not in _NOT_TEXT:
                yield from self._runs(inner)

    def _run(self, run: Element, base: list[Element | None], ground: Colour | None) -> str:
        direct = child(run, "rPr")
        look = Properties([direct, *self.styles.layers(value(direct, "rStyle"), "rPr"), *base])
        text = "".join(map(self._text, run))
        kept = self._as_seen(text, look, ground) if text else ""
        if _FIELD_NUMBER in text and _FIELD_NUMBER not in kept:
            self._number_fields[-1:] = [(instruction, False) for instruction, _ in self._number_fields[-1:]]
        return PAGE_BREAK.join(_span(piece, look) for piece in kept.split(PAGE_BREAK)) if kept else ""

    def _as_seen(self, text: str, look: Properties, ground: Colour | None) -> str:
        if look.is_on("vanish"):
            return ""
        if not text.strip():
            return text
        if look.is_on("strike") or look.is_on("dstrike"):
            self.cautions[REDLINE] = None
            return ""
        match visibility(look, ground):
            case Visibility.BLACKED_OUT:
                self.cautions[REDACTED] = None
                return REDACTION_MARK
            case Visibility.INVISIBLE:
                return " "
        return text

    def _text(self, item: Element) -> str:
        match name := local_name(item):
            case "t":
                self.seen.add(item)
                if self._instructions and self._is_computed(self._instructions[-1]):
                    return ""
                return breakable(item.text or "").replace("\t", _TAB)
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
            case "fldChar" if value(item, attribute="fldCharType") == "begin":
                self._instructions.append("")
                return form_choice(child(item, "ffData"))
            case "fldChar" if value(item, attribute="fldCharType") == "end" and self._instructions:
                return self._field_text(self._instructions.pop())
        return _CHARACTERS.get(name, "")

    def _is_computed(self, instruction: str) -> bool:
        is_number = field_name(instruction) in NUMBER_FIELDS
        return is_number or bool(computed_text(instruction, in_furniture=self.in_furniture))

    def _field_text(self, instruction: str) -> str:
        if field_name(instruction) in NUMBER_FIELDS:
            self._number_fields.append((instruction, True))
            return _FIELD_NUMBER
        return computed_text(instruction, in_furniture=self.in_furniture)

    def _with_field_numbers(self, body: str, level: Level | None, layout: Properties) -> str:
        """Unless a field names its level, it is one below the number before it in the paragraph."""
        depth = level.depth + 1 if level else int(number(layout.get("outlineLvl"))) % 9
        for instruction, is_shown in self._number_fields:
            label, depth = self.numbering.field_label(instruction, depth)
            body = body.replace(_FIELD_NUMBER, as_html(label), is_shown)
            depth += 1
        self._number_fields.clear()
        return body

    def _label(self, level: Level, look: Properties, layout: Properties) -> str:
        label = self.numbering.next_label(level)
        if not label:
            return ""
        size = _size(look)
        room = number(layout.get("ind", attribute="hanging")) / TWIPS - 0.45 * size * len(label)
        spaces = 1 if value(level.rules, "suff") in ("space", "nothing") else max(2, min(round(4 * room / size), 12))
        return _span(label, look) + "\u00a0" * spaces


def _run_of(text: str) -> Element:
    run = OxmlElement("w:r")
    run.text = text
    return run


def _has_text(html: str) -> bool:
    return bool(re.sub("<[^>]*>", "", html).strip())


def _size(look: Properties) -> float:
    return min(max(number(look.get("sz"), 22) / 2, 6), 24)


def _span(text: str, look: Properties) -> str:
    position = {"superscript": "sup", "subscript": "sub"}.get(look.get("vertAlign") or "", "")
    marks = (position, *(tag for tag in "biu" if look.is_on(tag)))
    return span(text.upper() if look.is_on("caps") else text, _size(look), marks)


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
