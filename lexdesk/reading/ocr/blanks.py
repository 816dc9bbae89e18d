"""Blanks and black boxes, written out as the words that a text layer has for them."""

import math

from lexdesk.reading.cautions import REDACTION_MARK
from lexdesk.reading.ocr.ink import PixelArea
from lexdesk.reading.ocr.sheet import ScannedSheet
from lexdesk.reading.ocr.words import ScanWord


def find_blanks(sheet: ScannedSheet, words: list[ScanWord]) -> list[ScanWord]:
    """Rules that lie in a line of text with no word on them."""
    blanks = []
    for rule in sheet.rules:
        level = [word for word in words if -0.25 < (rule.y0 - word.baseline) / word.tall < 0.35]
        beside = _nearest(level, rule.x0, rule.x1, 3 * sheet.tall)
        if beside and not any(min(word.x1, rule.x1) - max(word.x0, rule.x0) > 0.4 * word.tall for word in level):
            text = "_" * max(round(1.4 * (rule.x1 - rule.x0) / beside.tall), 3)
            blanks.append(ScanWord(text, rule.x0, rule.x1, 100, beside.baseline, beside.tall))
    return blanks


def redaction_marks(sheet: ScannedSheet, words: list[ScanWord]) -> list[ScanWord]:
    return [_mark(box, words, sheet.tall) for box in sheet.blacked_out]


def _mark(box: PixelArea, words: list[ScanWord], tall: float) -> ScanWord:
    beside = _nearest([word for word in words if box.y0 < word.baseline <= box.y1], box.x0, box.x1, math.inf)
    baseline = beside.baseline if beside else min(box.y0 + 1.2 * tall, box.y1)
    return ScanWord(REDACTION_MARK, box.x0, box.x1, 100, baseline, beside.tall if beside else tall)


def _nearest(words: list[ScanWord], x0: int, x1: int, within: float) -> ScanWord | None:
    def gap(word: ScanWord) -> int:
        return max(word.x0 - x1, x0 - word.x1)

    return min((word for word in words if gap(word) < within), key=gap, default=None)
