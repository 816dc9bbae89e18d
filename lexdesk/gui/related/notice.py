"""Above a contract's pages: what amends it, which document controls, and its other versions."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDialog, QWidget

from lexdesk.gui import parts, theme
from lexdesk.gui.related.panel import RelatedPanel
from lexdesk.gui.related.relations import END, Relations, Ties
from lexdesk.gui.widgets.controls import command
from lexdesk.gui.widgets.picker import Picker
from lexdesk.gui.worker import Worker
from lexdesk.library import Library

_PAUSE_MS = 10_000  # an import reports every file, and a large library takes a second or two to read


class RelatedNotice(QWidget):
    """The whole library's relations are read once and kept, as a review moves quickly from contract to contract."""

    open_requested = Signal(int, object)
    compare_requested = Signal(int, int)
    changed = Signal(list)  # contract ids

    def __init__(self, library: Library, screen: QWidget) -> None:
        super().__init__(screen)
        self._library, self._relations, self._worker = library, Relations(), Worker(self)
        self._contract_id: int | None = None
        self._editor, self._dialog = Worker(self), QDialog(self)
        self._dialog.setWindowTitle("Related Contracts")
        self.panel: RelatedPanel | None = None  # made when first wanted
        self._is_stale = True
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.read_again)
        self._ties = Ties("", None, None)
        self.message = theme.plain_label(wrap=True)
        self.related_action = command(screen, "Related Contracts…", ["R"], self._show_dialog, "related")
        self.compare_action = command(screen, "Compare With…", ["Shift+D"], self._ask_for_other)
        self._open_link = parts.button("Open it", self._open_controlling, "link")
        self._compare_link = parts.button("Compare", lambda: self._compare_with(self._ties.other_version), "link")
        links = (self._open_link, self._compare_link, parts.button("Related…", self._show_dialog, "link"))
        self._banner = parts.banner("related", self.message, *links, role="notice")
        self.setLayout(parts.stack(self._banner))
        self._show()

    def turn_to(self, contract_id: int | None) -> None:
        self._contract_id = contract_id
        self._show()

    def mark_stale(self) -> None:
        self._is_stale = True

    def catch_up(self) -> None:
        if self._is_stale:
            self.read_again()

    def read_soon(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def read_again(self) -> None:
        self._is_stale = False
        self._worker.run_instead(partial(Relations.read, self._library), self._take)

    def _take(self, relations: Relations) -> None:
        self._relations = relations
        self._show()

    def _show(self) -> None:
        own = self._contract_id
        self._ties = ties = Ties("", None, None) if own is None else self._relations.ties(own)
        self.message.setText(ties.words)
        self._banner.setVisible(bool(ties.words))
        self._open_link.setVisible(ties.controlling_id is not None)
        self._compare_link.setVisible(ties.other_version is not None)
        for action in (self.related_action, self.compare_action):
            action.setEnabled(own is not None)
        if own is not None and self.panel:
            self.panel.show_one(self._relations, own)

    def _show_dialog(self) -> None:
        self.panel = self.panel or self._make_panel()
        self._show()
        self._dialog.open()
        self.panel.setFocus()

    def _make_panel(self) -> RelatedPanel:
        panel = RelatedPanel(self._library, self._editor, 12, parts.button("Close", self._dialog.reject))
        self._dialog.setLayout(parts.stack(panel))
        self._dialog.resize(980, 380)
        panel.open_requested.connect(self._dialog.reject)
        panel.open_requested.connect(self.open_requested)
        panel.compare_requested.connect(self._dialog.reject)
        panel.compare_requested.connect(self.compare_requested)
        panel.changed.connect(self.changed)
        panel.changed.connect(self.read_again)
        return panel

    def _open_controlling(self) -> None:
        self.open_requested.emit(self._ties.controlling_id, END.id)

    def _ask_for_other(self) -> None:
        own = self._relations.document(self._contract_id or 0)
        choices = self._relations.choices(own, self._relations.versions_of(own), "Other versions")
        Picker(self, "Compare with which contract?", choices, self._compare_with)

    def _compare_with(self, other: int | None) -> None:
        if other is not None and self._contract_id is not None:
            self.compare_requested.emit(other, self._contract_id)
