import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from lexdesk import __version__
from lexdesk.core.answer import Status
from lexdesk.core.options import OcrDriver
from lexdesk.core.settings import Settings, load_settings, save_settings
from lexdesk.gui import theme
from lexdesk.gui.app import start
from lexdesk.gui.status import time_left
from tests.support.window import BY_NAME, GAMMA


def test_each_matter_has_its_own_library(app, tmp_path):
    app.press("Ctrl+N")
    app.pick_file(tmp_path / "Heron")
    assert app.workspace.welcome.isVisible()
    assert app.window.windowTitle() == "Heron – LexDesk"
    assert load_settings().library_path == tmp_path / "Heron.lexdesk"
    app.choose("File", "Recent Libraries", f"Falcon  —  {tmp_path}")
    assert app.names() == BY_NAME


def test_a_new_library_never_replaces_one(app, tmp_path):
    app.press("Ctrl+N")
    app.pick_file(tmp_path / "Falcon.lexdesk")
    assert "already there" in app.dialog.text()
    assert app.names() == BY_NAME


def test_a_file_that_is_no_library_leaves_the_open_one_open(app, tmp_path):
    (tmp_path / "notes.lexdesk").write_text("These are only some notes, and no library at all. " * 9)
    app.press("Ctrl+L")
    app.pick_file(tmp_path / "notes.lexdesk")
    assert "not a LexDesk library" in app.dialog.text()
    assert len(app.library.contracts()) == len(BY_NAME)


def test_a_backup_opens_when_dropped(app, tmp_path):
    app.choose("File", "Back Up Library…")
    app.pick_file(tmp_path / "Friday.lexdesk")
    app.drop(tmp_path / "Friday.lexdesk")
    assert app.library.path == tmp_path / "Friday.lexdesk"
    assert app.names() == BY_NAME


def test_a_missing_library_is_not_replaced_by_an_empty_one(tmp_path):
    save_settings(Settings(library=tmp_path / "unplugged.lexdesk"))
    said = []

    def quit_when_told():
        said.append((box := QApplication.activeModalWidget()).text())
        box.reject()

    QTimer.singleShot(0, quit_when_told)
    assert start([], None) is None
    assert "is not there" in said[0]
    assert not (tmp_path / "unplugged.lexdesk").exists()


def test_removing_asks_first_and_erases_the_text(app):
    app.click_cell(GAMMA)
    app.press("Delete", "Return")
    assert GAMMA in app.names()
    app.press("Delete")
    app.click("Remove")
    assert GAMMA not in app.names()
    path = app.library.path
    app.quit()
    assert b"royalties" not in path.read_bytes()


def test_removing_everything_brings_back_the_invitation(app):
    app.press("Ctrl+A", "Delete")
    app.click("Remove")
    assert app.workspace.welcome.isVisible()


def test_the_layout_is_remembered(app, launch):
    app.choose("View", "Columns", "Renewals")
    app.click_heading("expiration_date")
    app.page.grid.setColumnWidth(0, 234)
    app.press("Ctrl+B")
    columns, names, path = app.page.model.columns, app.names(), app.library.path
    app.quit()
    again = launch(path)
    assert (again.page.model.columns, again.names()) == (columns, names)
    assert again.page.grid.columnWidth(0) == 234
    assert not again.page.sidebar.isVisible()


@pytest.mark.parametrize("has_tesserocr", [True, False])
def test_the_ocr_driver_is_a_setting(app, monkeypatch, has_tesserocr):
    monkeypatch.setattr("lexdesk.gui.dialogs.settings.find_spec", lambda _name: has_tesserocr)
    offered = [driver for driver in OcrDriver if has_tesserocr or driver is not OcrDriver.TESSEROCR]
    chosen = []
    for place in range(len(offered)):
        app.choose("File", "Settings…")
        app.dialog.driver.setCurrentIndex(place)
        app.click("Save")
        chosen.append(load_settings().ocr_driver)
    assert chosen == offered


def test_the_theme_follows_the_system_unless_one_is_chosen(app, qapp):
    def background():
        return app.page.grid.grab().toImage().pixelColor(600, 400).name()

    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert background() == theme.DARK.surface
    app.choose("File", "Settings…")
    app.dialog.appearance.setCurrentText("Light")
    app.click("Save")
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert background() == theme.LIGHT.surface


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_that_wcag_asks(colours):
    def luminance(name):
        linear = [((part + 0.055) / 1.055) ** 2.4 for part in QColor(name).getRgbF()[:3]]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    for ink in (colours.text, colours.muted, colours.accent, colours.possible, colours.danger):
        for paper in (colours.window, colours.surface, colours.selection):
            darker, lighter = sorted(map(luminance, (ink, paper)))
            assert lighter / darker >= 4.5, (ink, paper)


def test_status_marks_differ_in_shape():
    icons = [
        *map(theme.status_icon, Status),
        *(theme.status_icon(one, True) for one in (Status.FOUND, Status.NOT_FOUND)),
    ]
    shapes = {bytes(icon.pixmap(16).toImage().createAlphaMask().constBits()) for icon in icons}
    assert len(shapes) == len(icons)


def test_all_that_tab_reaches_has_a_name_for_screen_readers(app):
    def check(host):
        for widget in host.findChildren(QWidget):
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                spoken = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
                assert widget.accessibleName() or spoken, widget

    app.click_cell(GAMMA, "parties")
    for key in ("Ctrl+E", "Ctrl+,", "Ctrl+Shift+K", "Alt+Down", "F1"):
        app.press(key)
        check(app.dialog)
        app.press("Esc")
    for key in ("Ctrl+4", "Ctrl+5", "Ctrl+6", "Ctrl+1"):
        app.press(key)
        check(app.window)


def test_no_two_commands_share_a_key(app):
    for place in ("Ctrl+1", "Ctrl+5"):
        app.press(place)
        commands = {one for menu in app.window.menus.values() for one in menu.actions()}
        keys = Counter(key.toString() for one in commands for key in one.shortcuts())
        assert [key for key, count in keys.items() if count > 1] == []


def test_help_lists_the_keys_and_every_component(app):
    app.press("F1")
    assert "Search the Library" in app.dialog.listing.toPlainText()
    app.press("Esc")
    app.choose("Help", "About LexDesk")
    labels = " ".join(label.text() for label in app.dialog.findChildren(QLabel))
    assert "Affero" in labels
    assert __version__ in labels
    credits = app.dialog.listing.toPlainText().casefold()
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = [re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]]
    assert [name for name in ("CUAD", "pdf-struct", *packages) if name.casefold() not in credits] == []


@pytest.mark.parametrize(
    ("seconds", "words"), [(2, "5 seconds"), (42, "40 seconds"), (58, "1 minute"), (3900, "1 hour 5 minutes")]
)
def test_time_left_is_rounded(seconds, words):
    assert time_left(seconds) == f"about {words} left"
