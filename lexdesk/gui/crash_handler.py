"""Errors that nobody expected: a calm dialog, and a log of where they arose.

An error's message can quote a contract, so only its kind and the lines of code are logged.
"""

import logging
import platform
import sys
import threading
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QWidget

from lexdesk import __version__
from lexdesk.core.errors import LexDeskError
from lexdesk.core.paths import data_folder
from lexdesk.gui import theme
from lexdesk.gui.dialogs.files import show_in_folder

_LOG_BYTES = 500_000


def log_path() -> Path:
    return data_folder() / "errors.log"


class CrashHandler(QObject):
    """Qt goes on after an error in a slot or a thread, which would otherwise pass unseen."""

    _refused = Signal(str)
    _arose = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._refused.connect(self._explain, Qt.ConnectionType.QueuedConnection)
        self._arose.connect(self._apologise, Qt.ConnectionType.QueuedConnection)
        self._told: set[str] = set()

    def install(self) -> None:
        sys.excepthook = lambda _kind, error, _trace: self._take(error)
        threading.excepthook = lambda ended: self._take(ended.exc_value)

    def _take(self, error: BaseException | None) -> None:
        """Only words are passed on: the error's frames may hold a painter or an event that Qt is about to free."""
        if isinstance(error, KeyboardInterrupt):
            QApplication.closeAllWindows()
        elif isinstance(error, LexDeskError):
            self._refused.emit(str(error))
        elif error and (account := describe(error)) not in self._told:  # an error in painting repeats every frame
            self._told.add(account)
            self._arose.emit(str(log_path()) if _log(account) else "")

    def _explain(self, message: str) -> None:
        _show(theme.message_box(_window(), message))

    def _apologise(self, log: str) -> None:
        if isinstance(QApplication.activeModalWidget(), QMessageBox):
            return
        window = _window()
        detail = f"What you have saved and verified is safe{', and you can go on working' if window else ''}."
        if log:
            detail += f" A record of the error, without any text of your contracts, is in {log}"
        box = theme.message_box(window, f"LexDesk could not {'finish that' if window else 'start'}.", detail)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
        if log:
            show = box.addButton("Show the Log", QMessageBox.ButtonRole.ActionRole)
            show.clicked.connect(lambda: show_in_folder(Path(log)))
        _show(box)


def _window() -> QWidget | None:
    """The window to show the dialog over, which is found even while another app is in front."""
    shown = (one for one in QApplication.topLevelWidgets() if isinstance(one, QMainWindow) and one.isVisible())
    return QApplication.activeWindow() or next(shown, None)


def _show(box: QMessageBox) -> None:
    """The dialog needs a parent, or it would be freed as soon as `open` returned."""
    box.open() if box.parent() else box.exec()


def describe(error: BaseException) -> str:
    """A traceback with the errors that led to it, less every message."""
    chain = [error]
    while (cause := chain[0].__cause__ or chain[0].__context__) and cause not in chain:
        chain.insert(0, cause)
    return "\nwhich led to\n".join(
        f"{''.join(traceback.format_tb(one.__traceback__))}{type(one).__module__}.{type(one).__qualname__}"
        for one in chain
    )


def _log(account: str) -> bool:
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    except OSError:
        return False
    handler.setFormatter(logging.Formatter(f"%(asctime)s LexDesk {__version__} on {platform.system()}\n%(message)s\n"))
    handler.handle(logging.makeLogRecord({"msg": account}))
    handler.close()
    return True
