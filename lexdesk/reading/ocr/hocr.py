"""Tesseract's output, from either driver, as lines of words. Lengths are in pixels."""

from dataclasses import dataclass
from itertools import pairwise
from xml.etree import ElementTree

_LINE_CLASSES = {"ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat"}


@dataclass(slots=True)
class ScanWord:
    """Later steps fill in the fields that have defaults."""

    text: str
    x0: int
    x1: int
    baseline: float
    confidence: float  # 0 to 100
    rise: float = 0.0  # from the baseline to the top of the word's ink
    tall: float = 0.0  # the height of capitals in its line
    style: int = 0


ScanLine = list[ScanWord]


def parse_hocr(hocr: str) -> list[ScanLine]:
    """Level lines only: text that runs up a margin is left out."""
    lines = (
        _line(element)
        for element in ElementTree.fromstring(hocr).iter()
        if element.get("class") in _LINE_CLASSES and "textangle" not in element.attrib["title"]
    )
    return [line for line in lines if line]


def _line(element: ElementTree.Element) -> ScanLine:
    facts = _facts(element)
    left, _, _, bottom = facts["bbox"]
    slope, offset = facts.get("baseline", (0.0, 0.0))
    words = []
    for child in element:
        if text := "".join(child.itertext()).strip():
            about = _facts(child)
            x0, _, x1, _ = map(int, about["bbox"])
            baseline = bottom + offset + slope * ((x0 + x1) / 2 - left)
            words.append(ScanWord(text, x0, x1, baseline, about["x_wconf"][0]))
    for word, following in pairwise(words):
        if word.x0 < following.x0 < word.x1:  # Tesseract lets some boxes run on over the next words
            word.x1 = following.x0 - 1
    return words


def _facts(element: ElementTree.Element) -> dict[str, list[float]]:
    facts = (fact.split() for fact in element.attrib["title"].split(";"))
    return {name: [float(number) for number in numbers] for name, *numbers in facts}
