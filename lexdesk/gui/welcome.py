"""What an empty library shows, and the veil over the window while files are dragged across it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lexdesk.gui import theme
from lexdesk.gui.intake import Intake
from lexdesk.gui.parts import button, panel, picture, resized, row, stack


class Welcome(QWidget):
    def __init__(self, intake: Intake, library: Path) -> None:
        super().__init__()
        theme.with_role(self, "surface")
        self.files = button("Choose Files…", intake.choose_files, "primary")
        self.samples = button("Try it on sample contracts", intake.add_samples, "link")
        lines = (
            [picture("lexdesk", 72)],
            [theme.plain_label("Drop contracts here", "title")],
            [theme.plain_label("PDFs, scans, Word files, emails, ZIPs or whole folders", "muted")],
            [self.files, button("Choose a Folder…", intake.choose_folder)],
            [self.samples],
        )
        centred = [row(None, *line, None) for line in lines]
        zone = panel(stack(centred[0], 8, *centred[1:3], 14, *centred[3:], margins=(110, 56)), "drop")
        promise = theme.plain_label("Everything stays on this computer, and your files are never changed.", "muted")
        where = theme.plain_label(
            f"This library is “{library.stem}”. File > New Library makes one for each matter.", "caption"
        )
        where.setToolTip(theme.plain_tooltip(str(library)))
        rows = [row(None, part, None) for part in (zone, promise, where)]
        self.setLayout(stack(None, rows[0], 14, rows[1], None, rows[2], margins=(16, 16)))
        self.setFocusProxy(self.files)


class DropVeil(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours.selection))
            painter.setPen(QPen(QColor(colours.accent), 2, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(self.rect().adjusted(14, 14, -14, -14), 14, 14)
            painter.setFont(resized(self.font(), 1.6, QFont.Weight.DemiBold))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Drop to add to this library")
