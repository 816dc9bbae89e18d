"""Where each page lies in the one long strip that is scrolled."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF

from lexdesk.core.document import Box, Page

GAP = 14


class PageLayout:
    """`scale` is in pixels a point. Pages are centred, on whole pixels so that their images stay sharp."""

    def __init__(self, pages: Sequence[Page], scale: float, least_width: int) -> None:
        self.scale = scale
        self._sizes = [(round(page.width * scale), round(page.height * scale)) for page in pages]
        self._tops = list(accumulate((height + GAP for _, height in self._sizes), initial=GAP))
        self.width = max([least_width, *(width + 2 * GAP for width, _ in self._sizes)])
        self.height = self._tops[-1]

    def page_at(self, y: float) -> int:
        return min(max(bisect_right(self._tops, y), 1), len(self._sizes))

    def pages_between(self, top: float, bottom: float) -> range:
        return range(self.page_at(top), self.page_at(bottom) + 1) if self._sizes else range(0)

    def page_rect(self, page: int) -> QRectF:
        width, height = self._sizes[page - 1]
        return QRectF((self.width - width) // 2, self._tops[page - 1], width, height)

    def box_rect(self, box: Box) -> QRectF:
        corner = self.page_rect(box.page).topLeft()
        return QRectF(corner + QPointF(box.x0, box.y0) * self.scale, corner + QPointF(box.x1, box.y1) * self.scale)

    def locate(self, point: QPointF) -> tuple[int, float, float]:
        """The page at a point of the strip, and the place on it in points."""
        page = self.page_at(point.y())
        inside = (point - self.page_rect(page).topLeft()) / self.scale
        return page, inside.x(), inside.y()
