"""Picking one of many fields or contracts by typing a part of its name."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from lexdesk.core.fields import Field, Group
from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.controls import add_remark

Key = TypeVar("Key")
_MOST_LISTED = 200
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Choice(NamedTuple, Generic[Key]):
    key: Key
    title: str
    group: str = ""
    about: str = ""  # searched too, and shown as a tooltip


def by_group(fields: Iterable[Field]) -> list[Field]:
    return sorted(fields, key=lambda field: list(Group).index(field.group))


def field_choices(fields: Iterable[Field]) -> list[Choice[str]]:
    """A choice for each field that has clauses."""
    answered = (field for field in fields if field.has_clauses)
    return [Choice(field.id, field.label, field.group.value, field.question) for field in by_group(answered)]


class Picker(QWidget, Generic[Key]):
    """Drops down from `anchor` at once, and deletes itself when closed."""

    def __init__(
        self, anchor: QWidget, prompt: str, choices: Sequence[Choice[Key]], then: Callable[[Key], object]
    ) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.with_role(self, "popup")
        self._choices, self._then = choices, then
        self._keys: dict[int, Key] = {}  # by row
        self.entry = QLineEdit(placeholderText=prompt)
        self.entry.setAccessibleName(prompt)
        self.listing = QListWidget()
        self.listing.setAccessibleName("Matches")
        self.listing.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listing.setFocusProxy(self.entry)
        self.listing.clicked.connect(self._pick)
        self.entry.returnPressed.connect(self._pick)
        self.entry.textChanged.connect(self._narrow)
        self.entry.installEventFilter(self)
        self.setLayout(parts.stack(self.entry, self.listing, margins=(8, 8), spacing=6))
        self._narrow("")
        self._drop_from(anchor)

    def _drop_from(self, anchor: QWidget) -> None:
        room, corner = anchor.screen().availableGeometry(), anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
        self.resize(400, 440)
        x, y = min(corner.x(), room.right() - self.width()), min(corner.y(), room.bottom() - self.height())
        self.move(max(x, room.left()), max(y, room.top()))
        self.show()
        self.entry.setFocus()

    def _narrow(self, typed: str) -> None:
        words = typed.casefold().split()
        named = [one for one in self._choices if all(word in one.title.casefold() for word in words)]
        matches = named or [one for one in self._choices if all(word in one.about.casefold() for word in words)]
        self.listing.clear()
        self._keys, group = {}, ""
        for choice in islice(matches, _MOST_LISTED):
            if choice.group != group:
                group = choice.group
                add_remark(self.listing, group)
            self._keys[self.listing.count()] = choice.key
            QListWidgetItem(choice.title, self.listing).setToolTip(theme.plain_tooltip(choice.about))
        if not matches:
            add_remark(self.listing, "No matches")
        elif len(matches) > _MOST_LISTED:
            add_remark(self.listing, f"Type to narrow {len(matches) - _MOST_LISTED:,} more")
        self.listing.setCurrentRow(next(iter(self._keys), -1))

    def _pick(self) -> None:
        if (row := self.listing.currentRow()) in self._keys:
            self.close()
            self._then(self._keys[row])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.listing, event)
            return True
        return False


class FieldButton(QComboBox):
    """Names the field that a screen is about, and offers the others."""

    chosen = Signal(str)

    def __init__(self, name: str, fields: Callable[[], Iterable[Field]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._fields = fields
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def show_field(self, field: Field) -> None:
        self.clear()
        self.addItem(field.label)

    def showPopup(self) -> None:
        Picker(self, "Find a field", field_choices(self._fields()), self.chosen.emit)
