"""The system's file dialogs. Each kind opens where it was last used."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

Mode = QFileDialog.FileMode


def choose(parent: QWidget, title: str, mode: Mode, kinds: list[str], then: Callable[[list[Path]], object]) -> None:
    dialog = _dialog(parent, title, then)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode is Mode.Directory)
    if kinds:
        dialog.setNameFilters(kinds)
    dialog.open()


def choose_destination(
    parent: QWidget, title: str, name: str, kind: str, then: Callable[[Path], object], *, replaces: bool = True
) -> None:
    """The file always gets the extension of `name`, also when a name like "Smith v. Jones" seems to have one."""
    suffix = Path(name).suffix

    def complete(paths: list[Path]) -> None:
        path = paths[0]
        if path.suffix.lower() == suffix:
            then(path)
        elif (whole := path.with_name(path.name + suffix)).exists() and replaces:
            choose_destination(parent, title, whole.name, kind, then)  # so that the dialog asks before replacing it
        else:
            then(whole)

    dialog = _dialog(parent, title, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    dialog.setNameFilter(f"{kind} (*{suffix})")
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(name)
    dialog.open()


def show_in_folder(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))


def _dialog(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> QFileDialog:
    key = f"folders/{title.split()[0].lower()}"
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, str(QSettings().value(key, documents)))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def take() -> None:
        if paths := [Path(name) for name in dialog.selectedFiles()]:
            QSettings().setValue(key, str(paths[0].parent))
            then(paths)

    dialog.accepted.connect(take)
    return dialog


def folder_link(path: Path) -> dict[str, Callable[[], object]]:
    """The link to offer beside a message that a file was written."""
    return {"Show in Folder": lambda: show_in_folder(path)}
