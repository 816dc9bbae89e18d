"""A copy of one contract with its evidence highlighted and its outline as bookmarks."""

import textwrap
from collections.abc import Callable
from pathlib import Path

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Box, Document
from lexdesk.core.errors import ExportError, LockedError, UnreadableError
from lexdesk.core.outline import SectionKind
from lexdesk.core.source import Source, digest_of
from lexdesk.export.answer_text import remarks, writable
from lexdesk.export.quotations import supporting
from lexdesk.export.selection import Selection
from lexdesk.export.worded_answer import WordedAnswer
from lexdesk.store import contents

Highlights = list[tuple[str, list[Box]]]
Bookmarks = list[tuple[int, str, Box]]

_TITLES = (SectionKind.TITLE, SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)
_LONGEST_BOOKMARK = 70


def write_copy(selection: Selection, path: Path, password: str | None, in_worker: Callable[..., bytes]) -> None:
    if len(selection.contracts) != 1:
        raise ExportError(f"A highlighted PDF is a copy of one contract, but {len(selection.contracts):,} are chosen.")
    [item] = selection.items(contents.fetch)
    source, analysis = selection.contracts[0].source, item.analysis
    if analysis is None:
        raise ExportError(
            f"{source.name} was not read, so there is nothing to highlight. {remarks(item.contract)}".strip()
        )
    highlights = [
        (_label(finding), analysis.document.boxes_of(evidence.spans))
        for finding in item.findings
        for evidence in supporting(analysis, finding)
    ]
    # PyMuPDF holds the GIL and is not thread-safe, and a crash in it must not take the window along.
    try:
        copy = in_worker(_copy, source, item.digest, password, analysis.document, highlights, _bookmarks(analysis))
    except LockedError:
        raise  # the caller can ask for the password
    except UnreadableError as error:
        raise ExportError(f"The original of {source.name} is needed for a highlighted copy. {error}") from None
    path.write_bytes(copy)


def _label(finding: WordedAnswer) -> str:
    answer = f"{finding.field.label}: {finding.words} ({finding.review.lower()})"
    lines = (answer, finding.details_line, finding.cell.note)
    return writable("\n".join(filter(None, lines)))


def _bookmarks(analysis: Analysis) -> Bookmarks:
    """Every clause and exhibit, and the sub-clauses that have headings."""
    document, bookmarks = analysis.document, []
    for index, section in enumerate(analysis.outline.sections):
        is_headed = section.kind is SectionKind.SUBCLAUSE and section.heading
        if is_headed or section.kind is SectionKind.CLAUSE or section.kind in _TITLES:
            words = f"{section.number} {section.heading}" if section.heading else document.text_of(section.spans)
            title = textwrap.shorten(writable(words[: 2 * _LONGEST_BOOKMARK]), _LONGEST_BOOKMARK, placeholder="…")
            bookmarks.append((len(analysis.outline.ancestors(index)), title, document.boxes_of(section.spans[:1])[0]))
    return bookmarks


def _copy(
    source: Source,
    digest: str,
    password: str | None,
    document: Document,
    highlights: Highlights,
    bookmarks: Bookmarks,
) -> bytes:
    from lexdesk.reading import load
    from lexdesk.reading.highlighting import highlighted_pdf

    content = load(source)
    if digest_of(content) != digest:
        raise ExportError(f"{source.name} has changed since it was analysed. Add it again, then export.")
    return highlighted_pdf(content, source.name, password, document, highlights, bookmarks)
