"""The contract's clauses as a tree."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from lexdesk.core.analysis import Analysis
from lexdesk.core.outline import Section, SectionKind
from lexdesk.gui import theme

_UNLISTED = (SectionKind.HEADER, SectionKind.FOOTER, SectionKind.PARAGRAPH, SectionKind.TABLE)
# These come as runs of paragraphs, and are listed once a run.
_PARTS = {SectionKind.PREAMBLE: "Preamble", SectionKind.CONTENTS: "Contents", SectionKind.SIGNATURE: "Signatures"}
_SHORT = 30  # rows


class OutlineTree(QTreeWidget):
    section_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._items: dict[int, QTreeWidgetItem] = {}  # for each section, the item that it comes under
        theme.with_role(self, "panel")
        self.setAccessibleName("Outline")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(16)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.currentItemChanged.connect(self._announce)
        self.itemClicked.connect(self._announce)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.blockSignals(True)
        self._items = {}
        self.clear()
        if analysis:
            self._fill(analysis)
            self._open_short_outline()
        self.blockSignals(False)

    def follow(self, section: int | None) -> None:
        """Shows where in the contract a passage is, without signalling it as chosen."""
        self.blockSignals(True)
        if section is not None and (item := self._items.get(section)):
            self.setCurrentItem(item)
        else:
            self.clearSelection()
        self.blockSignals(False)

    def _fill(self, analysis: Analysis) -> None:
        latest: QTreeWidgetItem | None = None
        latest_kind = None
        kinds = [section.kind for section in analysis.outline.sections]
        first_title = kinds.index(SectionKind.TITLE) if SectionKind.TITLE in kinds else 0
        for index, section in enumerate(analysis.outline.sections):
            parent = None if section.parent is None else self._items.get(section.parent)
            is_legend = section.kind is SectionKind.PREAMBLE and index < first_title  # such as "Exhibit 10.4"
            if section.kind in _UNLISTED or is_legend or (section.kind in _PARTS and section.kind is latest_kind):
                if owner := parent or latest:
                    self._items[index] = owner
                continue
            caption = _caption(analysis, section)
            latest, latest_kind = QTreeWidgetItem(parent or self.invisibleRootItem(), [caption]), section.kind
            latest.setData(0, Qt.ItemDataRole.UserRole, index)
            latest.setToolTip(0, theme.plain_tooltip(caption))
            self._items[index] = latest

    def _open_short_outline(self) -> None:
        """A contract whose clauses all hang from one or two headings would otherwise show none of them."""
        root = self.invisibleRootItem()
        tops = [root.child(row) for row in range(root.childCount())]
        for item in tops:
            if len(tops) + sum(top.childCount() for top in tops) <= _SHORT or item.childCount() > len(tops):
                item.setExpanded(True)

    def _announce(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.section_chosen.emit(item.data(0, Qt.ItemDataRole.UserRole))

    def keyboardSearch(self, search: str) -> None:
        """Only a clause's number is sought, as letters are commands."""
        if not search.isalpha():
            super().keyboardSearch(search)


def _caption(analysis: Analysis, section: Section) -> str:
    if section.kind in _PARTS:
        return _PARTS[section.kind]
    if section.heading:
        return f"{section.number}  {section.heading}".strip()
    start, end = section.spans[0]
    opening = analysis.document.text[start : min(end, start + 120)].replace("\n", " ")
    return opening if end <= start + 120 else f"{opening}…"
