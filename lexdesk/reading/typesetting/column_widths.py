"""Widths for a table's columns, so that no word is wider than its cell."""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from lexdesk.reading.typesetting.blocks import HtmlCell, as_text

PADDING = 5
_LETTER_WIDTH = 0.53  # of the type's size


class ColumnLayout(NamedTuple):
    edges: list[list[float]]  # for each row, from 0 to the table's width
    scale: float  # of the type: under 1 where the longest words don't fit side by side


def fit_columns(rows: list[list[HtmlCell]], width: float) -> ColumnLayout:
    """Columns keep their proportions as far as their longest words allow, and stay aligned from row to row."""
    shares = [_shares(row) for row in rows]
    lines = sorted({share for row in shares for share in row})
    column_at = {line: index for index, line in enumerate(lines)}
    given = [right - left for left, right in pairwise(lines)]
    needed = [0.0] * len(given)
    for row, edges in zip(rows, shares, strict=True):
        for cell, (left, right) in zip(row, pairwise(edges), strict=True):
            least = _least_width(cell)
            for column in range(column_at[left], column_at[right]):
                needed[column] = max(needed[column], least * given[column] / (right - left))
    scale = min(1.0, width / sum(needed))
    places = [0.0, *accumulate(_widths(given, [need * scale for need in needed], width))]
    return ColumnLayout([[places[column_at[share]] for share in row] for row in shares], scale)


def _shares(row: list[HtmlCell]) -> list[float]:
    total = sum(max(cell.width, 1) for cell in row)
    widths = [max(cell.width, 1, total / 1000) for cell in row]
    total = sum(widths)
    return [0.0, *(round(edge / total, 6) for edge in accumulate(widths))]


def _least_width(cell: HtmlCell) -> float:
    size = max(map(float, re.findall(r'<span style="font-size: ([\d.]+)pt', cell.html)), default=11)
    longest = max(map(len, re.findall(r"[!-\u2dff]+", as_text(cell.html))), default=1)
    return _LETTER_WIDTH * size * (min(longest, 60) + 1) + 2 * PADDING


def _widths(given: list[float], needed: list[float], width: float) -> list[float]:
    """The tightest columns get what they need, and the others share the rest."""
    widths, shares_left = [0.0] * len(given), sum(given)
    for column in sorted(range(len(given)), key=lambda column: given[column] / needed[column]):
        widths[column] = max(needed[column], width * given[column] / shares_left)
        width, shares_left = width - widths[column], shares_left - given[column]
    return widths
