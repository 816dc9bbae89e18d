"""Cover sheets that rule only between their rows, and have a short label beside each passage."""

from itertools import groupby, pairwise

import numpy as np

from lexdesk.reading.lines import rows_of
from lexdesk.reading.page_text import Area, Run
from lexdesk.reading.tables.ruled import level_edges

_NARROWEST_TABLE, _NARROWEST_GUTTER, _NARROWEST_LABELS = 250, 7, 45  # points
_LONGEST_LABEL, _SHORTEST_PASSAGE = 6, 4  # lines


def missing_borders(runs: list[Run], rules: list[Area]) -> list[Area]:
    """The upright rules that would make it a grid."""
    if len(rules) < 3:
        return []
    wide = sorted((round(x0 / 6), round(x1 / 6), y) for y, x0, x1 in level_edges(rules) if x1 - x0 > _NARROWEST_TABLE)
    borders = []
    for (left, right), alike in groupby(wide, lambda rule: rule[:2]):
        heights = [y for _, _, y in alike]
        bands = {(top, foot): [run for run in runs if top < run[0].baseline < foot] for top, foot in pairwise(heights)}
        inside = (
            one for one in rules if 6 * left + 9 < one.x0 < 6 * right - 9 and heights[0] < one.y1 < heights[-1] + 3
        )
        is_grid = any(one.y1 - one.y0 > one.x1 - one.x0 + 9 for one in inside)
        if len(bands) > 1 and not is_grid and (gutter := _gutter(list(bands.values()), 6 * left, 6 * right)):
            clear = (band for band, own in bands.items() if not _is_crossed(own, gutter))
            borders += [Area(gutter, top, gutter, foot) for top, foot in clear]
    return borders


def _gutter(bands: list[list[Run]], left: float, right: float) -> float | None:
    starts = {round(run[0].x0) - 2 for band in bands for run in band}
    places = sorted(x for x in starts if left + _NARROWEST_LABELS < x < (left + right) / 2)
    counts = [[_lines_beside(band, x) for band in bands if not _is_crossed(band, x)] for x in places]
    for x, beside in zip(places, counts, strict=True):
        labels, passages = np.array([pair for pair in beside if all(pair)]).reshape(-1, 2).T
        if len(labels) >= max(len(bands) / 2, 2):
            is_list = ((labels == passages) & (labels > 2)).any()  # of labels and values, a line each
            rows = rows_of([run for band in bands for run in band if run[0].x0 >= x])
            is_list |= 2 * sum(len(row) > 2 for row in rows) > len(rows)
            return x if labels.max() <= _LONGEST_LABEL and passages.max() >= _SHORTEST_PASSAGE and not is_list else None
    return None


def _is_crossed(band: list[Run], x: float) -> bool:
    return any(run[0].x0 < x < run[-1].x1 + _NARROWEST_GUTTER - 2 for run in band)


def _lines_beside(band: list[Run], x: float) -> tuple[int, int]:
    left, right = ([run for run in band if (run[0].x0 < x) == is_left] for is_left in (True, False))
    return len(rows_of(left)), len(rows_of(right))
