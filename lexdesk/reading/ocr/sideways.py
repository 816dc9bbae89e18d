"""Print that stands on end or upside down on a page that is otherwise upright."""

from typing import NamedTuple

import numpy as np

from lexdesk.core.document import Style
from lexdesk.core.options import OcrDriver
from lexdesk.reading.ocr.bands import find_bands
from lexdesk.reading.ocr.confidence import is_legible, legible_letters
from lexdesk.reading.ocr.corrections import mend_line
from lexdesk.reading.ocr.ink import WHITE, Blobs, Grey, Mask, PixelArea, Strip, find_strips
from lexdesk.reading.ocr.page_raster import TALL_PER_SIZE
from lexdesk.reading.ocr.recognition import read_bands
from lexdesk.reading.ocr.sheet import ScannedSheet, prepare_sheet
from lexdesk.reading.ocr.words import ScanLine, ScanWord
from lexdesk.reading.page_text import ASCENT, DESCENT, Run, Word

_LETTERS_IN_A_LINE = 14
_LETTERS_IN_A_CLAUSE = 120


class Turned(NamedTuple):
    lines: list[Run]  # in their own reading order, in points
    is_illegible: bool  # a clause's worth of print stands on end, and could not be read either way up


def read_turned(picture: Grey, scale: float, sheet: ScannedSheet, upright: list[ScanLine], driver: OcrDriver) -> Turned:
    """Only ink that lines up, and was not read, is looked at again."""
    read = [_area_of(line) for line in upright if _is_upright(line)]
    left = sheet.blobs[~_within(sheet.blobs, read)]
    on_end = [PixelArea(y0, x0, y1, x1) for x0, y0, x1, y1 in _lines_of_ink(_transposed(left), sheet.tall)]
    lines: list[Run] = []
    for areas, turns in ((on_end, (3, 1)), (_lines_of_ink(left, sheet.tall), (2,))):
        if not areas:
            continue
        grey = picture.copy()  # the sheet has lost the full stops that it took for specks
        for area in read:
            grey[area.pixels()] = WHITE
        x0, y0, x1, y1 = zip(*areas, strict=True)
        down, across = PixelArea(min(x0), min(y0), max(x1), max(y1)).pixels(*[round(4 * sheet.tall)] * 2)
        block = grey[down, across]
        for turn in turns:
            for line in _read(np.rot90(block, turn).copy(), sheet.tall, driver):
                lines.append([_placed(word, turn, block.shape, (across.start, down.start), scale) for word in line])
    return Turned(lines, not lines and _within(left, on_end).sum() >= _LETTERS_IN_A_CLAUSE)


def without_turned(lines: list[ScanLine], turned: list[Run], scale: float) -> list[ScanLine]:
    """Leaves out what was made of the same ink, read the wrong way up."""

    def is_turned(word: ScanWord) -> bool:
        x, y = (word.x0 + word.x1) / 2 / scale, (word.baseline - word.tall / 2) / scale
        return any(one.x0 - 3 < x < one.x1 + 3 and one.y0 - 3 < y < one.y1 + 3 for line in turned for one in line)

    kept = (
        [word for word in line if not is_turned(word) or (_is_upright(line) and legible_letters([[word]]))]
        for line in lines
    )
    return [line for line in kept if line]


def _is_read(line: ScanLine) -> bool:
    return legible_letters([line]) > 0.35 * sum(len(word.text) for word in line)


def _is_upright(line: ScanLine) -> bool:
    """One word proves nothing, since turned letters can happen to spell one."""
    return len(line) > 1 and _is_read(line)


def _area_of(line: ScanLine) -> PixelArea:
    baselines, tall = [word.baseline for word in line], line[0].tall
    left = next(word.x0 for word in line if len(word.text) > 1)  # a lone letter may be one of a turned line
    return PixelArea(left, round(min(baselines) - 1.15 * tall), line[-1].x1, round(max(baselines) + 0.4 * tall))


def _within(blobs: Blobs, areas: list[PixelArea]) -> Mask:
    x, y = (blobs.x0 + blobs.x1) // 2, (blobs.y0 + blobs.y1) // 2
    inside = np.zeros(len(blobs), bool)
    for x0, y0, x1, y1 in areas:
        inside |= (x >= x0) & (x <= x1) & (y >= y0) & (y <= y1)
    return inside


def _transposed(blobs: Blobs) -> Blobs:
    return Blobs(blobs.y0, blobs.x0, blobs.y1, blobs.x1, blobs.ink)


def _lines_of_ink(blobs: Blobs, tall: float) -> list[PixelArea]:
    return [strip.area for strip in find_strips(blobs, tall) if _is_close_set(strip, tall)]


def _is_close_set(strip: Strip, tall: float) -> bool:
    """The letters of a line nearly touch. Those of a column of figures are a line's spacing apart."""
    if len(strip.letters) < _LETTERS_IN_A_LINE or strip.area.x1 - strip.area.x0 < 2 * (strip.area.y1 - strip.area.y0):
        return False
    letters = strip.letters[strip.letters.x0.argsort()]
    return bool(np.median(letters.x0[1:] - letters.x1[:-1]) < 0.3 * tall and np.median(letters.width) < tall)


def _read(grey: Grey, tall: float, driver: OcrDriver) -> list[ScanLine]:
    bands = find_bands(prepare_sheet(grey, tall))
    if sum(map(_is_read, first := read_bands(bands[:3], driver))) < len(first) / 2:
        return []
    lines = [line for line in first + read_bands(bands[3:], driver) if _is_read(line) or all(map(is_legible, line))]
    if legible_letters(lines) < _LETTERS_IN_A_LINE:
        return []
    rows: list[ScanLine] = []
    for line in sorted(lines, key=lambda line: line[0].baseline):
        mend_line(line)
        if rows and line[0].baseline - rows[-1][0].baseline < 0.5 * tall:
            rows[-1] = sorted(rows[-1] + line, key=lambda word: word.x0)
        else:
            rows.append(line)
    return [row for row in rows if legible_letters([row])]


def _placed(word: ScanWord, turn: int, shape: tuple[int, ...], origin: tuple[int, int], scale: float) -> Word:
    """`turn` counts the anticlockwise quarter turns that set the block upright."""
    size, (height, width) = word.tall / TALL_PER_SIZE, shape
    x0, y0, x1, y1 = word.x0, word.baseline - ASCENT * size, word.x1, word.baseline + DESCENT * size
    box = {
        1: (width - y1, x0, width - y0, x1),
        2: (width - x1, height - y1, width - x0, height - y0),
        3: (y0, height - x1, y1, height - x0),
    }[turn]
    left, top, right, bottom = ((edge + start) / scale for edge, start in zip(box, origin * 2, strict=True))
    is_doubtful = any(map(str.isalnum, word.text)) and not is_legible(word)
    return Word(word.text, left, top, right, bottom, round(size / scale), Style.DOUBTFUL * is_doubtful)
