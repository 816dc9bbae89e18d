"""Imports run one after another in a Qt thread, which drives the library's worker processes."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QThread, Signal

from lexdesk.core.errors import LexDeskError, MissingPathError
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import Contract
from lexdesk.core.settings import load_settings
from lexdesk.gui.worker import Worker
from lexdesk.library import ImportControl, Library, Progress

ImportCall = Callable[..., list[Contract]]  # one of the library's imports, given all but its control and its callback


class _Run(QThread):
    progressed = Signal(object)
    failed = Signal(str)
    missed = Signal(str)  # the rest was done

    def __init__(self, job: ImportCall, parent: QObject) -> None:
        super().__init__(parent)
        self.control = ImportControl()
        self.covered: list[Contract] | None = None  # None if it failed
        self._job = job

    def run(self) -> None:
        try:
            self.covered = self._job(control=self.control, on_progress=self.progressed.emit)
        except MissingPathError as error:
            self.covered = error.contracts
            self.missed.emit(str(error))
        except LexDeskError as error:
            self.failed.emit(str(error))


class Importer(QObject):
    changed = Signal(list)  # contract ids
    listed = Signal(list)  # those of the files just given that are new or changed
    progressed = Signal()
    finished = Signal(list)  # all that was asked for has ended; these are the contracts that it covered
    failed = Signal(str)

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: Progress | None = None
        self.is_paused = False
        self.is_cancelled = False
        self._library = library
        self._queue: deque[ImportCall] = deque()
        self._run: _Run | None = None
        self._covered: set[int] = set()
        self._lister = Worker(self)
        self._lister.failed.connect(self._give_up)

    @property
    def is_busy(self) -> bool:
        return self._run is not None or self._lister.is_busy

    @property
    def has_more(self) -> bool:
        """Whether further imports are queued after the one that `progress` counts."""
        return bool(self._queue)

    def add(self, paths: Sequence[Path]) -> None:
        """The files are listed at once, even behind a long import, so that quitting then loses none of them."""

        def queue(ids: list[int]) -> None:
            self.listed.emit(ids)
            if not self.is_cancelled:
                self._enqueue(partial(self._library.add, paths))
            self._advance()

        self.is_cancelled = False
        self._lister.run(lambda: self._library.enlist(paths), queue)
        self.progressed.emit()

    def resume_waiting(self) -> None:
        self._start(self._library.resume)

    def reanalyse(self, ids: Sequence[int], password: str | None = None) -> None:
        self._start(partial(self._library.reanalyse, ids), password)

    def split(self, contract_id: int, page: int) -> None:
        self._start(partial(self._library.split, contract_id, [page]))

    def join(self, ids: Sequence[int]) -> None:
        self._start(partial(self._library.join, ids))

    def prefer(self, contract_id: int) -> None:
        """Moves a waiting contract to the front of the queue."""
        if self._run is None:
            self.reanalyse([contract_id])
        else:
            self._run.control.prefer(contract_id)

    def set_paused(self, paused: bool) -> None:
        self.is_paused = paused
        if self._run is not None:
            (self._run.control.pause if paused else self._run.control.resume)()
        self.progressed.emit()

    def cancel(self) -> None:
        """Files not yet read stay listed as waiting."""
        self._queue.clear()
        self.is_cancelled, self.is_paused = True, False
        if self._run is not None:
            self._run.control.cancel()
        self.progressed.emit()

    def shut_down(self) -> None:
        self.blockSignals(True)
        self.cancel()
        self._lister.shut_down()
        if self._run is not None:
            self._run.wait()

    def _start(self, job: ImportCall, password: str | None = None) -> None:
        self.is_cancelled = False
        self._enqueue(job, password)
        self._advance()

    def _enqueue(self, job: ImportCall, password: str | None = None) -> None:
        self._queue.append(partial(job, options=ReadOptions(load_settings().ocr_driver, password)))

    def _advance(self) -> None:
        if self._run is None and self._queue:
            self._run = _Run(self._queue.popleft(), self)
            self._run.progressed.connect(self._take_progress)
            self._run.failed.connect(self._give_up)
            self._run.missed.connect(self.failed)
            self._run.finished.connect(self._end_run)
            self.set_paused(self.is_paused)
            self._run.start()
        elif not self.is_busy:
            self.is_paused = False
            covered, self._covered = self._covered, set()
            self.finished.emit(list(covered))
        self.progressed.emit()

    def _take_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.changed.emit(list(progress.changed))
        self.progressed.emit()

    def _give_up(self, message: str) -> None:
        self.cancel()
        self.failed.emit(message)
        self._advance()

    def _end_run(self) -> None:
        if self._run is not None:
            if self._run.covered is None:
                self.cancel()
            self._covered.update(contract.id for contract in self._run.covered or ())
            self._run.deleteLater()
        self._run = self.progress = None
        self._advance()
