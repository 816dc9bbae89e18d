"""A playbook's rules, each with how many contracts it has caught."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lexdesk.gui import theme
from lexdesk.gui.triage.ranked_list import result_icon
from lexdesk.playbook import Result, Triage

_NAME = Qt.ItemDataRole.UserRole


class RuleList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rules")
        self.setWordWrap(True)
        self.setIconSize(QSize(16, 16))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListView::item { padding: 6px 10px; }")

    @property
    def chosen(self) -> str:
        """A rule's name, or none for all of them."""
        return str(self.currentItem().data(_NAME)) if self.currentRow() > 0 else ""

    def fill(self, triage: Triage | None) -> None:
        kept = self.chosen
        with QSignalBlocker(self):
            self.clear()
            self.setCurrentItem(QListWidgetItem(theme.icon("triage"), "All rules", self))
            for rule in triage.playbook.rules if triage else ():
                caught = {result: ids for result, ids in triage.caught_by(rule.name).items() if ids} if triage else {}
                tally = ", ".join(f"{len(ids):,} {result}" for result, ids in caught.items())
                icon = result_icon(next(iter(caught), Result.PASS))
                item = QListWidgetItem(icon, f"{rule.name}\n{tally}".strip(), self)
                item.setData(_NAME, rule.name)
                item.setToolTip(theme.plain_tooltip(f"{rule.severity.capitalize()} severity", rule.advice))
                if rule.name == kept:
                    self.setCurrentItem(item)
