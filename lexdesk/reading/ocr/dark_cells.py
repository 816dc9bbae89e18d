"""White lettering on a dark ground, as tables have for their labels, turned to dark on white."""

import numpy as np

from lexdesk.reading.ocr.ink import Grey, Mask, PixelArea, joined, letter_sized, row_runs, solid_parts

LETTERS_IN_HEADINGS = 8  # a redaction may bear a short code
_LEAST_CONTRAST, _MOST_MOTTLING = 30, 0.2  # grey levels, and a share of the contrast


def turn_dark_cells(grey: Grey, tall: float) -> None:
    """In place, and before the page is evened out, which would take a wide ground for a shadow."""
    step = max(round(tall / 7), 1)
    small, size = grey[::step, ::step], tall / step
    black, paper = np.percentile(small[::3, ::3], (0.3, 80))
    dark = small < paper - 0.42 * (paper - black)
    if paper - black < _LEAST_CONTRAST or not solid_parts(dark, round(size), round(0.5 * size)).any():
        return
    stroke = round(0.45 * size) + 1
    grounds = solid_parts(~solid_parts(~dark, stroke, stroke), round(1.3 * size), round(2.5 * size))
    for area in joined(row_runs(grounds)).areas():
        own = grounds[area.pixels()]
        if dark[area.pixels()][own].mean() < 0.7:
            continue
        low, level, high = np.percentile(small[area.pixels()][own], (15, 40, 65))
        box = PixelArea(*(step * edge for edge in area))
        pixels = grey[box.pixels(2 * step, 2 * step)]
        margins = [(min(edge, 2), 2) for edge in (area.y0, area.x0)]
        ground = np.pad(own, margins).repeat(step, 0).repeat(step, 1)[: len(pixels), : pixels.shape[1]]
        inner = ~_grown(~ground, step + 1)
        if high - low < _MOST_MOTTLING * (paper - level) and _is_lettered(
            inner & (pixels > (level + paper) / 2), inner, tall
        ):
            shade = ((pixels - level) / (paper - level)).clip(0, 1)
            pixels[_grown(ground, step + 1)] = paper
            pixels[inner] = (paper - shade * (paper - black))[inner]
            if box.y1 - box.y0 < 5 * tall:  # a row of headings, whose borders went with its ground
                row = grey[box.pixels()]
                row[:2] = row[-2:] = row[:, :2] = row[:, -2:] = black


def _grown(mask: Mask, by: int) -> Mask:
    grown = mask.copy()
    for rows in (grown, grown.T):
        for _ in range(by):
            rows[1:] |= rows[:-1]
            rows[:-1] |= rows[1:]
    return grown


def _is_lettered(light: Mask, ground: Mask, tall: float) -> bool:
    """Unlike a photograph, or a black box over words with print close around it."""
    rim = ground & _grown(~ground, 2)
    if (light & rim).sum() >= 0.06 * rim.sum():
        return False
    letters = letter_sized(joined(row_runs(light)), 0.85 * tall)
    is_worded = len(letters) >= LETTERS_IN_HEADINGS or (len(letters) > 1 and light.sum() > 0.02 * ground.sum())
    is_worded |= len(letters) > 3 and len(ground) > 2.4 * tall and ground.shape[1] > 25 * tall  # a banner
    return bool(is_worded and letters.ink.sum() > 0.3 * light.sum())
