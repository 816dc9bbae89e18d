"""OpenDocument text (.odt) as HTML, with every tracked change accepted."""

import re
import zipfile
import zlib
from html import escape
from io import BytesIO

from lxml import etree

from lexdesk.core.errors import UnreadableError
from lexdesk.reading.cautions import REDLINE
from lexdesk.reading.markup.looks import Element
from lexdesk.reading.markup.web_page import WebPage
from lexdesk.reading.typesetting.blocks import PAGE_COUNT, PAGE_NUMBER
from lexdesk.reading.typesetting.list_numbers import FORMATS, formatted

_NOT_TEXT = {
    *("tracked-changes", "annotation", "note-citation", "number", "title", "desc", "forms", "binary-data"),
    *("table-of-content-source", "alphabetical-index-source", "script", "hidden-paragraph"),
}
_TAGS = {"table": "table", "table-row": "tr", "table-cell": "td", "span": "span", "section": "div"}
_SAME_IN_CSS = ("font-weight", "font-style", "font-size", "text-transform", "margin-left", "break-before", "display")
_FURNITURE = {"default": "", "first": "-first", "even": "-left"}


def open_document_html(content: bytes) -> WebPage:
    try:
        package = zipfile.ZipFile(BytesIO(content))
        names = package.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise UnreadableError("This document has a password. Export it as PDF, and add that.")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
        roots = [etree.fromstring(package.read(n), parser) for n in ("styles.xml", "content.xml") if n in names]
        pictures = {name: package.read(name) for name in names if name.lower().startswith(("pictures/", "media/"))}
        [text] = roots[-1].findall("{*}body/{*}text")
    except (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, LookupError, ValueError, RuntimeError) as error:
        raise UnreadableError("The OpenDocument file is damaged. Copy or download it again.") from error
    writer = _OdtReader(roots)
    html = writer.inside(text) + "".join(writer.notes)
    masters = {_attributes(master).get("name"): master for master in roots[0].findall("{*}master-styles/*")}
    first, *later = [_furniture(masters.get(name), roots[0]) for name in writer.page_styles or ["Standard"]]
    others = {text for furniture in later for pair in furniture.values() for text in pair}
    html += "".join(sorted(others.difference(*first.values())))  # the headers of later sections follow the text
    is_redline = text.find("{*}tracked-changes/*") is not None
    return WebPage(html, pictures, first, (REDLINE,) * is_redline)


def _furniture(page_style: Element, styles: Element) -> dict[str, tuple[str, str]]:
    writer, furniture = _OdtReader([styles]), {}
    for pages, suffix in _FURNITURE.items() if page_style is not None else ():
        header, footer = (page_style.find(f"{{*}}{side}{suffix}") for side in ("header", "footer"))
        if header is not None or footer is not None:
            furniture[pages] = writer.inside(header), writer.inside(footer)
    return furniture


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {name.rpartition("}")[2]: given for name, given in element.items()}


def _count(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,6}", text) else default


