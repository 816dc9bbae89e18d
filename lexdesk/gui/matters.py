"""One library for each matter: making one, opening one, backing it up and restoring it."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMenu, QWidget

from lexdesk.core.errors import LibraryError
from lexdesk.core.settings import LIBRARY_SUFFIX, require_present
from lexdesk.gui import theme
from lexdesk.gui.dialogs.files import Mode, choose, choose_destination, folder_link
from lexdesk.gui.dialogs.prompts import ask
from lexdesk.gui.sharing import COPIES
from lexdesk.gui.worker import Worker
from lexdesk.gui.workspace import Workspace
from lexdesk.library import unpack

KIND = "LexDesk library"
KINDS = [f"{KIND} (*{LIBRARY_SUFFIX})", "All files (*)"]
MOST_RECENT = 10


def recent_libraries() -> list[Path]:
    return [Path(name) for name in cast(list[str], QSettings().value("recent", [], list))]


def note_opened(path: Path) -> None:
    recent = dict.fromkeys([path, *recent_libraries()])
    QSettings().setValue("recent", [str(one) for one in recent][:MOST_RECENT])


class Matters(QObject):
    open_requested = Signal(object)  # a Path
    restore_requested = Signal(object)  # the Path of a backup

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._worker = Worker(self)
        self._worker.failed.connect(partial(theme.show_message, window))
        self.recent = QMenu("&Recent Libraries", window)
        self.recent.aboutToShow.connect(self._list_recent)

    def make(self) -> None:
        choose_destination(
            self._window, "Library for a New Matter", f"New matter{LIBRARY_SUFFIX}", KIND, self._make, replaces=False
        )

    def choose(self) -> None:
        choose(self._window, "Library to Open", Mode.ExistingFile, COPIES, lambda paths: self.reopen(paths[0]))

    def reopen(self, path: Path) -> None:
        try:
            require_present(path)
        except LibraryError as error:
            theme.show_message(self._window, str(error))
            return
        if path.suffix.lower() == ".zip":
            choose(self._window, f"Folder to Unpack {path.name} In", Mode.Directory, [], partial(self._unpack, path))
        else:
            self.open_requested.emit(path)

    def back_up(self, workspace: Workspace) -> None:
        def write(path: Path) -> None:
            def done(_: object) -> None:
                workspace.notice.tell(f"Backed up to {path.name}.", folder_link(path))

            workspace.notice.tell(f"Backing up to {path.name}…")
            workspace.worker.run(partial(workspace.library.back_up, path), done)

        name = f"{workspace.library.path.stem} backup {date.today()}{LIBRARY_SUFFIX}"
        choose_destination(workspace, "Back Up the Library", name, KIND, write)

    def restore(self, workspace: Workspace) -> None:
        def confirm(paths: list[Path]) -> None:
            ask(
                self._window,
                f"Restore “{workspace.library.path.stem}” from {paths[0].name}?",
                "The library goes back to how it was in that backup. Its present state is kept in a file beside it.",
                "Restore",
                partial(self.restore_requested.emit, paths[0]),
            )

        choose(self._window, "Backup to Restore", Mode.ExistingFile, KINDS, confirm)

    def _unpack(self, packed: Path, folders: list[Path]) -> None:
        self._worker.run(partial(unpack, packed, folders[0]), self.open_requested.emit)

    def _make(self, path: Path) -> None:
        if path.exists():
            theme.show_message(self._window, f"{path.name} is already there.", "Open it, or choose another name.")
        else:
            self.open_requested.emit(path)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_libraries():
            entry = self.recent.addAction(theme.plain_caption(f"{path.stem}  —  {path.parent}"))
            entry.triggered.connect(lambda _=False, path=path: self.reopen(path))
