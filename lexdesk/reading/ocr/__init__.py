"""Pages, or parts of pages, that have to be read from their picture."""

import math
from dataclasses import replace
from statistics import median

import pymupdf

from lexdesk.core.document import PageSource, Style
from lexdesk.core.options import OcrDriver
from lexdesk.reading.cautions import REDACTED, REDLINE, unread
from lexdesk.reading.choices import ASKS_TO_CIRCLE, with_circled_choices
from lexdesk.reading.ocr.bands import BAND_TALL, Band, find_bands
from lexdesk.reading.ocr.blanks import find_blanks, redaction_marks
from lexdesk.reading.ocr.confidence import legible_letters, mark_doubts, without_noise
from lexdesk.reading.ocr.corrections import mend_line
from lexdesk.reading.ocr.handwriting import find_handwriting
from lexdesk.reading.ocr.ink import INK_BELOW, Grey, PixelArea, find_blobs
from lexdesk.reading.ocr.page_raster import MOST_SHEAR, PageRaster, rotated
from lexdesk.reading.ocr.recognition import read_bands
from lexdesk.reading.ocr.rings import wipe_loops
from lexdesk.reading.ocr.sheet import ScannedSheet, prepare_sheet
from lexdesk.reading.ocr.sideways import read_turned, without_turned
from lexdesk.reading.ocr.styles import mark_styles, measure_heights, split_at_gaps
from lexdesk.reading.ocr.upright import likely_letters, likely_rotations, tall_letter_height
from lexdesk.reading.ocr.words import ScanLine, ScanWord
from lexdesk.reading.page_text import PageText, Run
from lexdesk.reading.signing_marks import may_be_signed
from lexdesk.reading.tick_boxes import place_boxes, with_typed_boxes
from lexdesk.reading.turned_text import without_stamps

_PIXELS = 3_740_000  # a letter page at 200 dots an inch, whatever size the file claims
_ZOOM, _MOST_ZOOM = 4 / 3, 2.4  # of 150 dots an inch, at which letters are measured
_TALL_PIXELS, _LEAST_TALL_PIXELS = 23, 19.9  # larger letters are read no better, and smaller ones are drawn again
_WELL_READ, _BARELY_READ = 0.4, 0.2  # legible shares of the print; a clean page has about 0.75
_LETTERS_ON_A_PAGE_OF_TEXT = 150
_LETTERS_IN_A_CAPTION = 10
_TRIAL_LINES = 6
_LETTER_WIDTH = 0.75 * BAND_TALL  # spaces included


class _Trial:
    """The page one way up, with its longest lines read to see whether that is the right way."""

    def __init__(
        self, view: PageRaster, picture: Grey, tall: float, driver: OcrDriver, *, has_loops: bool = False
    ) -> None:
        self.view, self.picture, grey = view, picture, picture.copy()
        loops = tuple(wipe_loops(grey, tall)) if has_loops else ()
        self.sheet = replace(prepare_sheet(grey, tall), loops=loops)
        self.bands = find_bands(self.sheet)
        talls = [band.tall for band in self.bands if band.is_print][: 2 * _TRIAL_LINES]
        self.sheet = replace(self.sheet, tall=median(talls or [tall]))  # truer than the first guess
        self.lines = read_bands(self.bands[:_TRIAL_LINES], driver)


def read_scan(pdf_page: pymupdf.Page, layer: PageText, driver: OcrDriver) -> PageText:
    """Reads what the page shows beyond its text layer, or all of it if that layer is garbled."""
    scale = math.sqrt(_PIXELS / pdf_page.rect.get_area())
    first = PageRaster.turned(pdf_page, layer.page.rotation, scale, with_text=layer.garbled)
    picture = first.picture()
    letters = likely_letters(find_blobs(picture).reduced(_ZOOM))
    layer = _with_only_shown_runs(layer, first, picture)
    if len(letters) < 3:
        return layer
    is_digital = _letter_count(layer.runs) > max(len(letters), 300)
    trials: list[_Trial] = []
    for turn in [0.0] if is_digital or layer.garbled else likely_rotations(letters):
        tall = tall_letter_height(letters, turn)
        can_reuse = tall * _ZOOM >= _LEAST_TALL_PIXELS and abs(math.remainder(turn, 90)) <= MOST_SHEAR
        zoom = _ZOOM if can_reuse else min(max(_TALL_PIXELS / tall, 1.2), _MOST_ZOOM)
        view = PageRaster.turned(pdf_page, layer.page.rotation + turn, scale * zoom / _ZOOM, layer.garbled)
        grey = rotated(picture, turn) if can_reuse else view.picture()
        trials.append(trial := _Trial(view, grey, tall * zoom, driver))
        if legible_letters(trial.lines) > _WELL_READ * _printed(trial.bands[:_TRIAL_LINES]):
            break
    best = max(trials, key=lambda trial: legible_letters(trial.lines))
    lines = best.lines + read_bands(best.bands[_TRIAL_LINES:], driver)
    if ASKS_TO_CIRCLE.search(" ".join(word.text for line in lines for word in line)):
        best = _Trial(best.view, best.picture, best.sheet.tall, driver, has_loops=True)
        lines = best.lines + read_bands(best.bands[_TRIAL_LINES:], driver)
    turned = read_turned(best.picture, best.view.scale, best.sheet, lines, driver)
    if turned.lines:
        lines = without_turned(lines, turned.lines, best.view.scale)
        layer = replace(layer, turned=layer.turned + without_stamps(turned.lines, best.view.page))
    if turned.is_illegible and not _is_photograph(best):
        layer = replace(layer, cautions=(*layer.cautions, unread("Sideways text")))
    printed = max((_printed(trial.bands) for trial in trials if not _is_photograph(trial)), default=0)
    if printed > _LETTERS_ON_A_PAGE_OF_TEXT and legible_letters(lines) < _BARELY_READ * printed:
        if not is_digital:
            return _unread(layer)
        lines = []
    if _is_photograph(best):
        lines = [line for line in lines if legible_letters([line]) >= _LETTERS_IN_A_CAPTION]
    page_text = _page_text(best.view, best.sheet, lines, layer) if legible_letters(lines) else layer
    return replace(page_text, page=layer.page) if is_digital else page_text


