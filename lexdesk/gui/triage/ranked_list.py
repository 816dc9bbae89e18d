"""Contracts, the worst first, each with the rules that it breaks and why."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.core.records import Contract, FileState
from lexdesk.export.answer_text import remarks
from lexdesk.gui import theme
from lexdesk.gui.grid.painting import contract_icon
from lexdesk.gui.parts import resized
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.widgets.item_views import ROOT, Index, paint_ground, scroll_down_only, write
from lexdesk.gui.widgets.screen import title_of
from lexdesk.playbook import Finding, Result, Triage
from lexdesk.playbook.reports import verdict_in_words

_MOST_LINES = 5
_INSET, _MARK = 16, 24
_ICONS = {Result.FAIL: "failed", Result.UNSURE: "possible", Result.PASS: "found"}


def result_icon(result: Result) -> QIcon:
    return theme.icon(_ICONS[result])


def result_colour(result: Result) -> str:
    colours = theme.colours()
    return {Result.FAIL: colours.danger, Result.UNSURE: colours.possible}.get(result, colours.found)


def finding_icon(finding: Finding) -> QIcon:
    return result_icon(finding.result) if finding.is_open else theme.icon("verified")


class _Ranking(QAbstractListModel):
    def __init__(self, snapshot: Snapshot, parent: QListView) -> None:
        super().__init__(parent)
        self._snapshot = snapshot
        self.triage: Triage | None = None
        self.contracts: list[Contract] = []
        self._deviations: dict[int, list[Finding]] = {}

    def fill(self, triage: Triage | None, ids: Sequence[int]) -> None:
        self.beginResetModel()
        known = self._snapshot.contracts
        self.triage, self.contracts, self._deviations = triage, [known[one] for one in ids if one in known], {}
        self.endResetModel()

    def deviations(self, contract: Contract) -> list[Finding]:
        """Worded only for the rows that come into view."""
        if contract.id not in self._deviations:
            is_checked = self.triage and contract.pages and contract.is_contract
            self._deviations[contract.id] = self.triage.deviations(contract.id) if self.triage and is_checked else []
        return self._deviations[contract.id]

    def naming(self, contract: Contract) -> list[str]:
        """Its counterparty and title, if they were found, and then its file."""
        return list(filter(None, (self._snapshot.names.get(contract.id), title_of(contract))))

    def lines_under(self, contract: Contract) -> int:
        count = self.triage.count_deviations(contract.id) if self.triage and contract.pages else 0
        return min(count * contract.is_contract, _MOST_LINES) + bool(contract.message or contract.cautions)

    def verdict(self, contract: Contract) -> str:
        if not contract.pages:
            return "Waiting" if contract.state is FileState.WAITING else "Not read"
        return verdict_in_words(self.deviations(contract)) if contract.is_contract else "Not a contract"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.contracts)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        contract = self.contracts[index.row()]
        lines = [f"{', '.join(self.naming(contract))}: {self.verdict(contract)}.", remarks(contract)]
        lines += [f"{one.rule.name}: {one.reason}" for one in self.deviations(contract)]
        return theme.plain_tooltip(*lines) if role == Qt.ItemDataRole.ToolTipRole else " ".join(filter(None, lines))


class _RankPainter(QStyledItemDelegate):
    def __init__(self, ranking: _Ranking, view: QListView) -> None:
        super().__init__(view)
        self._ranking = ranking

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = 1 + self._ranking.lines_under(self._ranking.contracts[index.row()])
        return QSize(0, lines * (option.fontMetrics.height() + 5) + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        ranking, colours, box = self._ranking, theme.colours(), option.rect
        contract, step = ranking.contracts[index.row()], option.fontMetrics.height() + 5
        is_checked = ranking.triage and contract.pages and contract.is_contract
        result = ranking.triage.result(contract.id) if ranking.triage and is_checked else None
        painter.save()
        paint_ground(painter, option)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(colours.border))
        line = QRect(box.left() + _INSET, box.top() + 8, box.width() - 2 * _INSET, step)
        _mark(painter, line, result_icon(result) if result else contract_icon(contract))
        line.setLeft(line.left() + _MARK)
        painter.setFont(option.font)
        verdict = ranking.verdict(contract)
        write(painter, line, verdict, result_colour(result) if result else colours.muted, Qt.AlignmentFlag.AlignRight)
        name = line.adjusted(0, 0, -option.fontMetrics.horizontalAdvance(verdict) - _INSET, 0)
        painter.setFont(resized(option.font, 1, QFont.Weight.DemiBold))
        first, *file = ranking.naming(contract)
        write(painter, name, first, colours.text, elide=Qt.TextElideMode.ElideMiddle)
        name.setLeft(name.left() + painter.fontMetrics().horizontalAdvance(first) + 12)
        painter.setFont(option.font)
        write(painter, name, "".join(file), colours.muted, elide=Qt.TextElideMode.ElideMiddle)
        findings = ranking.deviations(contract)
        shown = findings if len(findings) <= _MOST_LINES else findings[: _MOST_LINES - 1]
        for finding in shown:
            line.translate(0, step)
            _paint_finding(painter, line, finding)
        if rest := findings[len(shown) :]:
            line.translate(0, step)
            write(painter, line, f"{len(rest)} more: {'; '.join(one.rule.name for one in rest)}", colours.muted)
        write(painter, line.translated(0, step), remarks(contract), colours.possible)
        painter.restore()


def _mark(painter: QPainter, line: QRect, icon: QIcon) -> None:
    icon.paint(painter, QRect(line.left(), line.center().y() - 7, 16, 16))


def _paint_finding(painter: QPainter, line: QRect, finding: Finding) -> None:
    colours, metrics = theme.colours(), painter.fontMetrics()
    is_failure = finding.result is Result.FAIL
    tag = "Accepted" if not finding.is_open else finding.rule.severity.capitalize() if is_failure else "Unsure"
    write(painter, line, tag, result_colour(finding.result) if finding.is_open else colours.found)
    rest = line.adjusted(metrics.horizontalAdvance("Accepted") + 12, 0, 0, 0)
    write(painter, rest, finding.reason, colours.text if finding.is_open else colours.muted)
    rest.setLeft(rest.left() + metrics.horizontalAdvance(finding.reason) + 12)
    write(painter, rest, finding.acceptance or f"Rule: {finding.rule.name}", colours.muted)


class RankedList(QListView):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.ranking = _Ranking(snapshot, self)
        self.setModel(self.ranking)
        self.setItemDelegate(_RankPainter(self.ranking, self))
        self.setAccessibleName("Contracts, the worst first")
        self.setMouseTracking(True)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        scroll_down_only(self)
        snapshot.column_arrived.connect(self._repaint)

    @property
    def current(self) -> Contract | None:
        index = self.currentIndex()
        return self.ranking.contracts[index.row()] if index.isValid() else None

    def fill(self, triage: Triage | None, ids: Sequence[int]) -> None:
        """A contract that the user moved to stays the current one."""
        kept = self.current if self.currentIndex().row() > 0 else None
        self.ranking.fill(triage, ids)
        self.choose(kept.id if kept else None)

    def choose(self, contract_id: int | None) -> None:
        row = next((row for row, one in enumerate(self.ranking.contracts) if one.id == contract_id), 0)
        self.setCurrentIndex(self.ranking.index(row))

    def _repaint(self) -> None:
        self.viewport().update()
