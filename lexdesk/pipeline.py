"""From a file to its analysis: read, outline, answer."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexdesk.answers import answer, load_models
from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
from lexdesk.core.document import CautionKind, Document
from lexdesk.core.errors import UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.reading import read, unpack
from lexdesk.reading.page_text import PageText
from lexdesk.sections import outline


def analyse(path: Path, options: ReadOptions) -> Iterator[Outcome]:
    """One outcome for a contract, or one for each contract in an archive."""
    for source, content in unpack(path):
        if isinstance(content, UnreadableError):
            yield Outcome.failed(source, content)
        else:
            yield analyse_content(source, content, options)


def analyse_content(
    source: Source, content: bytes, options: ReadOptions, scans: Mapping[int, PageText] | None = None
) -> Outcome:
    """`scans` are pages that were recognised elsewhere, as `read` takes them."""
    digest = hashlib.sha256(content).hexdigest()
    try:
        document = read(content, source.name, options, scans)
    except UnreadableError as error:
        return Outcome.failed(source, error, digest)
    sections = outline(document)
    analysis = Analysis(document, sections, answer(document, sections))
    if document.is_partly_read:
        return Outcome(source, ReadStatus.PARTIAL, _where_unread(document), digest, analysis)
    return Outcome(source, ReadStatus.OK, "", digest, analysis)


def _where_unread(document: Document) -> str:
    """The cautions say what it was."""

    def listed(pages: Sequence[int]) -> str:
        return f"{'pages' if len(pages) > 1 else 'page'} {', '.join(map(str, pages))}"

    gaps = [caution for caution in document.cautions if caution.kind is CautionKind.UNREAD]
    places = [listed(document.unread_pages)] if document.unread_pages else []
    if gaps:
        pages = sorted({page for caution in gaps for page in caution.pages})
        places.append(f"part of {listed(pages) if pages else 'the file'}")
    return f"{' and '.join(places).capitalize()} could not be read."


def warm_up() -> None:
    """Loads the models ahead of the first file."""
    load_models()
