"""Keeps a library up with its watched folders, at the start and every so often."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from lexdesk.gui.browser.scopes import describe_news
from lexdesk.gui.importer import Importer
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker
from lexdesk.jobs.watching import Look

LOOK_MS = 30_000
SETTLE_MS = 5_000  # for a file that is still being written


class Watcher(QObject):
    changed = Signal()  # which folders are watched, or can be reached
    news_requested = Signal()

    def __init__(self, snapshot: Snapshot, importer: Importer, notice: NoticeStrip, parent: QObject) -> None:
        super().__init__(parent)
        self._snapshot, self._importer, self._notice = snapshot, importer, notice
        self._watched = snapshot.library.watched
        self.unreachable: list[Path] = []
        self._looker, self._writer = Worker(self), Worker(self)
        self._timer = QTimer(self, interval=LOOK_MS)
        self._timer.timeout.connect(self.look)
        self._looker.failed.connect(self._timer.stop)  # or the same complaint would come twice a minute
        self._timer.start()

    @property
    def folders(self) -> list[Path]:
        return self._snapshot.watched

    def watch(self, folders: Sequence[Path]) -> None:
        for folder in folders:
            self._writer.run(partial(self._watched.add, folder), self._take_folders)

    def stop(self, folder: Path) -> None:
        self._writer.run(lambda: self._watched.remove(folder), self._take_folders)

    def mark_seen(self) -> None:
        self._writer.run(self._watched.mark_seen, lambda _: self._snapshot.refresh(()))

    def catch_up(self) -> None:
        """Called at start-up. Folders are checked before unfinished work, which can take hours after an update."""
        library = self._snapshot.library

        def take(look: Look, unfinished: list[int]) -> None:
            self._take_look(replace(look, to_read=bool(unfinished)))

        self._looker.run(lambda: (self._watched.look(), library.unfinished()), lambda found: take(*found))

    def look(self) -> None:
        if self._importer.is_busy:
            self._timer.start(SETTLE_MS)
        elif self.folders and not self._looker.is_busy:
            self._looker.run(self._watched.look, self._take_look)

    def _take_folders(self, _: object) -> None:
        def follow() -> None:
            self.changed.emit()
            self.look()

        self._snapshot.refresh((), then=follow)

    def _take_look(self, look: Look) -> None:
        self._timer.start(SETTLE_MS if look.settling else LOOK_MS)
        if look.changed:
            self._snapshot.refresh(look.changed, then=None if look.to_read else self._tell_news)
        if look.to_read:
            self._importer.resume_waiting()
        if look.unreachable != self.unreachable:
            lost = [str(folder) for folder in look.unreachable if folder not in self.unreachable]
            self.unreachable = look.unreachable
            self.changed.emit()
            if lost:
                self._notice.tell(f"Out of reach, so not watched for now: {', '.join(lost)}", stays=True)

    def _tell_news(self) -> None:
        if self._snapshot.news:
            self._notice.tell(describe_news(self._snapshot), {"Show": self.news_requested.emit}, stays=True)
