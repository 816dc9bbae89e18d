"""What workers do. Each function imports its own heavy libraries, which the parent must not load."""

import hashlib
import importlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexdesk.core.analysis import Outcome, ReadStatus
from lexdesk.core.document import Page
from lexdesk.core.errors import LexDeskError, LockedError, UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source

if TYPE_CHECKING:
    from lexdesk.reading.rendering import PageRenderer
    from lexdesk.store.contents import Encoded

_OPEN_AT_ONCE = 4


class Part(NamedTuple):
    """One contract in a file. It has a digest, or else a failure."""

    source: Source
    size: int
    digest: str
    failure: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Original:
    """The bytes that a contract's results belong to."""

    source: Source
    digest: str
    options: ReadOptions


_renderers: "dict[Original, PageRenderer]" = {}


def failure(source: Source, error: LexDeskError) -> Outcome:
    return Outcome(source, ReadStatus.LOCKED if isinstance(error, LockedError) else ReadStatus.UNREADABLE, str(error))


def warm_up() -> None:
    from lexdesk import pipeline

    pipeline.warm_up()


def load_renderer() -> None:
    importlib.import_module("lexdesk.reading.rendering")


def list_parts(path: Path) -> list[Part]:
    from lexdesk.reading import unpack

    parts = [
        Part(source, 0, "", failure(source, content))
        if isinstance(content, UnreadableError)
        else Part(source, len(content), hashlib.sha256(content).hexdigest())
        for source, content in unpack(path)
    ]
    if not parts:
        raise UnreadableError("The archive is empty.")
    return parts


def analyse(source: Source, options: ReadOptions) -> Outcome:
    from lexdesk.pipeline import analyse_content
    from lexdesk.reading import load

    return analyse_content(source, load(source), options)


def analyse_to_store(source: Source, options: ReadOptions, model_version: str) -> "tuple[Outcome, Encoded | None]":
    from lexdesk.store.contents import encode
    from lexdesk.teaching.preparing import prepare

    outcome = analyse(source, options)
    if (analysis := outcome.analysis) is None:
        return outcome, None
    return replace(outcome, analysis=None), encode(outcome, analysis, model_version, prepare(analysis).packed())


def render(original: Original, page: Page, scale: float) -> tuple[int, int, bytes]:
    from lexdesk.reading import load
    from lexdesk.reading.rendering import PageRenderer

    if original not in _renderers:
        content = load(original.source)
        if hashlib.sha256(content).hexdigest() != original.digest:
            raise UnreadableError("The file has changed since it was analysed. Analyse it again to see its pages.")
        if len(_renderers) >= _OPEN_AT_ONCE:
            _renderers.pop(next(iter(_renderers))).close()
        _renderers[original] = PageRenderer(content, original.source.name, original.options.password)
    image = _renderers[original].render(page, scale)
    return image.width, image.height, image.rgb
