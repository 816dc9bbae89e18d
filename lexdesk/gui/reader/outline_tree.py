"""The contract's clauses as a tree."""

from collections import defaultdict

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from lexdesk.core.analysis import Analysis
from lexdesk.core.outline import Section, SectionKind
from lexdesk.gui import theme

_UNLISTED = (SectionKind.HEADER, SectionKind.FOOTER, SectionKind.PARAGRAPH, SectionKind.TABLE, SectionKind.UNTICKED)
# These come as runs of paragraphs, and are listed once a run.
_PARTS = {
    SectionKind.PREAMBLE: "Preamble",
    SectionKind.CONTENTS: "Contents",
    SectionKind.SIGNATURE: "Signatures",
    SectionKind.AUDIT: "Audit trail",
}
_SHORT = 30  # rows
_FEW = 8
_SECTION = Qt.ItemDataRole.UserRole


class OutlineTree(QTreeWidget):
    """A row's children are made when it is first unfolded, as a long contract has thousands."""

    section_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(16)
        self.setAccessibleName("Outline")
        self._analysis: Analysis | None = None
        self._listed_under: dict[int, int] = {}  # for each section, the listed one that stands for it
        self._parents: dict[int, int | None] = {}
        self._children: dict[int | None, list[int]] = {}
        self._items: dict[int, QTreeWidgetItem] = {}
        theme.with_role(self, "panel")
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.currentItemChanged.connect(self._announce)
        self.itemClicked.connect(self._announce)
        self.itemExpanded.connect(lambda item: self._add_children(item.data(0, _SECTION)))

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.blockSignals(True)
        self._analysis, self._items = analysis, {}
        self.clear()
        self._arrange(analysis.outline.sections if analysis else ())
        self._add_children(None)
        self.blockSignals(False)
        self._open_short_outline()

    def follow(self, section: int | None) -> None:
        """Shows where in the contract a passage is, without signalling it as chosen."""
        self.blockSignals(True)
        if section is not None and section in self._listed_under:
            item = self._item(self._listed_under[section])
            was_in_view = self.viewport().rect().contains(self.visualItemRect(item))
            self.setCurrentItem(item)
            if not was_in_view:
                self.scrollToItem(item, QTreeWidget.ScrollHint.PositionAtCenter)
        else:
            self.clearSelection()
        self.blockSignals(False)

    def _arrange(self, sections: tuple[Section, ...]) -> None:
        self._listed_under, self._parents, self._children = {}, {}, defaultdict(list)
        latest, latest_kind = None, None
        first_title = next((index for index, one in enumerate(sections) if one.kind is SectionKind.TITLE), 0)
        for index, section in enumerate(sections):
            parent = None if section.parent is None else self._listed_under.get(section.parent)
            is_legend = section.kind is SectionKind.PREAMBLE and index < first_title  # such as "Exhibit 10.4"
            if section.kind in _UNLISTED or is_legend or (section.kind in _PARTS and section.kind is latest_kind):
                if (owner := latest if parent is None else parent) is not None:
                    self._listed_under[index] = owner
            else:
                latest, latest_kind = index, section.kind
                self._listed_under[index], self._parents[index] = index, parent
                self._children[parent].append(index)

    def _item(self, index: int) -> QTreeWidgetItem:
        if index not in self._items:
            self._add_children(self._parents[index])
        return self._items[index]

    def _add_children(self, parent: int | None) -> None:
        holder = self.invisibleRootItem() if parent is None else self._item(parent)
        if self._analysis is None or holder.childCount():
            return
        for index in self._children.get(parent, ()):
            caption = _caption(self._analysis, self._analysis.outline.sections[index])
            item = self._items[index] = QTreeWidgetItem([caption])
            item.setData(0, _SECTION, index)
            item.setToolTip(0, theme.plain_tooltip(caption))
            if index in self._children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        holder.addChildren([self._items[index] for index in self._children.get(parent, ())])

    def _open_short_outline(self) -> None:
        """A contract whose clauses all hang from one or two headings would otherwise show none of them."""
        tops = {top: len(self._children.get(top, ())) for top in self._children.get(None, ())}
        is_short = len(tops) + sum(tops.values()) <= _SHORT
        for top, children in tops.items():
            if children and (is_short or len(tops) <= _FEW < children):
                self._items[top].setExpanded(True)

    def _announce(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.section_chosen.emit(item.data(0, _SECTION))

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
