"""Cues for whether a line of the body starts a paragraph."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lexdesk.sections.cues import CueGroup, at_least, band, crossed
from lexdesk.sections.line_layout import Placed
from lexdesk.sections.line_sequences import SequenceEvidence, sequence_evidence
from lexdesk.sections.rows import Row
from lexdesk.sections.text_shape import (
    ATTACHMENT,
    CLOSED,
    FORM_LABEL,
    LEADERS,
    announces_number,
    ending,
    is_label,
    is_rule,
    is_title_case,
)

_PARAGRAPH_GAP = 0.25  # ems
_SHORT_LINE = 10  # words


@dataclass(slots=True)
class Seam:
    """Where a line meets the line of the body before it."""

    above: Placed
    line: Placed
    below: Placed
    ending: str
    opening: str
    shapes: tuple[str, str]  # of the line above and of this one
    sequence: SequenceEvidence | None
    spaced: bool  # this document leaves space between paragraphs


def body_cues(lines: list[Placed], groups: Collection[CueGroup]) -> Iterator[list[str]]:
    if not lines:
        return
    makers = [maker for group, maker in _MAKERS.items() if group in groups]
    endings = [ending(line.row.text) for line in lines]
    sequences, spaced = sequence_evidence([line.row for line in lines]), _is_spaced(lines, endings)
    shapes = [_shape(line.row) for line in lines]
    yield ["first line"]
    for i in range(1, len(lines)):
        line, below = lines[i], lines[min(i + 1, len(lines) - 1)]
        opening, pair = _opening(line.row), (shapes[i - 1], shapes[i])
        seam = Seam(lines[i - 1], line, below, endings[i - 1], opening, pair, sequences[i], spaced)
        yield crossed([maker(seam) for maker in makers])


def _opening(row: Row) -> str:
    text = row.wording
    if not text:
        case = "none"
    elif text[0].isalpha():
        case = "lower" if text[0].islower() else "caps" if text.isupper() else "capital"
    else:
        case = "quote" if text[0] in "“\"‘'" else "rule" if is_rule(text) else "digit" if text[0].isdigit() else "mark"
    if not row.number:
        return case
    kind = "bullet" if not row.number.printed else "figure" if row.number.is_bare else "number"
    return f"{kind} {'capital' if case in ('caps', 'quote') else case}"


def _shape(row: Row) -> str:
    if row.word_count > _SHORT_LINE:
        return "long caps" if row.text.isupper() else "long"
    if is_rule(row.text):
        return "rule"
    if FORM_LABEL.match(row.text):
        return "form"
    if is_label(row.text):
        return "label"
    if not row.wording:
        return "bare number"
    return ("numbered " if row.number else "") + ("title" if is_title_case(row.wording) else "short")


def _text(seam: Seam) -> list[str]:
    above, row = seam.above.row, seam.line.row
    closed = "closed" if seam.ending in CLOSED else "open"
    cues = [
        f"{closed} then {seam.opening}",
        "body line",
        f"end {seam.ending}",
        f"open {seam.opening}",
        f"end {seam.ending} open {seam.opening}",
        f"above {seam.shapes[0]} {closed} open {seam.opening}",
        f"above {seam.shapes[0]} here {seam.shapes[1]}",
        f"first {row.text.partition(' ')[0]}",
        f"last {above.text.rpartition(' ')[2].lower()}",
    ]
    if row.number:
        cues.append(f"series {row.number.counts[0].series}")
        if announces_number(above.text):
            cues.append("number announced")
    elif seam.above.is_prose and seam.opening == "lower" and seam.ending in ("minor", "lower"):
        cues.append("in mid-sentence")
    if above.broken:
        cues.append("mid-word")
    if above.text[-1].isdigit() and LEADERS.search(above.text[-30:]):
        cues.append("after leaders")
    if ATTACHMENT.match(row.text):
        cues.append(f"attachment {closed}")
    return cues


def _page_layout(seam: Seam) -> list[str]:
    if seam.line.gap is not None:
        return []
    state = f"after break, prose {seam.above.is_prose} {seam.ending in CLOSED}"
    return [state, f"{state} end {seam.ending}", f"{state} here {seam.shapes[1]}"]


def _text_placement(seam: Seam) -> list[str]:
    above, line, row = seam.above, seam.line, seam.line.row
    spare = above.room - row.first_word_width / row.size  # had this line's first word stayed on the line above
    shift, next_shift = (
        band(line.indent - above.indent, (-0.6, 0.6)),
        band(seam.below.indent - line.indent, (-0.6, 0.6)),
    )
    hangs = above.row.number is not None and abs(row.x0 - above.row.text_x) < 0.5 * row.size
    return [
        f"spare {band(spare, (1, 4, 12))}",
        *at_least("spare", spare, (0.3, 2, 7, 20)),
        f"shift {shift} {next_shift} {row.number is not None}",
        f"shift {shift} {seam.ending in CLOSED} {above.row.number is not None} {hangs}",
        f"shift {shift} {next_shift} {seam.ending in CLOSED} {spare > 1}",
        f"centred {above.is_centred} {line.is_centred}",
        f"set right {above.indent > above.room + 15} {line.indent > line.room + 15} {line.is_centred}",
        f"full {above.room < 4} {line.room < 4} {seam.ending in CLOSED}",
    ]


def _visual_grouping(seam: Seam) -> list[str]:
    above, row = seam.above.row, seam.line.row
    tabbed = row.number is not None and row.text_x - row.x0 - row.first_word_width > 0.8 * row.size
    block = "?" if seam.line.gap is None else above.block == row.block
    return [f"same block {block}", f"cells {min(above.cells, 3)} {min(row.cells, 3)}", f"tabbed {tabbed}"]


def _style(seam: Seam) -> list[str]:
    above, row = seam.above.row, seam.line.row
    if not (above.closing_style or above.whole_style or row.opening_style):
        return []
    carried = above.closing_style == row.opening_style
    return [
        f"emphasis {bool(above.whole_style)} {bool(row.opening_style)} {carried}",
        f"styles {above.closing_style} {row.opening_style}",
        f"whole styles {bool(above.whole_style)} {bool(row.whole_style)}",
    ]


def _typography(seam: Seam) -> list[str]:
    above, row, gap = seam.above.row, seam.line.row, seam.line.gap
    if gap is None:
        cues = ["gap unknown"]
    else:
        cues = [f"gap {band(gap, (_PARAGRAPH_GAP, 0.7))} {seam.spaced}", *at_least("gap", gap, (-0.3, 0.12, 0.4, 1.5))]
        if seam.below.gap is not None:
            cues.append(f"gap against next {band(gap - seam.below.gap, (-0.15, 0.15))} {gap > _PARAGRAPH_GAP}")
        if seam.above.gap is not None:
            cues.append(f"gap against last {band(gap - seam.above.gap, (-0.15, 0.15))} {gap > _PARAGRAPH_GAP}")
    changes = {
        "larger": row.size > 1.12 * above.size,
        "smaller": above.size > 1.12 * row.size,
        "other font": row.font != above.font,
        "other colour": row.colour != above.colour,
        "raised or lowered": row.raised_opening,
    }
    return cues + [name for name, changed in changes.items() if changed]


def _numbering(seam: Seam) -> list[str]:
    if seam.sequence is None:
        return []
    follows, first, followed = seam.sequence
    cue = f"{'follows' if follows else 'first' if first else 'follows none'}, followed {followed}"
    fits = f"in sequence {follows or followed}"
    return [cue, f"{cue} end {seam.ending}", f"{fits} {seam.ending in CLOSED} {seam.opening}"]


def _is_spaced(lines: list[Placed], endings: list[str]) -> bool:
    gaps = [
        line.gap > _PARAGRAPH_GAP
        for (above, line), end in zip(pairwise(lines), endings, strict=False)
        if line.gap is not None and end == "." and above.room > 8
    ]
    return sum(gaps) > 0.7 * len(gaps)


_MAKERS = {
    CueGroup.TEXT: _text,
    CueGroup.PAGE_LAYOUT: _page_layout,
    CueGroup.TEXT_PLACEMENT: _text_placement,
    CueGroup.VISUAL_GROUPING: _visual_grouping,
    CueGroup.STYLE: _style,
    CueGroup.TYPOGRAPHY: _typography,
    CueGroup.NUMBERING: _numbering,
}
