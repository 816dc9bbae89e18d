"""From positions among a contract's terms to a Hit that can be shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span, narrow
from lexdesk.core.records import Hit
from lexdesk.core.search_terms import WORD
from lexdesk.store.search_index import Indexed

SNIPPET_LENGTH = 260
_LEAD_IN = 60  # characters kept before the first match


def passage_hit(analysis: Analysis, indexed: Indexed, passage: int, matches: Collection[range]) -> Hit:
    """The hit takes in the next passages too, where a match runs on into them."""
    last = max((indexed.passage_at(match.stop - 1) for match in matches), default=passage)
    spans = tuple(span for one in range(passage, last + 1) for span in indexed.spans(one))
    words = [word.span() for word in WORD.finditer(analysis.document.text_of(spans))]
    first = indexed.starts[passage]
    marks = [Span(words[match.start - first][0], words[match.stop - 1 - first][1]) for match in matches]
    return hit(analysis, spans, _merged(marks))


def hit(analysis: Analysis, spans: tuple[Span, ...], marks: Sequence[Span]) -> Hit:
    """`marks` are offsets into the text of the spans, in order."""
    text = analysis.document.text_of(spans)
    start, end = _window(text, marks)
    opening, closing = "…" if start else "", "…" if end < len(text) else ""
    shift = len(opening) - start
    shown = [
        Span(max(mark.start, start), min(mark.end, end)) for mark in marks if mark.start < end and start < mark.end
    ]
    # A passage may open with a heading of another section, so the place cited is that of what is shown.
    cited = narrow(spans, shown[0].start, shown[-1].end) if shown else spans
    return Hit(
        spans=spans,
        matches=tuple(piece for mark in marks for piece in narrow(spans, *mark)),
        snippet=f"{opening}{text[start:end]}{closing}",
        snippet_matches=tuple(Span(mark.start + shift, mark.end + shift) for mark in shown),
        page=analysis.document.page_at(cited[0].start),
        citation=analysis.cite(cited),
    )


def _merged(marks: list[Span]) -> list[Span]:
    """Neighbouring words make one mark."""
    merged: list[Span] = []
    for mark in sorted(marks):
        if merged and mark.start <= merged[-1].end + 1:
            merged[-1] = Span(merged[-1].start, max(mark.end, merged[-1].end))
        else:
            merged.append(mark)
    return merged


def _window(text: str, marks: Sequence[Span]) -> tuple[int, int]:
    """The stretch with the most marked text, cut between words."""
    starts = [mark.start for mark in marks]

    def marked_from(start: int) -> int:
        within = marks[bisect_left(starts, start) : bisect_right(starts, start + SNIPPET_LENGTH - _LEAD_IN)]
        return sum(mark.end - mark.start for mark in within)

    wanted = min(max(starts, key=marked_from, default=0) - _LEAD_IN, len(text) - SNIPPET_LENGTH)
    start = text.rfind(" ", 0, wanted) + 1 if wanted > _LEAD_IN // 2 else 0
    end = text.find(" ", max(start, wanted) + SNIPPET_LENGTH)
    return start, len(text) if end < 0 else end
