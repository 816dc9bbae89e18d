"""Word's colours, shading and highlights."""

import re

from lexdesk.reading.contrast import BLACK, WHITE, Colour, Visibility, automatic_ink, visibility_of
from lexdesk.reading.word.markup import Element, Properties, value

_HIGHLIGHTS = {
    **{"black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF"},
    **{"red": "FF0000", "yellow": "FFFF00", "white": "FFFFFF", "darkBlue": "000080", "darkCyan": "008080"},
    **{"darkGreen": "008000", "darkMagenta": "800080", "darkRed": "800000", "darkYellow": "808000"},
    **{"darkGray": "808080", "lightGray": "C0C0C0"},
}


def colour_of(code: str | None) -> Colour | None:
    return tuple(bytes.fromhex(code)) if code and re.fullmatch("[0-9A-Fa-f]{6}", code) else None


def shading_of(properties: Properties) -> Colour | None:
    """The fill, with its pattern mixed in. None where nothing is shaded."""
    shading: Element | None = properties.element("shd")
    pattern = value(shading) or "clear"
    if shading is None or pattern == "nil":
        return None
    fill, ink = colour_of(value(shading, attribute="fill")), colour_of(value(shading, attribute="color")) or BLACK
    percent = 100 if pattern == "solid" else int(pattern[3:]) if re.fullmatch(r"pct\d\d?", pattern) else 0
    if not percent:
        return fill
    return tuple(
        (over * percent + under * (100 - percent)) // 100 for over, under in zip(ink, fill or WHITE, strict=True)
    )


def visibility(look: Properties, ground: Colour | None) -> Visibility:
    """`ground` lies behind the run, and is None where it is not known."""
    shading = shading_of(look) or ground
    behind = colour_of(_HIGHLIGHTS.get(look.get("highlight") or "")) or shading
    return visibility_of(colour_of(look.get("color")) or automatic_ink(shading), behind)  # whatever the highlight
