"""The middle of both screens: the pages, with their tools and notices."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QRegularExpressionValidator, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QToolButton, QWidget

from lexdesk.core.analysis import Analysis
from lexdesk.core.errors import LexDeskError
from lexdesk.core.records import Contract
from lexdesk.gui import parts, theme
from lexdesk.gui.dialogs import files
from lexdesk.gui.reader.find_box import FindBox
from lexdesk.gui.reader.notices import Cautions, OriginalNotice
from lexdesk.gui.reader.page_strip import Fit
from lexdesk.gui.reader.page_view import PageView
from lexdesk.gui.widgets.controls import action_button, bar_of, command, row_of
from lexdesk.library import Library


class PagePane(QWidget):
    relinked = Signal(int)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._open: tuple[int, Analysis] | None = None
        self._passwords: dict[int, str] = {}  # never stored
        self.pages = PageView(library)
        self.find_box = FindBox(self.pages)
        self.original_notice = OriginalNotice()
        self.cautions = Cautions()
        self.page_entry = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
        self._page_count = theme.plain_label(role="muted")
        self._zoom_button = QToolButton()
        self.message = parts.ElidedLabel()
        self._toast = row_of(self.message, margins=(14, 8))
        self._toast_timer = QTimer(self, singleShot=True, interval=5000)
        self._selection_bar = QWidget(self)
        self._make_actions()
        self._lay_out()
        self.page_entry.returnPressed.connect(self._go_to_typed_page)
        self.pages.moved.connect(self._follow_pages)
        self.pages.selection_changed.connect(self._place_floating)
        self.pages.images.failed.connect(self.original_notice.explain)
        self.cautions.page_requested.connect(self.pages.go_to_page)
        self.original_notice.password_entered.connect(self._unlock)
        self.original_notice.locate_requested.connect(self._ask_for_original)
        self._toast_timer.timeout.connect(self._toast.hide)

    def _make_actions(self) -> None:
        zoom, step = self.pages.set_zoom, self.pages.step_zoom
        self._zoom_in = command(self, "Zoom In", ["Ctrl++", "Ctrl+="], partial(step, 1), "add", repeats=True)
        self._zoom_out = command(self, "Zoom Out", ["Ctrl+-"], partial(step, -1), "minus", repeats=True)
        self._fits = [
            command(self, fit.value, [key], partial(zoom, fit))
            for fit, key in ((Fit.AUTOMATIC, "Ctrl+0"), (Fit.WIDTH, "W"), (Fit.PAGE, "P"))
        ]
        self.structure_action = command(self, "Show Detected Structure", ["D"], self._show_structure, "structure")
        self.structure_action.setCheckable(True)
        go_to_page = command(self, "Go to Page", ["G"], self._ask_for_page)
        finding = self.find_box
        self.finding = [finding.find_action, finding.next_action, finding.previous_action]
        self.viewing = [go_to_page, None, self._zoom_in, self._zoom_out, *self._fits, None, self.structure_action]

    def _lay_out(self) -> None:
        self.page_entry.setAccessibleName("Page number")
        self.page_entry.setToolTip("Go to Page (G)")
        self.page_entry.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), self))
        self.page_entry.setFixedWidth(self.fontMetrics().horizontalAdvance("0000") + 22)
        zooms = QMenu(self)
        zooms.addActions(self._fits)
        zooms.addSeparator()
        for percent in (50, 75, 100, 125, 150, 200, 300):
            zooms.addAction(command(self, f"{percent}%", [], partial(self.pages.set_zoom, percent / 100)))
        self._zoom_button.setMenu(zooms)
        self._zoom_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._zoom_button.setAccessibleName("Zoom")
        self._zoom_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._zoom_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("300%") + 22)
        self.find_box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        zooming = (action_button(self._zoom_out), self._zoom_button, action_button(self._zoom_in))
        paging = (self.page_entry, 4, self._page_count)
        self._tools = bar_of(
            *paging, 14, *zooming, 10, action_button(self.structure_action), 10, self.find_box, margin=10
        )
        self._column = parts.stack(self._tools, self.original_notice, self.cautions, self.pages, spacing=0)
        self.setLayout(self._column)
        self._toast.setParent(self)
        self._toast.setStyleSheet("QWidget { background: #2a303a; color: white; border-radius: 8px; }")  # over paper
        self._toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._toast.hide()

    def add_notice(self, notice: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self.pages), notice)

    def offer_on_selection(self, actions: list[QAction]) -> None:
        """The actions float under the pages while words are selected."""
        self._selection_bar = row_of(
            *(action_button(each, each.iconText()) for each in actions), role="card", margins=(4, 4)
        )
        self._selection_bar.setParent(self)
        self._selection_bar.setStyleSheet('*[role="card"] { border-color: palette(link); }')
        self._selection_bar.hide()
        self.pages.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        menu = QMenu(self)
        menu.addActions(actions)
        self.pages.customContextMenuRequested.connect(lambda point: menu.popup(self.pages.mapToGlobal(point)))

    def show_contract(self, contract: Contract | None, analysis: Analysis | None, keep_place: bool = False) -> None:
        """`keep_place` is for the same text, of a file whose state or place has changed."""
        self._open = (contract.id, analysis) if contract and analysis else None
        self._open_original()
        self.cautions.show_contract(contract, analysis)
        self._tools.setEnabled(analysis is not None)
        if not keep_place:
            self.pages.show_analysis(analysis)
            self.find_box.find_again()

    def say(self, message: str) -> None:
        """Shows a short message about what was just done."""
        self.message.setText(message)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))
        self._toast.show()
        self._toast_timer.start()
        self._place_floating()

    def relink(self, path: Path) -> None:
        if self._open is None:
            return
        try:
            self._library.relink(self._open[0], path)
        except LexDeskError as error:
            theme.show_message(self, "That file can't be used as the original.", str(error))
        else:
            self._open_original()
            self.relinked.emit(self._open[0])

    def _open_original(self) -> None:
        self.original_notice.hide()
        if self._open:
            contract_id, analysis = self._open
            self.pages.images.open(contract_id, analysis.document, self._passwords.get(contract_id))
        else:
            self.pages.images.close()
        self.pages.viewport().update()

    def _unlock(self, password: str) -> None:
        if self._open:
            self._passwords[self._open[0]] = password
            self.pages.setFocus()
            self._open_original()

    def _ask_for_original(self) -> None:
        files.choose(self, "Locate the Original", files.Mode.ExistingFile, [], lambda paths: self.relink(paths[0]))

    def _show_structure(self) -> None:
        self.pages.show_structure(self.structure_action.isChecked())

    def _ask_for_page(self) -> None:
        self.page_entry.setFocus()
        self.page_entry.selectAll()

    def _go_to_typed_page(self) -> None:
        if typed := self.page_entry.text():
            self.pages.go_to_page(int(typed))
        self.pages.setFocus()
        self._follow_pages()

    def _follow_pages(self) -> None:
        count = len(self.pages.pages)
        self.page_entry.setText(str(self.pages.current_page) if count else "")
        self._page_count.setText(f"of {count:,}" if count else "")
        self._zoom_button.setText(f"{self.pages.zoom:.0%}")

    def _place_floating(self) -> None:
        self._selection_bar.setVisible(bool(self.pages.selection))
        bottom = self.height() - 18
        for widget in (self._selection_bar, self._toast):
            if not widget.isHidden():
                hint = widget.sizeHint()
                widget.resize(min(hint.width(), self.width() - 60), hint.height())
                widget.move((self.width() - widget.width()) // 2, bottom - widget.height())
                widget.raise_()
                bottom -= widget.height() + 8

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_floating()
