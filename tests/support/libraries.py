"""Libraries filled with hand-built analyses, so that no model runs and every answer is known.

analysis = analysis_of(
    ["1. Law. The laws of Ohio govern.", "2. No party may assign."],
    governing_law=found("The laws of Ohio govern.", "Ohio"),
    anti_assignment=possible("No party may assign."),
)
with library_with(tmp_path, {"acme.pdf": analysis}) as library: ...  # ids count from 1
"""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.document import WORD, Document, Page, PageSource, Span
from lexdesk.core.facts import Fact
from lexdesk.core.fields import FIELDS
from lexdesk.core.model_version import model_version
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.core.records import FileState
from lexdesk.core.source import Source
from lexdesk.derivation import derive
from lexdesk.derivation.first_format import with_facts
from lexdesk.library import Library
from lexdesk.store import Store, contents, files, succession
from lexdesk.teaching.preparing import prepare

LINES_A_PAGE = 40


class Said(NamedTuple):
    """An answer whose evidence is given by its words."""

    status: Status
    quotation: str
    values: tuple[str, ...]
    score: float
    details: dict[str, str]
    fact: Fact | None = None


def found(quotation, *values, score=0.9, fact=None, **details):
    return Said(Status.FOUND, quotation, values, score, details, fact)


def possible(quotation, *values, score=0.4, fact=None, **details):
    return Said(Status.POSSIBLE, quotation, values, score, details, fact)


def near_miss(quotation, score=0.1):
    return Said(Status.NOT_FOUND, quotation, (), score, {})


def span_of(document, words):
    start = document.text.replace("\n", " ").index(words)
    return Span(start, start + len(words))


def analysis_of(paragraphs, unread_pages=0, **said):
    """A line and a section for each paragraph. Fields not named are not found, or unknown if pages were unread."""
    document = _document(paragraphs, unread_pages)
    outline = Outline(tuple(map(_section, paragraphs, document.lines)))
    answers = {field.id: Answer(Status.UNKNOWN if unread_pages else Status.NOT_FOUND) for field in FIELDS}
    for field_id, (status, quotation, values, score, details, fact) in said.items():
        span = span_of(document, quotation)
        evidence = (Evidence((span,), score, outline.section_at(span.start)),)
        answers[field_id] = Answer(status, values, evidence, details, fact)
    return Analysis(document, outline, with_facts(derive(answers)))


def put(store, path, analysis, content=None, version=None):
    """Stores what an import of `path` would, and gives its id. `analysis` may be the message of a failure.

    The digest is that of `content`, or of the file if there is one, or else of the text.
    """
    if content is None and isinstance(analysis, Analysis):
        content = path.read_bytes() if path.is_file() else analysis.document.text.encode()
    with store.writing() as db:
        contract_id = next((row.id for row in files.rows(db, path=path)), None) or files.add(db, path)
        if isinstance(analysis, str):
            files.fail(db, contract_id, FileState.FAILED, analysis)
            return contract_id
        unread = ", ".join(map(str, analysis.document.unread_pages))
        status, message = (ReadStatus.PARTIAL, f"Page {unread} could not be read.") if unread else (ReadStatus.OK, "")
        outcome = Outcome(Source(path), status, message, hashlib.sha256(content).hexdigest(), analysis)
        encoded = contents.encode(outcome, analysis, version or model_version(), prepare(analysis).packed())
        files.attach(db, contract_id, contents.save(db, encoded))
        succession.settle(db)
    return contract_id


def fill(library_path, analyses, **options):
    """Puts each analysis in under its name, which is taken from the library's folder."""
    store = Store(library_path)
    try:
        return [put(store, library_path.parent / name, analysis, **options) for name, analysis in analyses.items()]
    finally:
        store.close()


def library_with(folder, analyses):
    path = Path(folder) / "test.lexdesk"
    fill(path, analyses)
    return Library(path)


def _document(paragraphs, unread_pages):
    words, offset = [], 0
    for index, paragraph in enumerate(paragraphs):
        page, top = index // LINES_A_PAGE + 1, 72.0 + index % LINES_A_PAGE * 16
        width = min(5.0, 468 / len(paragraph))
        for word in re.finditer(r"\S+", paragraph):
            box = (72 + word.start() * width, top, 72 + word.end() * width, top + 12)
            words.append((offset + word.start(), offset + word.end(), index, index, page, *box, 10, 0, 0, 0))
        offset += len(paragraph) + 1
    sources = [PageSource.TEXT] * page + [PageSource.UNREAD] * unread_pages
    pages = tuple(Page(number, 612.0, 792.0, source) for number, source in enumerate(sources, 1))
    return Document("\n".join(paragraphs), np.array(words, WORD), pages)


def _section(paragraph, line):
    if numbered := re.match(r"(\d+(?:\.\d+)*)\.? ", paragraph):
        return Section(SectionKind.CLAUSE, 1, (line.span,), numbered[1], reference=numbered[1])
    return Section(SectionKind.PARAGRAPH, 1, (line.span,))
