"""The ink in a picture of a page: evened out, and gathered into blobs and strips. Lengths are in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]

WHITE = 255
INK_BELOW = 150
PALE_BELOW = 190  # grey type and thin strokes
_BLACK_BELOW, _GREY_BELOW = 70, 178
_TILE = 24
_FAINTEST_PRINT = 30  # grey levels under the paper


class PixelArea(NamedTuple):
    x0: int
    y0: int
    x1: int
    y1: int

    def pixels(self, across: int = 0, down: int = 0) -> tuple[slice, slice]:
        """The index of this area in an image, with a margin around it."""
        return np.s_[max(self.y0 - down, 0) : max(self.y1 + down, 0), max(self.x0 - across, 0) : self.x1 + across]


@dataclass(frozen=True, slots=True)
class Blobs:
    """Patches of touching ink: mostly letters. `ink` counts their pixels."""

    x0: Numbers
    y0: Numbers
    x1: Numbers
    y1: Numbers
    ink: Numbers

    @property
    def width(self) -> Numbers:
        return self.x1 - self.x0

    @property
    def height(self) -> Numbers:
        return self.y1 - self.y0

    def __len__(self) -> int:
        return len(self.ink)

    def __getitem__(self, chosen: Mask | Numbers) -> "Blobs":
        return Blobs(self.x0[chosen], self.y0[chosen], self.x1[chosen], self.y1[chosen], self.ink[chosen])

    def areas(self) -> list[PixelArea]:
        return list(map(PixelArea, self.x0.tolist(), self.y0.tolist(), self.x1.tolist(), self.y1.tolist()))

    def reduced(self, by: float) -> "Blobs":
        """As they would be in a smaller picture."""
        x1, y1, width, height = (
            (one / by).round().astype(np.intp) for one in (self.x1, self.y1, self.width, self.height)
        )
        return Blobs(x1 - width, y1 - height, x1, y1, (self.ink / by**2).round().astype(np.intp))

    def merged(self, groups: Numbers) -> "Blobs":
        """One blob for each group number, in the order of the numbers."""
        order = groups.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(groups[order], prepend=-1))
        parts = self[order]
        return Blobs(
            np.minimum.reduceat(parts.x0, firsts),
            np.minimum.reduceat(parts.y0, firsts),
            np.maximum.reduceat(parts.x1, firsts),
            np.maximum.reduceat(parts.y1, firsts),
            np.add.reduceat(parts.ink, firsts),
        )


class Strip(NamedTuple):
    """Letter-sized blobs side by side: a line of text or a piece of one."""

    area: PixelArea
    letters: Blobs


def levelled(image: Image.Image) -> Grey:
    """Shadows and tints become white, and faint print black."""
    if _is_negative(image):
        image = ImageOps.invert(image)
    tiles = _lightest_by_tile(np.asarray(image.reduce(4)), _TILE // 4)
    paper = Image.fromarray(np.maximum(tiles, max(int(0.55 * np.percentile(tiles, 75)), 1)))
    paper = paper.filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.MinFilter(3))
    if np.asarray(paper).min() < WHITE - 5:
        under = np.asarray(paper.resize(image.size, Image.Resampling.BILINEAR))
        capped = np.minimum(np.asarray(image), under).astype(np.uint16)
        image = Image.fromarray((capped * WHITE // under).astype(np.uint8))
    darkest = _lightest_by_tile(~np.asarray(image), _TILE)
    grain = min(float(np.percentile(darkest, 15)), _FAINTEST_PRINT)
    printed = darkest[darkest > max(_FAINTEST_PRINT, 2 * grain)]
    black = float(np.percentile(printed, 70)) if printed.size else WHITE
    darkness = (WHITE - np.arange(256) - grain / 2) / (black - grain / 2)
    return np.array(image.point((WHITE * (1 - darkness.clip(0, 1))).round().astype(int).tolist()))


def _is_negative(image: Image.Image) -> bool:
    """White print on black, as microfilm and old photostats have."""
    ground, print_ = np.percentile(np.asarray(image)[::9, ::9], (80, 99.5))
    return bool(ground < 90 and print_ > ground + 90)


def _lightest_by_tile(grey: Grey, size: int) -> Grey:
    """Down first, where whole rows are compared at once."""
    padded = np.pad(grey, [(0, -length % size) for length in grey.shape], mode="edge")
    rows = padded.reshape(-1, size, padded.shape[1]).max(axis=1)
    tiles: Grey = rows.reshape(len(rows), -1, size).max(axis=2)
    return tiles


def row_runs(mask: Mask) -> Blobs:
    """Each unbroken stretch of ink in a row of pixels, row by row."""
    inked = np.flatnonzero(mask.any(axis=1))
    flat = np.zeros(len(inked) * (mask.shape[1] + 1) + 1, dtype=bool)  # with a blank pixel around each row
    flat[1:].reshape(len(inked), mask.shape[1] + 1)[:, :-1] = mask if len(inked) == len(mask) else mask[inked]
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    rows, starts = np.divmod(edges[::2], mask.shape[1] + 1)
    lengths = edges[1::2] - edges[::2]
    rows = inked[rows]
    return Blobs(starts, rows, starts + lengths, rows + 1, lengths)


def joined(runs: Blobs) -> Blobs:
    return runs.merged(_touching_groups(runs))


def _touching_groups(runs: Blobs) -> Numbers:
    """Union-find over all pairs of runs that touch from one row to the next, done on whole arrays."""
    stride = int(runs.x1.max(initial=0)) + 2
    starts, ends = runs.y0 * stride + runs.x0, runs.y0 * stride + runs.x1
    first_below = ends.searchsorted(starts + stride)
    counts = starts.searchsorted(ends + stride, side="right") - first_below
    upper = np.repeat(np.arange(len(runs)), counts)
    lower = np.arange(len(upper)) + np.repeat(first_below - (counts.cumsum() - counts), counts)
    roots = np.arange(len(runs))
    while upper.size:
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(nearer := roots[roots], roots):
            roots = nearer
        apart = roots[upper] != roots[lower]
        upper, lower = roots[upper[apart]], roots[lower[apart]]
    return roots


def solid_parts(mask: Mask, height: int, width: int) -> Mask:
    """Whatever a rectangle of that size fits into."""
    solid = mask.copy()
    for rows, length in ((solid, height), (solid.T, width)):
        for shift in _doublings(length):
            rows[:-shift] &= rows[shift:]
            rows[-shift:] = False
        if not solid.any():
            return solid
    for rows, length in ((solid, height), (solid.T, width)):
        for shift in _doublings(length):
            rows[shift:] |= rows[:-shift]
    return solid


def _doublings(length: int) -> list[int]:
    """Shifts that reach across that many pixels, each as far as all before it."""
    return [min(1 << step, length - (1 << step)) for step in range(max(length - 1, 0).bit_length())]


def find_blobs(grey: Grey) -> Blobs:
    return joined(row_runs(grey < INK_BELOW))


def find_print(grey: Grey, tall: float) -> Blobs:
    """Grey type too, as forms have for their labels, where there is nothing black: black letters would run together."""
    size = max(round(tall), 1)
    darkest = ~_lightest_by_tile(~grey[::2, ::2], size)
    ink = grey < INK_BELOW
    for down, across in (np.argwhere((darkest > _BLACK_BELOW) & (darkest < _GREY_BELOW)) * 2 * size).tolist():
        tile = np.s_[down : down + 2 * size, across : across + 2 * size]
        ink[tile] = grey[tile] < _GREY_BELOW
    return joined(row_runs(ink))


def letter_sized(blobs: Blobs, tall: float) -> Blobs:
    """`tall`, here and throughout this package, is the height of the page's ordinary capitals and ascenders."""
    return blobs[(blobs.height >= 0.45 * tall) & (blobs.height <= 3.5 * tall)]


def find_strips(blobs: Blobs, tall: float) -> list[Strip]:
    """From the top of the page down."""
    letters = letter_sized(blobs, tall)
    if not len(letters):
        return []
    # Smear the waist of each letter sideways, at half scale: what then touches is one strip.
    reach, waist = round(1.2 * tall), np.minimum(letters.height, round(tall)) // 5
    middle = (letters.y0 + letters.y1) // 2
    smeared = np.zeros((middle.max() // 2 + reach, letters.x1.max() // 2 + reach), dtype=bool)
    halves = np.column_stack([letters.x0 - reach, middle - waist, letters.x1 + reach, middle + waist + 2]) // 2
    for x0, y0, x1, y1 in halves.clip(0).tolist():
        smeared[y0:y1, x0:x1] = True
    runs, stride = row_runs(smeared), smeared.shape[1]
    run_of = (runs.y0 * stride + runs.x0).searchsorted(middle // 2 * stride + letters.x0 // 2, side="right") - 1
    groups = _touching_groups(runs)[run_of]
    members = np.split(groups.argsort(kind="stable"), np.flatnonzero(np.diff(np.sort(groups))) + 1)
    return [Strip(area, letters[own]) for area, own in zip(letters.merged(groups).areas(), members, strict=True)]
