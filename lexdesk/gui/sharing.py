"""Packing a matter for a colleague, and merging their copy back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lexdesk.core.display import count_of
from lexdesk.core.errors import ExportError
from lexdesk.core.settings import LIBRARY_SUFFIX
from lexdesk.gui import theme
from lexdesk.gui.browser.scopes import CHANGED
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.dialogs.files import Mode, choose, choose_destination, folder_link
from lexdesk.gui.dialogs.left_out import LeftOutDialog
from lexdesk.gui.parts import check_box
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker
from lexdesk.sharing.merging import Merged
from lexdesk.sharing.packing import Packed

COPIES = [f"LexDesk library or packed matter (*{LIBRARY_SUFFIX} *.zip)", "All files (*)"]


class PackDialog(Dialog):
    def __init__(self, parent: QWidget, contracts: int, then: Callable[[bool], object]) -> None:
        super().__init__(parent, "Pack Matter", "Pack…")
        self.locked_text = check_box("Include the text of locked PDFs", False, self)
        about = (
            f"One file will hold {count_of(contracts, 'contract')} with their originals, and every verdict, note, "
            "decision, column and taught field. A colleague can open it anywhere, and you can merge their work back."
        )
        caution = "Whoever has the file could then read them without their passwords."
        self.lay_out(
            theme.plain_label("Pack this matter for a colleague", "heading"),
            theme.plain_label(about, wrap=True),
            8,
            self.locked_text,
            theme.plain_label(caution, "caption", wrap=True),
        )
        self.setMinimumWidth(460)
        self.accepted.connect(lambda: then(self.locked_text.isChecked()))


class Sharing(QObject):
    scope_requested = Signal(object)
    merged = Signal(list)  # contracts
    _progressed = Signal(str)

    def __init__(self, snapshot: Snapshot, notice: NoticeStrip, parent: QWidget) -> None:
        super().__init__(parent)
        self._snapshot, self._library, self._notice, self._host = snapshot, snapshot.library, notice, parent
        self._cancelled = Event()
        self._worker = Worker(self)
        self._worker.gave_up.connect(notice.hide)
        self._progressed.connect(self._tell_progress)

    def ask_to_pack(self) -> None:
        def ask_where(locked_text: bool) -> None:
            name = f"{self._library.path.stem}.zip"
            choose_destination(self._host, "Pack Matter", name, "Packed matter", partial(self._pack, locked_text))

        PackDialog(self._host, len(self._snapshot.contracts), ask_where).open()

    def ask_to_merge(self) -> None:
        choose(self._host, "Colleague's Copy to Merge", Mode.ExistingFile, COPIES, lambda paths: self._merge(paths[0]))

    def _pack(self, locked_text: bool, path: Path) -> None:
        def report(done: int, total: int) -> None:
            if self._cancelled.is_set():
                raise ExportError("Packing was cancelled, and nothing was written.")
            self._progressed.emit(f"Packing {path.name}: {done:,} of {total:,}")

        def finish(packed: Packed) -> None:
            self._notice.tell(str(packed), folder_link(path), stays=True)
            self._list("Matter Packed", str(packed), packed.left_out)

        self._cancelled.clear()
        self._tell_progress(f"Packing {path.name}…")
        self._worker.run(partial(self._library.pack, path, locked_text=locked_text, on_progress=report), finish)

    def _merge(self, path: Path) -> None:
        def finish(merged: Merged) -> None:
            self._snapshot.refresh()
            self.merged.emit(merged.changed)
            links = {"Show Disagreements": partial(self.scope_requested.emit, CHANGED)} if merged.disputed else {}
            self._notice.tell(str(merged), links, stays=True)
            self._list("Copy Merged", str(merged), merged.left_out)

        self._notice.tell(f"Merging {path.name}…", stays=True)
        self._worker.run(partial(self._library.merge, path), finish)

    def _tell_progress(self, text: str) -> None:
        self._notice.tell(text, {"Cancel": self._cancelled.set}, stays=True)

    def _list(self, title: str, summary: str, left_out: list[str]) -> None:
        if left_out:
            LeftOutDialog(self._host, title, f"{summary} This was left out:", left_out).open()
