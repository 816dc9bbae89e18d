"""What a reader must know before trusting the pages: cautions, unread pages, and an original that is out of reach."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from lexdesk.core.analysis import Analysis
from lexdesk.core.display import count_of
from lexdesk.core.errors import LexDeskError, LockedError
from lexdesk.core.records import Alert, Contract, FileState
from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.controls import row_of

_SAME_OR_NOT = ("Same Contract", "Another Contract")


class OriginalNotice(QWidget):
    """Says why the original can't be shown, and offers the remedy."""

    locate_requested = Signal()
    password_entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.message = theme.plain_label(wrap=True)
        self.password = QLineEdit(placeholderText="Password", echoMode=QLineEdit.EchoMode.Password)
        self.password.setAccessibleName("Password of the original")
        self.password.setFixedWidth(150)
        self.password.returnPressed.connect(self._send_password)
        self.unlock = parts.button("Unlock", self._send_password)
        self.locate = parts.button("Locate…", self.locate_requested.emit)
        self.locate.setAccessibleName("Locate the original")
        self.setLayout(parts.stack(parts.banner("caution", self.message, self.password, self.unlock, self.locate)))
        self.hide()

    def explain(self, error: LexDeskError) -> None:
        is_locked = isinstance(error, LockedError)
        self.message.setText(f"{error} Its stored text is shown instead.")
        self.password.setVisible(is_locked)
        self.unlock.setVisible(is_locked)
        self.locate.setVisible(not is_locked)
        self.show()

    def _send_password(self) -> None:
        password = self.password.text()
        self.password.clear()
        self.password_entered.emit(password)


class Cautions(QWidget):
    page_requested = Signal(int)
    alert_answered = Signal(object, int)  # an Alert, and the place of the answer among those offered

    def __init__(self) -> None:
        super().__init__()
        self._layout = parts.stack(spacing=0)
        self.setLayout(self._layout)

    def show_contract(self, contract: Contract | None, analysis: Analysis | None) -> None:
        while (item := self._layout.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        if contract and contract.state in (FileState.WAITING, FileState.LOCKED, FileState.FAILED):
            self._add(contract.message or "This file is waiting to be read.", ())
        for alert in contract.alerts if contract else ():
            self._ask(alert)
        if analysis is None:
            return
        if unread := analysis.document.unread_pages:
            self._add(f"{count_of(len(unread), 'page')} could not be read, so no clause can be ruled out.", unread)
        for caution in analysis.cautions:
            self._add(caution.message, caution.pages)

    def _add(self, message: str, pages: Sequence[int]) -> None:
        links = [self._link(page) for page in pages[:4]]
        more = [theme.plain_label(f"and {len(pages) - 4} more", "muted")] if len(pages) > 4 else []
        self._layout.addWidget(
            parts.banner("caution", theme.plain_label(message, wrap=True), row_of(*links, *more, gap=0))
        )

    def _ask(self, alert: Alert) -> None:
        answers = alert.choices or (_SAME_OR_NOT if alert.kind.asks else ("OK",))
        buttons = []
        for choice, words in enumerate(answers):
            short = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, 180)
            caption = theme.plain_caption(f"Keep “{short}”" if alert.choices else short)
            buttons.append(parts.button(caption, partial(self.alert_answered.emit, alert, choice), "link"))
        words_and_answers = parts.stack(theme.plain_label(alert.text, wrap=True), parts.row(*buttons, None), spacing=0)
        self._layout.addWidget(parts.banner("caution", parts.panel(words_and_answers)))

    def _link(self, page: int) -> QPushButton:
        link = parts.button(f"p. {page}", partial(self.page_requested.emit, page), "link")
        link.setAccessibleName(f"Go to page {page}")
        return link
