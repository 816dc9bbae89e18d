"""Pages, or parts of pages, that have to be read from their picture."""

import math
from dataclasses import dataclass, replace

import pymupdf

from lexdesk.core.document import PageSource
from lexdesk.core.options import OcrDriver
from lexdesk.reading.cautions import REDACTED, REDLINE
from lexdesk.reading.ocr.copier_layer import read_with_layer
from lexdesk.reading.ocr.doubts import legible_letters, mark_doubts, without_noise
from lexdesk.reading.ocr.drivers import OcrFailedError
from lexdesk.reading.ocr.hocr import ScanLine, ScanWord
from lexdesk.reading.ocr.ink import INK_BELOW, Area, Grey, find_blobs, find_strips
from lexdesk.reading.ocr.marks import find_blanks, redaction_marks
from lexdesk.reading.ocr.recognition import is_print, read_sheet
from lexdesk.reading.ocr.sheet import Sheet, prepare_sheet
from lexdesk.reading.ocr.slips import mend_line
from lexdesk.reading.ocr.styles import mark_styles, measure_heights, split_at_gaps
from lexdesk.reading.ocr.upright import likely_letters, likely_rotations, tall_letter_height
from lexdesk.reading.ocr.view import View
from lexdesk.reading.page_text import PageText, Run

_PREVIEW_PIXELS = 2_100_000  # a letter page at 150 dots an inch, whatever size the file claims
_MOST_ZOOM = 2.4  # of the preview: 12 million pixels
_TALL_PIXELS = 23  # Tesseract reads no better from larger letters, only slower
_WELL_READ, _BARELY_READ = 0.4, 0.2  # legible shares of the print; a clean page has about 0.75
_LETTERS_ON_A_PAGE_OF_TEXT = 150


@dataclass(frozen=True, slots=True)
class _Reading:
    view: View
    sheet: Sheet
    lines: list[ScanLine]
    printed: float  # about how many letters there are to read

    @property
    def share_read(self) -> float:
        return legible_letters(self.lines) / max(self.printed, 1)


def read_scan(pdf_page: pymupdf.Page, layer: PageText, driver: OcrDriver) -> PageText:
    """Reads what the page shows beyond its text layer, or all of it if that layer is garbled."""
    scale = math.sqrt(_PREVIEW_PIXELS / pdf_page.rect.get_area())
    preview = View.turned(pdf_page, layer.page.rotation, scale, with_text=layer.garbled)
    picture = preview.picture()
    letters = likely_letters(find_blobs(picture))
    layer = _with_only_shown_runs(layer, preview, picture)
    if len(letters) < 3:
        return layer
    is_digital = _letter_count(layer.runs) > max(len(letters), 300)
    turns = [0.0] if is_digital or layer.garbled else likely_rotations(letters)
    readings: list[_Reading] = []
    for turn in turns:
        tall = tall_letter_height(letters, turn)
        zoom = min(max(_TALL_PIXELS / tall, 1.2), _MOST_ZOOM)
        view = View.turned(pdf_page, layer.page.rotation + turn, scale * zoom, layer.garbled)
        try:
            readings.append(_read(view, tall * zoom, layer, driver))
        except OcrFailedError:
            return _unread(layer)
        if readings[-1].share_read >= _WELL_READ:
            break
    best = max(readings, key=lambda reading: legible_letters(reading.lines))
    if best.share_read < _BARELY_READ and max(reading.printed for reading in readings) > _LETTERS_ON_A_PAGE_OF_TEXT:
        return layer if is_digital else _unread(layer)
    page_text = _page_text(best, layer) if legible_letters(best.lines) else layer
    return replace(page_text, page=layer.page) if is_digital else page_text


def _with_only_shown_runs(layer: PageText, preview: View, picture: Grey) -> PageText:
    """Some copiers paint their OCR text and lay the scan over it. Such words all sit on ink of the picture."""
    if layer.garbled:
        return replace(layer, runs=layer.typed, hidden=[])
    words = preview.in_pixels(layer.runs)
    if len(words) > 20 and sum(_sits_on_ink(word, picture) for word in words) > 0.7 * len(words):
        return replace(layer, runs=layer.typed, hidden=layer.hidden + layer.runs)
    return layer


def _sits_on_ink(word: ScanWord, picture: Grey) -> bool:
    body = picture[Area(word.x0, round(word.baseline - 0.7 * word.tall), word.x1, round(word.baseline)).pixels()]
    return bool(body.size and 0.1 < (body < INK_BELOW).mean() < 0.75)


def _letter_count(runs: list[Run]) -> int:
    return sum(len(word.text) for run in runs for word in run)


def _read(view: View, tall: float, layer: PageText, driver: OcrDriver) -> _Reading:
    sheet = prepare_sheet(view.picture(), tall)
    strips = [strip for strip in find_strips(sheet.blobs, tall) if is_print(strip)]
    printed = sum(int(strip.letters.width.sum()) for strip in strips) / (0.6 * tall)
    if not strips:
        return _Reading(view, sheet, [], 0)
    lines = read_with_layer(sheet, view.in_pixels(view.moved(layer, layer.hidden)), driver)
    return _Reading(view, sheet, lines or read_sheet(sheet, driver), printed)


def _page_text(reading: _Reading, layer: PageText) -> PageText:
    view, sheet = reading.view, reading.sheet
    shown = view.moved(layer, layer.runs)
    typed = view.in_pixels(shown)
    lines = split_at_gaps(_not_under(typed, reading.lines), sheet.tall)
    for line in lines:
        mend_line(line)
    measure_heights(sheet, lines)
    lines = without_noise(lines)
    mark_styles(sheet, lines)
    words = [word for line in lines for word in line] + typed
    blanks = find_blanks(sheet, words)
    cautions = mark_doubts(sheet, lines, blanks)
    cautions += (REDLINE,) * bool(sheet.struck) + (REDACTED,) * bool(sheet.blacked_out)
    lines += [[mark] for mark in blanks + redaction_marks(sheet, words)]
    first_block = max((run[0].block for run in shown), default=0)
    runs = shown + view.in_points(lines, first_block)
    return PageText(view.page, runs, tuple(dict.fromkeys(layer.cautions + cautions)))


def _not_under(typed: list[ScanWord], lines: list[ScanLine]) -> list[ScanLine]:
    """A value typed over the picture takes the place of what was read there."""

    def is_covered(word: ScanWord) -> bool:
        return any(
            abs(over.baseline - word.baseline) < 0.5 * over.tall
            and min(over.x1, word.x1) - max(over.x0, word.x0) > 0.6 * (word.x1 - word.x0)
            for over in typed
        )

    uncovered = ([word for word in line if not is_covered(word)] for line in lines)
    return [line for line in uncovered if line]


def _unread(layer: PageText) -> PageText:
    return replace(layer, page=replace(layer.page, source=PageSource.UNREAD))
