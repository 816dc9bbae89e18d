"""The strips at the foot of the window: an import's progress, and a line on what has just happened."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from lexdesk.core.display import count_of
from lexdesk.core.records import FileState
from lexdesk.gui import theme
from lexdesk.gui.importer import Importer
from lexdesk.gui.parts import ElidedLabel, button, named, row, tool_button
from lexdesk.gui.snapshot import Snapshot

NOTICE_MS = 12_000
MOST_LINKS = 3

Links = Mapping[str, Callable[[], object]]


def time_left(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, round(seconds / 5) * 5)} seconds left"
    hours, minutes = divmod(round(seconds / 60), 60)
    parts = [count_of(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number]
    return f"about {' '.join(parts)} left"


class ImportStrip(QWidget):
    """It stays for as long as any file waits, so that a cancelled import can't be mistaken for a finished one."""

    def __init__(self, importer: Importer, snapshot: Snapshot) -> None:
        super().__init__()
        theme.with_role(self, "footer")
        self._importer, self._snapshot = importer, snapshot
        self._waiting = len(snapshot.in_state(FileState.WAITING))
        self.bar = named(QProgressBar(textVisible=False), "Import progress")
        self.bar.setFixedWidth(220)
        self.label = ElidedLabel()
        self.pause = button("Pause", self._pause_or_resume, "link")
        self.cancel = button("Cancel", importer.cancel, "link")
        self.setLayout(row(self.bar, self.label, None, self.pause, self.cancel, margins=(16, 6), spacing=12))
        importer.progressed.connect(self._follow)
        snapshot.changed.connect(self._count_waiting)
        self.hide()

    def _pause_or_resume(self) -> None:
        if self._importer.is_busy:
            self._importer.set_paused(not self._importer.is_paused)
        else:
            self._importer.resume_waiting()

    def _count_waiting(self) -> None:
        self._waiting = len(self._snapshot.in_state(FileState.WAITING))
        self._follow()

    def _follow(self) -> None:
        importer, progress = self._importer, self._importer.progress
        is_stopped = not importer.is_busy and importer.is_cancelled and self._waiting > 0
        self.setVisible(is_stopped or importer.is_busy)
        self.bar.setVisible(not is_stopped)
        self.cancel.setVisible(not is_stopped)
        self.pause.setText("Resume" if is_stopped or importer.is_paused else "Pause")
        self.bar.setRange(0, progress.total if progress else int(importer.is_paused))
        self.bar.setValue(progress.done if progress else 0)
        self.label.setText(f"{count_of(self._waiting, 'file')} not read yet" if is_stopped else self._describe())

    def _describe(self) -> str:
        importer, progress = self._importer, self._importer.progress
        if importer.is_cancelled:
            return "Stopping…"
        if progress is None or not progress.total:
            return "Paused" if importer.is_paused else "Looking through the files…"
        done = f"{progress.done:,} of {count_of(progress.total, 'file')} read"
        if importer.is_paused:
            return f"Paused · {done}"
        left = f" · {time_left(progress.seconds_left)}" if progress.seconds_left else ""
        return f"{done}{left}{' · more to follow' if importer.has_more else ''}"


class NoticeStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        theme.with_role(self, "footer")
        self.label = ElidedLabel()
        self._buttons = [button("", partial(self._follow_link, place), "link") for place in range(MOST_LINKS)]
        self._links: Links = {}
        self._timer = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._timer.timeout.connect(self.hide)
        close = tool_button("Dismiss", "close", self.hide, show_text=False)
        self.setLayout(row(self.label, *self._buttons, None, close, margins=(16, 5), spacing=12))
        self.hide()

    def tell(self, text: str, links: Links | None = None, *, stays: bool = False) -> None:
        self._links = links or {}
        self.label.setText(text)
        self.label.setToolTip(theme.plain_tooltip(text))
        for link, words in zip_longest(self._buttons, self._links):
            link.setText(words or "")
            link.setVisible(bool(words))
        self.show()
        self._timer.stop() if stays else self._timer.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.label, text))

    def hide_if_passing(self) -> None:
        """Hides a message that offers Undo when the user leaves the screen on which the change was made."""
        if self._timer.isActive():
            self.hide()

    def _follow_link(self, place: int) -> None:
        self.hide()
        list(self._links.values())[place]()
