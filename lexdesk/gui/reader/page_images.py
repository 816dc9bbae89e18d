"""Pictures of the pages in view: drawn off the GUI thread, one at a time, and kept within a bound."""

import math
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from lexdesk.core.document import Document, Page
from lexdesk.core.errors import LexDeskError
from lexdesk.gui.reader.stored_words import draw_stored_words
from lexdesk.library import Library, PageRenderer

CACHE_BYTES = 128 * 2**20
PATIENCE_MS = 400  # after which the stored words stand in for a page that is slow to come
MAX_PIXELS = 12_000_000  # two such pages fit the cache


class _CachedPage(NamedTuple):
    scale: float
    image: QImage


class _Original:
    """A contract's file, opened at its first use. Only the drawing thread calls it."""

    def __init__(self, library: Library, contract_id: int, password: str | None) -> None:
        self._open = lambda: library.page_renderer(contract_id, password)
        self._renderer: PageRenderer | None = None

    def draw(self, page: Page, scale: float) -> QImage:
        self._renderer = self._renderer or self._open()
        width, height, rgb = self._renderer.render(page, scale)
        image = QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888)
        return image.convertToFormat(QImage.Format.Format_RGB32)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()


class _Job(NamedTuple):
    original: _Original
    page: int
    scale: float
    image: Future[QImage]


class PageImages(QObject):
    """A page that the original can't supply is drawn from its stored words."""

    arrived = Signal()
    failed = Signal(LexDeskError)

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._thread = ThreadPoolExecutor(1, "pages")
        # Polled, so that the drawing thread never touches a widget that may be gone.
        self._poll = QTimer(self, interval=8)
        self._poll.timeout.connect(self._collect)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._stand_in)
        self._job: _Job | None = None
        self._source: tuple[_Original, Document] | None = None
        self._pictures: OrderedDict[int, _CachedPage] = OrderedDict()
        self._wanted: dict[int, float] = {}
        self._undrawable: set[int] = set()

    @property
    def is_idle(self) -> bool:
        return not self._poll.isActive()

    @property
    def bytes_kept(self) -> int:
        return sum(picture.image.sizeInBytes() for picture in self._pictures.values())

    def open(self, contract_id: int, document: Document, password: str | None) -> None:
        self.close()
        self._source = _Original(self._library, contract_id, password), document

    def close(self) -> None:
        if self._source:
            self._thread.submit(self._source[0].close)
        self._source, self._wanted = None, {}
        self._pictures.clear()
        self._undrawable.clear()

    def shut_down(self) -> None:
        self.close()
        self._poll.stop()
        self._patience.stop()
        self._thread.shutdown(wait=False)  # a page that hangs is ended with the library's renderer

    def image(self, page: int) -> QImage | None:
        """The latest picture, which is at the former scale for a moment after a zoom."""
        picture = self._pictures.get(page)
        return picture.image if picture else None

    def want(self, in_view: Sequence[Page], nearby: Sequence[Page], scale: float) -> None:
        """Replaces the earlier request, so pages that were scrolled past are never drawn."""
        self._wanted, size = {}, 0.0
        for page in (*in_view, *nearby):
            page_scale = min(scale, math.sqrt(MAX_PIXELS / (page.width * page.height)))
            size += 4 * page.width * page.height * page_scale**2
            if page in in_view or size <= CACHE_BYTES:
                self._wanted[page.number] = page_scale
                if page.number in self._pictures:
                    self._pictures.move_to_end(page.number)
        if self.is_idle:
            self._start_next()
        elif not self._patience.isActive():
            self._patience.start()

    def _stand_in(self) -> None:
        missing = [number for number in self._wanted if number not in self._pictures]
        if self._source and missing:
            document = self._source[1]
            image = draw_stored_words(document, document.pages[missing[0] - 1], self._wanted[missing[0]])
            self._keep(missing[0], _CachedPage(0, image))  # stored with no scale, so the real page is still requested

    def _start_next(self) -> None:
        if self._source is None:
            return
        original, document = self._source
        for number, scale in self._wanted.items():
            if number in self._pictures and self._pictures[number].scale == scale:
                continue
            page = document.pages[number - 1]
            if number in self._undrawable:
                self._keep(number, _CachedPage(scale, draw_stored_words(document, page, scale)))
                continue
            self._job = _Job(original, number, scale, self._thread.submit(original.draw, page, scale))
            self._poll.start()
            self._patience.start()
            return

    def _collect(self) -> None:
        job = self._job
        if job is None or not job.image.done():
            return
        self._job = None
        self._poll.stop()
        self._patience.stop()
        if self._source and job.original is self._source[0]:
            try:
                self._keep(job.page, _CachedPage(job.scale, job.image.result()))
            except LexDeskError as error:
                self._undrawable.add(job.page)
                self.failed.emit(error)
        if self.is_idle:
            self._start_next()

    def _keep(self, page: int, picture: _CachedPage) -> None:
        self._pictures[page] = picture
        for oldest in [number for number in self._pictures if number not in self._wanted]:
            if self.bytes_kept <= CACHE_BYTES:
                break
            del self._pictures[oldest]
        self.arrived.emit()
