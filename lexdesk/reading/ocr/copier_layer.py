"""The OCR layer that a copier left on a scan: kept line by line where it is sound, and read again where it is not."""

import re
from itertools import pairwise

import numpy as np

from lexdesk.core.options import OcrDriver
from lexdesk.reading.lexicon import is_known
from lexdesk.reading.ocr.hocr import ScanLine, ScanWord
from lexdesk.reading.ocr.ink import Strip, find_strips
from lexdesk.reading.ocr.recognition import is_print, read_strips
from lexdesk.reading.ocr.sheet import Sheet

# No digits: a number is always read again, as nothing tells a wrong one from a right one.
_WELL_FORMED = re.compile(r"""\(?["“]?((?:[A-Za-z][a-z]*|[A-Z]+)(?:[-/][A-Za-z]+)*)(?:['’]s)?[.,]?["”]?\)?[.,;:]?""")
_LEAST_SOUND_SHARE = 0.35
_LEAST_AGREEMENT = 0.9
_CHECK_EVERY = 12


def read_with_layer(sheet: Sheet, layer: list[ScanWord], driver: OcrDriver) -> list[ScanLine] | None:
    """None if the layer is too poor to save any work."""
    if not layer or sheet.struck or sheet.blacked_out:
        return None
    strips = find_strips(sheet.blobs, sheet.tall)
    layer = sorted(layer, key=lambda word: word.x0)
    places = np.array([((word.x0 + word.x1) / 2, word.baseline - 0.3 * sheet.tall) for word in layer]).T
    kept, checked, doubted = [], [], []
    for strip in strips:
        x0, y0, x1, y1 = strip.area
        inside = (places[0] > x0) & (places[0] < x1) & (places[1] > y0) & (places[1] < y1)
        line = [layer[index] for index in np.flatnonzero(inside)]
        if not (is_print(strip) and _is_sound(line) and _covers(line, strip, sheet.tall)):
            doubted.append(strip)
        elif (len(kept) + len(checked)) % _CHECK_EVERY:
            kept.append(_on_baseline_of(strip, line))
        else:
            checked.append((strip, line))
    kept_width = sum(line[-1].x1 - line[0].x0 for line in kept)
    if kept_width <= _LEAST_SOUND_SHARE * sum(strip.area.x1 - strip.area.x0 for strip in strips):
        return None
    fresh = read_strips(sheet, [strip for strip, _ in checked] + doubted, driver)
    if _agreement([line for _, line in checked], fresh) < _LEAST_AGREEMENT:
        return None
    return kept + [line for line in fresh if line]


def _is_sound(line: ScanLine) -> bool:
    matches = [_WELL_FORMED.fullmatch(word.text) for word in line]
    words = [match[1] for match in matches if match]
    if not line or len(words) < len(line):
        return False
    split_in_two = any(is_known(first + second) for first, second in pairwise(word.text for word in line))
    return not split_in_two and all(
        is_known(part) and (len(part) > 1 or part in "aA") for word in words for part in re.split("[-/]", word)
    )


def _covers(line: ScanLine, strip: Strip, tall: float) -> bool:
    middles = ((strip.letters.x0 + strip.letters.x1) / 2)[:, None]
    starts, ends = np.array([(word.x0 - tall / 2, word.x1 + tall / 2) for word in line]).T
    within = (middles > starts) & (middles < ends)
    return bool(within.any(axis=1).all() and within.any(axis=0).all())


def _on_baseline_of(strip: Strip, line: ScanLine) -> ScanLine:
    baseline = float(np.quantile(strip.letters.y1, 0.4))
    for word in line:
        word.baseline = baseline
    return line


def _agreement(lines: list[ScanLine], fresh: list[ScanLine]) -> float:
    same = total = 0
    for pair in zip(lines, fresh, strict=False):
        theirs, ours = (re.findall("[a-z]+", " ".join(word.text for word in line).lower()) for line in pair)
        same, total = same + sum(word in ours for word in theirs), total + len(theirs)
    return same / total
