"""The words in each band, from whichever driver was chosen, and where they stand on the sheet."""

from collections.abc import Callable

from lexdesk.core.options import OcrDriver
from lexdesk.reading.ocr.bands import Band
from lexdesk.reading.ocr.ink import Grey
from lexdesk.reading.ocr.network import read_with_network
from lexdesk.reading.ocr.shapes import mend_from_ink
from lexdesk.reading.ocr.tesseract import read_with_pytesseract, read_with_tesserocr
from lexdesk.reading.ocr.words import ScanLine

_DRIVERS: dict[OcrDriver, Callable[[list[Grey]], list[ScanLine]]] = {
    OcrDriver.BUILT_IN: read_with_network,
    OcrDriver.TESSEROCR: read_with_tesserocr,
    OcrDriver.PYTESSERACT: read_with_pytesseract,
}


def read_bands(bands: list[Band], driver: OcrDriver) -> list[ScanLine]:
    lines = _DRIVERS[driver]([band.picture for band in bands]) if bands else []
    for band, line in zip(bands, lines, strict=True):
        last = len(band.columns) - 1
        mend_from_ink(line, band.picture)
        for word in line:
            left = min(word.x0, last)
            right = min(max(word.x1 - 1, left), last)
            word.x0, word.x1 = int(band.columns[left]), int(band.columns[right]) + 1
            word.baseline, word.tall = float(band.baselines[(left + right) // 2]), band.tall
    return [line for line in lines if line]
