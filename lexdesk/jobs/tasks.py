"""What workers do. Each function imports its own heavy libraries, which the parent must not load."""

import importlib
import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexdesk.core.analysis import Outcome
from lexdesk.core.document import Page, PageImage
from lexdesk.core.errors import LockedError, UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import PageRange, Source, digest_of, part_digest, without_pages
from lexdesk.jobs.placeholders import ONLY_A_PLACEHOLDER, is_placeholder

if TYPE_CHECKING:
    from lexdesk.reading.opening import Opened
    from lexdesk.reading.rendering import PdfRenderer
    from lexdesk.store.contents import Encoded

_OPEN_AT_ONCE = 4
_CHANGED_MEANWHILE = "The file changed while it was being read. Try again once it is saved or copied."


class FilePart(NamedTuple):
    """One contract in a file. It has a digest, or else a failure."""

    source: Source
    size: int
    digest: str
    failure: Outcome | None = None

    @property
    def whole_file_failure(self) -> Outcome | None:
        """The failure, unless it is only that of a file inside this one."""
        return None if self.source.members else self.failure

    def divided(self, ranges: list[PageRange]) -> "list[FilePart]":
        parts = [FilePart(self.source.part(pages), self.size, part_digest(self.digest, pages)) for pages in ranges]
        return parts or [self]


@dataclass(frozen=True, slots=True)
class Bundle:
    """Returned when a file holds several contracts. `recognised` saves running OCR on their pages again."""

    parts: list[PageRange]
    recognised: dict[int, bytes] = field(default_factory=dict)

    def recognised_in(self, source: Source) -> dict[int, bytes]:
        first, last, _ = source.pages or (1, 0, 0)
        return {index - first + 1: page for index, page in self.recognised.items() if first <= index + 1 <= last}


@dataclass(frozen=True, slots=True)
class Scanned:
    """Returned when these pages need OCR before the file can be analysed."""

    indexes: list[int]


@dataclass(frozen=True, slots=True)
class Original:
    """The bytes that a contract's results belong to."""

    source: Source
    digest: str
    options: ReadOptions
    is_kept_whole: bool = False  # this and the next are set by a person
    is_contract: bool = False


_renderers: "dict[Original, PdfRenderer]" = {}


def warm_up() -> None:
    from lexdesk import pipeline

    pipeline.warm_up()


def load_renderer() -> None:
    importlib.import_module("lexdesk.reading.rendering")


def list_parts(path: Path) -> list[FilePart]:
    from lexdesk.reading import unpack

    parts = [
        FilePart(source, 0, "", Outcome.failed(source, content))
        if isinstance(content, UnreadableError)
        else FilePart(source, len(content), digest_of(content))
        for source, content in unpack(path)
    ]
    if parts[0].failure is not None and is_placeholder(path):
        raise UnreadableError(ONLY_A_PLACEHOLDER)
    return parts


def analyse(original: Original, recognised: Mapping[int, bytes]) -> Outcome | Scanned | Bundle:
    from lexdesk.pipeline import SeveralContractsError, analyse_content
    from lexdesk.reading import ScansPendingError

    _opened.cache_clear()
    scans = {index: pickle.loads(page) for index, page in recognised.items()}
    source, content = original.source, _unchanged(original, _CHANGED_MEANWHILE)
    may_split = source.pages is None and not original.is_kept_whole
    try:
        return analyse_content(
            source, content, original.options, scans, may_split=may_split, is_contract=original.is_contract
        )
    except ScansPendingError as pending:
        return Scanned(pending.indexes)
    except SeveralContractsError as several:
        return Bundle(several.parts)


def analyse_to_store(
    original: Original, recognised: Mapping[int, bytes], model_version: str
) -> "tuple[Outcome, Encoded | None] | Scanned | Bundle":
    from lexdesk.store.contents import encode
    from lexdesk.teaching.preparing import prepare

    outcome = analyse(original, recognised)
    if not isinstance(outcome, Outcome):
        return outcome
    if (analysis := outcome.analysis) is None:
        return outcome, None
    return replace(outcome, analysis=None), encode(outcome, analysis, model_version, prepare(analysis).packed())


def recognise(original: Original, index: int) -> bytes:
    """Runs OCR on one page. The result is bytes, so that the parent need not import the OCR code."""
    from lexdesk.reading import read_page

    return pickle.dumps(read_page(_opened(original).pdf, index, original.options))


def fetch(file: Source, digests: Mapping[Source, str]) -> tuple[bytes, list[bool]]:
    """A file's bytes, if the contracts in it are still those that were read, and whether each needs a password."""
    from lexdesk.reading import load
    from lexdesk.reading.opening import open_pdf

    content, are_locked = load(file), []
    for source, digest in digests.items():
        own = content if source == file else load(source)
        if digest and digest_of(own) != digest:
            raise UnreadableError("The file has changed since it was read. Add it again first.")
        try:
            if b"/Encrypt" in own:
                open_pdf(without_pages(own)[0], source.name).close()
            are_locked.append(False)
        except UnreadableError as error:
            are_locked.append(isinstance(error, LockedError))
    return content, are_locked


def render(original: Original, page: Page, scale: float) -> PageImage:
    from lexdesk.reading.rendering import PdfRenderer

    if original not in _renderers:
        content = _unchanged(original, "The file has changed since it was analysed. Analyse it again to see its pages.")
        if len(_renderers) >= _OPEN_AT_ONCE:
            _renderers.pop(next(iter(_renderers))).close()
        _renderers[original] = PdfRenderer(content, original.source.name, original.options.password)
    return _renderers[original].render(page, scale)


@lru_cache(maxsize=1)
def _opened(original: Original) -> "Opened":
    from lexdesk.reading.opening import open_file

    return open_file(_unchanged(original, _CHANGED_MEANWHILE), original.source.name, original.options.password)


def _unchanged(original: Original, or_else: str) -> bytes:
    from lexdesk.reading import load

    content = load(original.source)
    if digest_of(content) != original.digest:
        raise UnreadableError(or_else)
    return content
