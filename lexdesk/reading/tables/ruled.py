"""Tables whose cells have borders. A Word file's are all set so, each around one of Word's own cells."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from lexdesk.reading.lines import lines_of
from lexdesk.reading.page_text import Area, Run
from lexdesk.reading.tables.cells import FoundCell, Row, Table, text_of

Edges = NDArray[np.float64]  # a row for each: where it stands across its length, its start and its end

_SLACK = 4.0  # points
_SHORTEST_SIDE, _SHORTEST_TOP = 8, 20
_MOST_RULES = 4000  # more make a chart or a map
_LONGEST_CELL = 40  # lines; two such side by side are the columns of a page
_MOST_PEN_BOXES = 6  # that the strokes of signatures may happen to enclose
_SUM = re.compile(r"\W{0,2}(?:[A-Z]{3} ?)?\d[\d,.]*\W?")


def ruled_tables(runs: list[Run], rules: list[Area]) -> tuple[list[Table], list[Run]]:
    """Also returns all the runs, cut where they cross a border."""
    level, upright = _edges(rules)
    if len(upright) < 3 or not runs:
        return [], runs
    boxes = iter(_boxes_around(runs, level, upright))
    pieces: list[tuple[Area | None, Run]] = []
    crossed: set[Area | None] = set()  # boxes that a line of print runs into or out of
    for run in runs:
        placed = [(next(boxes), word) for word in run]
        for (box, word), (next_box, after) in pairwise(placed):
            if (box is None) != (next_box is None) and after.x0 - word.x1 < 0.5 * word.size:
                crossed.add(box or next_box)
        pieces += [(box, [word for _, word in own]) for box, own in groupby(placed, lambda pair: pair[0])]
    filled: dict[Area, list[Run]] = defaultdict(list)
    for box, run in pieces:
        if box:
            filled[box].append(run)
    tables: list[Table] = []
    loose = [run for box, run in pieces if not box]
    for group in _adjoining(list(filled)):
        rows = [[FoundCell(lines_of(filled[box]), box.x0, box.x1, box.y1) for box in row] for row in _rows(group)]
        if (
            any(len(row) > 1 for row in rows)
            and not any(map(_is_page_of_columns, rows))
            and not _are_blanks(group, loose)
            and (len(group) > _MOST_PEN_BOXES or crossed.isdisjoint(group))
        ):
            tables.append(
                Table(
                    [part for row in rows for part in _items(_spaced_out(row))],
                    True,
                    [run for box in group for run in filled[box]],
                )
            )
    return tables, [run for _, run in pieces] if tables else runs


def level_edges(rules: list[Area]) -> Edges:
    edges = _merged([((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in rules if x1 - x0 > y1 - y0])
    return edges[edges[:, 2] - edges[:, 1] >= _SHORTEST_TOP]


def lone_rules(rules: list[Area]) -> list[Area]:
    """The level ones that are no borders."""
    level, upright = level_edges(rules), _edges(rules)[1]
    meets = _spans(level, upright[:, 0], _SLACK) & _spans(upright, level[:, 0], _SLACK).T
    return (
        [Area(x0, y, x1, y) for y, x0, x1 in level[meets.sum(axis=0) < 2].tolist()] if len(rules) < _MOST_RULES else []
    )


def _edges(rules: list[Area]) -> tuple[Edges, Edges]:
    sides = [((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in rules if y1 - y0 >= max(x1 - x0, _SHORTEST_SIDE)]
    if not sides or len(rules) > _MOST_RULES:
        return _merged([]), _merged([])
    level, upright = level_edges(rules), _merged(sides)
    meets = _spans(level, upright[:, 0], _SLACK) & _spans(upright, level[:, 0], _SLACK).T
    sides = []
    for (x, y0, y1), met in zip(upright.tolist(), meets, strict=True):
        if met.any():  # and where a table has no outer frame, its rules end at its sides
            ends = (np.median(level[met, 1]), np.median(level[met, 2])) if met.sum() > 1 else ()
            sides += [(float(at), y0, y1) for at in (x, *ends)]
    return level, _merged(sides)


def _merged(pieces: list[tuple[float, float, float]]) -> Edges:
    """Borders are often drawn a cell at a time, or double."""
    lanes: list[list[tuple[float, float, float]]] = []
    for piece in sorted(pieces):
        if not lanes or piece[0] - lanes[-1][0][0] > _SLACK:
            lanes.append([])
        lanes[-1].append(piece)
    edges: list[list[float]] = []
    for lane in lanes:
        first = len(edges)
        for _, start, end in sorted(lane, key=lambda piece: piece[1]):
            if len(edges) > first and start <= edges[-1][2] + _SLACK:
                edges[-1][2] = max(edges[-1][2], end)
            else:
                edges.append([lane[len(lane) // 2][0], start, end])
    return np.array(edges).reshape(-1, 3)


def _spans(edges: Edges, places: NDArray[np.float64], slack: float = 0) -> NDArray[np.bool_]:
    """For each place, the edges that run past it."""
    return (edges[:, 1] - slack <= places[:, None]) & (places[:, None] <= edges[:, 2] + slack)


def _boxes_around(runs: list[Run], level: Edges, upright: Edges) -> list[Area | None]:
    """For each word, the nearest borders on its four sides. A merged cell simply has them further off."""
    x, y = np.array([((word.x0 + word.x1) / 2, (word.y0 + word.y1) / 2) for run in runs for word in run]).T
    beside, is_left = _spans(upright, y), upright[:, 0] < x[:, None]
    left = upright[np.where(beside & is_left, upright[:, 0], -np.inf).argmax(axis=1)]
    right = upright[np.where(beside & ~is_left, upright[:, 0], np.inf).argmin(axis=1)]
    across = _spans(level, left[:, 0], _SLACK) & _spans(level, right[:, 0], _SLACK)
    is_above = level[:, 0] < y[:, None]
    top = np.where(across & is_above, level[:, 0], -np.inf).max(axis=1)
    foot = np.where(across & ~is_above, level[:, 0], np.inf).min(axis=1)
    enclosed = (beside & is_left).any(axis=1) & (beside & ~is_left).any(axis=1) & across.any(axis=1)
    top = np.maximum(top, np.maximum(left[:, 1], right[:, 1]) - _SLACK)  # a row may be open where the page breaks
    foot = np.minimum(foot, np.minimum(left[:, 2], right[:, 2]) + _SLACK)
    boxes = np.column_stack([left[:, 0], top, right[:, 0], foot]).tolist()
    return [Area(*box) if inside else None for box, inside in zip(boxes, enclosed.tolist(), strict=True)]


def _adjoining(boxes: list[Area]) -> list[list[Area]]:
    groups: list[list[Area]] = []
    foot = -np.inf
    for box in sorted(boxes, key=lambda box: box.y0):
        if box.y0 > foot + _SLACK:
            groups.append([])
        groups[-1].append(box)
        foot = max(foot, box.y1)
    return groups


def _rows(boxes: list[Area]) -> list[list[Area]]:
    rows: list[list[Area]] = []
    for box in boxes:
        if not rows or box.y0 > rows[-1][0].y0 + 1.5 * _SLACK:
            rows.append([])
        rows[-1].append(box)
    return [sorted(row) for row in rows]


def _are_blanks(boxes: list[Area], loose: list[Run]) -> bool:
    """Boxes to fill in, whose labels stand outside them."""
    return all(
        any(row[0].x1 < run[0].x0 < row[-1].x0 and row[0].y0 < run[0].baseline < row[0].y1 for run in loose)
        for row in _rows(boxes)
        if len(row) > 1
    )


def _is_page_of_columns(row: Row) -> bool:
    return sum(len(cell.lines) > _LONGEST_CELL for cell in row) > 1


def _spaced_out(row: Row) -> Row:
    """A row that lacks the rules between its cells."""
    if len(row) > 1 or len(row[0].lines) > 1:
        return row
    [line] = row[0].lines
    cuts = [at for at, (word, after) in enumerate(pairwise(line), 1) if after.x0 - word.x1 > 3 * word.size]
    parts = [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]
    return [FoundCell([part], part[0].x0, part[-1].x1) for part in parts] if cuts else row


def _items(row: Row) -> list[Row]:
    """Some tables rule only their columns. Then a column of sums, or of labels with colons, shows the rows."""
    for cell in row if len(row) > 1 else []:
        texts = list(map(text_of, cell.lines))
        are_items = all(text.endswith(":") for text in texts) if cell is row[0] else all(map(_SUM.fullmatch, texts))
        if len(texts) > 1 and are_items and len(row[0].lines) >= len(texts):
            limits = [-np.inf, *(line[0].y0 for line in cell.lines[1:]), np.inf]
            return [_between(row, top, foot) for top, foot in pairwise(limits)]
    return [row]


def _between(row: Row, top: float, foot: float) -> Row:
    parts = (([line for line in cell.lines if top <= line[0].baseline - 3 < foot], cell) for cell in row)
    return [FoundCell(lines, cell.x0, cell.x1) for lines, cell in parts if lines]
