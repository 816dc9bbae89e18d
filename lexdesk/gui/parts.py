"""Short ways to make the actions, buttons and layouts that every screen is built from."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QAction, QFont, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMainWindow,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from lexdesk.gui import theme

MenuEntry = QAction | QMenu | None  # None is a separator
LayoutItem = QWidget | QLayout | int | None  # a number is a gap, and None takes up the slack
Layout = TypeVar("Layout", bound=QBoxLayout)


def action(owner: QWidget, text: str, run: Callable[[], object], *keys: str) -> QAction:
    """Its keys work while the focus is in `owner`."""
    made = QAction(text, owner)
    made.setShortcuts([QKeySequence(key) for key in keys])
    if not isinstance(owner, QMainWindow):
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    made.triggered.connect(lambda: run())
    owner.addAction(made)
    return made


def named(widget: theme.AnyWidget, name: str) -> theme.AnyWidget:
    """Gives the widget a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def check_box(text: str, is_checked: bool, parent: QWidget | None = None) -> QCheckBox:
    box = QCheckBox(text, parent)
    box.setChecked(is_checked)
    return box


def key_name(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def fill(menu: QMenu, entries: Iterable[MenuEntry]) -> QMenu:
    menu.clear()
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)
    return menu


def button(text: str, run: Callable[[], object], role: str = "") -> QPushButton:
    made = theme.with_role(QPushButton(text), role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: run())
    return made


def action_push_button(action: QAction, role: str = "") -> QPushButton:
    """A button that is visible and enabled whenever its action is."""
    made = button(action.text().replace("&", ""), action.trigger, role)
    action.enabledChanged.connect(made.setEnabled)
    action.visibleChanged.connect(lambda: made.setVisible(action.isVisible()))
    return made


def tool_button(text: str, icon: str, run: Callable[[], object] | QMenu, *, show_text: bool = True) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setAccessibleName(text)
    made.setIcon(theme.icon(icon))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if show_text:
        made.setIconSize(QSize(20, 16))  # a little air before the text
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    else:
        made.setToolTip(text)
    if isinstance(run, QMenu):
        theme.with_role(made, "menu").setMenu(run)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    else:
        made.clicked.connect(lambda: run())
    return made


def picture(icon: str, size: int = 16) -> QLabel:
    label = QLabel()
    label.setPixmap(theme.icon(icon).pixmap(size))
    label.setFixedSize(size, size)
    return label


def row(*parts: LayoutItem, margins: tuple[int, int] = (0, 0), spacing: int = 8) -> QHBoxLayout:
    return _arrange(QHBoxLayout(), parts, margins, spacing)


def stack(*parts: LayoutItem, margins: tuple[int, int] = (0, 0), spacing: int = 8) -> QVBoxLayout:
    return _arrange(QVBoxLayout(), parts, margins, spacing)


def panel(layout: QLayout, role: str = "") -> QWidget:
    widget = theme.with_role(QWidget(), role)
    widget.setLayout(layout)
    return widget


def banner(icon: str, label: QWidget, *controls: QWidget, role: str = "banner") -> QWidget:
    label.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    label.setMinimumHeight(24)
    return panel(row(picture(icon), label, *controls, margins=(12, 4)), role)


def remembered_splitter(name: str, orientation: Qt.Orientation, panes: Sequence[tuple[QWidget, int, int]]) -> QSplitter:
    """Each pane with its first size and its share of further room. The user's sizes are kept under `name`."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
    for index, (widget, _, stretch) in enumerate(panes):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, stretch)
    splitter.setSizes([size for _, size, _ in panes])
    if isinstance(state := QSettings().value(name), QByteArray):
        splitter.restoreState(state)
    splitter.splitterMoved.connect(lambda: QSettings().setValue(name, splitter.saveState()))
    return splitter


def show_in(area: QScrollArea, content: QWidget, after: QWidget) -> None:
    """Puts content in the area and fixes the tab order, in which new buttons would otherwise come last."""
    area.setWidget(content)
    for earlier, later in pairwise([after, *content.findChildren(QAbstractButton)]):
        QWidget.setTabOrder(earlier, later)


def resized(font: QFont, factor: float, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    copy = QFont(font)
    copy.setPointSizeF(font.pointSizeF() * factor)
    copy.setWeight(weight)
    return copy


def _arrange(layout: Layout, parts: Iterable[LayoutItem], margins: tuple[int, int], spacing: int) -> Layout:
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class ElidedLabel(QLabel):
    """One line of plain text that gives way when there is no room, however long a file's name is."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        theme.with_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)
