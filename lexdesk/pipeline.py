"""From a file to its analysis: read, outline, answer."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from lexdesk.answers import answer, load_models
from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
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
    if unread := document.unread_pages:
        pages = f"{'Pages' if len(unread) > 1 else 'Page'} {', '.join(map(str, unread))}"
        return Outcome(source, ReadStatus.PARTIAL, f"{pages} could not be read.", digest, analysis)
    return Outcome(source, ReadStatus.OK, "", digest, analysis)


def warm_up() -> None:
    """Loads the models ahead of the first file."""
    load_models()
