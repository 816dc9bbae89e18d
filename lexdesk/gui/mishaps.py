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
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from lexdesk import __version__
from lexdesk.core.errors import LexDeskError
from lexdesk.core.paths import data_folder
from lexdesk.gui import theme
from lexdesk.gui.dialogs.files import show_in_folder

_LOG_BYTES = 500_000


def log_path() -> Path:
    return data_folder() / "errors.log"


class Mishaps(QObject):
    """Qt goes on after an error in a slot or a thread, which would otherwise pass unseen."""

    _arose = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._arose.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self._told: set[str] = set()

    def install(self) -> None:
        sys.excepthook = self._take
        threading.excepthook = lambda ended: self._arose.emit(ended.exc_value)

    def _take(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        self._arose.emit(error)

    def _tell(self, error: BaseException) -> None:
        window = QApplication.activeWindow()
        if isinstance(error, KeyboardInterrupt):
            QApplication.closeAllWindows()
        elif isinstance(error, LexDeskError):
            theme.show_message(window, str(error))
        elif (account := describe(error)) not in self._told:  # an error in painting would come with every frame
            self._told.add(account)
            detail = "What you have saved and verified is safe, and you can go on working."
            is_logged = _log(account)
            if is_logged:
                detail += f" A record of the error, without any text of your contracts, is in {log_path()}"
            if not isinstance(QApplication.activeModalWidget(), QMessageBox):
                box = theme.message_box(window, "LexDesk could not finish that.", detail)
                box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
                if is_logged:
                    show = box.addButton("Show the Log", QMessageBox.ButtonRole.ActionRole)
                    show.clicked.connect(lambda: show_in_folder(log_path()))
                box.open()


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
