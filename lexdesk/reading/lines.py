"""Runs grouped into the lines that a reader sees."""

import math
import re
from operator import itemgetter

from lexdesk.reading.joining import join_row
from lexdesk.reading.page_text import Run

_BLANK = re.compile(r"__|\.{6}|…{3}")


def rows_of(runs: list[Run]) -> list[list[Run]]:
    """Runs that stand side by side, whatever the gaps between them, from the top down."""
    rows: list[list[Run]] = []
    above = -math.inf
    for middle, run in sorted(zip(map(_middle, runs), runs, strict=True), key=itemgetter(0)):
        if middle - above <= run[len(run) // 2].size and _belongs(run, rows[-1]):
            rows[-1].append(run)
        else:
            rows.append([run])
        above = middle
    return rows


def lines_of(runs: list[Run]) -> list[Run]:
    return [join_row(row) for row in rows_of(runs)]


def lines_as_painted(runs: list[Run]) -> list[Run]:
    """In the order given, so a table is read cell by cell. Cells of one line each still share a line."""
    rows: list[list[Run]] = []
    for run in runs:
        last = rows[-1][-1] if rows else None
        if last and run[0].x0 > last[-1].x0 and abs(_middle(run) - _middle(last)) < 0.6 * run[0].size:
            rows[-1].append(run)
        else:
            rows.append([run])
    return [join_row(row) for row in rows]


def _middle(run: Run) -> float:
    """At the run's start, as a line may slope on a scan that slipped; but not going by a small mark there."""
    word = run[len(run) // 2]
    word = run[0] if run[0].size == word.size else word
    return (word.y0 + word.y1) / 2


def _belongs(run: Run, row: list[Run]) -> bool:
    leader = max(row, key=len)
    sizes = run[len(run) // 2].size, leader[len(leader) // 2].size
    drop = _middle(run) - _middle(leader)
    if drop > 0.6 * min(max(sizes), 1.5 * min(sizes)):
        return False
    return drop < 0.3 * min(sizes) or not any(_collide(run, other) for other in row)


def _collide(run: Run, other: Run) -> bool:
    """Words above one another are on different lines, unless one is a blank that the other fills."""
    if run[0].x0 >= other[-1].x1 or other[0].x0 >= run[-1].x1:
        return False
    return any(
        min(word.x1, rival.x1) - max(word.x0, rival.x0) > word.size and not _BLANK.search(word.text + rival.text)
        for word in run
        for rival in other
    )
