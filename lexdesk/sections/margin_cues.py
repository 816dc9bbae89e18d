"""Cues for whether a line is a header or a footer."""

import re
from collections.abc import Collection, Sequence
from statistics import median, mode

from lexdesk.core.document import Page
from lexdesk.sections.cues import CueGroup, at_least, band, crossed
from lexdesk.sections.margins import STAMP, Suspect
from lexdesk.sections.rows import Row
from lexdesk.sections.text_shape import ATTACHMENT, CLOSED, ending, is_rule

_MARGIN_WORDS = re.compile(r"(?i)\b(?:page|rev(?:ised|ision)?|version|v\d|initials?|form)\b|www\.|\.(?:com|docx?)\b|\|")
_FAR = 99.0


class MarginCues:
    def __init__(self, rows: list[Row], pages: Sequence[Page], groups: Collection[CueGroup]) -> None:
        self._rows, self._pages = rows, pages
        prose = [row for row in rows if row.word_count > 8] or rows
        self._size, self._font = median(row.size for row in prose), mode(row.font for row in prose)
        self._colour = mode(row.colour for row in prose)
        self._left, self._right = median(row.x0 for row in prose), median(row.x1 for row in prose)
        makers = {
            CueGroup.TEXT: self._text,
            CueGroup.PAGE_LAYOUT: self._page_layout,
            CueGroup.TEXT_PLACEMENT: self._text_placement,
            CueGroup.VISUAL_GROUPING: self._visual_grouping,
            CueGroup.STYLE: self._style,
            CueGroup.TYPOGRAPHY: self._typography,
            CueGroup.REPETITION: self._repetition,
            CueGroup.NUMBERING: self._numbering,
        }
        self._makers = [maker for group, maker in makers.items() if group in groups]

    def of(self, suspect: Suspect) -> list[str]:
        return ["margin " + cue for cue in crossed([maker(suspect) for maker in self._makers])]

    def _text(self, suspect: Suspect) -> list[str]:
        row, number = suspect.row, suspect.page_number
        if STAMP.match(row.text):
            kind = "stamp"
        elif number:
            kind = "names a page" if not number.alone else "item" if row.text[-1] in ".)" else "page number"
        elif is_rule(row.text):
            kind = "rule"
        elif ATTACHMENT.match(row.text):
            kind = "attachment"
        elif row.number and row.wording and not row.number.is_bare:
            kind = "numbered"
        else:
            kind = "lower" if row.text[0].islower() else "sentence" if ending(row.text) in CLOSED else "phrase"
        side = "top" if suspect.from_top < suspect.from_bottom else "bottom"
        cues = [kind, "line", side, f"end {ending(row.text)}", f"words {band(row.word_count, (2, 4, 8, 13))}"]
        if _MARGIN_WORDS.search(row.text):
            cues.append("margin words")
        if row.text.isupper():
            cues.append("capitals")
        return cues

    def _page_layout(self, suspect: Suspect) -> list[str]:
        row = suspect.row
        height = (row.y0 + row.y1) / 2 / self._pages[row.page - 1].height
        return [
            f"zone {band(height, (0.075, 0.15, 0.5, 0.85, 0.915))}",
            f"height {band(height, (0.05, 0.065, 0.09, 0.12, 0.88, 0.9, 0.93, 0.95))}",
            f"from top {min(suspect.from_top, 4)} first page {row.page == 1}",
            f"from bottom {min(suspect.from_bottom, 4)}",
            f"from bottom {min(suspect.from_bottom, 2)} {suspect.page_number is not None}",
        ]

    def _text_placement(self, suspect: Suspect) -> list[str]:
        row = suspect.row
        indent, room = (row.x0 - self._left) / self._size, (self._right - row.x1) / self._size
        if indent > 5:
            return ["centred" if abs(indent - room) < 5 else "right" if room < 3 else "indented"]
        return ["left" if room > 5 else "full"]

    def _visual_grouping(self, suspect: Suspect) -> list[str]:
        row = suspect.row
        joined = [other is not None and other.block == row.block for other in self._neighbours(row)]
        return [f"block {joined}", f"cells {min(row.cells, 3)}"]

    def _style(self, suspect: Suspect) -> list[str]:
        return [f"style {suspect.row.whole_style}"] if suspect.row.whole_style else []

    def _typography(self, suspect: Suspect) -> list[str]:
        row = suspect.row
        above, below = self._neighbours(row)
        over = (row.y0 - above.y1) / self._size if above else _FAR
        under = (below.y0 - row.y1) / self._size if below else _FAR
        return [
            f"apart {over > 0.7} {under > 0.7} small {row.size < 0.92 * self._size}",
            f"over {band(over, (0.7, 1.6, 3, _FAR))}",
            f"under {band(under, (0.7, 1.6, 3, _FAR))}",
            f"size {band(row.size / self._size, (0.75, 0.92, 1.08))}",
            f"own font {row.font != self._font}",
            f"own colour {row.colour != self._colour}",
            f"raised or lowered {row.raised_opening}",
        ]

    def _repetition(self, suspect: Suspect) -> list[str]:
        pages = len(self._pages)
        if suspect.copies == 1:
            return [f"unique {min(pages, 3)}"]
        at_breaks = suspect.banded and suspect.banded_copies >= max(2, 0.6 * suspect.copies)
        often = suspect.banded_copies >= min(0.45 * pages, 6)
        level = suspect.level_copies >= max(2, min(0.45 * pages, 6))
        return [
            f"repeated {at_breaks} {often}",
            f"level {level} {at_breaks}",
            f"periodic {suspect.periodic} {suspect.copies > 3}",
            f"periodic {suspect.periodic} {suspect.copies > 4} cells {suspect.row.cells > 1}",
            f"twice in a long document {suspect.banded_copies < 3 and pages > 8}",
            *at_least("banded", suspect.banded_copies * suspect.banded, (2, 3, 5, 10)),
            *at_least("level share", suspect.level_copies / pages * (suspect.level_copies > 1), (0.3, 0.6, 0.9)),
        ]

    def _numbering(self, suspect: Suspect) -> list[str]:
        if suspect.counted:
            return ["counts pages"]
        return [f"beside page number {suspect.beside_break}"] if suspect.beside_break else []

    def _neighbours(self, row: Row) -> list[Row | None]:
        nearby = (self._rows[i] if 0 <= i < len(self._rows) else None for i in (row.index - 1, row.index + 1))
        return [other if other and other.page == row.page else None for other in nearby]
