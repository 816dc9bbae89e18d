"""Round option buttons, and loops drawn around a choice, in a picture of a page."""

import numpy as np
from numpy.typing import NDArray

from lexdesk.reading.ocr.ink import PALE_BELOW, WHITE, Blobs, Grey, PixelArea, joined, row_runs
from lexdesk.reading.ocr.squares import Square


def find_buttons(grey: Grey, blobs: Blobs, tall: float) -> list[Square]:
    """Only a set of like ones, in a row or a column, of which one is filled: any other ring is a letter or a bullet."""
    is_round = (np.abs(blobs.width - blobs.height) <= 0.12 * blobs.width) & (blobs.width > 0.95 * tall)
    areas = [one for one in blobs[is_round & (blobs.width < 2.4 * tall)].areas() if _stands_clear(grey, one)]
    rings = [ring for area in areas if (ring := _button(grey, area))]
    found: dict[Square, None] = {}
    for chosen in (ring for ring in rings if ring.is_ticked):
        for axis in (0, 1):
            own = [ring for ring in rings if _is_in_line(ring.area, chosen.area, axis, tall)]
            if len(own) > 1 and 2 * sum(ring.is_ticked for ring in own) <= len(own):
                found |= dict.fromkeys(own)
    return list(found)


def _is_in_line(one: PixelArea, other: PixelArea, axis: int, tall: float) -> bool:
    is_alike = abs(one.x1 - one.x0 - other.x1 + other.x0) < 0.15 * (one.x1 - one.x0)
    return is_alike and abs(one[axis] - other[axis]) < 0.3 * tall


def _stands_clear(grey: Grey, area: PixelArea) -> bool:
    around = grey[area.pixels(round(0.25 * (area.x1 - area.x0)))] < PALE_BELOW
    return bool(around[:, :2].mean() < 0.1 and around[:, -2:].mean() < 0.1)


def _button(grey: Grey, area: PixelArea) -> Square | None:
    ink = grey[area.pixels()] < PALE_BELOW
    reach = _reach(ink.shape)
    if ink[reach > 1.15].mean() > 0.05 or ink[(reach > 0.88) & (reach < 0.97)].mean() < 0.6:
        return None
    core = ink[reach < 0.35].mean()
    return Square(area, bool(core > 0.9)) if core > 0.9 or ink[reach < 0.65].mean() < 0.05 else None


def _reach(shape: tuple[int, ...], inset: float = 0) -> NDArray[np.float64]:
    """For each pixel, 0 at the centre and 1 on the ellipse that fits the area."""
    down, across = ((np.arange(length) + 0.5 - length / 2) / (length / 2 - inset) for length in shape)
    return np.hypot(down[:, None], across)


def wipe_loops(grey: Grey, tall: float) -> list[PixelArea]:
    """Returns where they were. OCR makes brackets of a loop's ends."""
    blobs = joined(row_runs(grey < PALE_BELOW))
    loops = []
    for area in blobs[(blobs.height > 1.6 * tall) & (blobs.height < 5 * tall) & (blobs.width > 2 * tall)].areas():
        pixels = grey[area.pixels()]
        ink = pixels < PALE_BELOW
        is_rim = _reach(ink.shape, 0.3 * tall) > 1
        is_closed = all(half.any(axis=0).mean() > 0.8 for half in np.array_split(ink & is_rim, 2))
        if is_closed and ink[_reach(ink.shape) > 1.25].mean() < 0.03:
            pixels[is_rim & (_reach(ink.shape) < 1.12)] = WHITE
            loops.append(area)
    return loops
