"""Each line of print on a sheet, cut out and straightened for OCR.

Tesseract's own search for lines drops margin numbers, table cells and, on a page that slipped in the feeder, whole
paragraphs. Here every strip of letters is read.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lexdesk.reading.ocr.ink import INK_BELOW, PALE_BELOW, WHITE, Grey, Numbers, Strip, find_strips, row_runs
from lexdesk.reading.ocr.sheet import ScannedSheet

LINE_HEIGHT = 36  # pixels, as Tesseract's network takes them
# In heights of a capital. The network makes dashes of wider margins at the ends of a line.
_ABOVE, _BELOW, _MARGIN = 1.22, 0.45, 0.08
_PADDING = (5, 2)  # white rows above and below: it reads best with these, and quicker too
BAND_TALL = (LINE_HEIGHT - sum(_PADDING)) / (_ABOVE + _BELOW)
BASELINE = _PADDING[0] + _ABOVE * BAND_TALL
_WIDEST_SPACE = 1.15
_LABEL_WIDTH, _LABEL_REACH = 7, 9
_MOST_SCRAPS = 300


@dataclass(frozen=True, slots=True)
class Band:
    picture: Grey
    columns: Numbers  # where each column of the picture is on the sheet
    baselines: NDArray[np.float64]  # for each column
    tall: float
    is_print: bool


class _Track(NamedTuple):
    """A strip with its baseline, which may slope or bend."""

    strip: Strip
    curve: NDArray[np.float64]  # a polynomial in the distance from the strip's left end
    tall: float
    is_print: bool  # a few words' length with its letters on one baseline: unlike the grain of a photograph

    def baseline(self, across: NDArray[np.intp]) -> NDArray[np.float64]:
        x0, _, x1, _ = self.strip.area
        return np.polyval(self.curve, (across - x0).clip(-self.tall, x1 - x0 + self.tall))


def find_bands(sheet: ScannedSheet) -> list[Band]:
    """Lines of print first, from the longest down."""
    tracks = [_track(strip, sheet.tall) for strip in find_strips(sheet.blobs, sheet.tall)]
    large = find_strips(sheet.blobs[sheet.blobs.height > 2.5 * sheet.tall], 3 * sheet.tall)
    titles = [track for strip in large if _is_title(track := _track(strip, 3 * sheet.tall))]
    tracks.sort(key=lambda track: (not track.is_print, track.strip.area.x0 - track.strip.area.x1))
    tracks = titles + tracks[: sum(track.is_print for track in tracks) + _MOST_SCRAPS]
    areas = np.array([track.strip.area for track in tracks]).reshape(-1, 4)
    across, down = (areas[:, 0] + areas[:, 2]) // 2, (areas[:, 1] + areas[:, 3]) / 2
    feet = np.array([track.baseline(middle) for track, middle in zip(tracks, across, strict=True)])
    talls, are_print = np.array([track.tall for track in tracks]), np.array([track.is_print for track in tracks])
    unread = np.ones(len(tracks), dtype=bool)
    bands = []
    for index, track in enumerate(tracks):
        if not unread[index]:
            continue
        unread[index] = False
        baselines = track.baseline(across)
        level = unread & (down > baselines - 1.05 * track.tall) & (down < baselines + 0.2 * track.tall)
        level &= ~are_print | (np.abs(feet - baselines) < 0.4 * talls)  # a signature must not swallow a line
        if band := _cut(sheet.grey, track, _start_with_labels(track, areas[level])):
            bands.append(band)
            unread &= ~(level & (across >= band.columns[0]) & (across <= band.columns[-1]))
    return bands


def _track(strip: Strip, usual_tall: float) -> _Track:
    letters, width = strip.letters, strip.area.x1 - strip.area.x0
    across, feet = (letters.x0 + letters.x1) / 2 - strip.area.x0, letters.y1
    height = float(np.sort(letters.height)[len(letters) * 4 // 5])
    degree = 0 if len(letters) < 12 else 1 if width < 30 * height or len(letters) < 24 else 3
    standing = letters.height > 0.55 * height  # not quotation marks
    curve = np.polyfit(across[standing], feet[standing], degree) if degree else np.zeros(1)
    for tolerance in (0.16, 0.1):  # leaves out the letters that hang below the line
        drops = feet - np.polyval(curve, across)
        curve[-1] += (drop := np.sort(drops[standing])[standing.sum() * 3 // 10])
        on_line = np.abs(drops - drop) <= max(tolerance * height, 1)
        if degree and on_line.sum() > 0.4 * len(letters):
            curve = np.polyfit(across[on_line], feet[on_line], degree)
    baselines = np.polyval(curve, across)
    rises = np.sort(baselines - letters.y0)
    tall = float(rises[len(rises) * 7 // 8])
    if len(letters) < 12 and tall < usual_tall:  # it may have no tall letter
        tall = min(usual_tall, 1.25 * tall)
    is_print = width > 4 * height and len(letters) > 2 and (np.abs(feet - baselines) < 0.4 * height).mean() > 0.7
    return _Track(strip, curve, max(tall, 0.5 * usual_tall), bool(is_print))


def _is_title(track: _Track) -> bool:
    """The loops of a signature are as large, but they don't stand on one line."""
    letters = track.strip.letters
    on_line = np.abs(letters.y1 - track.baseline(letters.x0)) < 0.06 * track.tall
    return track.is_print and on_line.sum() >= max(0.6 * len(letters), 3)


