"""Tick boxes in a picture of a page."""

from typing import NamedTuple

import numpy as np

from lexdesk.reading.ocr.ink import PALE_BELOW, Blobs, Grey, Mask, PixelArea, joined, row_runs

_SIDE = 0.88  # the least share of a side that is inked
_TICKED_FROM, _SOLID_FROM = 0.05, 0.95  # inked shares of the inside


class Square(NamedTuple):
    area: PixelArea
    is_ticked: bool


def find_squares(grey: Grey, tall: float) -> list[Square]:
    """Boxes are found by their bottom edge, as a tick often crosses the top. If all are solid, they are bullets."""
    ink = grey < PALE_BELOW
    runs = row_runs(ink[:-1] | ink[1:])
    runs = runs[(runs.width >= 0.8 * tall) & (runs.width <= 2.8 * tall)]
    found: dict[PixelArea, float] = {}
    feet = joined(runs)
    for x0, _, x1, y1 in feet[_has_sides(ink, feet)].areas():
        area = _square_on(ink, x0, x1, y1, tall)
        if area and not any(abs(area.x0 - other.x0) + abs(area.y0 - other.y0) < tall for other in found):
            margin = max(round(0.22 * (x1 - x0)), 3)
            found[area] = float(ink[area.pixels(-margin, -margin)].mean())
    if all(share > _SOLID_FROM for share in found.values()):
        return []
    return [Square(area, share > _TICKED_FROM) for area, share in found.items()]


def _has_sides(ink: Mask, feet: Blobs) -> Mask:
    """A first look at them all together, since a page of print has thousands."""
    rows = (feet.y1[:, None] - feet.width[:, None] * np.array([0.25, 0.45, 0.65])).astype(int).clip(0)[:, :, None]
    inward = np.minimum(np.arange(7), np.maximum((feet.width[:, None] / 9).round().astype(int), 2) - 1)
    sides = (feet.x0[:, None] + inward, feet.x1[:, None] - 1 - inward)
    left, right = (ink[rows, side.clip(0, ink.shape[1] - 1)[:, None]].any(axis=2).sum(axis=1) for side in sides)
    has_sides: Mask = np.minimum(left, right) > 1
    return has_sides


def _square_on(ink: Mask, x0: int, x1: int, foot: int, tall: float) -> PixelArea | None:
    width = x1 - x0
    edge, clear = max(round(width / 9), 2), max(round(width / (3 if width < 1.2 * tall else 5)), 2)
    least, most = round(0.86 * width), round(1.16 * width)
    if foot <= most + clear or x0 <= clear + 1 or x1 + clear + 1 >= ink.shape[1] or width < 7:
        return None
    body = ink[foot - least : foot]
    if min(body[:, x0 : x0 + edge].any(axis=1).mean(), body[:, x1 - edge : x1].any(axis=1).mean()) < _SIDE:
        return None
    # Letters stand closer than this to one another, and a cell's borders run on.
    for side, most_ink in ((np.s_[x0 - clear - 1 : x0 - 1], 0.06), (np.s_[x1 + 1 : x1 + clear + 1], 0.1)):
        is_border = ink[foot - most - clear : foot + 2, side].all(axis=0)  # of the cell that it stands in
        is_border |= ink[foot - most : foot + width // 2, side].all(axis=0)  # in whose top corner it may be
        if (body[len(body) // 2 :, side] & ~is_border).mean() > most_ink:
            return None
    rows = ink[foot - most : foot - least + 2, x0:x1]
    tops = np.flatnonzero((rows[:-1] | rows[1:]).mean(axis=1) >= _SIDE)
    sides = ink[foot - most : foot, x0 : x0 + edge].max(axis=1)
    tops = tops[[sides[at + 1 : at + 1 + clear].all() for at in tops]]  # not a border that passes over it
    if not tops.size:
        return None
    area = PixelArea(x0, foot - most + int(tops[0]), x1, foot)
    inner = ink[area.pixels()]
    top = inner[int(inner[0].mean() < 0.5) :][:edge]  # the first row may be blank, as rows were taken in pairs
    corners = (top[:, :edge], top[:, -edge:], inner[-edge:, :edge], inner[-edge:, -edge:])
    is_hollow = inner[edge + 1 : -edge - 1, edge + 1 : -edge - 1].mean() < 0.03
    is_letter = not is_hollow and inner[edge + 1 : -edge - 1, edge + 1 : edge + 2].mean() > 0.9 > inner.mean() + 0.25
    return area if all(corner.mean() > 0.3 for corner in corners) and not is_letter else None
