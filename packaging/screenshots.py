"""Remakes the screenshots in docs/images from the sample contracts:  python packaging/screenshots.py"""

import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from lexdesk.core.paths import RESOURCES
from lexdesk.gui import app, theme
from lexdesk.gui.reader.page_images import PageImages
from lexdesk.gui.window import MainWindow
from lexdesk.gui.worker import Worker
from lexdesk.library import Library

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIZE = (1420, 760)
COLUMNS = ("parties", "expiration_date", "renewal_term", "anti_assignment", "change_of_control")
STILL_MS = 500


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_DATA_HOME=scratch, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        application = QApplication([])
        application.setFont(QFont("Inter", 10))
        app.introduce(application)
        theme.apply(application, theme.LIGHT)
        library = Library(Path(scratch) / "Samples.lexdesk")
        library.add([shutil.copytree(RESOURCES / "samples", Path(scratch) / "Contracts")])
        library.companies.set_own(["Tidewater Freight LLC"])
        window = MainWindow(library)
        window.resize(*SIZE)
        window.show()
        _tour(window)
        window.close()


def _tour(window: MainWindow) -> None:
    workspace, page = window.workspace, window.workspace.page
    (shown,) = (one.id for one in workspace.snapshot.contracts.values() if one.source.name.startswith("Software"))
    page.model.set_columns(COLUMNS)
    page.grid.go_to(shown, page.model.columns[1 + COLUMNS.index("anti_assignment")])
    _save(window, "library")
    workspace.commands.open_requested.emit(shown, "cap_on_liability")
    _save(window, "reader")
    workspace.reader.closed.emit()
    page.show_board(workspace.renewals)
    _save(window, "renewals")
    page.show_board(workspace.triage)
    _save(window, "triage")


def _save(window: MainWindow, name: str) -> None:
    while True:
        loop = QEventLoop()
        QTimer.singleShot(STILL_MS, loop.quit)
        loop.exec()
        is_drawn = all(images.is_idle for images in window.findChildren(PageImages))
        if is_drawn and not any(worker.is_busy for worker in window.findChildren(Worker)):
            break
    path = IMAGES / f"{name}.png"
    IMAGES.mkdir(exist_ok=True)
    window.grab().save(str(path))
    Image.open(path).convert("RGB").save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    main()
