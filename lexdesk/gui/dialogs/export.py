"""Choosing what to export, and as what."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSettings, QSize, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QLineEdit, QRadioButton, QWidget

from lexdesk.export import FORMATS
from lexdesk.export.selection import matter_name
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.dialogs.field_picker import FieldPicker
from lexdesk.gui.grid.columns import columns_for
from lexdesk.gui.parts import LayoutItem, button, named, panel, row, stack
from lexdesk.gui.snapshot import Snapshot

_PURPOSES = {
    ".xlsx": "A register: answers, real dates and sums, quotations",
    ".csv": "One row a contract, for any spreadsheet",
    ".docx": "A schedule of clauses, or all about one contract",
    ".jsonl": "Sections, answers and evidence, for programs",
    ".pdf": "A copy of one contract with its clauses marked",
    ".ics": "Notice deadlines and ends, with reminders",
}
_WITH_MATTER = (".xlsx", ".docx")
_CONSENTS = ["anti_assignment", "change_of_control"]
_WITH_PATHS = (".xlsx", ".csv", ".jsonl")


@dataclass(frozen=True, slots=True)
class Export:
    suffix: str
    ids: list[int]
    field_ids: list[str]
    notes: bool = False
    paths: bool = False
    matter: str | None = None


class ExportDialog(Dialog):
    chosen = Signal(object)  # an Export

    def __init__(
        self, parent: QWidget, snapshot: Snapshot, choices: dict[str, list[int]], field_ids: list[str]
    ) -> None:
        """`choices` are the sets of contracts on offer, by name; the first is the likeliest."""
        super().__init__(parent, "Export", "Export…")
        self._snapshot, self._choices, self._shown = snapshot, choices, field_ids
        self.scopes = self._radios({name: theme.plain_caption(name) for name in choices})
        self.formats = self._radios(FORMATS)
        self.picker = FieldPicker(columns_for(snapshot.fields, snapshot.fields)[1:])
        self.picker.tick(field_ids)
        # Never remembered: the next export may go to the other side.
        self.notes, self.paths = QCheckBox("My notes"), QCheckBox("Where the files are kept")
        self.matter = named(QLineEdit(self._last_matter(), placeholderText="Heads each page"), "Matter")
        self._count = theme.plain_label(role="muted")
        self.formats.get(str(QSettings().value("export/format")), self.formats[".xlsx"]).setChecked(True)
        self._build()
        for radio in (*self.scopes.values(), *self.formats.values()):
            radio.toggled.connect(self._follow)
        self.picker.changed.connect(self._follow)
        self.accepted.connect(self._choose)
        self._follow()

    def _last_matter(self) -> str:
        """The matter name last used with this library. Another library's name must never head this one's exports."""
        path, settings = self._snapshot.library.path, QSettings()
        is_this_one = settings.value("export/library") == str(path)
        return str(settings.value("export/matter", "")) if is_this_one else matter_name(path)

    def _radios(self, labels: dict[str, str]) -> dict[str, QRadioButton]:
        group, radios = QButtonGroup(self), {key: QRadioButton(label) for key, label in labels.items()}
        for radio in radios.values():
            group.addButton(radio)
        group.buttons()[0].setChecked(True)
        return radios

    def _build(self) -> None:
        formats: list[LayoutItem] = []
        for suffix, radio in self.formats.items():
            radio.setAccessibleDescription(_PURPOSES[suffix])
            formats.append(stack(radio, row(24, theme.plain_label(_PURPOSES[suffix], "caption"), spacing=0), spacing=0))
        titles = [theme.plain_label(title, "heading") for title in ("Contracts", "Format", "Fields", "Also include")]
        private = titles[3], self.notes, self.paths
        left = panel(stack(4, titles[0], *self.scopes.values(), 14, titles[1], *formats, 14, *private, None, spacing=6))
        sets = {"Shown": self._shown, "Consents": _CONSENTS, "All": list(self._snapshot.fields), "None": []}
        shortcuts = [button(text, partial(self.picker.tick, ids), "link") for text, ids in sets.items()]
        fields = row(titles[2], 8, self._count, None, *shortcuts, spacing=0)
        matter = row(theme.plain_label("Matter", "heading"), self.matter)
        right = panel(stack(fields, self.picker, 8, matter, spacing=6))
        right.setMinimumWidth(360)
        self.lay_out(row(left, right, spacing=28))
        self.resize(self.sizeHint().expandedTo(QSize(0, 480)))

    def _ids(self) -> list[int]:
        return next(self._choices[name] for name, radio in self.scopes.items() if radio.isChecked())

    def _follow(self) -> None:
        ids, ticked, copy = self._ids(), self.picker.ticked(), self.formats[".pdf"]
        copy.setEnabled(len(ids) == 1 and bool(self._snapshot.contracts[ids[0]].pages))
        if copy.isChecked() and not copy.isEnabled():
            self.formats[".xlsx"].setChecked(True)
        has_fields = not self.formats[".ics"].isChecked()
        self.picker.setEnabled(has_fields)
        self.notes.setEnabled(has_fields)
        self.paths.setEnabled(any(self.formats[suffix].isChecked() for suffix in _WITH_PATHS))
        self.matter.setEnabled(any(self.formats[suffix].isChecked() for suffix in _WITH_MATTER))
        self._count.setText(f"{len(ticked)} chosen" if has_fields else "")
        self.go.setEnabled(bool(ids and (ticked or not has_fields)))

    def _choose(self) -> None:
        suffix = next(suffix for suffix, radio in self.formats.items() if radio.isChecked())
        matter, library = self.matter.text(), str(self._snapshot.library.path)
        for key, value in (("format", suffix), ("matter", matter), ("library", library)):
            QSettings().setValue(f"export/{key}", value)
        field_ids = self.picker.ticked(first=self._shown)
        self.chosen.emit(Export(suffix, self._ids(), field_ids, self.notes.isChecked(), self.paths.isChecked(), matter))
