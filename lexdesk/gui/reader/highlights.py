"""What is drawn over the pages. Paper is white in both themes, so these colours are fixed."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QRegion

from lexdesk.core.document import Box, Page, PageSource, Span
from lexdesk.core.locating import Locator
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.gui import parts
from lexdesk.gui.reader.page_layout import PageLayout


class Highlight(Enum):
    """The kinds of highlight. Where they overlap, a later kind hides an earlier one."""

    CLAUSE = "#fffaea"
    SECTION = "#edf3fe"
    FURTHER_EVIDENCE = "#fff1bf"
    EVIDENCE = "#ffe793"
    NEAR_MISS = "#e2def6"
    REMOVED = "#ffd2cd"
    ADDED = "#c2efcb"
    MATCH = "#c4eedd"
    CURRENT_MATCH = "#7fdfb8"
    SELECTION = "#aecdff"


_MARGIN_RULES = {Highlight.CLAUSE: "#e0ac2b", Highlight.SECTION: "#5b8fe6"}
_KIND_COLOURS = {
    SectionKind.CLAUSE: "#2b63c6",
    SectionKind.SUBCLAUSE: "#12806a",
    SectionKind.HEADER: "#b4468f",
    SectionKind.FOOTER: "#b4468f",
    SectionKind.PARAGRAPH: "#6f7888",
}
_OTHER_KINDS = "#a56408"


class Marks:
    def __init__(self, locator: Locator, outline: Outline) -> None:
        self._locator = locator
        self._outline = outline
        self._spans: dict[Highlight, Sequence[Span]] = dict.fromkeys(Highlight, ())
        self._boxes: dict[Highlight, dict[int, list[Box]]] = {mark: {} for mark in Highlight}
        self._blocks: dict[int, list[tuple[Section, Box]]] = {}

    def __getitem__(self, mark: Highlight) -> Sequence[Span]:
        return self._spans[mark]

    def __setitem__(self, mark: Highlight, spans: Sequence[Span]) -> None:
        self._spans[mark] = spans
        self._boxes[mark] = {}

    def paint(self, painter: QPainter, layout: PageLayout, page: Page) -> None:
        painter.save()
        # The darker of ink and tint wins, so the text stays black. No two tints mix into a third.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
        untinted = QRegion(layout.page_rect(page.number).toRect())
        for mark in reversed(Highlight):
            boxes = self._boxes_on(mark, page.number)
            if not boxes:
                continue
            painter.setClipRegion(untinted)
            if mark in _MARGIN_RULES:
                rects = [layout.box_rect(_union(boxes)).adjusted(-9, -4, 6, 4).toRect()]
                painter.fillRect(QRect(rects[0].topLeft(), QSize(3, rects[0].height())), QColor(_MARGIN_RULES[mark]))
            else:
                rects = [layout.box_rect(box).adjusted(-1.5, -0.5, 1.5, 0.5).toRect() for box in boxes]
            for rect in rects:
                painter.fillRect(rect, QColor(mark.value))
                untinted -= QRegion(rect)
        painter.restore()
        if page.source is PageSource.UNREAD:
            corner = layout.page_rect(page.number).topLeft()
            _tag(
                painter,
                "This page could not be read. No answer covers it.",
                corner.x() + 72 * layout.scale,
                corner.y() + 12,
                "#8f5d00",
                1,
            )

    def paint_structure(self, painter: QPainter, layout: PageLayout, page: Page, right: float) -> None:
        """A frame around each detected section, tagged with its kind no further than `right`."""
        for section, box in self._blocks_on(page.number):
            colour = _KIND_COLOURS.get(section.kind, _OTHER_KINDS)
            frame = layout.box_rect(box).adjusted(-3, -1, 3, 1)
            line = Qt.PenStyle.DashLine if section.kind.is_furniture else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QColor(colour), 1, line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(frame.toRect().toRectF().translated(0.5, 0.5))
            if section.kind is not SectionKind.PARAGRAPH:
                name = f"{section.kind.replace('_', ' ')} {section.reference if section.number else ''}".strip()
                _tag(painter, name, frame.right() + 3, frame.top(), colour, 0.78, right)

    def _boxes_on(self, mark: Highlight, page: int) -> list[Box]:
        if page not in self._boxes[mark]:
            self._boxes[mark][page] = self._locator.document.boxes_of(self._locator.on_page(page, self._spans[mark]))
        return self._boxes[mark][page]

    def _blocks_on(self, page: int) -> list[tuple[Section, Box]]:
        if page not in self._blocks:
            whole = self._locator.page_span(page)
            self._blocks[page] = [
                (section, _union(boxes))
                for section in self._outline.sections
                if section.spans[0].start < whole.end and whole.start < section.spans[-1].end
                if (boxes := self._locator.document.boxes_of(self._locator.on_page(page, section.spans)))
            ]
        return self._blocks[page]


def _union(boxes: Sequence[Box]) -> Box:
    _, lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(boxes[0].page, min(lefts), min(tops), max(rights), max(bottoms))


def _tag(painter: QPainter, text: str, x: float, y: float, colour: str, size: float, limit: float = 1e9) -> None:
    painter.save()
    painter.setFont(parts.resized(painter.font(), size, QFont.Weight.Medium))
    metrics = painter.fontMetrics()
    width = metrics.horizontalAdvance(text) + metrics.height()
    tag = QRectF(min(x, limit - width - 2), y, width, metrics.height() * (0.3 + size))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(tag, 3, 3)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
