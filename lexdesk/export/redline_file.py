"""Two versions as a Word file with tracked changes, which can be accepted or rejected."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph as WordParagraph

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import CautionKind, PageSource, Style
from lexdesk.core.outline import SectionKind
from lexdesk.export import word
from lexdesk.export.answer_text import writable
from lexdesk.portfolio.comparison import Edit
from lexdesk.portfolio.tracked_changes import TrackedParagraph, tracked_changes

_TAGS = {Edit.ADDED: "w:ins", Edit.REMOVED: "w:del"}
_TITLES = (SectionKind.TITLE, SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)
_TOLD = (CautionKind.REDLINE, CautionKind.REDACTED, CautionKind.HANDWRITING)
_DEEPEST_LEVEL = 4
_LONGEST_HEADING = 60


class Version(NamedTuple):
    name: str
    parts: Sequence[Analysis]


def write(old: Version, new: Version, path: Path) -> None:
    paragraphs = tracked_changes(old.parts, new.parts)
    document = word.new_document(f"Redline: {new.name}", is_landscape=False)
    document.styles["Normal"].paragraph_format.space_after = Pt(7)
    is_changed = any(run.edit is not Edit.SAME for paragraph in paragraphs for run in paragraph.runs)
    _add_headers(document, old, new, is_changed)
    revisions = _revisions()
    last = document.add_paragraph()  # Word can't delete the break that ends a document
    for paragraph in paragraphs:
        _fill(last.insert_paragraph_before(), paragraph, revisions)
    document.save(str(path))


def _add_headers(document: Document, old: Version, new: Version, is_changed: bool) -> None:
    """LexDesk's remarks go in the page headers, so that the body holds only the contract's text."""
    lines = [
        f"Changes from {old.name} to {new.name}.{'' if is_changed else ' The words are the same.'}",
        "Page headers, footers, pictures and layout are not compared.",
        *(f"{version.name}: {warning}" for version in (old, new) for warning in dict.fromkeys(_warnings(version))),
    ]
    header = document.sections[0].header.paragraphs[0]
    header.text = writable(" ".join(lines))
    header.paragraph_format.space_after = Pt(10)


def _warnings(version: Version) -> Iterator[str]:
    for analysis in version.parts:
        if analysis.document.is_partly_read:
            yield "Some of it could not be read, and is not compared."
        if any(page.source is PageSource.OCR for page in analysis.document.pages):
            yield "It is a scan, so a change may be a misread word."
        yield from (caution.message for caution in analysis.document.cautions if caution.kind in _TOLD)


def _revisions() -> Iterator[dict[str, str]]:
    """The XML attributes for one tracked change after another."""
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return ({qn("w:id"): str(number), qn("w:author"): "LexDesk", qn("w:date"): now} for number in count(1))


def _fill(target: WordParagraph, paragraph: TrackedParagraph, revisions: Iterator[dict[str, str]]) -> None:
    section = paragraph.section
    if section.kind in _TITLES:
        target.alignment, target.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    elif section.level > 1:
        target.paragraph_format.left_indent = Inches(0.3 * (min(section.level, _DEEPEST_LEVEL) - 1))
    if section.heading and sum(len(run.text) for run in paragraph.runs) <= _LONGEST_HEADING:
        target.paragraph_format.keep_with_next = True
    if paragraph.ending in _TAGS:
        target._p.get_or_add_pPr().append(ending := OxmlElement("w:rPr"))
        ending.append(OxmlElement(_TAGS[paragraph.ending], next(revisions)))
    for edit, text, style in paragraph.runs:
        run = target.add_run(writable(text))
        run.bold, run.italic = Style.BOLD in style or None, Style.ITALIC in style or None
        if edit in _TAGS:
            _track(run._r, edit, next(revisions))


def _track(run: Any, edit: Edit, revision: dict[str, str]) -> None:
    run.addprevious(change := OxmlElement(_TAGS[edit], revision))
    change.append(run)
    if edit is Edit.REMOVED:
        for text in run.findall(qn("w:t")):
            text.tag = qn("w:delText")
