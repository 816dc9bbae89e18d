"""Tesseract's output, from either driver, as lines of words. All lengths are in pixels."""

from dataclasses import dataclass
from xml.etree import ElementTree

_LINE_CLASSES = {"ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat"}


@dataclass(slots=True)
class OcrWord:
    text: str
    x0: int
    y0: int
    x1: int
    y1: int
    confidence: float  # 0 to 100
    baseline: float
    style: int = 0


@dataclass(slots=True)
class OcrLine:
    words: list[OcrWord]
    ascent: float  # from the baseline to the top of tall letters
    paragraph: int


def parse_hocr(hocr: str) -> list[OcrLine]:
    """Level lines only: text that runs up a margin is left out."""
    root = ElementTree.fromstring(hocr)
    paragraphs = (element for element in root.iter() if element.get("class") == "ocr_par")
    lines = (
        _line(element, number)
        for number, paragraph in enumerate(paragraphs)
        for element in paragraph
        if element.get("class") in _LINE_CLASSES and "textangle" not in element.attrib["title"]
    )
    return [line for line in lines if line.words]


def _line(element: ElementTree.Element, paragraph: int) -> OcrLine:
    facts = _facts(element)
    left, _, _, bottom = facts["bbox"]
    slope, offset = facts.get("baseline", (0.0, 0.0))
    words = []
    for child in element:
        if text := "".join(child.itertext()).strip():
            about = _facts(child)
            x0, y0, x1, y1 = map(int, about["bbox"])
            baseline = bottom + offset + slope * ((x0 + x1) / 2 - left)
            words.append(OcrWord(text, x0, y0, x1, y1, about["x_wconf"][0], baseline))
    return OcrLine(words, facts["x_size"][0] - facts["x_descenders"][0], paragraph)


def _facts(element: ElementTree.Element) -> dict[str, list[float]]:
    facts = (fact.split() for fact in element.attrib["title"].split(";"))
    return {name: [float(number) for number in numbers] for name, *numbers in facts}
