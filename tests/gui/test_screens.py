"""What every full-window screen owes to someone who uses the keyboard or a screen reader."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from tests.support.lessons import contracts
from tests.support.reviewing import launch_on

WAYS_IN = {
    "reader": ["Return"],
    "review": ["Ctrl+R"],
    "versions": ["Shift+Down", "Ctrl+D"],
    "wordings": ["Ctrl+Shift+W"],
}


@pytest.mark.parametrize("name", WAYS_IN)
def test_tab_goes_round_named_controls_no_key_serves_twice_and_escape_leads_back(launch, tmp_path, monkeypatch, name):
    app = launch_on(launch, tmp_path, monkeypatch, dict(list(contracts().items())[:2]))
    app.click_cell("1.pdf", "parties")
    app.press(*WAYS_IN[name])
    screen = app.workspace.shown
    assert screen is getattr(app.workspace, name)
    reached = []
    while (widget := app.window.focusWidget()) not in reached:
        reached.append(widget)
        assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
        app.press("Tab")
    assert widget is reached[0]
    assert len(reached) > 2
    actions = [one for menu in app.window.menus.values() for one in menu.actions() if isinstance(one, QAction)]
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    app.press("Esc")
    assert app.workspace.shown is app.page
