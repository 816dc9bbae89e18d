"""Size, bold, italic and underline, measured from the ink, as Tesseract reports none of them."""

import re
from itertools import pairwise
from statistics import median

import numpy as np

from lexdesk.core.document import Style
from lexdesk.reading.ocr.ink import WHITE, Grey, PixelArea, letter_sized
from lexdesk.reading.ocr.sheet import ScannedSheet
from lexdesk.reading.ocr.words import CLAUSE_NUMBER, ScanLine, ScanWord

_TALL_LETTER = re.compile("[A-Zbdfhkl0-9]")
_BOLDER_BY = 1.2
_LEAST_SLANT = 0.1


def split_at_gaps(lines: list[ScanLine]) -> list[ScanLine]:
    """Columns, table cells and a smudge in the margin are measured and judged apart. A clause's number is not."""
    pieces = []
    for line in lines:
        pieces.append([line[0]])
        is_level = abs(line[-1].baseline - line[0].baseline) < 0.6 * line[0].tall
        for index, (previous, word) in enumerate(pairwise(line), 1):
            gap = (word.x0 - previous.x1) / word.tall
            is_number = index == 1 and CLAUSE_NUMBER.fullmatch(previous.text)
            may_be_gutter = is_level and 2 < index < len(line) - 2
            if gap > (1.3 if may_be_gutter else 3.5) and not is_number:
                pieces.append([])
            pieces[-1].append(word)
    return pieces


def measure_heights(sheet: ScannedSheet, lines: list[ScanLine]) -> None:
    """Sets each word's `rise` and `tall`. A line within measuring error of the page's usual size gets that size."""
    letters = letter_sized(sheet.blobs, sheet.tall)
    for line in lines:
        waists = np.interp(letters.x0, [word.x0 for word in line], [word.baseline - 0.35 * word.tall for word in line])
        row = letters[(letters.y0 < waists) & (letters.y1 > waists)]
        for word in line:
            tops = row.y0[(row.x1 > word.x0 + 2) & (row.x0 < word.x1 - 2)]
            word.rise = word.baseline - int(tops.min()) if tops.size else 0.0
    rises = [[word.rise for word in line if has_tall_letter(word) and word.rise > 0] for line in lines]
    on_page = [rise for line in rises for rise in line] or [sheet.tall]
    middle = sorted(on_page)[len(on_page) // 2]
    usual = float(np.mean([rise for rise in on_page if abs(rise - middle) <= 0.08 * middle]))
    for line, own in zip(lines, rises, strict=True):
        tall = median(own or [usual if line[0].tall < 2 * usual else line[0].tall])
        for word in line:
            word.tall = usual if abs(tall - usual) < (0.08 if len(own) > 2 else 0.16) * usual else tall


def has_tall_letter(word: ScanWord) -> bool:
    return bool(_TALL_LETTER.search(word.text))


def mark_styles(sheet: ScannedSheet, lines: list[ScanLine]) -> None:
    strokes = [[_strokes(sheet.grey, word) for word in line] for line in lines]
    weights = [stroke[0] for line in strokes for stroke in line if stroke]
    plain = float(np.quantile(weights, 0.35)) if weights else 1.0
    for line, measured in zip(lines, strokes, strict=True):
        bold = _filled_in([stroke and stroke[0] > _BOLDER_BY * plain for stroke in measured])
        italic = _filled_in([stroke and stroke[1] > _LEAST_SLANT for stroke in measured])
        for word, is_bold, is_italic in zip(line, bold, italic, strict=True):
            word.style |= Style.BOLD * is_bold | Style.ITALIC * is_italic
            word.style |= Style.UNDERLINE * any(stands_on(word, rule) for rule in sheet.rules)


def stands_on(word: ScanWord, rule: PixelArea) -> bool:
    shared = min(word.x1, rule.x1) - max(word.x0, rule.x0)
    return shared > 0.5 * (word.x1 - word.x0) and -0.2 < (rule.y0 - word.baseline) / word.tall < 0.4


def _strokes(grey: Grey, word: ScanWord) -> tuple[float, float] | None:
    """The thickness of a word's strokes for its size, and their slant. None for a word too short to tell."""
    body = PixelArea(word.x0, round(word.baseline - word.tall), word.x1, round(word.baseline))
    darkness = WHITE - grey[body.pixels(1)].astype(np.float32)
    if sum(map(str.isalnum, word.text)) < 2 or min(darkness.shape) < 4:
        return None
    across = darkness[1:-1, 2:] - darkness[1:-1, :-2]
    down = darkness[2:, 1:-1] - darkness[:-2, 1:-1]
    inner, sideways = darkness[1:-1, 1:-1], float(np.vdot(across, across))
    if not sideways:
        return None
    thickness = np.vdot(inner, inner) / (sideways + np.vdot(down, down))
    return float(thickness / word.tall**0.5), float(np.vdot(across, down) / sideways)


def _filled_in(verdicts: list[bool | None]) -> list[bool]:
    """A word that can't be judged goes with the next that can, or else the last."""
    following = next((verdict for verdict in reversed(verdicts) if verdict is not None), False)
    return [following := following if verdict is None else verdict for verdict in reversed(verdicts)][::-1]