class _OdtReader:
    def __init__(self, roots: list[Element]) -> None:
        self.notes: list[str] = []
        self.page_styles: dict[str, None] = {}  # in order of use
        styles = [style for root in roots for style in root.iter("{*}style", "{*}list-style", "{*}outline-style")]
        self._styles = {(_name(style), _attributes(style).get("name")): style for style in styles}
        self._outline = next((name for kind, name in self._styles if kind == "outline-style"), None)
        self._css: dict[str | None, str] = {}
        self._lists: list[str | None] = []  # the style of each open list
        self._counts: dict[int, int] = {}  # of the open list, by level
        self._earlier_counts: dict[str | None, dict[int, int]] = {}  # by the list's id, and by its style
        self._label = ""
        self._floating = ""  # text boxes follow the paragraph that holds them

    def inside(self, element: Element | None) -> str:
        if element is None:
            return ""
        return escape(element.text or "") + "".join(self._html(inner) + escape(inner.tail or "") for inner in element)

    def _html(self, element: Element) -> str:
        given = _attributes(element)
        match name := _name(element):
            case "p" | "h":
                return self._paragraph(element, given)
            case "s" | "tab":
                return "&nbsp;" * min(_count(given.get("c"), 4 if name == "tab" else 1), 8)
            case "line-break":
                return "<br>"
            case "page-number" | "page-count":
                return PAGE_NUMBER if name == "page-number" else PAGE_COUNT
            case "note":
                self.notes.append(self.inside(element))
                return ""
            case "list":
                return self._list(element, given)
            case "list-item":
                return self._item(element, given)
            case "frame" | "custom-shape" | "rect" | "control":
                html = self._frame(element, given)
                self._floating += html
                return "" if next(element.iterancestors("{*}p", "{*}h"), None) is not None else self._floated()
        if name in _NOT_TEXT or given.get("display") == "none" or given.get("is-hidden") == "true":
            return ""
        if name not in _TAGS:
            return self.inside(element)
        columns, rows = (_count(given.get(f"number-{lines}-spanned"), 1) for lines in ("columns", "rows"))
        opening = f'<{_TAGS[name]} style="{self._style(given)}" colspan="{columns}" rowspan="{rows}">'
        return f"{opening}{self.inside(element)}</{_TAGS[name]}>"

    def _paragraph(self, element: Element, given: dict[str, str]) -> str:
        label, self._label = self._label, ""
        if _name(element) == "h" and not self._lists and given.get("is-list-header") != "true":
            is_unnumbered = self._properties(given.get("style-name")).get("list-style-name") == ""
            counts = self._earlier_counts.setdefault("outline", {})
            outline = self._styles.get(("outline-style", self._outline))
            label = "" if is_unnumbered else _next_label(outline, counts, _count(given.get("outline-level"), 1))
        floating, self._floating = self._floating, ""
        text = self.inside(element)
        label = f"{escape(label)}&nbsp; " if label else ""
        html = f'<div style="{self._style(given)}">{label}{text}</div>{self._floated()}'
        self._floating = floating
        return html

    def _floated(self) -> str:
        html, self._floating = self._floating, ""
        return html

    def _frame(self, frame: Element, given: dict[str, str]) -> str:
        if _name(frame) == "control" or any(_name(inner).startswith("object") for inner in frame):
            return "<object></object>"
        if (image := frame.find("{*}image")) is not None:
            size = escape(f"width: {given.get('width')}; height: {given.get('height')}")
            return f'<img src="{escape(_attributes(image).get("href", ""))}" style="{size}">'
        return f'<div style="background-image: none">{self.inside(frame)}</div>'  # its fill is not known

    def _list(self, element: Element, given: dict[str, str]) -> str:
        style = given.get("style-name") or (self._lists[-1] if self._lists else None)
        outer = self._lists, self._counts
        if _name(element.getparent()) not in ("list-item", "list-header"):
            continued = given.get("continue-list") or (style if given.get("continue-numbering") == "true" else "")
            self._lists, self._counts = [], self._earlier_counts.get(continued, {}) if continued else {}
            self._earlier_counts[style] = self._earlier_counts[given.get("id")] = self._counts
        self._lists = [*self._lists, style]
        html = self.inside(element)
        self._lists, self._counts = outer
        return html

    def _item(self, item: Element, given: dict[str, str]) -> str:
        level = len(self._lists)
        if "start-value" in given:
            self._counts[level] = _count(given["start-value"], 1) - 1
        first = next((inner for inner in item if _name(inner) in ("p", "h", "list")), None)
        if first is not None and _name(first) != "list" and self._lists:
            style = self._lists[-1] or self._properties(_attributes(first).get("style-name")).get("list-style-name")
            rules = self._styles.get(("list-style", style), self._styles.get(("outline-style", style)))
            self._label = _next_label(rules, self._counts, level)
        return f'<div style="margin-left: {12 * (level > 1)}pt">{self.inside(item)}</div>'

    def _properties(self, name: str | None, depth: int = 0) -> dict[str, str]:
        style = self._styles.get(("style", name))
        if style is None or depth > 20:
            return {}
        own = _attributes(style)
        found = self._properties(own.get("parent-style-name"), depth + 1) | own
        for group in style:
            found |= _attributes(group)
        return found

    def _style(self, given: dict[str, str]) -> str:
        name = given.get("style-name")
        if name not in self._css:
            page_style = self._properties(name).get("master-page-name")
            self.page_styles[page_style or next(iter(self.page_styles), "Standard")] = None
            self._css[name] = escape(_as_css(self._properties(name)))
        return self._css[name]


def _as_css(properties: dict[str, str]) -> str:
    css = {name: properties[name] for name in (*_SAME_IN_CSS, "color", "background-color") if name in properties}
    if css.get("display") != "none":
        css.pop("display", None)
    if "color" not in css and css.get("background-color") and properties["family"] != "text":
        css["color"] = "white" if max(css["background-color"][1::2]) < "6" else "black"  # automatic
    css["text-align"] = {"end": "right", "start": "left"}.get(given := properties.get("text-align", ""), given)
    kinds = [kind for kind in ("underline", "line-through") if properties.get(f"text-{kind}-style", "none") != "none"]
    css["text-decoration"] = " ".join(kinds)
    position = properties.get("text-position", "0")
    css["vertical-align"] = "" if position[:1] == "0" else "sub" if position.startswith(("sub", "-")) else "super"
    return "; ".join(f"{name}: {given}" for name, given in css.items() if given)


def _next_label(style: Element | None, counts: dict[int, int], level: int) -> str:
    levels = (
        {} if style is None else {_count(_attributes(rules).get("level"), 1): _attributes(rules) for rules in style}
    )

    def start(at: int) -> int:
        return _count(levels.get(at, {}).get("start-value"), 1)

    def shown(at: int) -> str:
        kind = levels.get(at, {}).get("num-format", "")
        return formatted(counts.setdefault(at, start(at)), FORMATS.get(kind[:2], "decimal")) if kind else ""

    rules = levels.get(level, {})
    counts[level] = counts[level] + 1 if level in counts else start(level)
    for lower in [lower for lower in counts if lower > level]:
        del counts[lower]
    if "num-list-format" in rules:
        return re.sub(r"%(\d\d?)%", lambda found: shown(int(found[1])), rules["num-list-format"])
    if "num-format" not in rules:
        return "•" if "bullet-char" in rules else ""
    first = max(level - _count(rules.get("display-levels"), 1), level - 10, 0) + 1
    number = ".".join(filter(None, map(shown, range(first, level + 1))))
    return rules.get("num-prefix", "") + number + rules.get("num-suffix", "")