def _start_with_labels(track: _Track, level: Numbers) -> int:
    """A clause's number is read with its line, as alone it gives the network too little to go by."""
    start, tall = track.strip.area.x0, track.tall
    baseline = track.baseline(np.array([start]))[0]
    for x0, y0, x1, y1 in sorted(level.tolist(), reverse=True):
        if x0 < start and x1 > start - _LABEL_REACH * tall:
            fits = y0 > baseline - _ABOVE * tall and -0.25 < (y1 - baseline) / tall < _BELOW
            return x0 if fits and x1 - x0 < _LABEL_WIDTH * tall and track.is_print else start
    return start


def _cut(grey: Grey, track: _Track, start: int) -> Band | None:
    """The band runs on over any ink that adjoins the strip, and its wide gaps are closed up."""
    tall, end = track.tall, track.strip.area.x1
    columns = np.arange(max(start - round(12 * tall), 0), min(end + round(12 * tall), grey.shape[1]))
    baselines = track.baseline(columns)
    above = round(_ABOVE * tall)
    picture = _straightened(grey, columns, baselines.round().astype(np.intp) - above, above + round(_BELOW * tall))
    borders = (picture < INK_BELOW).mean(axis=0) > 0.92
    picture[:, np.convolve(borders, np.ones(5), "same") > 0] = WHITE
    ink = row_runs((picture[above - round(0.95 * tall) : above + 1] < PALE_BELOW).max(axis=0, keepdims=True))
    words = ink.merged(np.cumsum(ink.x0 - np.roll(ink.x1, 1) > _WIDEST_SPACE * tall))
    words = words[(words.x1 > start - columns[0]) & (words.x0 < end - columns[0])]
    if not len(words):
        return None
    edge, half_space = round(_MARGIN * tall), round(_WIDEST_SPACE * tall / 2)
    kept = np.concatenate([np.arange(x0 - half_space, x1 + half_space) for x0, _, x1, _ in words.areas()])
    kept = kept[half_space - edge : len(kept) - half_space + edge].clip(0, len(columns) - 1)
    height = LINE_HEIGHT - sum(_PADDING)
    width = max(round(len(kept) * height / len(picture)), 6)
    scaled = Image.fromarray(picture.take(kept, axis=1)).resize((width, height), Image.Resampling.BICUBIC)
    padded = np.full((LINE_HEIGHT, width), WHITE, np.uint8)
    padded[_PADDING[0] : _PADDING[0] + height] = np.asarray(scaled)
    kept = kept[np.arange(width) * len(kept) // width]
    return Band(padded, columns[kept], baselines[kept], tall, track.is_print)


def _straightened(grey: Grey, columns: Numbers, tops: Numbers, height: int) -> Grey:
    """Each stretch of columns with one top is copied whole."""
    picture = np.full((height, len(columns)), WHITE, np.uint8)
    for first, end in pairwise([0, *np.flatnonzero(np.diff(tops)) + 1, len(columns)]):
        top = tops[first]
        piece = grey[max(top, 0) : max(top + height, 0), columns[first] : columns[end - 1] + 1]
        picture[max(-top, 0) :][: len(piece), first:end] = piece
    return picture
