"""A contract's answers by group, with a choice of how many to see."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from lexdesk.core.answer import Status
from lexdesk.core.records import Cell
from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.controls import action_button, bar_of, command
from lexdesk.gui.widgets.picker import Picker, field_choices
from lexdesk.gui.widgets.status_list import StatusList, StatusRow

_VIEWS: tuple[tuple[str, str, Callable[[Cell], bool]], ...] = (
    ("All", "Every field", lambda cell: True),
    ("Present", "Leave out what was not found", lambda cell: cell.status is not Status.NOT_FOUND),
    (
        "To check",
        "Only answers that are possible, unread or changed",
        lambda cell: cell.lapsed or cell.status in (Status.POSSIBLE, Status.UNKNOWN),
    ),
)
_SETTING = "reader/answers"


class AnswersPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[StatusRow[str]] = ()
        self.answers: StatusList[str] = StatusList("Answers")
        self.answers.setMinimumHeight(90)
        self.views = QButtonGroup(self)
        for number, (_, effect, _) in enumerate(_VIEWS):
            button = QToolButton()
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setToolTip(f"{effect} (V)")
            button.setChecked(str(number) == str(QSettings().value(_SETTING, 0)))
            self.views.addButton(button, number)
        self.views.idClicked.connect(self._change_view)
        self.view_action = command(self, "Show All, Present or To Check", ["V"], self._next_view)
        self.go_action = command(self, "Go to Field…", ["F"], self._ask_for_field, "search")
        heading = theme.plain_label("Answers", "heading")
        self._bar = bar_of(heading, None, *self.views.buttons(), action_button(self.go_action))
        self.setLayout(parts.stack(self._bar, self.answers, spacing=0))

    def show_rows(self, rows: Sequence[StatusRow[str]], field_id: str | None) -> None:
        """The field named stays listed whatever the view, so that a verdict never makes it vanish."""
        self._rows = rows
        for button, (name, _, is_shown) in zip(self.views.buttons(), _VIEWS, strict=True):
            button.setText(f"{name} {sum(is_shown(row.cell) for row in rows)}")
        is_shown = _VIEWS[self.views.checkedId()][2]
        shown = [row for row in rows if is_shown(row.cell) or row.key == field_id] or rows[:1]
        listed: list[StatusRow[str] | str] = []
        for group, members in groupby(shown, lambda row: row.field.group):
            listed += (group.value, *members)
        is_listed = any(row.key == field_id for row in shown)
        self.answers.fill(listed, field_id if is_listed else next((row.key for row in shown), None))

    def _change_view(self, number: int) -> None:
        QSettings().setValue(_SETTING, number)
        current = self.answers.current
        self.show_rows(self._rows, current.key if current and _VIEWS[number][2](current.cell) else None)
        if self.answers.current != current:
            self.answers.chosen.emit()

    def _next_view(self) -> None:
        self.views.button((self.views.checkedId() + 1) % len(_VIEWS)).click()

    def _ask_for_field(self) -> None:
        Picker(self._bar, "Find a field", field_choices(row.field for row in self._rows), self._go_to)

    def _go_to(self, field_id: str) -> None:
        self.show_rows(self._rows, field_id)
        self.answers.setFocus()
        self.answers.chosen.emit()
