"""People's own columns in the grid."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tests.support.window import ACME, BETA, BROKEN, COPY, GAMMA


def add_column(app, name, kind="Text", choices=""):
    app.choose("View", "Columns", "New Column…")
    app.dialog.name.setText(name)
    app.dialog.kind.setCurrentText(kind)
    app.dialog.choices.setPlainText(choices)
    app.click("Add Column")


def filled(app, column_id):
    return {name: text for name, text in zip(app.names(), app.texts(column_id), strict=True) if text}


@pytest.fixture
def app(app):
    add_column(app, "Owner")
    return app


def test_typing_sets_every_selected_row_and_delete_clears_it(app):
    app.click_cell(BETA, "owner")
    app.click_cell(BROKEN, "owner", Qt.KeyboardModifier.ControlModifier)
    app.type("P")
    app.type("at")
    app.press("Return")
    assert filled(app, "owner") == {BETA: "Pat", BROKEN: "Pat"}
    app.click_cell(BETA, "owner")
    app.press("Delete")
    assert (app.dialog, filled(app, "owner")) == (None, {BROKEN: "Pat"})
    app.press("Ctrl+Z")
    assert filled(app, "owner") == {BETA: "Pat", BROKEN: "Pat"}
    app.press("Return")
    app.type("Nobody")
    app.press("Escape")
    assert filled(app, "owner")[BETA] == "Pat"


def test_a_block_is_pasted_down_and_across_and_a_pick_list_filters(app):
    add_column(app, "Status", "Pick-list", "Live\nEnded")
    app.click_cell(ACME, "status")
    QGuiApplication.clipboard().setText("live\tPat\r\nEnded\tSam\r\n")
    app.press("Ctrl+V")
    assert filled(app, "owner") == {ACME: "Pat", COPY: "Pat", BETA: "Sam"}
    app.click_cell(GAMMA, "status")
    app.type("e")
    app.press("Return")
    app.press("Alt+Down")
    app.click("Ended")
    app.click("Done")
    assert app.names() == [BETA, GAMMA]


def test_a_wrong_date_is_explained_in_the_cell(app):
    add_column(app, "Review", "Date")
    app.click_cell(BETA, "review")
    app.press("F2")
    app.type("soon")
    app.press("Return")
    assert "not a whole date" in app.dialog.problem.text()


def test_a_register_is_imported_after_asking_about_its_dates(app, tmp_path):
    (tmp_path / "r.csv").write_text(f"File,Review\n{BETA},01/02/2027\nOther.pdf,03/04/2027\n")
    app.choose("File", "Import a Register…")
    app.pick_file(tmp_path / "r.csv")
    app.click("Day First")
    assert "Other.pdf" in app.dialog.lines.toPlainText()
    app.click("Close")
    assert filled(app, "review") == {BETA: "1 Feb 2027"}
    app.click_cell(BETA, "review")
    app.choose("View", "Columns", "Delete This Column…")
    app.click("Delete")
    assert "review" not in app.page.model.field_ids


def test_a_saved_view_keeps_columns_search_filter_and_order(app, launch):
    app.library.columns.set([app.id_of(BETA), app.id_of(GAMMA), app.id_of(BROKEN)], "owner", "Pat")
    app.workspace.snapshot.refresh()
    app.page.model.set_columns(["owner", "expiration_date"])
    app.settle()
    app.click_cell(BETA, "owner")
    app.press("Alt+Down")
    app.click("Pat")
    app.click("Done")
    for _ in range(2):
        app.click_heading("expiration_date")
    app.search("notice")
    app.press("Ctrl+Shift+S")
    app.type("Pat's")
    app.press("Return")
    app.choose("View", "Columns", "Due diligence")
    path = app.library.path
    app.quit()
    again = launch(path)
    again.click_sidebar("Pat's")
    again.qtbot.waitUntil(lambda: again.names() == [GAMMA, BETA])
    assert (again.page.model.field_ids, again.page.shows_grid) == (["owner", "expiration_date"], True)
    assert again.page.sidebar.currentItem().text(0) == "Pat's"
    again.click_sidebar("All contracts")
    assert len(again.names()) == 6
    again.click_sidebar("Pat's")
    again.page.sidebar.setFocus()
    again.press("Delete")
    assert again.library.views.all() == {}
