"""The words on a sheet: the whole page at once, and then whatever that left unread."""

import numpy as np
from PIL import Image

from lexdesk.core.options import OcrDriver
from lexdesk.reading.ocr.drivers import Layout, run_tesseract
from lexdesk.reading.ocr.hocr import ScanLine, parse_hocr
from lexdesk.reading.ocr.ink import WHITE, Blobs, Strip, find_strips
from lexdesk.reading.ocr.sheet import Sheet

_DPI_PER_TALL_PIXEL = 9.4  # for 11-point type
_MOST_SCRAPS = 25


def read_sheet(sheet: Sheet, driver: OcrDriver) -> list[ScanLine]:
    """Tesseract's layout step drops margin numbers, page numbers and at times whole paragraphs, without a word."""
    lines = _recognise(Image.fromarray(sheet.grey), sheet, Layout.PAGE, driver)
    missed = find_strips(unread_blobs(sheet, lines), sheet.tall)
    scraps = [strip for strip in missed if not is_print(strip) and _is_label(strip, sheet.tall)]
    worth_reading = [strip for strip in missed if is_print(strip)] + scraps[:_MOST_SCRAPS]
    return lines + [line for line in read_strips(sheet, worth_reading, driver) if line]


def read_strips(sheet: Sheet, strips: list[Strip], driver: OcrDriver) -> list[ScanLine]:
    """One line for each strip. They are read together, stacked into one small picture."""
    if not strips:
        return []
    gap = round(sheet.tall)
    regions = [strip.area.pixels(round(0.6 * sheet.tall), round(0.2 * sheet.tall)) for strip in strips]
    crops = [sheet.grey[region] for region in regions]
    bottoms = np.cumsum([len(crop) + gap for crop in crops])
    stack = np.full((bottoms[-1] + gap, max(crop.shape[1] for crop in crops) + 2 * gap), WHITE, dtype=np.uint8)
    for crop, bottom in zip(crops, bottoms, strict=True):
        stack[bottom - len(crop) : bottom, gap : gap + crop.shape[1]] = crop
    lines: list[ScanLine] = [[] for _ in strips]
    for line in _recognise(Image.fromarray(stack), sheet, Layout.BLOCK, driver):
        for word in line:
            index = min(int(bottoms.searchsorted(word.baseline - gap / 2)), len(strips) - 1)
            rows, columns = regions[index]
            word.x0, word.x1 = word.x0 + columns.start - gap, word.x1 + columns.start - gap
            word.baseline += rows.start - int(bottoms[index]) + len(crops[index])
            lines[index].append(word)
    return lines


def unread_blobs(sheet: Sheet, lines: list[ScanLine]) -> Blobs:
    blobs, tall = sheet.blobs, sheet.tall
    across = (blobs.x0 + blobs.x1) / 2
    read = np.zeros(len(blobs), dtype=bool)
    for line in lines:
        baselines = np.interp(across, [word.x0 for word in line], [word.baseline for word in line])
        in_row = (blobs.y0 < baselines) & (blobs.y1 > baselines - 0.7 * tall)
        # A word's box is not exact, so only a gap wider than any space can hide something.
        for word in line:
            read[in_row] |= (across[in_row] > word.x0 - 0.6 * tall) & (across[in_row] < word.x1 + 0.6 * tall)
    return blobs[~read]


def is_print(strip: Strip) -> bool:
    """A few words' length, level, and with its letters on one baseline: unlike the grain of a photograph."""
    count = len(strip.letters)
    height, baseline = np.sort(strip.letters.height)[count * 4 // 5], np.sort(strip.letters.y1)[count // 2]
    x0, y0, x1, y1 = strip.area
    on_baseline = np.abs(strip.letters.y1 - baseline) <= 0.35 * height
    return bool(x1 - x0 > 4 * height and y1 - y0 < 2.2 * height and on_baseline.mean() > 0.7)


def _is_label(strip: Strip, tall: float) -> bool:
    """Sized like a clause number or a page number."""
    x0, y0, x1, y1 = strip.area
    return 0.55 * tall < y1 - y0 < 2 * tall and x1 - x0 > 0.2 * tall


def _recognise(image: Image.Image, sheet: Sheet, layout: Layout, driver: OcrDriver) -> list[ScanLine]:
    return parse_hocr(run_tesseract(image, max(round(sheet.tall * _DPI_PER_TALL_PIXEL), 70), layout, driver))
