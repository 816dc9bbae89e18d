"""Small controls that the screens share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QPushButton, QSizePolicy, QToolButton, QWidget

from lexdesk.gui import parts, theme


def command(
    owner: QWidget, text: str, keys: Sequence[str], run: Callable[[], object], icon: str = "", *, repeats: bool = False
) -> QAction:
    """An action that names its key in its tooltip, and that a held key triggers only once unless it `repeats`."""
    action = parts.action(owner, text, run, *keys)
    action.setAutoRepeat(repeats)
    action.setIconVisibleInMenu(False)
    if keys:
        action.setToolTip(f"{text.rstrip('…')} ({parts.key_name(action)})")
    if icon:
        action.setIcon(theme.icon(icon))
    return action


def action_button(action: QAction, text: str = "") -> QToolButton:
    """The action's icon, with a short text beside it if one is given. A click leaves the focus where it is."""
    button = QToolButton()
    if text and action.icon().isNull():
        action.setIconText(text)
        button.setStyleSheet("QToolButton:enabled { color: palette(link); }")
    elif text:
        action.setIconText(text)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus if action.shortcuts() else Qt.FocusPolicy.TabFocus)
    return button


def row_of(*items: parts.LayoutItem, role: str = "", margins: tuple[int, int] = (0, 0), gap: int = 2) -> QWidget:
    return parts.panel(parts.row(*items, margins=margins, spacing=gap), role)


def column_of(*items: parts.LayoutItem) -> QWidget:
    return parts.panel(parts.stack(*items, spacing=0))


def bar_of(*items: parts.LayoutItem, margin: int = 14) -> QWidget:
    """The bar at the top of a column. All have the same height, so that they line up."""
    bar = row_of(*items, role="bar", margins=(margin, 0))
    bar.setFixedHeight(40)
    return bar


def add_remark(listing: QListWidget, text: str) -> None:
    """A row that can't be chosen, such as a heading."""
    remark = QListWidgetItem(text, listing)
    remark.setFlags(Qt.ItemFlag.NoItemFlags)
    remark.setFont(parts.resized(listing.font(), 0.88, QFont.Weight.DemiBold))
    remark.setForeground(QColor(theme.colours().muted))


class KeyButton(QPushButton):
    """A button for an action that shows the action's key, so that the key is learned."""

    _CAP = 16

    def __init__(self, action: QAction, role: str = "") -> None:
        super().__init__()
        self._action = action
        self._on_accent = role == "primary"
        theme.with_role(self, role)
        self.setStyleSheet(f"QPushButton {{ padding: 6px {self._CAP + 9}px 6px 8px; text-align: left; }}")
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()
        self._size = super().sizeHint()

    def sizeHint(self) -> QSize:
        """The width is fixed, so a change of caption never moves another verdict's button under the pointer."""
        return self._size

    def _follow(self) -> None:
        self.setText(self._action.iconText() + "…" * self._action.text().endswith("…"))
        self.setAccessibleName(self._action.text())
        self.setToolTip(self._action.toolTip())
        self.setEnabled(self._action.isEnabled())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = theme.colours()
        ink = QColor("white" if self._on_accent else colours.muted) if self.isEnabled() else QColor(colours.faint)
        cap = QRectF(self.width() - self._CAP - 6, (self.height() - self._CAP) // 2, self._CAP, self._CAP)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink.red(), ink.green(), ink.blue(), 40))
            painter.drawRoundedRect(cap, 4, 4)
            painter.setPen(ink)
            painter.setFont(parts.resized(self.font(), 0.85, QFont.Weight.Medium))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, parts.key_name(self._action))


class ProblemLabel(QLabel):
    """Says why what was typed was refused. It is hidden until then."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        theme.with_role(self, "error")
        self.hide()

    def tell(self, problem: object) -> None:
        self.setText(str(problem))
        self.show()
