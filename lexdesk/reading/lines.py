"""Runs joined into the lines that a reader sees."""

from operator import attrgetter

from lexdesk.reading.page_text import Run


def reading_order(runs: list[Run]) -> list[Run]:
    rows: list[Run] = []
    bottom = -1e9
    for run in sorted(runs, key=lambda run: run[0].y0 + run[0].y1):
        first = run[0]
        if (first.y0 + first.y1) / 2 < bottom - 0.1 * first.size:
            rows[-1].extend(run)
        else:
            rows.append(list(run))
            bottom = first.y1
    return [sorted(row, key=attrgetter("x0")) for row in rows]
