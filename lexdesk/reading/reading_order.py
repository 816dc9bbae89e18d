"""The reading order of a page: down each column of prose and each wrapped table cell, otherwise row by row."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from lexdesk.reading.joining import join_row
from lexdesk.reading.lines import lines_of, rows_of
from lexdesk.reading.page_text import Run

Row = list[Run]

_LIST_MARK = re.compile(r"\W|\(?\w{1,4}[.)]|[\d.]+")
_MOST_EDGES_TRIED = 6


def reading_order(runs: list[Run]) -> list[Run]:
    """The lines of a page. The order in which its runs were painted is taken only as a hint to table cells."""
    return _lines(runs, {id(run): position for position, run in enumerate(runs)})


def _lines(runs: list[Run], painted: dict[int, int]) -> list[Run]:
    rows = rows_of(runs)
    for edge in _likely_edges(runs):
        lines: list[Run] = []
        done = 0
        for start, stop in _two_sided_bands(rows, edge, painted):
            for part in (_runs(rows[done:start]), *_sides(rows[start:stop], edge)):
                lines += _lines(part, painted)
            done = stop
        if done:
            return lines + _lines(_runs(rows[done:]), painted)
    return [join_row(row) for row in rows]


def _two_sided_bands(rows: list[Row], edge: float, painted: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Rows that are to be read left of the edge first, and right of it after."""
    for first, end in _clear_stretches(rows, edge):
        if all(len(run) == 1 and _LIST_MARK.fullmatch(run[0].text) for run in _sides(rows[first:end], edge)[0]):
            continue
        start, stop = _column_band(rows, first, end)
        if _are_columns(*map(lines_of, _sides(rows[start:stop], edge))):
            yield start, stop
            continue
        for start, stop in _table_rows(rows, range(first, end), edge, painted):
            if stop - start > 1 and _are_wrapped_cells(*map(lines_of, _sides(rows[start:stop], edge))):
                yield start, stop


def _sides(rows: list[Row], edge: float) -> tuple[list[Run], list[Run]]:
    runs = _runs(rows)
    return [run for run in runs if run[0].x0 < edge], [run for run in runs if run[0].x0 >= edge]


def _runs(rows: list[Row]) -> list[Run]:
    return [run for row in rows for run in row]


def _likely_edges(runs: list[Run]) -> list[float]:
    """Just left of where several runs start, if at least two others end before that."""
    if len(runs) < 4:
        return []
    second_end = sorted(run[-1].x1 for run in runs)[1]
    starts = sorted(run[0].x0 for run in runs if run[0].x0 > second_end + 4)
    counts: Counter[float] = Counter()
    edge = float("-inf")
    for start in starts:
        edge = start if start > edge + 3 else edge
        counts[edge] += 1
    return sorted(edge - 1 for edge, count in counts.most_common(_MOST_EDGES_TRIED) if count > 1)


def _clear_stretches(rows: list[Row], edge: float) -> Iterator[tuple[int, int]]:
    """Consecutive rows in which nothing crosses the gutter left of the edge."""
    first = 0
    for crossed, group in groupby(any(run[0].x0 < edge < run[-1].x1 + 2 for run in row) for row in rows):
        end = first + len(list(group))
        if not crossed and end - first > 1:
            yield first, end
        first = end


def _gap_above(rows: list[Row], index: int) -> float:
    """In units of the type size."""
    top = min(run[0].y0 for run in rows[index])
    return (top - max(run[0].y1 for run in rows[index - 1])) / rows[index][0][0].size


def _column_band(rows: list[Row], first: int, end: int) -> tuple[int, int]:
    """The rows without a heading or footing that stands apart from them, unless its words run on from a column."""
    gaps = [_gap_above(rows, index) for index in range(first + 1, end)]
    apart = sorted(gaps)[len(gaps) // 2] + 1.0
    breaks = [index for index, gap in enumerate(gaps, first + 1) if gap > apart]
    start = max((index for index in breaks if index <= first + 3 and _are_brief(rows[first:index])), default=first)
    stop = min((index for index in breaks if index >= end - 6 and _are_brief(rows[index:end])), default=end)
    return start, stop


def _are_brief(rows: list[Row]) -> bool:
    return not any(run[0].text[0].islower() and len(run) > 1 for run in _runs(rows))


def _table_rows(rows: list[Row], within: range, edge: float, painted: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Word and browsers paint a table cell by cell, so its next row starts where the painting returns to the left."""
    placed = sorted((painted[id(run)], run[0].x0 < edge, index) for index in within for run in rows[index])
    tops = [within.start]  # a label may be centred beside its passage, so either cell can be the higher
    for (_, was_left, _), (_, is_left, index) in pairwise(placed):
        if is_left and not was_left:
            tops.append(index)
        else:
            tops[-1] = min(tops[-1], index)
    return pairwise(sorted({within.start, *tops, within.stop}))


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """Prose on both sides, equally wide. Tables and signature blocks have short lines that don't run on."""
    if len(left) < 4 or len(right) < 2 or _run_on(left) < 3 or not _is_prose(left):
        return False
    if _width(right) > 1.9 * _width(left):  # two more columns, if a gutter parts them
        end = min(line[0].x0 for line in right) + _width(left) + 0.6 * left[0][0].size
        if any(word.x0 < end < word.x1 for line in right for word in line):
            return False
        right = [part for line in right if (part := [word for word in line if word.x1 <= end])]
    return len(right) > 1 and 0.6 < _width(left) / _width(right) < 1.7 and _is_prose(right)


def _is_prose(lines: list[Run]) -> bool:
    return _run_on(lines) >= max(0.25 * (len(lines) - 1), 1) and sum(map(_has_cells, lines)) <= 0.25 * len(lines)


def _has_cells(line: Run) -> bool:
    """A wide gap, other than after a clause's number."""
    words = line[1:] if _LIST_MARK.fullmatch(line[0].text) else line
    return any(after.x0 - word.x1 > 2.5 * word.size for word, after in pairwise(words))


def _width(lines: list[Run]) -> float:
    return max(max(line[-1].x1 for line in lines) - min(line[0].x0 for line in lines), 1)


def _run_on(lines: list[Run]) -> int:
    """How many lines are full and go on in the next."""
    full = max(line[-1].x1 for line in lines) - 0.3 * _width(lines)
    return sum(
        len(line) >= 3
        and line[-1].x1 > full
        and not _has_cells(line)
        and (following[0].text[0].islower() or (_in_capitals(line) and _in_capitals(following)))
        for line, following in pairwise(lines)
    )


def _in_capitals(line: Run) -> bool:
    return len(line) >= 5 and all(word.text.isupper() for word in line)


def _are_wrapped_cells(left: list[Run], right: list[Run]) -> bool:
    """One label that wraps, beside one passage. Read row by row, its words would land in mid-sentence."""
    if not 2 <= len(left) <= 8 or len(right) < 2 or any(map(_has_cells, left + right)):
        return False
    return (
        _run_on(right) >= max(0.25 * (len(right) - 1), 1)
        and len(right[0]) >= 5
        and not all(_LIST_MARK.fullmatch(line[0].text) or line[-1].text.endswith(":") for line in left)
        and all(below[0].y0 - line[0].y1 < 0.7 * line[0].size for line, below in pairwise(left))
    )
