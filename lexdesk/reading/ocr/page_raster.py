"""A page drawn for OCR at one rotation and scale, and the way between its pixels and the page's points."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pymupdf
from PIL import Image

from lexdesk.core.document import Page, PageSource
from lexdesk.reading.ocr.dark_cells import turn_dark_cells
from lexdesk.reading.ocr.ink import WHITE, Grey, levelled
from lexdesk.reading.ocr.words import ScanLine, ScanWord
from lexdesk.reading.page_text import ASCENT, DESCENT, Area, PageText, Run, Word
from lexdesk.reading.rendering import draw, upright_matrix

TALL_PER_SIZE = 0.7  # capitals and ascenders, in most typefaces
MOST_SHEAR = 0.6  # degrees
_USUAL_TALL = 7  # points
_BLOCK_GAP = 1.5  # baselines further apart than this many sizes start a block, as they do in a text layer


@dataclass(frozen=True, slots=True)
class PageRaster:
    pdf_page: pymupdf.Page
    page: Page
    scale: float
    with_text: bool

    @classmethod
    def turned(cls, pdf_page: pymupdf.Page, rotation: float, scale: float, with_text: bool) -> "PageRaster":
        width, height = pdf_page.rect.width, pdf_page.rect.height
        if round(rotation / 90) % 2:
            width, height = height, width
        return cls(pdf_page, Page(pdf_page.number + 1, width, height, PageSource.OCR, rotation), scale, with_text)

    def picture(self) -> Grey:
        drawn = draw(self.pdf_page, self.page, self.scale, pymupdf.csGRAY, with_text=self.with_text)
        grey = np.frombuffer(drawn.samples_mv, np.uint8).reshape(drawn.height, drawn.stride)
        turn_dark_cells(grey, _USUAL_TALL * self.scale)
        return levelled(Image.fromarray(grey))

    def moved(self, layer: PageText, runs: list[Run]) -> list[Run]:
        """A text layer's runs in this view's points. None if they stand on end or upside down here, as stamps do."""
        if abs(math.remainder(self.page.rotation - layer.page.rotation, 360)) > 45:
            return []
        if self.page.rotation == layer.page.rotation:
            return runs
        matrix = ~upright_matrix(self.pdf_page, layer.page) * upright_matrix(self.pdf_page, self.page)
        return [[_moved(word, matrix) for word in run] for run in runs]

    def area_of(self, pixels: tuple[int, int, int, int]) -> Area:
        return Area(*(edge / self.scale for edge in pixels))

    def in_pixels(self, runs: list[Run]) -> list[ScanWord]:
        return [self._scan_word(word) for run in runs for word in run]

    def _scan_word(self, word: Word) -> ScanWord:
        x0, x1, baseline, size = (self.scale * length for length in (word.x0, word.x1, word.baseline, word.size))
        return ScanWord(word.text, round(x0), round(x1), 100, baseline, max(size * TALL_PER_SIZE, 1))

    def in_points(self, lines: list[ScanLine], first_block: int) -> list[Run]:
        runs: list[Run] = []
        block, previous = first_block, -math.inf
        for line in sorted(lines, key=lambda line: line[0].baseline):
            block += (line[0].baseline - previous) * TALL_PER_SIZE > _BLOCK_GAP * line[0].tall
            previous = line[0].baseline
            runs.append([piece for word in line for piece in self._words(word, block)])
        return runs

    def _words(self, word: ScanWord, block: int) -> Run:
        """More than one if a space was put back."""
        size = max(round(2 * word.tall / TALL_PER_SIZE / self.scale) / 2, 1.0)
        baseline, left = word.baseline / self.scale, word.x0 / self.scale
        letter = (word.x1 - word.x0) / self.scale / len(word.text)
        words = []
        for text in word.text.split(" "):
            right = left + letter * len(text)
            top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
            words.append(Word(text, left, top, right, bottom, size, int(word.style), block=block))
            left = right + letter
        return words


def rotated(picture: Grey, degrees: float) -> Grey:
    """Clockwise about its centre, by quarter turns and up to MOST_SHEAR more. Far quicker than drawing it again."""
    slope = math.radians(math.remainder(degrees, 90))
    upright = np.ascontiguousarray(np.rot90(picture, -round(degrees / 90)))
    return _sheared(_sheared(upright, -slope).T, slope).T if slope else upright


def _sheared(picture: Grey, slope: float) -> Grey:
    """Each row moved sideways by whole pixels."""
    sheared, width = np.full_like(picture, WHITE), picture.shape[1]
    shifts = ((np.arange(len(picture)) - len(picture) / 2) * slope).round().astype(int).clip(-width, width)
    for top, foot in pairwise([0, *np.flatnonzero(np.diff(shifts)) + 1, len(picture)]):
        right, left = max(shifts[top], 0), max(-shifts[top], 0)
        sheared[top:foot, right : width - left] = picture[top:foot, left : width - right]
    return sheared


def _moved(word: Word, matrix: pymupdf.Matrix) -> Word:
    x, y = (word.x0 + word.x1) / 2, (word.y0 + word.y1) / 2
    right, down = matrix.a * x + matrix.c * y + matrix.e - x, matrix.b * x + matrix.d * y + matrix.f - y
    return word._replace(x0=word.x0 + right, y0=word.y0 + down, x1=word.x1 + right, y1=word.y1 + down)
