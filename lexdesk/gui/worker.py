"""Library calls that could take long enough to be felt are made off the GUI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lexdesk.core.errors import LexDeskError

Result = TypeVar("Result")


class Worker(QObject):
    """Makes one call at a time, in order, and hands each result back on the GUI thread."""

    failed = Signal(str)  # with a message for the user
    gave_up = Signal()  # on any error
    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._awaited: dict[Future[Any], Callable[[Any], object]] = {}
        self._is_shut_down = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._awaited)

    def run(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        if not self._is_shut_down:
            future = self._thread.submit(work)
            self._awaited[future] = then
            future.add_done_callback(self._ended.emit)

    def run_instead(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        """For when only the latest answer matters, as while someone types."""
        self.abandon()
        self.run(work, then)

    def abandon(self) -> None:
        for future in self._awaited:
            future.cancel()
        self._awaited.clear()

    def shut_down(self) -> None:
        """Calls already asked for are still made, so that no verdict or export is lost."""
        self._is_shut_down = True
        self._thread.shutdown()
        self._awaited.clear()

    def _deliver(self, future: Future[Any]) -> None:
        if (then := self._awaited.pop(future, None)) is None:
            return
        if future.exception() is not None:
            self.gave_up.emit()
        try:
            result = future.result()
        except LexDeskError as error:
            self.failed.emit(str(error))
        else:
            then(result)
