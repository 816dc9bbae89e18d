"""Starting the window."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from lexdesk.core.errors import LexDeskError
from lexdesk.core.requirements import check_system
from lexdesk.core.settings import LIBRARY_SUFFIX, load_settings, require_present, save_settings
from lexdesk.gui import theme
from lexdesk.gui.crash_handler import CrashHandler
from lexdesk.gui.handover import Handover
from lexdesk.gui.matters import KIND, KINDS
from lexdesk.gui.window import MainWindow
from lexdesk.library import Library, restore

# Each call from Qt into Python waits for the interpreter's lock, by default 5 ms whenever another thread is at work.
SWITCH_SECONDS = 0.0002
WARM_UP_MS = 300  # the window is drawn first


class _Application(QApplication):
    file_opened = Signal(list)

    def event(self, event: QEvent) -> bool:
        """macOS gives a running app its files as events."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit([Path(event.file())])
        return super().event(event)


def make_application() -> _Application:
    sys.setswitchinterval(SWITCH_SECONDS)
    return _Application(sys.argv[:1])


def run(paths: Sequence[Path], library_path: Path | None) -> int:
    """A library that is asked for by name gets a window of its own."""
    app = make_application()
    handover = Handover()
    if library_path is None and handover.pass_on(paths):
        return 0
    introduce(app)
    CrashHandler(app).install()
    try:
        check_system()
        window = start(paths, library_path)
    except Exception as error:
        window = None
        sys.excepthook(type(error), error, error.__traceback__)
        app.processEvents()
    if window is None:
        return 1
    for opened in (handover.received, app.file_opened):
        opened.connect(window.come_forward)
    window.closing.connect(handover.release)
    handover.listen()
    QTimer.singleShot(WARM_UP_MS, window, lambda: window.workspace.library.warm_up())
    return app.exec()


def introduce(app: QApplication) -> None:
    app.setOrganizationName("LexDesk")
    app.setApplicationName("LexDesk")
    app.setDesktopFileName("lexdesk")
    app.setWindowIcon(theme.icon("lexdesk"))
    theme.follow_system(app)


def start(paths: Sequence[Path], library_path: Path | None) -> MainWindow | None:
    """If the library won't open, a dialog offers another one or a backup: the user may have no terminal."""
    backup = None
    while True:
        try:
            if backup is not None:
                restore(backup, library_path)
            window = MainWindow(Library(library_path or _last_library()))
        except LexDeskError as error:
            library_path, backup = _ask_what_next(str(error), library_path or load_settings().library_path)
            if library_path is None:
                return None
            save_settings(replace(load_settings(), library=library_path))
        else:
            window.show()
            window.take(paths)
            return window


def _last_library() -> Path:
    settings = load_settings()
    if settings.library:
        require_present(settings.library_path)
    return settings.library_path


def _ask_what_next(problem: str, path: Path) -> tuple[Path | None, Path | None]:
    """The library to open, and any backup to put in its place first."""
    box = theme.message_box(None, problem)
    box.addButton("Quit", QMessageBox.ButtonRole.RejectRole)
    other = box.addButton("Open or Create Another…", QMessageBox.ButtonRole.AcceptRole)
    restoring = box.addButton("Restore from Backup…", QMessageBox.ButtonRole.ActionRole)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    box.exec()
    if box.clickedButton() is restoring:
        backup, _ = QFileDialog.getOpenFileName(None, "Backup to Restore", str(path.parent), ";;".join(KINDS))
        return path, Path(backup) if backup else None
    if box.clickedButton() is not other:
        return None, None
    dialog = QFileDialog(None, "Choose a Library, or Name a New One", filter=f"{KIND} (*{LIBRARY_SUFFIX})")
    dialog.setDefaultSuffix(LIBRARY_SUFFIX[1:])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setLabelText(QFileDialog.DialogLabel.Accept, "Open")
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None, None
