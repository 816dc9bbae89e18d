"""Short ways to ask WordprocessingML for things."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from docx.opc.package import OpcPackage
from docx.opc.part import Part as PackagePart
from docx.oxml.ns import qn

Element = Any  # of lxml, which has no type annotations
TWIPS = 20  # to a point
REMOVED = ("del", "moveFrom")
NOT_SHOWN = (*REMOVED, "Fallback")  # the last is a copy, kept for older programs


@cache
def w(name: str) -> str:
    return str(qn(f"w:{name}"))


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, *path: str) -> Element | None:
    return None if element is None else element.find("/".join(map(w, path)))


def value(element: Element | None, *path: str, attribute: str = "val") -> str | None:
    found = child(element, *path) if path else element
    return None if found is None else found.get(w(attribute))


def shown(container: Element, *names: str) -> Iterator[Element]:
    """The outermost of these elements that a reader would see."""
    if next(container.iter(*map(w, names)), None) is not None:
        for element in container:
            if local_name(element) in names:
                yield element
            elif local_name(element) not in NOT_SHOWN:
                yield from shown(element, *names)


def related(source: OpcPackage | PackagePart, kind: str) -> list[PackagePart]:
    links = source.rels.values()
    return [link.target_part for link in links if link.reltype.endswith(f"/{kind}") and not link.is_external]


def number(text: str | None, default: float = 0) -> float:
    try:
        parsed = float(text or default)
    except ValueError:  # a length with a unit, or a percentage
        return default
    return parsed if abs(parsed) < 1e9 else default


class Properties:
    """Formatting in layers, from the most direct to the document's defaults."""

    def __init__(self, layers: Iterable[Element | None]) -> None:
        self.layers = [layer for layer in layers if layer is not None]

    def get(self, *path: str, attribute: str = "val") -> str | None:
        values = (value(layer, *path, attribute=attribute) for layer in self.layers)
        return next((found for found in values if found is not None), None)

    def element(self, name: str) -> Element | None:
        return next((found for layer in self.layers if (found := layer.find(w(name))) is not None), None)

    def is_on(self, name: str) -> bool:
        found = self.element(name)
        return found is not None and value(found) not in ("0", "false", "off", "none")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(w("style"))
        self._by_id = {style.get(w("styleId")): style for style in styles}
        defaults = (s for s in styles if s.get(w("default")) in ("1", "true") and s.get(w("type")) == "paragraph")
        self.default_paragraph = next((style.get(w("styleId")) for style in defaults), None)
        self._defaults = child(root, "docDefaults")

    def lineage(self, style_id: str | None) -> list[str]:
        """The style, then those that it is based on."""
        found: list[str] = []
        while style_id in self._by_id and style_id is not None and style_id not in found:
            found.append(style_id)
            style_id = value(self._by_id[style_id], "basedOn")
        return found

    def layers(self, style_id: str | None, kind: str) -> list[Element | None]:
        """`kind` is pPr for a paragraph's properties, or rPr for its text's."""
        return [child(self._by_id[name], kind) for name in self.lineage(style_id)]

    def shades(self, style_id: str | None) -> bool:
        return any(self._by_id[name].find(f".//{w('shd')}") is not None for name in self.lineage(style_id))

    def default(self, kind: str) -> Element | None:
        return child(self._defaults, f"{kind}Default", kind)
