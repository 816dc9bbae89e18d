"""Words as OCR finds them. Lengths are in pixels."""

import re
from dataclasses import dataclass

CLAUSE_NUMBER = re.compile(r"\(\w{1,4}\)|\w{1,4}[.)]|\d+(\.\d+)+\.?|-?\d{1,3}-?")  # or a page's


@dataclass(slots=True)
class ScanWord:
    """Later steps fill in the fields that have defaults."""

    text: str
    x0: int
    x1: int
    confidence: float  # 0 to 100
    baseline: float = 0.0
    tall: float = 0.0  # the height of capitals in its line
    rise: float = 0.0  # from the baseline to the top of the word's ink
    style: int = 0


ScanLine = list[ScanWord]
