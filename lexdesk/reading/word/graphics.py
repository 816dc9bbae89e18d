"""Pictures, charts and embedded objects: each is shown, to be read by OCR, or named as unread."""

import re
from collections.abc import Callable, Iterator

from docx.opc.part import Part as PackagePart
from docx.oxml.ns import qn

from lexdesk.reading.contrast import BLACK, Colour, is_black
from lexdesk.reading.typesetting.blocks import NARROWEST_PICTURE, Block, Passage, Picture, Unread, as_html
from lexdesk.reading.word.markup import Element, local_name, number, shown
from lexdesk.reading.word.visibility import colour_of

_POINTS = {"pt": 1, "in": 72, "cm": 28.35, "mm": 2.835, "px": 0.75, "": 0.75}
_DRAWING_UNITS = 12_700  # to a point
_OLD_BOXES = ("{*}rect", "{*}roundrect", "{*}shape")
_DIAGRAMS = {"chart": "A chart", "chartex": "A chart", "diagram": "A diagram"}


def graphics(
    element: Element, part: PackagePart, embedded: Callable[[PackagePart | None], list[Block]]
) -> Iterator[Block]:
    for holder in shown(element, "drawing", "pict", "object", "subDoc", "contentPart"):
        if local_name(holder) == "subDoc":
            yield Unread("A linked document")
        elif local_name(holder) == "contentPart" or holder.find(".//{*}contentPart") is not None:
            yield Unread("Handwriting")
        elif local_name(holder) == "object" or holder.find("{*}OLEObject") is not None:
            link = next((dict(inner.attrib) for inner in holder.findall("{*}OLEObject")), {})
            is_shown_text = link.get("ProgID", "").startswith("Word.Document") and link.get("DrawAspect") != "Icon"
            yield from embedded(part.related_parts.get(link.get(qn("r:id"))) if is_shown_text else None)
        elif holder.find(".//{*}textpath[@string]") is not None:  # WordArt
            yield Passage(f"<p>{as_html(holder.find('.//{*}textpath[@string]').get('string'))}</p>")
        else:
            for data in holder.iter("{*}graphicData"):
                if what := _DIAGRAMS.get(data.get("uri", "").rpartition("/")[2]):
                    yield Unread(what)
            yield from _pictures(holder, part)


def is_blackout(paragraph: Element) -> bool:
    """A black box floats over the text. Only Word's own layout would tell which words it covers."""
    for holder in shown(paragraph, "drawing", "pict"):
        width, height = _size(holder)
        is_bar = width > 12 and 6 < height < 200 and not "".join(holder.itertext("{*}t")).strip()
        if is_bar and (
            _is_black_shape(holder.find("{*}anchor")) or any(map(_is_old_black_shape, holder.iterchildren(*_OLD_BOXES)))
        ):
            return True
    return False


def ground_of(text_box: Element) -> Colour | None:
    """Black for a box that is filled so. Any other is not known."""
    shape = text_box.getparent().getparent()
    return BLACK if _has_old_black_fill(shape) or _is_black_fill(shape.find("{*}spPr/{*}solidFill/*")) else None


def has_backdrop(body: Element) -> bool:
    """Something floats behind the text, so white words may well be seen."""
    return body.find(".//{*}anchor[@behindDoc='1']") is not None or any(
        "z-index:-" in shape.get("style", "") for shape in body.iter("{*}shape", "{*}rect")
    )


def _pictures(holder: Element, part: PackagePart) -> Iterator[Block]:
    for image in holder.iter("{*}blip", "{*}imagedata"):
        width, height = _size(next(image.iterancestors("{*}drawing", "{*}pict")))
        if width >= NARROWEST_PICTURE and height >= 6:
            source = part.related_parts.get(image.get(qn("r:embed")) or image.get(qn("r:id")))
            yield Unread("A linked picture") if source is None else Picture(source.blob, width, height)


def _size(holder: Element) -> tuple[float, float]:
    if (extent := holder.find("*/{*}extent")) is not None:
        return number(extent.get("cx")) / _DRAWING_UNITS, number(extent.get("cy")) / _DRAWING_UNITS
    style = next((shape.get("style") for shape in holder if "width" in shape.get("style", "")), "")
    sides = {
        side: number(length) * _POINTS[unit]
        for side, length, unit in re.findall(r"(?<![\w-])(width|height):\s*([\d.]+)(pt|in|cm|mm|px|)", style)
    }
    return sides.get("width", 450), sides.get("height", 450)


def _is_black_shape(anchor: Element | None) -> bool:
    if anchor is None or anchor.get("behindDoc") == "1" or anchor.find("{*}wrapNone") is None:
        return False
    return _is_black_fill(anchor.find(".//{*}graphicData/{*}wsp/{*}spPr/{*}solidFill/*"))


def _is_black_fill(fill: Element | None) -> bool:
    if fill is None or len(fill):  # lightened, or see-through
        return False
    return fill.get("val") in ("tx1", "dk1", "black", "windowText") or is_black(colour_of(fill.get("val")))


def _is_old_black_shape(shape: Element) -> bool:
    style = shape.get("style", "")
    return "position:absolute" in style and "z-index:-" not in style and _has_old_black_fill(shape)


def _has_old_black_fill(shape: Element) -> bool:
    """Its colour is a name, or three or six digits, and a theme's number may follow."""
    fill = shape.get("fillcolor", "").partition(" ")[0]
    code = fill[1:] if len(fill) == 7 else "".join(2 * digit for digit in fill[1:])
    return shape.get("filled") not in ("f", "false") and (fill == "black" or is_black(colour_of(code)))
