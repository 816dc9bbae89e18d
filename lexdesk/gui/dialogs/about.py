"""What LexDesk is, under what terms, and its keys."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTextBrowser, QWidget

from lexdesk import __version__
from lexdesk.core.paths import RESOURCES
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import key_name, named, panel, picture, row, stack

_ABOUT = (
    "LexDesk reads contracts on this computer. Nothing is uploaded, and your files are never changed. "
    "It is an aid to review, not legal advice: check the quotation before you rely on an answer.",
    "It is free software under the GNU Affero General Public License, version 3, and comes with no warranty.",
)
_CREDITS = (
    ("CUAD, by The Atticus Project (Hendrycks, Burns, Chen and Ball, 2021)", "CC-BY-4.0"),
    ("pdf-struct, by Hitachi America (Koreeda and Manning, 2021)", "CC-BY-4.0"),
)


def components() -> list[tuple[str, str]]:
    """The libraries and data that LexDesk includes, each with its licence."""
    by_licence = tomllib.loads((RESOURCES / "components.toml").read_text(encoding="utf-8"))
    listed = [(name, licence) for licence, names in by_licence.items() for name in names]
    return sorted(listed, key=lambda component: component[0].casefold())


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About LexDesk")
        name = stack(theme.plain_label("LexDesk", "title"), theme.plain_label(f"Version {__version__}", "muted"))
        name.setSpacing(0)
        paragraphs = [theme.plain_label(text, wrap=True) for text in _ABOUT]
        self.listing = _listing("Credits and licences", {"Trained on": _CREDITS, "Built with": components()})
        heading = panel(row(picture("lexdesk", 56), stack(None, name, None), None, spacing=12))
        heading.setFixedHeight(56)
        self.lay_out(heading, 4, *paragraphs, 4, self.listing)
        self.resize(680, 580)


class KeysDialog(Dialog):
    """Made from the menus, so it is true of whichever screen is showing."""

    def __init__(self, parent: QWidget, menus: dict[str, Iterable[QAction]]) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        keys = {
            title.replace("&", ""): [(_caption(one), key_name(one)) for one in actions if one.shortcuts()]
            for title, actions in menus.items()
        }
        self.listing = _listing("Keyboard shortcuts", keys)
        self.lay_out(self.listing)
        self.resize(460, 580)


def _caption(action: QAction) -> str:
    return action.text().replace("&", "").rstrip("…")


def _listing(name: str, groups: Mapping[str, Sequence[tuple[str, str]]]) -> QTextBrowser:
    muted = theme.colours().muted
    rows: list[str] = []
    for title, pairs in groups.items():
        if pairs:
            rows.append(f'<tr><td colspan="2" style="padding-top:{10 if rows else 0}px"><b>{title}</b></td></tr>')
        rows += [
            f'<tr><td style="white-space:nowrap">{escape(left)}</td>'
            f'<td align="right" style="color:{muted}">{escape(right)}</td></tr>'
            for left, right in pairs
        ]
    listing = named(QTextBrowser(), name)
    listing.setTabChangesFocus(True)
    listing.setHtml(f'<table width="100%" cellspacing="3">{"".join(rows)}</table>')
    return listing
