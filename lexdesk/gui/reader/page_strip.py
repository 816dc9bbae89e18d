"""The pages of a contract, one under another: scrolling, zooming and painting."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import median

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Page, Span
from lexdesk.core.locating import Locator
from lexdesk.gui import theme
from lexdesk.gui.reader.highlights import Highlight, Marks
from lexdesk.gui.reader.page_images import PageImages
from lexdesk.gui.reader.page_layout import GAP, PageLayout
from lexdesk.library import Library

ACTUAL_SIZE = 96 / 72  # pixels a point
ZOOMS = (0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
_WIDEST_AUTOMATIC = 1.5
_READABLE = 1.15  # up to this zoom, the margins give way to the text
_KEPT_MARGIN = 20  # points


class Fit(StrEnum):
    AUTOMATIC = "Automatic"  # fit to width: the text's width on a small display, with a zoom limit on a large one
    WIDTH = "Fit Width"
    PAGE = "Whole Page"


class PageStrip(QAbstractScrollArea):
    moved = Signal()  # scrolled or zoomed

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.images = PageImages(library, self)
        self.locator: Locator | None = None
        self.marks: Marks | None = None
        self.pages: Sequence[Page] = ()
        self.page_layout = PageLayout((), ACTUAL_SIZE, 0)
        self._zoom: Fit | float = Fit.AUTOMATIC
        self._text_edges: tuple[float, float] | None = None
        self._shows_structure = False
        # What was last revealed stays in view through resizing, until the user scrolls.
        self._revealed: tuple[Sequence[Span], Sequence[Span]] | None = None
        self.images.arrived.connect(self.viewport().update)
        self.setAccessibleName("Pages")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(32)

    @property
    def zoom(self) -> float:
        return self.page_layout.scale / ACTUAL_SIZE

    @property
    def offset(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    @property
    def in_view(self) -> QRectF:
        return QRectF(self.viewport().rect().translated(self.offset))

    @property
    def current_page(self) -> int:
        bar = self.verticalScrollBar()
        if 0 < bar.maximum() == bar.value():
            return len(self.pages)
        return self.page_layout.page_at(bar.value() + min(self.viewport().height() / 3, 300 * self.page_layout.scale))

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.locator = self.marks = self._revealed = self._text_edges = None
        self.pages = analysis.document.pages if analysis else ()
        if analysis:
            self.locator = Locator(analysis.document, analysis.outline)
            self.marks = Marks(self.locator, analysis.outline)
            self._text_edges = self.locator.text_edges()
        self.page_layout = PageLayout((), ACTUAL_SIZE, 0)
        self._lay_out()

    def mark(self, mark: Highlight, spans: Sequence[Span]) -> None:
        if self.marks:
            self.marks[mark] = spans
            self.viewport().update()

    def show_structure(self, shown: bool) -> None:
        self._shows_structure = shown
        self._lay_out()

    def set_zoom(self, zoom: Fit | float, around: QPointF | None = None) -> None:
        self._zoom = zoom if isinstance(zoom, Fit) else min(max(zoom, ZOOMS[0]), ZOOMS[-1])
        self._lay_out(around)

    def step_zoom(self, direction: int) -> None:
        beyond = [zoom for zoom in ZOOMS[::direction] if (zoom - self.zoom) * direction > 0.02]
        if beyond:
            self.set_zoom(beyond[0], QRectF(self.viewport().rect()).center())

    def go_to_page(self, page: int) -> None:
        if self.pages:
            top = self.page_layout.page_rect(min(max(page, 1), len(self.pages))).top()
            self.verticalScrollBar().setValue(round(top) - GAP)

    def rect_of(self, spans: Sequence[Span]) -> QRectF:
        rect = QRectF()
        for box in self.locator.document.boxes_of(spans) if self.locator else ():
            rect |= self.page_layout.box_rect(box)
        return rect

    def reveal(self, spans: Sequence[Span], context: Sequence[Span] = ()) -> None:
        """Brings the spans into view, with their context where that fits. What is in view already stays put."""
        view, target = self.in_view, self.rect_of(spans)
        if target.isNull():
            return
        wider = target | self.rect_of(context)
        shown = wider if wider.height() < view.height() - 4 * GAP else target
        if shown.top() < view.top() + GAP or shown.bottom() > view.bottom() - 3 * GAP:
            above = max((view.height() - shown.height()) * 0.3, 2 * GAP)
            self.verticalScrollBar().setValue(round(shown.top() - above))
        if target.left() < view.left() or target.right() > view.right():
            beside = max((view.width() - target.width()) / 2, GAP)
            self.horizontalScrollBar().setValue(round(target.left() - beside))
        self._revealed = spans, context

    @property
    def _fitted_text(self) -> tuple[float, float] | None:
        """The tags of the detected structure need the margins."""
        return self._text_edges if self._zoom is Fit.AUTOMATIC and not self._shows_structure else None

    def _scale(self) -> float:
        if not isinstance(self._zoom, Fit):
            return self._zoom * ACTUAL_SIZE
        if not self.pages:
            return ACTUAL_SIZE
        # Most pages fit, and the odd landscape exhibit scrolls sideways.
        across = (self.viewport().width() - 2 * GAP) / median(page.width for page in self.pages)
        down = (self.viewport().height() - 2 * GAP) / median(page.height for page in self.pages)
        limit = {Fit.AUTOMATIC: _WIDEST_AUTOMATIC * ACTUAL_SIZE, Fit.WIDTH: across, Fit.PAGE: down}[self._zoom]
        if left_right := self._fitted_text:
            text_across = self.viewport().width() / (left_right[1] - left_right[0] + 2 * _KEPT_MARGIN)
            across = max(across, min(text_across, _READABLE * ACTUAL_SIZE))
        return max(min(across, limit), 0.05)

    def _resting_left(self) -> float:
        """The horizontal scroll position that centres the text, or else the page."""
        if (left_right := self._fitted_text) is None:
            return self.horizontalScrollBar().maximum() / 2
        layout, page_width = self.page_layout, median(page.width for page in self.pages)
        return (layout.width + (sum(left_right) - page_width) * layout.scale - self.viewport().width()) / 2

    def _lay_out(self, around: QPointF | None = None) -> None:
        """Lays the pages out again, keeping the point `around` (by default the top centre) where it is."""
        revealed, size = self._revealed, self.viewport().size()
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        pivot = around if around is not None else QPointF(size.width() / 2, 0)
        is_scrolled = self.page_layout.height > GAP and (down.value() > 0 or around is not None)
        place = self.page_layout.locate(pivot + self.offset) if is_scrolled else None
        layout = self.page_layout = PageLayout(self.pages, self._scale(), size.width())
        for bar, length, shown in ((across, layout.width, size.width()), (down, layout.height, size.height())):
            bar.setRange(0, max(length - shown, 0))
            bar.setPageStep(max(shown - 3 * GAP, 1))
        corner = QPointF(self._resting_left(), 0)
        if place:
            page, x, y = place
            moved = layout.page_rect(page).topLeft() + QPointF(x, y) * layout.scale - pivot
            corner = moved if around is not None else QPointF(corner.x(), moved.y())
        across.setValue(round(corner.x()))
        down.setValue(round(corner.y()))
        if revealed:
            self.reveal(*revealed)
        self.viewport().update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._revealed = None
        self.viewport().update()
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.zoom * 1.1 ** (event.angleDelta().y() / 120), event.position())
        else:
            super().wheelEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.in_view
        numbers = self.page_layout.pages_between(view.top(), view.bottom())
        nearby = [self.pages[n - 1] for n in (numbers.stop, numbers.start - 1) if 1 <= n <= len(self.pages)]
        in_view = [self.pages[number - 1] for number in numbers]
        self.images.want(in_view, nearby, self.page_layout.scale * self.devicePixelRatioF())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().canvas))
            painter.translate(-self.offset)
            for page in in_view:
                self._paint_page(painter, page)

    def _paint_page(self, painter: QPainter, page: Page) -> None:
        rect, ratio = self.page_layout.page_rect(page.number), self.devicePixelRatioF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(rect.adjusted(-1, -1, 1, 2), QColor(0, 0, 0, 28))
        painter.fillRect(rect, Qt.GlobalColor.white)
        if image := self.images.image(page.number):
            # Pixel for pixel where the picture is of this size, as resampling by a fraction would blur it.
            is_exact = abs(image.width() - rect.width() * ratio) <= 1 + ratio
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not is_exact)
            painter.drawImage(QRectF(rect.topLeft(), image.size().toSizeF() / ratio) if is_exact else rect, image)
        if self.marks:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.marks.paint(painter, self.page_layout, page)
            if self._shows_structure:
                self.marks.paint_structure(painter, self.page_layout, page, self.in_view.right())
