"""Recording that notice was sent, or that an agreement was terminated."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QLineEdit, QWidget

from lexdesk.core.dates import parse_date
from lexdesk.core.display import format_date
from lexdesk.derivation.standing import Decision, DecisionKind
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import named
from lexdesk.gui.widgets.controls import ProblemLabel

_QUESTIONS = {
    DecisionKind.NOTICE_SENT: "When was notice sent?",
    DecisionKind.TERMINATED: "From what day is it terminated?",
}


class DecisionDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, kind: DecisionKind, then: Callable[[Decision], object]) -> None:
        super().__init__(parent, kind.title(), "Record")
        self._kind, self._then = kind, then
        self.day = named(QLineEdit(format_date(date.today())), _QUESTIONS[kind])
        self.day.selectAll()
        self.problem = ProblemLabel()
        subject = theme.plain_label(name, "muted", wrap=True)
        self.lay_out(theme.plain_label(_QUESTIONS[kind], "heading"), subject, self.day, self.problem)
        self.setMinimumWidth(400)

    def accept(self) -> None:
        try:
            day = date.fromisoformat(parse_date(self.day.text()))
        except ValueError:
            self.problem.tell(f"Write a whole date with the month's name, like {format_date(date.today())}.")
        else:
            super().accept()
            self._then(Decision(self._kind, day))
