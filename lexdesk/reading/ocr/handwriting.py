"""Ink that is neither print nor a rule: signatures, mostly."""

import numpy as np

from lexdesk.reading.ocr.ink import PALE_BELOW, Grey, Mask, PixelArea, joined, row_runs, solid_parts


def find_handwriting(grey: Grey, tall: float, printed: list[PixelArea], palest: int = PALE_BELOW) -> list[PixelArea]:
    ink = grey < palest
    for area in printed:
        ink[area.pixels(1, 1)] = False
    rows = np.flatnonzero(np.convolve(ink.any(axis=1), np.ones(5))[2:-2])  # most are blank, and are left out
    if not rows.size:
        return []
    ink = ink[rows]
    ink &= ~solid_parts(
        ink, round(0.8 * tall), round(2.5 * tall)
    )  # shaded cells would join their borders into a stroke
    ink &= ~(_rules(ink, 3 * tall) | _rules(ink.T, 2.2 * tall).T)
    strokes = joined(row_runs(ink))
    strokes = strokes[(strokes.height >= 0.4 * tall) & (strokes.width >= 0.25 * tall) & (strokes.height < 14 * tall)]
    strokes = strokes[(strokes.ink < 0.7 * strokes.width * strokes.height) | (strokes.width < tall)]  # not shading
    smeared = np.zeros_like(ink)
    reach = round(0.6 * tall)
    for stroke in strokes.areas():
        smeared[stroke.pixels(reach)] = True
    groups = joined(row_runs(smeared))
    groups = groups[(groups.width >= 2 * reach + 2 * tall) & (groups.height >= 0.85 * tall)]
    return [
        PixelArea(x0 + reach, int(rows[y0]), x1 - reach, int(rows[y1 - 1]) + 1) for x0, y0, x1, y1 in groups.areas()
    ]


def _rules(ink: Mask, shortest: float) -> Mask:
    runs = row_runs(ink[:-1] | ink[1:])
    lines = joined(runs[runs.width >= shortest])
    rules = np.zeros(ink.shape, bool)
    for area in lines[lines.ink < 0.16 * shortest * lines.width + 2 * lines.width].areas():
        rules[area.pixels(1, 1)] = True
    return rules
