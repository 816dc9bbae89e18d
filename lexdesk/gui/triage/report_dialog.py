"""Asking how and where to write a brief or a findings report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from lexdesk.export.text_blocks import FORMATS
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.dialogs.files import choose_destination
from lexdesk.gui.parts import check_box
from lexdesk.gui.worker import Worker


class ReportDialog(Dialog):
    """`write(path, notes=...)` is called by the worker, and `then` once it is done."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        name: str,
        write: Callable[..., None],
        worker: Worker,
        then: Callable[[Path], object],
    ) -> None:
        super().__init__(parent, title, "Export…")
        self.formats = {suffix: QRadioButton(kind) for suffix, kind in FORMATS.items()}
        self.formats[".docx"].setChecked(True)
        self.notes = check_box("Include the notes on accepted deviations", False)
        self.lay_out(theme.plain_label("Format", "heading"), *self.formats.values(), 6, self.notes)

        def ask_where() -> None:
            suffix = next(suffix for suffix, radio in self.formats.items() if radio.isChecked())
            with_notes = partial(write, notes=self.notes.isChecked())

            def start(path: Path) -> None:
                worker.run(partial(with_notes, path), lambda _: then(path))

            choose_destination(parent, title, f"{name}{suffix}".replace("/", "-"), FORMATS[suffix], start)

        self.accepted.connect(ask_where)
