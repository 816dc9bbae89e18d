"""An equation as one line of text: 1 1/2, (A + B)/C, (1 + r)^n."""

from collections.abc import Iterator

from lexdesk.reading.word.markup import Element, local_name

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_SIGNS = {"den": "/", "sup": "^", "sub": "_", "lim": "_"}


def equation(element: Element) -> Iterator[Element | str]:
    """Its runs, with the signs that go between them."""
    match name := local_name(element):
        case "r":
            yield element
        case "del" | "moveFrom":
            pass
        case "d":
            yield _setting(element, "begChr", "(")
            for index, inner in enumerate(element.findall(f"{_MATH}e")):
                yield _setting(element, "sepChr", "|") if index else ""
                yield from equation(inner)
            yield _setting(element, "endChr", ")")
        case "num" | "den" | "sup" | "sub" | "lim":
            if text := "".join(element.itertext()).strip():
                is_simple = text.replace(".", "").replace(",", "").isalnum()
                yield _SIGNS.get(name, " ") + ("" if is_simple else "(")
                yield from _inside(element)
                yield "" if is_simple else ")"
        case "rad":
            yield from (piece for degree in element.findall(f"{_MATH}deg") for piece in _inside(degree))
            yield "√("
            yield from (piece for inner in element.findall(f"{_MATH}e") for piece in _inside(inner))
            yield ")"
        case "nary":
            yield _setting(element, "chr", "∫")
            yield from _inside(element)
        case _:
            if name in ("e", "mr") and local_name(element.getparent()) in ("nary", "func", "eqArr", "m", "mr"):
                yield " "
            yield from _inside(element)


def _inside(element: Element) -> Iterator[Element | str]:
    for inner in element:
        yield from equation(inner)


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{_MATH}{local_name(element)}Pr/{_MATH}{name}")
    return default if found is None else str(found.get(f"{_MATH}val", ""))
