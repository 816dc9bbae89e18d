"""Exports are written off the GUI thread, and can be cancelled."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lexdesk.core.display import count_of
from lexdesk.core.errors import LockedError
from lexdesk.export import FORMATS
from lexdesk.gui.dialogs.export import Export, ExportDialog
from lexdesk.gui.dialogs.files import choose_destination, folder_link
from lexdesk.gui.dialogs.password import PasswordDialog
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker

REPORT_EVERY = 25


class _CancelledError(Exception):
    pass


class Exporter(QObject):
    _progressed = Signal(str)

    def __init__(self, snapshot: Snapshot, notice: NoticeStrip, parent: QWidget) -> None:
        super().__init__(parent)
        self._snapshot, self._notice, self._host = snapshot, notice, parent
        self._cancelled = Event()
        self._worker = Worker(self)
        self._worker.gave_up.connect(notice.hide)
        self._progressed.connect(self._tell_progress)

    def ask(self, choices: dict[str, list[int]], field_ids: list[str]) -> None:
        dialog = ExportDialog(self._host, self._snapshot, choices, field_ids)
        dialog.chosen.connect(self.ask_where)
        dialog.open()

    def ask_where(self, export: Export) -> None:
        if export.suffix in (".docx", ".jsonl") and len(export.ids) > 1:
            export = replace(export, ids=self._with_amendments(export.ids))
        subject = self._snapshot.library.path.stem
        if len(export.ids) == 1:
            subject = Path(self._snapshot.contracts[export.ids[0]].source.name).stem
        detail = "highlighted" if export.suffix == ".pdf" else date.today().isoformat()
        name = f"{subject} {detail}{export.suffix}"
        choose_destination(self._host, "Export", name, FORMATS[export.suffix], partial(self._start, export))

    def _with_amendments(self, ids: list[int]) -> list[int]:
        """A row may stand for an agreement's amendments too, which some formats list one by one."""
        amendments = defaultdict(list)
        for amendment, agreement in self._snapshot.agreements.items():
            amendments[agreement].append(amendment)
        return list(dict.fromkeys(one for row in ids for one in (row, *amendments[row])))

    def ask_redline(self, old_id: int, new_id: int) -> None:
        def start(path: Path) -> None:
            self._notice.tell(f"Exporting {path.name}…", stays=True)
            write = partial(self._snapshot.library.export_redline, path, old_id, new_id)
            self._worker.run(write, lambda _: self._tell_done(f"Exported the redline to {path.name}.", path))

        name = f"{Path(self._snapshot.contracts[new_id].source.name).stem} redline.docx"
        choose_destination(self._host, "Export Word Redline", name, "Word redline", start)

    def _tell_done(self, text: str, path: Path) -> None:
        self._notice.tell(text, folder_link(path), stays=True)

    def _start(self, export: Export, path: Path, password: str | None = None) -> None:
        self._cancelled.clear()
        self._tell_progress(f"Exporting {path.name}…")
        self._worker.run(partial(self._write, export, path, password), partial(self._finish, export, path))

    def _write(self, export: Export, path: Path, password: str | None) -> Exception | None:
        def report(done: int, total: int) -> None:
            if self._cancelled.is_set():
                raise _CancelledError
            if done % REPORT_EVERY == 0:
                self._progressed.emit(f"Exporting {path.name}: {done:,} of {total:,}")

        try:
            self._snapshot.library.export(
                path,
                ids=export.ids,
                field_ids=export.field_ids,
                on_progress=report,
                password=password,
                notes=export.notes,
                paths=export.paths,
                matter=export.matter,
                amended=self._snapshot.is_amended and export.suffix in (".xlsx", ".csv"),
            )
        except (_CancelledError, LockedError) as obstacle:
            return obstacle
        return None

    def _tell_progress(self, text: str) -> None:
        self._notice.tell(text, {"Cancel": self._cancelled.set}, stays=True)

    def _finish(self, export: Export, path: Path, obstacle: Exception | None) -> None:
        if obstacle is None:
            self._tell_done(f"Exported {count_of(len(export.ids), 'contract')} to {path.name}.", path)
        elif isinstance(obstacle, LockedError):
            self._notice.tell(str(obstacle))
            PasswordDialog(self._host, "the original", lambda typed, _: self._start(export, path, typed)).open()
        else:
            self._notice.tell("The export was cancelled, and nothing was written.")
