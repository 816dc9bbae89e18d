"""Pages that the printed page numbers show to be missing from the file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexdesk.core.document import Caution, CautionKind, Page, PageSource
from lexdesk.sections.page_numbers import page_number
from lexdesk.sections.rows import Row

_FIGURE = re.compile(r"(?:^|(?<= ))(?<!(?i:exhibit|section|article) )(?<!(?i:schedule|appendix) )\d{1,3}(?= |$)")
_MOST_CELLS = 3  # more make a row of a table
_MARGIN = 0.15  # of the sheet's height


class _Folio(NamedTuple):
    sheet: int
    value: int
    total: int | None
    in_margin: bool

    @property
    def lead(self) -> int:
        """How far the printed number is ahead of the sheet's. It grows where pages are missing."""
        return self.value - self.sheet


def page_gaps(furniture: list[Row], pages: Sequence[Page]) -> tuple[Caution, ...]:
    gaps: dict[int, range] = {}
    for folios in _counters(furniture, pages):
        # In a reflowed filing the original's page numbers fall anywhere, and say nothing about the sheets.
        if len(folios) > 1 and all(folio.in_margin for folio in folios) and _one_a_sheet(folios):
            printed = {folio.value for folio in folios}
            for sheet, missing in (*_skips(folios, pages), *_cut_short(folios, len(pages))):
                if not (_begins_once(folios) and printed.issuperset(missing)):  # merely out of order
                    gaps.setdefault(sheet, missing)
    if not gaps:
        return ()
    names = ", ".join(f"{gap[0]}–{gap[-1]}" if len(gap) > 1 else str(gap[0]) for _, gap in sorted(gaps.items()))
    subject = f"pages {names} are" if sum(map(len, gaps.values())) > 1 else f"page {names} is"
    return (Caution(CautionKind.PAGE_GAP, f"By the printed page numbers, {subject} missing.", tuple(sorted(gaps))),)


def _counters(furniture: list[Row], pages: Sequence[Page]) -> list[list[_Folio]]:
    """The figures that stand in the same place in otherwise equal headers or footers."""
    counters = defaultdict(list)
    for row in furniture:
        height = row.y0 / pages[row.page - 1].height
        in_margin, at_top = min(height, 1 - height) < _MARGIN, height < 0.5
        if number := page_number(row):
            counters[at_top, number.series, number.total].append(
                _Folio(row.page, number.value, number.total, in_margin)
            )
        elif row.cells <= _MOST_CELLS:
            for position, figure in enumerate(_FIGURE.findall(row.text)):
                key = at_top, _FIGURE.sub("#", row.text), position
                counters[key].append(_Folio(row.page, int(figure), None, in_margin))
    return list(counters.values())


def _one_a_sheet(folios: list[_Folio]) -> bool:
    return len({folio.sheet for folio in folios}) == len(folios)


def _begins_once(folios: list[_Folio]) -> bool:
    return sum(folio.value == 1 for folio in folios) <= 1


def _skips(folios: list[_Folio], pages: Sequence[Page]) -> Iterator[tuple[int, range]]:
    """Jumps in the page numbers. The numbers on both sides must agree, so one misread figure is ignored."""
    for position, (before, after) in enumerate(pairwise(folios)):
        if after.lead <= before.lead:
            continue
        earlier, later = folios[max(position - 1, 0)], folios[position + 2 : position + 3]
        settled_before = earlier.lead <= before.lead and (position > 0 or before.lead <= 0)
        if later and later[0].value > 1:
            settled_after = later[0].lead >= after.lead
        else:
            settled_after = pages[after.sheet - 1].source is PageSource.TEXT or after.value == after.total
        if settled_before and settled_after and after.sheet - before.sheet <= 2:
            yield before.sheet, range(before.value + 1, after.value)


def _cut_short(folios: list[_Folio], sheets: int) -> Iterator[tuple[int, range]]:
    """The file ends at "Page 7 of 12". An extract from a larger bundle, which begins late too, is left alone."""
    last = folios[-1]
    ends_file = last.sheet == sheets and folios[0].lead <= 0 and folios[-2].lead == last.lead
    if ends_file and last.total and last.value < last.total:
        yield last.sheet, range(last.value + 1, last.total + 1)
