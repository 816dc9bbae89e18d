"""The contracts to go through, with a choice of which kind to show and a button that confirms many."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QListView, QSizePolicy, QWidget

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.fields import Field
from lexdesk.core.review_list import VERIFIED, ReviewList, confirmable_unseen, kind_of
from lexdesk.gui import parts
from lexdesk.gui.widgets.controls import bar_of, row_of
from lexdesk.gui.widgets.status_list import StatusList, StatusRow

_KINDS: dict[str, str] = {
    "": "All, least certain first",
    **{
        status.value: display.STATUS_WORDS[status]
        for status in (Status.POSSIBLE, Status.UNKNOWN, Status.FOUND, Status.NOT_FOUND)
    },
    VERIFIED: "Verified",
}


class QueuePanel(QWidget):
    kind_chosen = Signal()

    def __init__(self, confirm_many: QAction) -> None:
        super().__init__()
        self._confirm_many = confirm_many
        self._counts: Counter[str] = Counter()
        self.contracts: StatusList[int] = StatusList("Contracts to review", two_lines=True)
        self.contracts.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.contracts.selection_changed.connect(self._describe_bulk)
        self.kinds = QComboBox()
        self.kinds.setAccessibleName("Answers to show")
        self.kinds.setToolTip("Answers to show (V)")
        self.kinds.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for kind, words in _KINDS.items():
            self.kinds.addItem(words, kind)
        self.kinds.activated.connect(self.kind_chosen)
        self.bulk_button = parts.button("", confirm_many.trigger)
        self.bulk_button.setToolTip(confirm_many.toolTip())
        foot = row_of(self.bulk_button, role="footer", margins=(10, 12))
        self.setLayout(parts.stack(bar_of(self.kinds, margin=10), self.contracts, foot, spacing=0))
        self.setMinimumWidth(200)

    @property
    def listed(self) -> list[int]:
        return [row.key for row in self.contracts.rows]

    @property
    def in_bulk(self) -> list[StatusRow[int]]:
        """The selected rows if there are several, or else all that are listed."""
        selected = self.contracts.selected
        return selected if len(selected) > 1 else self.contracts.rows

    def show_list(
        self, review: ReviewList, field: Field, titles: dict[int, str], current: int | None, keep: set[int]
    ) -> None:
        """Rows in `keep` stay though they are no longer of the chosen kind, so that the list holds still."""
        self._counts = counts = review.kinds
        kind = self.kinds.currentData()
        for index, (each, words) in enumerate(_KINDS.items()):
            self.kinds.setItemText(index, f"{words} ({counts[each] if each else counts.total():,})")
        shown = (item for item in review.cells.items() if not kind or kind_of(item[1]) == kind or item[0] in keep)
        self.contracts.fill([StatusRow(one, titles[one], field, cell) for one, cell in shown], current)

    def choose_next_kind(self) -> None:
        """Passes over the kinds that no answer has."""
        count, now = self.kinds.count(), self.kinds.currentIndex()
        self.kinds.setCurrentIndex(
            next((at for at in range(now + 1, count) if self._counts[self.kinds.itemData(at)]), 0)
        )
        self.kind_chosen.emit()

    def _describe_bulk(self) -> None:
        count = sum(confirmable_unseen(row.cell) for row in self.in_bulk)
        which = "selected" if len(self.contracts.selected) > 1 else "in bulk"
        self.bulk_button.setText(f"Confirm {count:,} {which}…" if count else f"Confirm {which}…")
        self.bulk_button.setEnabled(count > 0)
        self._confirm_many.setEnabled(count > 0)
