"""Families and versions as a tree, with the commands that confirm or change a link."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from lexdesk.core.answer import Status
from lexdesk.gui import parts, theme
from lexdesk.gui.related.relations import END, Relations
from lexdesk.gui.widgets.controls import KeyButton, command
from lexdesk.gui.widgets.picker import Picker
from lexdesk.gui.worker import Worker
from lexdesk.library import Library
from lexdesk.portfolio.families import Family, FamilyMember

_COLUMNS = {"Document": 0, "Relation": 22, "Dated": 13, "Ends": 27}  # widths in characters


class _RelatedDocument(NamedTuple):
    document: int
    head: int  # the agreement that it amends, or the version that it is compared with
    member: FamilyMember | None = None


class RelatedPanel(QWidget):
    open_requested = Signal(int, object)
    compare_requested = Signal(int, int)
    changed = Signal(list)  # contract ids

    def __init__(self, library: Library, worker: Worker, *more: parts.LayoutItem) -> None:
        super().__init__()
        self._library, self._relations, self._worker = library, Relations(), worker
        self._entries: dict[QTreeWidgetItem, _RelatedDocument] = {}
        self._subject: int | None = None
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Related contracts")
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(18)
        self.tree.setHeaderLabels(list(_COLUMNS))
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.setStyleSheet("QTreeView { border: none; } QTreeView::item { padding: 5px 7px; }")
        header = self.tree.header()
        header.setStretchLastSection(False)
        for column, width in enumerate(_COLUMNS.values()):
            header.resizeSection(column, width * self.fontMetrics().averageCharWidth() + 40)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.reason = theme.plain_label(role="muted", wrap=True)
        self.commands = [
            command(self, "Confirm Link", ["C"], self._confirm),
            command(self, "Link to Agreement…", ["E"], self._ask_for_agreement),
            command(self, "Unlink", ["U"], self._unlink),
            command(self, "Compare", ["D"], self._compare),
            command(self, "Open", ["O"], self._open),
        ]
        self._buttons = [KeyButton(each, "" if number else "primary") for number, each in enumerate(self.commands)]
        foot = parts.stack(
            self.reason, parts.row(*self._buttons[:3], None, *self._buttons[3:], *more), margins=(14, 12)
        )
        self.setLayout(parts.stack(self.tree, parts.panel(foot, "footer"), spacing=0))
        self.setFocusProxy(self.tree)
        self.tree.currentItemChanged.connect(self._follow)
        self.tree.activated.connect(self._open)
        self._follow()

    def show_all(self, relations: Relations) -> None:
        self._fill(relations, relations.families, relations.orphans, relations.versions, None)

    def show_one(self, relations: Relations, contract_id: int) -> None:
        own = relations.document(contract_id)
        if own != self._subject:
            self._subject = own
            self.tree.clear()
        family, versions = relations.family_of(own), relations.versions_of(own)
        groups = [(own, *(one for one in versions if one != own))] if versions else []
        wanted = None if family and family.agreement_id == own else own
        self._fill(relations, [family] if family else [], [] if family else [own], groups, wanted)

    @property
    def _current(self) -> _RelatedDocument | None:
        return self._entries.get(item) if (item := self.tree.currentItem()) else None

    def _fill(
        self,
        relations: Relations,
        families: Iterable[Family],
        alone: Iterable[int],
        versions: Iterable[Sequence[int]],
        wanted: int | None,
    ) -> None:
        before, position = self._current, self.tree.verticalScrollBar().value()
        self._relations, self._entries = relations, {}
        self.tree.clear()
        for family in families:
            head = family.agreement_id
            top = self._add(None, _RelatedDocument(head, head), "Agreement", "contract", family)
            for member in family.amendments:
                words = "Amendment, confirmed" if member.is_confirmed else "Amendment, suggested"
                icon = "verified" if member.is_confirmed else Status.POSSIBLE.value
                self._add(top, _RelatedDocument(member.contract_id, head, member), words, icon, family)
        for one in alone:
            is_orphan = one in relations.orphans
            words, icon = ("Amendment, not linked", "caution") if is_orphan else ("No amendments", "contract")
            self._add(None, _RelatedDocument(one, one), words, icon)
        for first, *others in versions:
            top = self._add(
                None, _RelatedDocument(first, others[0]), f"One of {len(others) + 1:,} versions", "contract"
            )
            for one in others:
                self._add(top, _RelatedDocument(one, first), "Another version", "duplicate")
        self.tree.expandAll()
        self.tree.verticalScrollBar().setValue(position)
        self._return_to(before.document if before else wanted)

    def _return_to(self, document: int | None) -> None:
        """Selects the document again, or else the first suggested link."""
        entries = self._entries.items()
        same = [item for item, entry in entries if entry.document == document]
        suggested = [item for item, entry in entries if entry.member and not entry.member.is_confirmed]
        if item := next(iter(same or suggested or self._entries), None):
            self.tree.setCurrentItem(item)
        self._follow()

    def _add(
        self,
        parent: QTreeWidgetItem | None,
        entry: _RelatedDocument,
        relation: str,
        icon: str,
        family: Family | None = None,
    ) -> QTreeWidgetItem:
        relations, one = self._relations, entry.document
        end = relations.end_of(one)
        controls = bool(family and family.controlling_id == one and end)
        texts = [relations.title(one), relation, relations.date_of(one), f"{end} · controls" if controls else end]
        item = QTreeWidgetItem(parent or self.tree.invisibleRootItem(), texts)
        item.setIcon(0, theme.icon(icon))
        item.setToolTip(0, theme.plain_tooltip(texts[0]))
        if controls:
            item.setFont(3, parts.resized(self.font(), 1, QFont.Weight.DemiBold))
        self._entries[item] = entry
        return item

    def _follow(self) -> None:
        entry = self._current
        member = entry.member if entry else None
        is_suggested = bool(member and not member.is_confirmed)
        is_linked = bool(entry and (member or entry.document in self._relations.orphans))
        is_pair = bool(entry and entry.head != entry.document)
        for action, enabled in zip(self.commands, (is_suggested, entry, is_linked, is_pair, entry), strict=True):
            action.setEnabled(bool(enabled))
        if member and is_suggested:
            self.reason.setText(f"Suggested: {member.reason}")
        elif is_linked and not member:
            self.reason.setText("Its agreement was not found. Add that to the library, or link it yourself.")
        else:
            self.reason.setText("In a family, the latest document that gives an end date controls.")

    def _edit(self, work: Callable[[], list[int]]) -> None:
        self._worker.run(work, self.changed.emit)

    def _confirm(self) -> None:
        if entry := self._current:
            self._link(entry.document, entry.head)
            later = list(self._entries.items())[list(self._entries.values()).index(entry) + 1 :]
            if item := next((item for item, one in later if one.member and not one.member.is_confirmed), None):
                self.tree.setCurrentItem(item)

    def _link(self, amendment: int, agreement: int) -> None:
        self._edit(partial(self._library.families.link, amendment, agreement))

    def _unlink(self) -> None:
        if entry := self._current:
            self._edit(partial(self._library.families.unlink, entry.document))

    def _ask_for_agreement(self) -> None:
        if entry := self._current:
            self._worker.run(partial(self._library.families.candidates, entry.document), partial(self._offer, entry))

    def _offer(self, entry: _RelatedDocument, likely: list[int]) -> None:
        choices = self._relations.choices(entry.document, likely, "Between the same parties")
        Picker(self._buttons[1], "Which agreement does it amend?", choices, partial(self._link, entry.document))

    def _compare(self) -> None:
        if entry := self._current:
            self.compare_requested.emit(entry.head, entry.document)

    def _open(self) -> None:
        if entry := self._current:
            self.open_requested.emit(entry.document, END.id if self._relations.end_of(entry.document) else None)
