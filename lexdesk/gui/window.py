"""The main window: the menus, files dropped on it, and whichever library is open."""

import gc
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from lexdesk.core.errors import LexDeskError
from lexdesk.core.settings import LIBRARY_SUFFIX, load_settings, save_settings
from lexdesk.gui import theme
from lexdesk.gui.dialogs.about import AboutDialog, KeysDialog
from lexdesk.gui.dialogs.files import folder_link
from lexdesk.gui.dialogs.settings import SettingsDialog
from lexdesk.gui.dialogs.watched import WatchedDialog
from lexdesk.gui.matters import Matters, note_opened
from lexdesk.gui.parts import MenuEntry, action, fill
from lexdesk.gui.welcome import DropVeil
from lexdesk.gui.workspace import Workspace
from lexdesk.library import Library, restore
from lexdesk.sharing.unpacking import is_packed

FIRST_SIZE = QSize(1560, 960)
_TIDY_MS = 1000
SCREEN_MENUS = ("&Edit", "&View", "&Contract", "&Review")


class MainWindow(QMainWindow):
    closing = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.veil = DropVeil(self)
        self.matters = Matters(self)
        self.matters.open_requested.connect(self.open_library)
        self.matters.restore_requested.connect(self._restore)
        self.menus = {title: self.menuBar().addMenu(title) for title in ("&File", *SCREEN_MENUS, "&Help")}
        self._fill_own_menus()
        self._host(Workspace(library))
        geometry = QSettings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.94))

    def take(self, paths: Sequence[Path]) -> None:
        """Files from a drop or the command line. A library among them is opened, and gets the others."""
        if len(paths) == 1 and is_packed(paths[0]):
            self.matters.reopen(paths[0])
            return
        libraries = [path for path in paths if path.suffix.lower() == LIBRARY_SUFFIX and path.is_file()]
        if libraries and not self.open_library(libraries[0]):
            return
        if contracts := [path for path in paths if path not in libraries]:
            self.workspace.intake.add(contracts)

    def come_forward(self, paths: Sequence[Path]) -> None:
        """With files that were opened from outside."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.take(paths)

    def open_library(self, path: Path) -> bool:
        if path.resolve() != self.workspace.library.path.resolve():
            self.workspace.arranging.remember()
            try:
                with ExitStack() as unless_shown:  # damage may come to light only as the list is read
                    workspace = Workspace(unless_shown.enter_context(Library(path)))
                    unless_shown.pop_all()
            except LexDeskError as error:
                theme.show_message(self, str(error))
                return False
            self.workspace.shut_down()
            self._host(workspace)
            QTimer.singleShot(_TIDY_MS, self, lambda: gc.collect())  # what was held of the other library
        save_settings(replace(load_settings(), library=self.workspace.library.path))
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            _accept_as_copy(event)
            self.veil.setGeometry(self.workspace.geometry())
            self.veil.show()
            self.veil.raise_()

    def dragMoveEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.veil.hide()
        _accept_as_copy(event)
        self.take(_local_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        QSettings().setValue("geometry", self.saveGeometry())
        self.closing.emit()
        self.hide()  # at once, while the work in hand is wound up
        self.workspace.shut_down()

    def _restore(self, backup: Path) -> None:
        """The library is closed meanwhile, and opened again whatever comes of it."""
        path, kept = self.workspace.library.path, None
        self.workspace.shut_down()
        try:
            kept = restore(backup, path)
        except LexDeskError as error:
            theme.show_message(self, "The library was not restored, and is as it was.", str(error))
        self._host(Workspace(Library(path)))
        if kept:
            text = f"Restored from {backup.name}. The library as it was is kept as {kept.name}."
            self.workspace.notice.tell(text, folder_link(kept), stays=True)

    def _host(self, workspace: Workspace) -> None:
        self.workspace, library = workspace, workspace.library
        self.setCentralWidget(self.workspace)
        self.setWindowTitle(f"{library.path.stem} – LexDesk")
        note_opened(library.path)
        fill(self.workspace.page.add_menu, self._adding)
        self.workspace.screen_changed.connect(self._follow_screen)
        self.workspace.setFocus()
        self._follow_screen()

    def _fill_own_menus(self) -> None:
        self._adding = [
            action(self, "&Open Contracts…", lambda: self.workspace.intake.choose_files(), "Ctrl+O"),
            action(self, "Open &Folder…", lambda: self.workspace.intake.choose_folder(), "Ctrl+Shift+O"),
        ]
        libraries: list[MenuEntry] = [
            action(self, "&New Library…", self.matters.make, "Ctrl+N"),
            action(self, "Open &Library…", self.matters.choose, "Ctrl+L"),
            self.matters.recent,
            action(self, "&Back Up Library…", lambda: self.matters.back_up(self.workspace)),
            action(self, "Res&tore from Backup…", lambda: self.matters.restore(self.workspace)),
        ]
        upkeep = [
            action(self, "&Import a Register…", lambda: self.workspace.commands.register.choose_sheet()),
            action(self, "&Watched Folders…", lambda: WatchedDialog(self, self.workspace.watcher).open()),
            action(self, "&Your Company…", lambda: self.workspace.ask_company()),
        ]
        self._sharing = [
            action(self, "&Pack Matter…", lambda: self.workspace.sharing.ask_to_pack()),
            action(self, "&Merge a Colleague's Copy…", lambda: self.workspace.sharing.ask_to_merge()),
        ]
        self._exporting = [
            action(self, "&Export…", lambda: self.workspace.export(), "Ctrl+E"),
            action(self, "Export &CSV…", lambda: self.workspace.export_csv(), "Ctrl+Shift+E"),
        ]
        settings = action(self, "&Settings…", lambda: SettingsDialog(self, self.workspace.library).open(), "Ctrl+,")
        leave = action(self, "&Quit", self.close, "Ctrl+Q")
        fill(
            self.menus["&File"],
            [
                *self._adding,
                None,
                *libraries,
                None,
                *upkeep,
                None,
                *self._sharing,
                None,
                *self._exporting,
                None,
                settings,
                leave,
            ],
        )
        keys = action(self, "&Keyboard Shortcuts", self._show_keys, "F1")
        samples = action(self, "Add the &Sample Contracts", lambda: self.workspace.intake.add_samples())
        about = action(self, "&About LexDesk", lambda: AboutDialog(self).open())
        fill(self.menus["&Help"], [keys, samples, None, about])

    def _follow_screen(self) -> None:
        offered = self.workspace.menus()
        for title in SCREEN_MENUS:
            menu = fill(self.menus[title], offered.get(title, ()))
            menu.menuAction().setVisible(not menu.isEmpty())
        for command in (*self._exporting, *self._sharing):
            command.setEnabled(self.workspace.shown is not self.workspace.welcome)

    def _show_keys(self) -> None:
        KeysDialog(self, {title: menu.actions() for title, menu in self.menus.items()}).open()


def _local_paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> None:
    """Accepts a drop only as a copy: after a move, the file manager would delete the originals."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
