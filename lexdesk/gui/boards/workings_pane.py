"""The pane under the renewals: how one agreement's dates were reached, each line with the way to its clause."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from lexdesk.core.display import format_date
from lexdesk.derivation.standing import Renewal, Step
from lexdesk.gui import theme
from lexdesk.gui.parts import ElidedLabel, button, panel, picture, row, show_in, stack
from lexdesk.gui.snapshot import Snapshot


class WorkingsPane(QWidget):
    clause_requested = Signal(int, object)  # a contract, and a field's id

    def __init__(self, snapshot: Snapshot, tools: Sequence[QWidget]) -> None:
        super().__init__(accessibleName="How the dates were reached")
        theme.with_role(self, "surface")
        self._snapshot, self._last_tool = snapshot, tools[-1]
        self._shown: Renewal | None = None
        self.title, self.facts = ElidedLabel("heading"), ElidedLabel("muted")
        self.lines = QScrollArea(widgetResizable=True)
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        names = stack(self.title, self.facts, spacing=2)
        heading = row(names, *tools, spacing=6)
        heading.setStretchFactor(names, 1)
        self.setLayout(stack(heading, self.lines, margins=(16, 10), spacing=6))

    def show_renewal(self, renewal: Renewal | None) -> None:
        self.setVisible(renewal is not None)
        if renewal is None or renewal == self._shown:
            return
        self._shown = renewal
        later = renewal.controlling_id != renewal.contract_id and self._snapshot.contracts.get(renewal.controlling_id)
        self.title.setText(f"{renewal.name} · Controlled by {later.source.name}" if later else renewal.name)
        self.facts.setText(" · ".join(_facts(renewal)))
        lines = [*(_line("caution", doubt) for doubt in renewal.doubts), *map(self._step, renewal.steps)]
        show_in(self.lines, panel(stack(*lines, None, spacing=0), "surface"), self._last_tool)

    def _step(self, step: Step) -> QLayout:
        if not step.field_id:
            return _line("sum", step.text)
        words = "See Clause" if step.is_verified else "Check Clause"
        link = button(words, partial(self.clause_requested.emit, step.contract_id, step.field_id), "link")
        link.setAccessibleName(f"{words}: {step.text} {'Verified' if step.is_verified else 'Not verified'}.")
        return _line("verified" if step.is_verified else "unverified", step.text, link)


def _facts(renewal: Renewal) -> list[str]:
    days = {
        "Term ends": renewal.term_end,
        "Notice from": renewal.notice_opens,
        "Notice by": renewal.next_notice_deadline,
        "Option by": renewal.option_deadline,
        "Earliest exit": renewal.earliest_exit,
    }
    return [renewal.standing.capitalize(), *(f"{what} {format_date(day)}" for what, day in days.items() if day)]


def _line(icon: str, text: str, *links: QWidget) -> QLayout:
    label = theme.plain_label(text, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setContentsMargins(0, 4, 0, 4)
    label.setMaximumWidth(label.fontMetrics().horizontalAdvance(text) + 8)  # so that its link stands next to it
    line = row(picture(icon), label, *links, None)
    line.setStretchFactor(label, 1000)
    return line