def _printed(bands: list[Band]) -> float:
    """About how many letters there are to read."""
    return sum(band.picture.shape[1] for band in bands if band.is_print) / _LETTER_WIDTH


def _is_photograph(trial: _Trial) -> bool:
    """Much ink, of which only a little happens to line up as print does."""
    in_lines = _printed(trial.bands) * _LETTER_WIDTH / max(sum(band.picture.shape[1] for band in trial.bands), 1)
    return bool(in_lines < 0.33 and (trial.sheet.grey[::4, ::4] < INK_BELOW).mean() > 0.12)


def _with_only_shown_runs(layer: PageText, view: PageRaster, picture: Grey) -> PageText:
    """Some copiers paint their OCR text and lay the scan over it. Such words all sit on ink of the picture."""
    if layer.garbled:
        return replace(layer, runs=layer.typed, turned=[])
    words = view.in_pixels(layer.runs)
    if len(words) > 20 and sum(_sits_on_ink(word, picture) for word in words) > 0.7 * len(words):
        return replace(layer, runs=layer.typed)
    return layer


def _sits_on_ink(word: ScanWord, picture: Grey) -> bool:
    body = picture[PixelArea(word.x0, round(word.baseline - 0.7 * word.tall), word.x1, round(word.baseline)).pixels()]
    return bool(body.size and 0.1 < (body < INK_BELOW).mean() < 0.75)


def _letter_count(runs: list[Run]) -> int:
    return sum(len(word.text) for run in runs for word in run)


def _page_text(view: PageRaster, sheet: ScannedSheet, lines: list[ScanLine], layer: PageText) -> PageText:
    shown = view.moved(layer, layer.runs)
    typed = view.in_pixels(shown)
    lines = split_at_gaps(_not_under(typed, lines))
    for line in lines:
        mend_line(line)
    measure_heights(sheet, lines)
    lines = without_noise(lines, sheet.tall)
    mark_styles(sheet, lines)
    words = [word for line in lines for word in line] + typed
    blanks = find_blanks(sheet, words)
    cautions = mark_doubts(sheet, lines, blanks)
    cautions += (REDLINE,) * bool(sheet.struck) + (REDACTED,) * bool(sheet.blacked_out)
    lines += [[mark] for mark in blanks + redaction_marks(sheet, words)]
    first_block = max((run[0].block for run in shown), default=0)
    runs = shown + view.in_points(lines, first_block)
    runs = with_typed_boxes(runs, " ".join(word.text for run in runs for word in run))
    runs = with_circled_choices(runs, list(map(view.area_of, sheet.loops))) if sheet.loops else runs
    runs = place_boxes(runs, {view.area_of(area): is_ticked for area, is_ticked in sheet.tick_boxes})
    return PageText(
        view.page,
        runs,
        tuple(dict.fromkeys(layer.cautions + cautions)),
        turned=layer.turned,
        rules=list(map(view.area_of, sheet.borders)),
        ink=list(map(view.area_of, _handwriting(sheet, lines))) if may_be_signed(runs) else [],
        signature_fields=layer.signature_fields,
    )


def _handwriting(sheet: ScannedSheet, lines: list[ScanLine]) -> list[PixelArea]:
    printed = [
        PixelArea(word.x0, round(word.baseline - 1.15 * word.tall), word.x1, round(word.baseline + 0.35 * word.tall))
        for line in lines
        for word in line
        if not word.style & Style.DOUBTFUL and "_" not in word.text and word.rise < 1.4 * sheet.tall
    ]
    return find_handwriting(sheet.grey, sheet.tall, printed)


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
