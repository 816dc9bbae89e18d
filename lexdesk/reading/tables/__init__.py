"""A page's tables: each cell's words kept together, and each value with its label."""

from collections.abc import Iterator
from itertools import count, groupby

from lexdesk.core.document import Span, TableCell, WordTable
from lexdesk.reading.lines import lines_as_painted
from lexdesk.reading.page_text import Area, Run
from lexdesk.reading.reading_order import reading_order
from lexdesk.reading.tables.banded import missing_borders
from lexdesk.reading.tables.captioned import captioned_tables
from lexdesk.reading.tables.cells import FoundCell, Table
from lexdesk.reading.tables.labels import label_cells
from lexdesk.reading.tables.ruled import ruled_tables
from lexdesk.reading.tables.unruled import unruled_tables

_FIRST_BLOCK = 1 << 21  # a cell's words are set as one block, numbered beyond any of the page's own
_MOST_FURNITURE = 5  # runs between a table and the edge of its page


class TableReader:
    """Takes the pages in order, as a table may run on from one to the next without its headings."""

    def __init__(self) -> None:
        self._cells: dict[int, FoundCell] = {}
        self._blocks = count(_FIRST_BLOCK)
        self._last: Table | None = None

    def lines(self, runs: list[Run], rules: list[Area], *, as_painted: bool) -> list[Run]:
        """The page's lines in reading order. A page that was typeset here is painted in that order, and keeps it."""
        captioned = [] if as_painted else list(captioned_tables(runs))
        runs = _outside(captioned, runs) if captioned else runs
        ruled, runs = ruled_tables(runs, rules + missing_borders(runs, rules))
        loose = _outside(ruled, runs)
        before, self._last = self._last, None
        tables: list[Table] = []
        for table in sorted([*captioned, *ruled, *unruled_tables(loose, rules)], key=lambda table: table.top):
            is_first = not tables and sum(run[0].y1 < table.top for run in loose) <= _MOST_FURNITURE
            is_table = label_cells(table, before if is_first else None) or table.is_ruled
            if is_table and (not as_painted or _follows_painting(table, runs)):
                tables.append(table)
        if tables and sum(run[0].y0 > tables[-1].bottom for run in loose) <= _MOST_FURNITURE:
            self._last = tables[-1]
        lines: list[Run] = []
        if as_painted:
            owners = {id(run): table for table in tables for run in table.runs}
            for owner, own in groupby(runs, lambda run: owners.get(id(run))):
                lines += self._lines_of(owner) if owner else lines_as_painted(list(own))
            return lines
        lines = reading_order(_outside(tables, runs))
        for table in tables:
            above = (at + 1 for at, line in enumerate(lines) if line[0].y0 < table.top and line[0].x0 < table.right)
            at = max(above, default=0)
            lines[at:at] = self._lines_of(table)
        return lines

    def _lines_of(self, table: Table) -> Iterator[Run]:
        """A row of one line stays one line, as a reader sees it."""
        for row in table.rows:
            lines = []
            for cell in row:
                block = next(self._blocks)
                lines += [[word._replace(block=block) for word in line] for line in cell.lines]
                if any(other.label or other.is_unticked or other.has_own_label for other in row) or cell.is_label:
                    self._cells[block] = cell
            is_level = all(abs(line[0].baseline - lines[0][0].baseline) < 0.6 * line[0].size for line in lines)
            yield from [[word for line in lines for word in line]] if is_level else lines

    def cells(self, lines: list[Run], words: WordTable) -> tuple[TableCell, ...]:
        """Where the cells came to be in the text."""
        if not self._cells:
            return ()
        found, first = [], 0
        for block, own in groupby(word.block for line in lines for word in line):
            end = first + len(list(own))
            if cell := self._cells.get(block):
                span = Span(int(words["start"][first]), int(words["end"][end - 1]))
                found.append(TableCell(span, cell.label, cell.is_unticked))
            first = end
        return tuple(found)


def _outside(tables: list[Table], runs: list[Run]) -> list[Run]:
    taken = {id(run) for table in tables for run in table.runs}
    return [run for run in runs if id(run) not in taken]


def _follows_painting(table: Table, runs: list[Run]) -> bool:
    own = set(map(id, table.runs))
    places = [at for at, run in enumerate(runs) if id(run) in own]
    painted = "".join(word.text for run in runs[places[0] : places[-1] + 1] for word in run)
    return painted == "".join(cell.text for row in table.rows for cell in row).replace(" ", "")
