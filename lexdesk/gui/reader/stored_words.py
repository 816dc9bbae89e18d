"""A page drawn from the library's own copy of its words, for when the original is out of reach."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter, QTransform

from lexdesk.core.document import Document, Page, Style

_EM = 100  # words are set at this size, then scaled into their boxes
_BASELINE = 0.78  # of a line's height


def draw_stored_words(document: Document, page: Page, scale: float) -> QImage:
    image = QImage(max(round(page.width * scale), 1), max(round(page.height * scale), 1), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    words = document.words[document.words["page"] == page.number]
    with QPainter(image) as painter:
        painter.setPen(Qt.GlobalColor.black)
        for start, end, line, x0, x1, size, style in words[
            ["start", "end", "line", "x0", "x1", "size", "style"]
        ].tolist():
            text, font, box = document.text[start:end], _font(style), document.lines[line].box
            down = size / _EM
            across = min((x1 - x0) / max(QFontMetricsF(font).horizontalAdvance(text), 1), 1.25 * down)
            baseline = box.y0 + _BASELINE * (box.y1 - box.y0)
            painter.setTransform(QTransform(across * scale, 0, 0, down * scale, x0 * scale, baseline * scale))
            painter.setFont(font)
            painter.drawText(QPointF(), text)
    return image


@cache
def _font(style: int) -> QFont:
    font = QFont("Times New Roman")
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(_EM)
    font.setBold(bool(style & Style.BOLD))
    font.setItalic(bool(style & Style.ITALIC))
    font.setUnderline(bool(style & Style.UNDERLINE))
    return font
