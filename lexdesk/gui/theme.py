"""Colours, icons and the style sheet, and helpers that keep a user's text from being read as markup.

A widget takes its look from its `role` (see style.qss). Code that paints reads `colours()` each time it paints,
as the theme can change while the window is open. Icons are drawn in tones that stand out on both themes.
"""

import html
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import TypeVar, cast

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QWidget

from lexdesk.core.answer import Status
from lexdesk.core.display import lacks_value
from lexdesk.core.fields import Field
from lexdesk.core.paths import RESOURCES
from lexdesk.core.records import Cell

ICONS = RESOURCES / "icons"
AnyWidget = TypeVar("AnyWidget", bound=QWidget)


@dataclass(frozen=True, slots=True)
class Colours:
    """Each as #rrggbb."""

    window: str  # sidebars and dialogs
    surface: str  # lists, grids and cards
    canvas: str  # behind pages
    control: str
    hover: str
    selection: str
    border: str
    strong_border: str
    text: str
    muted: str
    faint: str  # disabled text only
    accent: str  # links and focus
    accent_fill: str  # under white text
    found: str
    possible: str
    danger: str
    caution_fill: str
    match: str  # behind matched words
    evidence: str  # behind whole sentences, so paler
    chart: str


LIGHT = Colours(
    window="#f5f6f8", surface="#ffffff", canvas="#e4e7ec", control="#ffffff", hover="#eef0f4", selection="#e0eafb",
    border="#e4e7ec", strong_border="#cbd1da", text="#1c2330", muted="#5c6676", faint="#a0a8b5", accent="#285fc0",
    accent_fill="#2b63c6", found="#1c7548", possible="#8f5d00", danger="#b9342b", caution_fill="#fdf4dc",
    match="#ffe9a3", evidence="#fff5d2", chart="#6492e0",
)  # fmt: skip
DARK = Colours(
    window="#191c21", surface="#202429", canvas="#121418", control="#2a2f36", hover="#2d323a", selection="#283a57",
    border="#2f343c", strong_border="#434a55", text="#e4e7ec", muted="#a0a9b7", faint="#646d7a", accent="#82aef7",
    accent_fill="#356dd0", found="#62c793", possible="#e5b254", danger="#f2877f", caution_fill="#3a3220",
    match="#665216", evidence="#433b22", chart="#4f80d3",
)  # fmt: skip
APPEARANCES = {"As the system": None, "Light": LIGHT, "Dark": DARK}


def colours() -> Colours:
    """The colours now in use."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def follow_system(app: QApplication) -> None:
    """Applies the system's theme now and whenever it changes, unless the user chose light or dark."""
    app.setStyle("Fusion")
    app.styleHints().colorSchemeChanged.connect(_apply_appearance)
    _apply_appearance(app.styleHints().colorScheme())


def appearance() -> str:
    """One of APPEARANCES."""
    return str(QSettings().value("appearance", next(iter(APPEARANCES))))


def set_appearance(name: str) -> None:
    QSettings().setValue("appearance", name)
    _apply_appearance(QApplication.styleHints().colorScheme())


def _apply_appearance(system: Qt.ColorScheme) -> None:
    scheme = APPEARANCES.get(appearance()) or (DARK if system is Qt.ColorScheme.Dark else LIGHT)
    apply(cast(QApplication, QApplication.instance()), scheme)


def apply(app: QApplication, scheme: Colours) -> None:
    """Widgets get a PaletteChange event and are painted again."""
    size = app.font().pointSizeF()
    sheet = Template(Path(__file__).with_name("style.qss").read_text(encoding="utf-8"))
    app.setPalette(_palette(scheme))
    app.setStyleSheet(
        sheet.substitute(asdict(scheme), icons=ICONS.as_posix(), title_size=size * 1.4, small_size=size * 0.9)
    )


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.control), QColor(scheme.window))
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for roles, colour in (
        (text_roles, scheme.text),
        ((role.Base, role.ToolTipBase), scheme.surface),
        ((role.AlternateBase,), scheme.window),
        ((role.Highlight,), scheme.selection),
        ((role.Link, role.Accent), scheme.accent),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Mid,), scheme.strong_border),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.faint))
    return palette


@cache
def icon(name: str) -> QIcon:
    """One of resources/icons/*.svg, sharp at any scale. Qt's own disabled look is brighter on a dark theme."""
    made = QIcon(str(ICONS / f"{name}.svg"))
    faded = made.pixmap(16)  # it is used only at exactly its own size, which is a button's
    with QPainter(faded) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(faded.rect(), QColor(0, 0, 0, 90))
    made.addPixmap(faded, QIcon.Mode.Disabled)
    return made


def status_icon(status: Status, verified: bool = False) -> QIcon:
    """A full dot, a half dot, a dash or a hatched square; a shield once a person has decided."""
    if verified:
        return icon("verified" if status is Status.FOUND else "verified-absent")
    return icon(status.value)


def answer_icon(field: Field, cell: Cell) -> QIcon:
    """A ring where the clause gives no value, and a warning where liability is unlimited."""
    if cell.verdict is None and cell.reads_as and not cell.values:
        return icon("caution")
    if cell.verdict is None and lacks_value(field, cell.status, cell.values):
        return icon("no-value")
    return status_icon(cell.status, cell.verdict is not None)


def with_role(widget: AnyWidget, role: str) -> AnyWidget:
    widget.setProperty("role", role)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


def plain_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is muted, title, heading, caption or error."""
    label = with_role(QLabel(), role)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return label


def plain_tooltip(*paragraphs: str) -> str:
    """Tooltips have no plain mode, so the text is escaped. It wraps, and empty paragraphs are left out."""
    return "".join(f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>" for text in paragraphs if text)


def plain_caption(text: str) -> str:
    """For a button or a menu item, where a lone ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def message_box(parent: QWidget | None, text: str, detail: str = "") -> QMessageBox:
    """A box to add buttons to and `open()`. It deletes itself once closed."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("LexDesk")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    return box


def show_message(parent: QWidget | None, text: str, detail: str = "") -> None:
    """Returns at once."""
    message_box(parent, text, detail).open()
