"""Text that is in the file but can't be seen: under a black box, under a white one, or white on white.

Geometry finds the suspects and a picture of the page decides, since blending and clipping let boxes show what is
under them.
"""

from functools import cached_property

import numpy as np
import pymupdf
from numpy.typing import NDArray

from lexdesk.reading.page_content import Cut, PageContent, Shape, Stretch, StretchIndex, lightness
from lexdesk.reading.page_resources import picture_sizes
from lexdesk.reading.page_text import Run, Word

BLACKED_OUT = "█"
_DARK = 0.3
_LONGEST_PICTURE_SIDE = 2400


class _Picture:
    """The page in grey, drawn only if someone looks."""

    def __init__(self, pdf_page: pymupdf.Page) -> None:
        self._pdf_page = pdf_page

    @cached_property
    def _drawn(self) -> tuple[NDArray[np.uint8], float]:
        scale = min(1.5, _LONGEST_PICTURE_SIDE / max(self._pdf_page.rect.br))
        pixmap = self._pdf_page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csGRAY)
        return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.stride), scale

    def is_blank(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether the area is evenly light."""
        area = self._area(x0, y0, x1, y1)
        return bool(area.size and np.ptp(area) < 16 and area.max() > 255 * _DARK)

    def black_parts(self, x0: float, y0: float, x1: float, y1: float) -> list[tuple[float, float]]:
        """Where, from left to right, the area is dark from top to bottom for longer than any letter's stroke."""
        area, scale = self._area(x0, y0, x1, y1), self._drawn[1]
        if not area.size:
            return []
        edges = np.flatnonzero(np.diff(area.max(axis=0) < 255 * _DARK, prepend=False, append=False)) / scale + x0
        return [(left, right) for left, right in edges.reshape(-1, 2).tolist() if right - left > 0.65 * (y1 - y0)]

    def _area(self, *corners: float) -> NDArray[np.uint8]:
        pixels, scale = self._drawn
        left, top, right, bottom = (max(round(edge * scale), 0) for edge in corners)
        return pixels[top:bottom, left:right]


def apply_covers(pdf_page: pymupdf.Page, content: PageContent, stretches: list[Stretch]) -> list[Run]:
    """Removes unseen letters in place, leaving BLACKED_OUT under dark boxes. Returns marks for empty black bars."""
    picture = _Picture(pdf_page)
    boxes = [shape for shape in content.shapes if _could_cover(shape)] + _small_images(pdf_page)
    index, bars = StretchIndex([stretch for stretch in stretches if stretch.words] if boxes else []), []
    for box in boxes:
        level = [stretch for stretch in index.between(box.y0, box.y1 + 12) if box.y0 < _middle(stretch) < box.y1]
        for stretch in level:
            if box.order > stretch.order or abs(lightness(box.colour) - lightness(stretch.colour)) < 0.1:
                _cover(content, stretch, box, picture, level)
        if bar := _empty_bar(box, level, picture):
            bars.append([bar])
    for stretch in stretches:
        if stretch.opacity and (stretch.opacity < 0.05 or (stretch.colour and lightness(stretch.colour) > 0.94)):
            stretch.words = [word for word in stretch.words if not picture.is_blank(*_core(word))]
    return bars


def uncovered(pdf_page: pymupdf.Page, content: PageContent, lines: list[Run]) -> list[Run]:
    """For lines that are not level, whose words are hidden or shown whole."""
    picture, boxes = _Picture(pdf_page), [shape for shape in content.shapes if _could_cover(shape)]

    def shown(word: Word) -> Run:
        across, down = (word.x1 - word.x0) / 4, (word.y1 - word.y0) / 4
        x0, y0, x1, y1 = word.x0 + across, word.y0 + down, word.x1 - across, word.y1 - down
        touching = (box for box in boxes if box.x0 < x1 and x0 < box.x1 and box.y0 < y1 and y0 < box.y1)
        if any(lightness(box.colour) < _DARK for box in touching):
            return [word._replace(text=BLACKED_OUT)]
        return [] if picture.is_blank(word.x0, y0, word.x1, y1) else [word]

    return [kept for line in lines if (kept := [one for word in line for one in shown(word)])]


def _middle(stretch: Stretch) -> float:
    return stretch.baseline - 0.3 * stretch.size


def _core(word: Word) -> tuple[float, float, float, float]:
    """The part of its box that no neighbouring line reaches into."""
    return word.x0, word.baseline - 0.6 * word.size, word.x1, word.baseline


def _could_cover(shape: Shape) -> bool:
    height = shape.y1 - shape.y0
    if height < 4 or shape.x1 - shape.x0 < 4:
        return False
    return not shape.stroked or (height < 30 and lightness(shape.colour) < _DARK)  # a marker pen


def _small_images(pdf_page: pymupdf.Page) -> list[Shape]:
    """Some tools black out with a picture. Its place in the painting order is not known, so it counts as last."""
    if not picture_sizes(pdf_page):
        return []
    placed = (pymupdf.Rect(box) * pdf_page.rotation_matrix for kind, box in pdf_page.get_bboxlog() if "im" in kind)
    limit = pdf_page.rect.get_area() / 4
    return [Shape(box.x0, box.y0, box.x1, box.y1, 0, True, 1 << 30) for box in placed if 16 < box.get_area() < limit]


def _cover(content: PageContent, stretch: Stretch, box: Shape, picture: _Picture, others: list[Stretch]) -> None:
    left, right = max(box.x0, stretch.x0), min(box.x1, stretch.x1)
    if not stretch.words or right - left < 0.3 * stretch.size:
        return
    top, bottom = max(box.y0 + 1, stretch.baseline - 0.6 * stretch.size), min(box.y1 - 1, stretch.baseline)
    if box.order > stretch.order and not box.stroked and _is_written_over(stretch, box, others):
        content.cut(stretch, Cut(left, right, BLACKED_OUT if lightness(box.colour) < _DARK else " "))
    elif stretch.opacity and picture.is_blank(left + 1, top, right - 1, bottom):
        content.cut(stretch, Cut(left, right, " "))
    elif bottom - top > 0.35 * stretch.size:
        for x0, x1 in picture.black_parts(left, top, right, bottom):
            content.cut(stretch, Cut(x0, x1, BLACKED_OUT))


def _is_written_over(stretch: Stretch, box: Shape, others: list[Stretch]) -> bool:
    """A correction typed on a white patch, or a label on a black box, shows where the old words were."""
    return any(
        other.order > box.order
        and other.opacity
        and min(other.x1, stretch.x1, box.x1) - max(other.x0, stretch.x0, box.x0) > 0.4 * other.size
        for other in others
    )


def _empty_bar(box: Shape, stretches: list[Stretch], picture: _Picture) -> Word | None:
    """A proper redaction removes the words, and leaves a bar as tall as the line among those that remain."""
    height = box.y1 - box.y0
    if height > 24 or box.x1 - box.x0 < 1.5 * height or lightness(box.colour) > 0.1 or box.stroked:
        return None
    row = [word for stretch in stretches for word in stretch.words]
    gaps = [max(word.x0 - box.x1, box.x0 - word.x1) for word in row]
    if not row or not -1.5 < min(gaps) < 2 * height or height < 0.7 * row[0].size:
        return None
    parts = picture.black_parts(box.x0, box.y0 + 1, box.x1, box.y1 - 1)
    if sum(right - left for left, right in parts) < box.x1 - box.x0 - 3:
        return None
    return row[gaps.index(min(gaps))]._replace(text=BLACKED_OUT, x0=box.x0 + 2, x1=box.x1 - 2)
