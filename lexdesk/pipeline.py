"""From a file to its analysis: read, outline, answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
from lexdesk.core.answer import Answer, Status
from lexdesk.core.document import CautionKind, Document
from lexdesk.core.errors import UnreadableError
from lexdesk.core.fields import AGREEMENT_DATE, PARTIES
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import PageRange, Source, digest_of, page_ranges, with_pages
from lexdesk.extraction.answering import extract, load_models
from lexdesk.reading import read, unpack
from lexdesk.reading.formats import Format, format_of
from lexdesk.reading.page_text import PageText
from lexdesk.sections import outline
from lexdesk.sections.instruments import first_pages

_OF_ANY_PAPER = ("document_name", PARTIES, AGREEMENT_DATE)


class SeveralContractsError(Exception):
    """The file holds several contracts, which are to be analysed one by one."""

    def __init__(self, parts: list[PageRange]) -> None:
        super().__init__(parts)
        self.parts = parts


def analyse(path: Path, options: ReadOptions) -> Iterator[Outcome]:
    """One outcome for each contract in the file."""
    for source, content in unpack(path):
        if isinstance(content, UnreadableError):
            yield Outcome.failed(source, content)
            continue
        try:
            yield analyse_content(source, content, options, may_split=True)
        except SeveralContractsError as bundle:
            for pages in bundle.parts:
                yield analyse_content(source.part(pages), with_pages(content, pages), options)


def analyse_content(
    source: Source,
    content: bytes,
    options: ReadOptions,
    scans: Mapping[int, PageText] | None = None,
    *,
    may_split: bool = False,
    is_contract: bool = False,
) -> Outcome:
    """`scans` are pages that were recognised elsewhere. `is_contract` is a person's ruling, if any."""
    digest = digest_of(content)
    try:
        document = read(content, source.name, options, scans)
    except UnreadableError as error:
        return Outcome.failed(source, error, digest)
    sections = outline(document)
    has_own_pages = may_split and format_of(content, source.name) in (Format.PDF, Format.IMAGE)
    if has_own_pages and (starts := first_pages(document, sections)):
        raise SeveralContractsError(page_ranges(starts, len(document.pages)))
    answers = extract(document, sections)
    if not is_contract and any(caution.kind is CautionKind.NOT_A_CONTRACT for caution in sections.cautions):
        answers = {key: one if key in _OF_ANY_PAPER else _only_possible(one) for key, one in answers.items()}
    analysis = Analysis(document, sections, answers)
    if document.is_partly_read:
        return Outcome(source, ReadStatus.PARTIAL, _where_unread(document), digest, analysis)
    return Outcome(source, ReadStatus.OK, "", digest, analysis)


def _only_possible(given: Answer) -> Answer:
    """Lowers found answers to possible in a file that is not a contract, such as a letter that quotes a clause."""
    return replace(given, status=Status.POSSIBLE) if given.status is Status.FOUND else given


def _where_unread(document: Document) -> str:
    """Says where the unread content is. The cautions say what it was."""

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
