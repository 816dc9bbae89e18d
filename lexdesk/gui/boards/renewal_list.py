"""Agreements on two lines each: those that fall due, or those whose dates are unknown."""

from datetime import date
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelection, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.core.display import count_of, format_date
from lexdesk.derivation.standing import Certainty, Decision, Due, Renewal, Standing
from lexdesk.gui import theme
from lexdesk.gui.grid.painting import draw_line, draw_mark
from lexdesk.gui.parts import resized, row, stack
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.widgets.item_views import ROOT, Index, paint_ground, scroll_down_only

MARGIN = 16
URGENT_DAYS = 14
WIDEST_LETTERS = 180  # on a large display, the two ends of a row stay within a glance
CERTAINTIES = {
    Certainty.VERIFIED: ("verified", "Verified"),
    Certainty.UNVERIFIED: ("unverified", "Not verified"),
    Certainty.DOUBTFUL: ("possible", "In doubt"),
}

Lines = tuple[str, str]


def _distance(day: date, today: date) -> str:
    days = (day - today).days
    return {0: "today", 1: "tomorrow"}.get(days) or f"in {count_of(days, 'day')}"


def due_within(renewal: Renewal, days: int | None) -> Due | None:
    """The next deadline within the period; or else a renewal in the period that can no longer be stopped."""
    if days is None or renewal.is_due_within(days):
        return renewal.due
    end = renewal.term_end
    is_too_late = renewal.missed_deadline and renewal.standing is Standing.RENEWING
    return Due(end, "Renews") if end and is_too_late and (end - renewal.today).days <= days else None


def _when(renewal: Renewal, due: Due | None) -> Lines:
    if due is None:
        return "–", ""
    mark = "?" if renewal.certainty is Certainty.DOUBTFUL else ""
    return format_date(due.day) + mark, _distance(due.day, renewal.today)


def _who(renewal: Renewal, name: str | None, has_dates: bool) -> Lines:
    if has_dates:
        return (name, renewal.name) if name else (renewal.name, "; ".join(renewal.parties))
    return name or renewal.name, renewal.missing_date.question if renewal.missing_date else "".join(renewal.doubts[:1])


def decision_in_words(decision: Decision) -> str:
    return f"{decision.kind.capitalize()} {format_date(decision.day)}"


def _what(renewal: Renewal, due: Due | None) -> Lines:
    end, decision = renewal.term_end, renewal.decision
    if decision:
        remark = decision_in_words(decision)
    elif renewal.is_undated:
        remark = "Notice period unknown"
    elif renewal.missed_deadline and not (due and due.is_notice):
        remark = f"Notice was due {format_date(renewal.missed_deadline)}"
    elif renewal.next_notice_deadline and renewal.earliest_exit:
        remark = f"To leave on {format_date(renewal.earliest_exit)}"
    elif due is None:
        remark = format_date(end) if end else "No end date" if renewal.is_endless else ""
    else:
        remark = f"Or it ends {format_date(end)}" if end and due.is_notice else ""
    return due.what if due else renewal.standing.capitalize(), remark


class _Renewals(QAbstractListModel):
    def __init__(self, parent: QObject, snapshot: Snapshot, has_dates: bool) -> None:
        super().__init__(parent)
        self._snapshot = snapshot
        self.has_dates = has_dates
        self.rows: list[Renewal] = []
        self.days: int | None = None

    def who(self, renewal: Renewal) -> Lines:
        return _who(renewal, self._snapshot.names.get(renewal.contract_id), self.has_dates)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        renewal = self.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return theme.plain_tooltip(renewal.name, "; ".join(renewal.parties), *renewal.doubts)
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        words = [*self.who(renewal)]
        if self.has_dates:
            due = due_within(renewal, self.days)
            words += [*_when(renewal, due), *_what(renewal, due), CERTAINTIES[renewal.certainty][1]]
        return ", ".join(filter(None, words))


