"""How an HTML element looks, from its tag, its attributes and its own style."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import ImageColor

from lexdesk.reading.contrast import BLACK, WHITE, Colour

Element = Any  # of lxml, which has no type annotations
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "em": 11, "rem": 11}
_HEADING_SIZES = {"h1": 16, "h2": 13, "h3": 12, "h4": 11, "h5": 11, "h6": 11}
_TAG_STYLES = {
    **dict.fromkeys(("b", "strong", "th", "dt", *_HEADING_SIZES), ("font-weight", "bold")),
    **dict.fromkeys(("i", "em", "cite"), ("font-style", "italic")),
    **dict.fromkeys(("u", "ins"), ("text-decoration", "underline")),
    **dict.fromkeys(("s", "strike", "del"), ("text-decoration", "line-through")),
    **dict.fromkeys(("ol", "ul", "dd", "blockquote"), ("padding-left", "24pt")),
    "sup": ("vertical-align", "super"),
    "sub": ("vertical-align", "sub"),
    "center": ("text-align", "center"),
}
_ATTRIBUTES = {"align": "text-align", "color": "color", "text": "color", "bgcolor": "background-color"}


class InheritedStyle(NamedTuple):
    """What an element passes on to those inside it."""

    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    capitals: bool = False
    position: str = ""  # "sup" or "sub"
    size: float = 11
    ink: Colour = BLACK
    ground: Colour | None = WHITE  # None where it is not known
    alignment: str = "left"
    indent: float = 0
    keeps_lines: bool = False


def style_of(element: Element) -> dict[str, str]:
    style = dict([_TAG_STYLES[element.tag]] if element.tag in _TAG_STYLES else [])
    if element.tag != "table" or "align" not in element.attrib:
        style |= {_ATTRIBUTES[name]: given.lower() for name, given in element.items() if name in _ATTRIBUTES}
    for declaration in element.get("style", "").lower().replace("!important", "").split(";"):
        name, _, given = declaration.partition(":")
        style[name.strip()] = given.strip()
    return style


def is_hidden(element: Element, style: dict[str, str]) -> bool:
    return "hidden" in element.attrib or style.get("display") == "none" or style.get("visibility") == "hidden"


def look_of(tag: str, style: dict[str, str], outer: InheritedStyle, *, is_block: bool) -> InheritedStyle:
    weight = style.get("font-weight") or ("bold" if "bold" in style.get("font", "") else "")
    lines = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    size = points(style.get("font-size"), relative=False) or _HEADING_SIZES.get(tag, outer.size)
    indent = sum(points(style.get(side)) or 0 for side in ("margin-left", "padding-left")) if is_block else 0
    alignment = style.get("text-align") if is_block else None
    return InheritedStyle(
        bold=weight.startswith(("bold", "6", "7", "8", "9")) if weight else outer.bold,
        italic=style["font-style"] != "normal" if "font-style" in style else outer.italic,
        underlined=outer.underlined or "underline" in lines,
        struck=outer.struck or "line-through" in lines,
        capitals=style["text-transform"] == "uppercase" if "text-transform" in style else outer.capitals,
        position={"super": "sup", "sub": "sub"}.get(style.get("vertical-align", ""), outer.position),
        size=min(max(size, 6), 24),
        ink=_colour(style.get("color", "")) or outer.ink,
        ground=_ground(style, outer.ground),
        alignment=alignment if alignment in ("left", "center", "right", "justify") else outer.alignment,
        indent=min(max(outer.indent + indent, 0), 200),
        keeps_lines=outer.keeps_lines or style.get("white-space", "").startswith("pre"),
    )


def points(length: str | None, *, relative: bool = True) -> float | None:
    found = re.fullmatch(r"(-?\d*\.?\d+) *([a-z]*)", length or "")
    if not found or found[2] not in _POINTS or (not relative and found[2].endswith("em")):
        return None
    return float(found[1]) * _POINTS[found[2]]


def _ground(style: dict[str, str], outer: Colour | None) -> Colour | None:
    given = style.get("background-color") or style.get("background", "")
    if "background-image" in style:
        return None
    return outer if given in ("", "none", "transparent", "inherit", "initial", "unset") else _colour(given)


@lru_cache(maxsize=256)
def _colour(given: str) -> Colour | None:
    try:
        colour = ImageColor.getrgb(given)
    except ValueError:
        return None
    return colour if len(colour) == 3 else None
