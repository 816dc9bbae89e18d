"""How each line of the body stands to its column and to the line before it."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from lexdesk.sections.rows import Row

_PROSE_WORDS = 6
_USUAL_PITCH = 1.2  # ems from one line to the next, where a document gives no evidence


@dataclass(slots=True)
class Placed:
    """Distances are in ems."""

    row: Row
    indent: float  # from the column's left edge
    room: float  # left free before the column's right edge
    gap: float | None  # above it, beyond the usual line spacing; None after furniture or at the top of a column
    is_prose: bool  # it reads as part of a sentence, not as a heading, an address or a row of a table

    @property
    def is_centred(self) -> bool:
        return self.indent > 3 and abs(self.indent - self.room) < 1.5 + 0.12 * self.indent


def place(rows: list[Row]) -> list[Placed]:
    """`rows` are the lines of the body, without headers and footers."""
    if not rows:
        return []
    usual_edges = _edges(rows) or (min(row.x0 for row in rows), max(row.x1 for row in rows))
    usual_pitch = _pitch(rows, least=1) or _USUAL_PITCH
    placed = []
    for column in _columns(rows):
        left, right = _edges(column) or usual_edges
        if left - usual_edges[0] < 0.25 * (usual_edges[1] - usual_edges[0]):  # only indented, not a second column
            left = min(left, usual_edges[0])
        pitch = _pitch(column, least=4) or usual_pitch
        above: Row | None = None
        for row in column:
            gap = _drop(above, row) - pitch if above and above.index + 1 == row.index else None
            runs_on = above is not None and (right - above.x1) / row.size < 6 and gap is not None and gap < 0.25
            is_prose = row.cells == 1 and (runs_on or row.word_count > 2 * _PROSE_WORDS or row.text[0].islower())
            placed.append(Placed(row, (row.x0 - left) / row.size, (right - row.x1) / row.size, gap, is_prose))
            above = row
    return placed


def _columns(rows: list[Row]) -> list[list[Row]]:
    columns = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.page != above.page or row.y1 < above.y0 - 3 * row.size:
            columns.append([])
        columns[-1].append(row)
    return columns


def _edges(rows: list[Row]) -> tuple[float, float] | None:
    """The column's edges, measured on lines that wrap in mid-sentence, as those reach the margin."""
    wrapped = [pair for pair in pairwise(rows) if _runs_on(*pair)]
    if len(wrapped) < 3:
        return None
    lefts = sorted(min(above.x0, row.x0) for above, row in wrapped)
    rights = sorted(above.x1 for above, _ in wrapped)
    return lefts[len(lefts) // 10], rights[-1 - len(rights) // 10]


def _pitch(rows: list[Row], least: int) -> float | None:
    drops = [_drop(above, row) for above, row in pairwise(rows) if _runs_on(above, row) and row.y1 > above.y1]
    return median(drops) if len(drops) >= least else None


def _runs_on(above: Row, row: Row) -> bool:
    return above.word_count >= _PROSE_WORDS and row.number is None and row.text[0].islower()


def _drop(above: Row, row: Row) -> float:
    return (row.y0 + row.y1 - above.y0 - above.y1) / (row.size + above.size)
