"""Files opened while LexDesk runs go to the window that is already open.

The first window holds a lock. A later start leaves a note beside the lock and waits for it to be taken, so no socket
is ever opened.
"""

import json
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from lexdesk.core.paths import data_folder

PATIENCE_SECONDS = 20  # for a window that is still starting; one that hangs is passed over
_POLL_MS = 50


class Handover(QObject):
    received = Signal(list)  # paths; none if the app was only started again

    def __init__(self) -> None:
        super().__init__()
        self._folder = data_folder() / "handover"
        with suppress(OSError):  # without the folder there is no lock, and each start gets its own window
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = QLockFile(str(self._folder / "window.lock"))
        self._lock.setStaleLockTime(0)  # a lock is stale only when its process has ended

    def claim(self) -> bool:
        """Tells whether this is the first window."""
        if not self._lock.isLocked() and self._lock.tryLock(0):
            for note in self._notes():
                with suppress(FileNotFoundError):
                    if time.time() - note.stat().st_mtime > PATIENCE_SECONDS:  # its writer was killed as it waited
                        note.unlink()
        return self._lock.isLocked()

    def pass_on(self, paths: Sequence[Path]) -> bool:
        """Tells whether another window took the files."""
        if self.claim() or self._lock.error() is not QLockFile.LockError.LockFailedError:
            return False
        draft = self._folder / uuid.uuid4().hex
        try:
            draft.write_text(json.dumps([str(path.absolute()) for path in paths]), "ascii")
            note = draft.replace(draft.with_suffix(".json"))
        except OSError:
            return False
        deadline = time.monotonic() + PATIENCE_SECONDS
        while note.exists() and time.monotonic() < deadline and not self._lock.tryLock(_POLL_MS):
            pass
        try:
            note.unlink()
        except FileNotFoundError:
            return True
        return False

    def listen(self) -> None:
        if self.claim():
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self._collect)
            self._collect()

    def release(self) -> None:
        self._lock.unlock()

    def _notes(self) -> list[Path]:
        return sorted(self._folder.glob("*.json"))

    def _collect(self) -> None:
        for note in self._notes() if self._lock.isLocked() else ():
            try:
                names = json.loads(note.read_bytes())
                note.unlink()
            except FileNotFoundError:
                continue  # its writer gave up waiting
            self.received.emit([Path(name) for name in names])
