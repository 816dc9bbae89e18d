"""What LexDesk is, under what terms, and its keys."""

from collections.abc import Iterable
from html import escape

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTextBrowser, QWidget

from lexdesk import __version__
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import key_name, picture, row, stack

_ABOUT = (
    "LexDesk reads contracts on this computer. Nothing is uploaded, and your files are never changed.",
    "Its answers come from models that make mistakes. Check the quotation before you rely on one.",
)
_TERMS = (
    "Free software under the GNU Affero General Public License, version 3, with no warranty. "
    "Trained on the Contract Understanding Atticus Dataset (CUAD) of The Atticus Project, CC BY 4.0. "
    "Built with Qt, MuPDF, Tesseract, ONNX Runtime, CRFsuite and SQLite."
)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About LexDesk")
        name = stack(theme.plain_label("LexDesk", "title"), theme.plain_label(f"Version {__version__}", "muted"))
        name.setSpacing(0)
        paragraphs = [theme.plain_label(text, wrap=True) for text in _ABOUT]
        terms = theme.plain_label(_TERMS, "caption", wrap=True)
        self.lay_out(row(picture("lexdesk", 56), stack(None, name, None), None, spacing=12), 4, *paragraphs, 4, terms)
        self.resize(440, self.heightForWidth(440))


class KeysDialog(Dialog):
    """Made from the menus, so it is true of whichever screen is showing."""

    def __init__(self, parent: QWidget, menus: dict[str, Iterable[QAction]]) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        muted, rows = theme.colours().muted, []
        for title, actions in menus.items():
            keyed = [(one.text().replace("&", "").rstrip("…"), key_name(one)) for one in actions if one.shortcuts()]
            if keyed:
                rows.append(f'<tr><td colspan="2" style="padding-top:10px"><b>{title.replace("&", "")}</b></td></tr>')
            rows += [
                f'<tr><td>{escape(text)}</td><td align="right" style="color:{muted}">{escape(keys)}</td></tr>'
                for text, keys in keyed
            ]
        self.listing = QTextBrowser(accessibleName="Keyboard shortcuts", tabChangesFocus=True)
        self.listing.setHtml(f'<table width="100%" cellspacing="3">{"".join(rows)}</table>')
        self.lay_out(self.listing)
        self.resize(460, 580)