class RenewalList(QListView):
    chosen = Signal(object)  # a Renewal

    def __init__(self, name: str, snapshot: Snapshot, *, has_dates: bool) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.listing = _Renewals(self, snapshot, has_dates)
        self.nothing = theme.plain_label(role="muted")  # in the middle while the list is empty
        self.viewport().setLayout(stack(None, row(None, self.nothing, None), None))
        self.setModel(self.listing)
        self.setItemDelegate(_RenewalPainter(self))
        scroll_down_only(self)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def rows(self) -> list[Renewal]:
        return self.listing.rows

    def list_renewals(self, rows: list[Renewal], days: int | None) -> None:
        self.nothing.setVisible(not rows)
        if (rows, days) != (self.rows, self.listing.days):
            place = self.verticalScrollBar().value()
            self.listing.beginResetModel()
            self.listing.rows, self.listing.days = rows, days
            self.listing.endResetModel()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(place)

    def choose(self, contract_id: int | None) -> bool:
        """Selects the contract, and returns whether it is listed."""
        place = next((place for place, one in enumerate(self.rows) if one.contract_id == contract_id), None)
        if place is not None:
            self.setCurrentIndex(self.listing.index(place))
        return place is not None

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        for index in selected.indexes():
            self.chosen.emit(self.rows[index.row()])


class _RenewalPainter(QStyledItemDelegate):
    def __init__(self, view: RenewalList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 20)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        renewal, colours, box = self._view.rows[index.row()], theme.colours(), option.rect
        painter.save()
        paint_ground(painter, option)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(colours.border))
        area = box.adjusted(MARGIN, 0, -MARGIN, -1)
        area.setWidth(min(area.width(), WIDEST_LETTERS * option.fontMetrics.horizontalAdvance("x")))
        if self._view.listing.has_dates:
            area = self._paint_dates(painter, area, renewal)
        self._paint_lines(painter, area, self._view.listing.who(renewal))
        painter.restore()

    def _paint_dates(self, painter: QPainter, area: QRect, renewal: Renewal) -> QRect:
        """Paints the dates at both ends of the area, and returns the space between them."""
        colours, due = theme.colours(), due_within(renewal, self._view.listing.days)
        width = painter.fontMetrics().horizontalAdvance
        when, what = width("28 May 2028?") + 28, width("Notice was due 28 May 2028") + 16
        sure = width("Not verified") + 24
        is_notice = bool(due and due.is_notice)
        is_urgent = bool(due and is_notice and (due.day - renewal.today).days <= URGENT_DAYS)
        self._paint_lines(painter, area, _when(renewal, due), is_strong=is_notice, is_urgent=is_urgent)
        right = area.adjusted(area.width() - sure - what, 0, 0, 0)
        self._paint_lines(painter, right.adjusted(0, 0, -sure - 8, 0), _what(renewal, due))
        icon, word = CERTAINTIES[renewal.certainty]
        ink = colours.possible if renewal.certainty is Certainty.DOUBTFUL else colours.muted
        draw_line(painter, draw_mark(painter, right.adjusted(what, 0, 0, 0), theme.icon(icon)), word, ink)
        return area.adjusted(when, 0, -sure - what - 2 * MARGIN, 0)

    def _paint_lines(
        self,
        painter: QPainter,
        area: QRect,
        lines: Lines,
        *,
        is_strong: bool = False,
        is_urgent: bool = False,
    ) -> None:
        colours, font = theme.colours(), self._view.font()
        step = self._view.fontMetrics().height() + 2
        line = QRect(area.left(), area.center().y() + 1 - (step if lines[1] else step // 2), area.width(), step)
        painter.setFont(resized(font, 1, QFont.Weight.DemiBold) if is_strong else font)
        draw_line(painter, line, lines[0], colours.text)
        painter.setFont(font)
        draw_line(painter, line.translated(0, step), lines[1], colours.danger if is_urgent else colours.muted)
