"""Choosing the folders that a library keeps up with."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.dialogs.files import Mode, choose
from lexdesk.gui.parts import button, named, row
from lexdesk.gui.watcher import Watcher

_PURPOSE = (
    "New, changed, moved and deleted files in these folders are picked up when LexDesk starts and while it is open. "
    "A deleted file, or one on a drive that is out of reach, keeps its answers."
)


class WatchedDialog(Dialog):
    def __init__(self, parent: QWidget, watcher: Watcher) -> None:
        super().__init__(parent, "Watched Folders")
        self._watcher = watcher
        self.folders = named(QListWidget(), "Watched folders")
        self.folders.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.folders.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._stop = button("Stop Watching", lambda: watcher.stop(watcher.folders[self.folders.currentRow()]))
        controls = row(button("Watch a Folder…", self._choose), self._stop, None)
        self.lay_out(theme.plain_label(_PURPOSE, "muted", wrap=True), 2, self.folders, controls)
        self.resize(540, 340)
        watcher.changed.connect(self._list)
        self._list()

    def _choose(self) -> None:
        choose(self, "Add a Folder to Watch", Mode.Directory, [], lambda paths: self._watcher.watch(paths))

    def _list(self) -> None:
        self.folders.clear()
        for folder in self._watcher.folders:
            is_away = folder in self._watcher.unreachable
            text = f"{folder} (out of reach)" if is_away else str(folder)
            QListWidgetItem(theme.icon("caution" if is_away else "watched"), text, self.folders)
        self.folders.setCurrentRow(0)
        self._stop.setEnabled(self.folders.count() > 0)
