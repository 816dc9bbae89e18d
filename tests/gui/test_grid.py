from datetime import date, timedelta

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QTextDocumentFragment

from lexdesk.core.records import Verdict
from tests.support.libraries import fill
from tests.support.window import ACME, ASSIGNMENT, BETA, BROKEN, BY_NAME, COPY, DELTA, EXCEPTION, GAMMA

NOTICE = "notice_period_to_terminate_renewal"
Role = Qt.ItemDataRole


def shown_tooltip(app, name, column):
    markup = app.texts(column, Role.ToolTipRole)[app.names().index(name)]
    return QTextDocumentFragment.fromHtml(markup).toPlainText()


def test_every_file_is_listed_in_the_order_of_a_data_room_index(app):
    assert app.names() == BY_NAME
    spoken = dict(zip(BY_NAME, app.texts(0, Role.AccessibleTextRole), strict=True))
    assert spoken[COPY].endswith("Duplicate")
    assert spoken[DELTA].endswith("Partly read")
    assert spoken[BROKEN].endswith("Failed")


def test_answers_fill_the_list_downwards_until_the_last_file_is_read(app, tmp_path):
    late = [tmp_path / name for name in ("1 late.pdf", "2 late.pdf", "3 late.pdf")]
    for path in late:
        path.write_bytes(b"")
    app.library.enlist(late)
    for path, names in (
        (None, [*BY_NAME, "1 late.pdf", "2 late.pdf", "3 late.pdf"]),
        (late[2], [*BY_NAME, "3 late.pdf", "1 late.pdf", "2 late.pdf"]),
        (late[0], [*BY_NAME, "3 late.pdf", "1 late.pdf", "2 late.pdf"]),
        (late[1], ["1 late.pdf", "2 late.pdf", "3 late.pdf", *BY_NAME]),
    ):
        fill(app.library.path, {path.name: "The file is empty."} if path else {})
        app.workspace.snapshot.refresh()
        app.settle()
        assert app.names() == names


def test_an_unread_or_failed_file_never_shows_as_not_found(app):
    assert app.texts("anti_assignment") == ["Yes", "Possible", "", "Yes", "Unread", "Not found"]


def test_lengths_sort_by_real_value_with_the_blanks_last_either_way(app):
    app.choose("View", "Columns", "Renewals")
    app.click_heading(NOTICE)
    assert app.texts(NOTICE)[:4] == ["90 business days", "90 business days", "6 months", "1 year"]
    app.click_heading(NOTICE)
    assert app.texts(NOTICE)[:4] == ["1 year", "6 months", "90 business days", "90 business days"]
    app.click_heading(NOTICE)
    assert app.names() == BY_NAME


def test_the_selection_stays_with_its_contracts_when_rows_move(app):
    app.click_cell(BETA)
    app.click_cell(GAMMA, modifier=Qt.KeyboardModifier.ControlModifier)
    app.click_heading("expiration_date")
    assert app.texts("expiration_date")[:4] == ["5 Apr 2027", "1 Mar 2028", "1 Mar 2028", "Perpetual"]
    assert app.page.grid.selected_ids() == [app.id_of(BETA), app.id_of(GAMMA)]
    assert app.page.grid.current_id == app.id_of(GAMMA)


def test_a_filter_on_the_negatives_says_what_it_could_not_judge(app):
    app.click_heading("anti_assignment", from_right=14)
    app.click("Not found")
    app.click("Done")
    assert app.names() == [GAMMA]
    assert app.page.hint.label.text() == "Left out: 3 files where “Anti-assignment” is possible or unread."
    app.click("List Them")
    assert app.names() == [BETA, BROKEN, DELTA]
    app.click("Anti-assignment: possible or unread")
    assert app.names() == BY_NAME


def test_dates_are_filtered_by_keyboard_and_a_half_date_is_refused(app):
    app.click_cell(ACME, "expiration_date")
    app.press("Alt+Down", "Tab")
    app.type("December 2027")
    app.press("Return")
    assert "not a whole date" in app.dialog.problem.text()
    app.press("Home")
    app.type("31 ")
    app.press("Return")
    assert app.names() == [BETA]
    app.click("List Them")
    assert app.names() == [BROKEN, DELTA]


def test_the_next_days_are_one_click(app):
    app.library.correct(app.id_of(GAMMA), "expiration_date", [str(date.today() + timedelta(120))])
    app.library.mark_absent([app.id_of(ACME), app.id_of(BETA)], "expiration_date")
    app.workspace.snapshot.refresh()
    app.click_heading("expiration_date", from_right=14)
    app.click("90")
    assert app.names() == []
    app.click("120")
    assert app.names() == [GAMMA]


def test_text_and_files_are_filtered_too(app):
    app.click_heading("governing_law", from_right=14)
    app.type("OHI")
    app.press("Return")
    assert app.names() == [ACME, COPY]
    app.click_heading("file:name", from_right=14)
    app.click("Duplicate")
    assert app.names() == [COPY]


def test_a_hidden_column_takes_its_filter_with_it(app):
    app.click_cell(ACME, "governing_law")
    app.press("Alt+Down")
    app.type("ohio")
    app.press("Return")
    app.choose("View", "Hide This Column")
    assert "governing_law" not in app.page.model.field_ids
    assert app.names() == BY_NAME


def test_columns_are_chosen_and_moved(app):
    app.choose("View", "Columns", "Choose Columns…")
    app.dialog.picker.tick(["insurance", "parties", "file:folder"])
    app.click("Show Columns")
    assert [column.label for column in app.page.model.columns] == ["Contract", "Parties", "Insurance", "Folder"]
    app.page.grid.horizontalHeader().moveSection(3, 1)
    assert app.texts(1)[:2] == ["suppliers", "property"]
    app.click_cell(ACME, "parties")
    app.press("Alt+Shift+Right")
    assert [column.label for column in app.page.model.columns] == ["Contract", "Folder", "Insurance", "Parties"]


def test_the_name_stays_in_view_and_never_covers_the_current_cell(app):
    app.choose("View", "Columns", "All fields")
    app.click_cell(ACME)
    grid = app.page.grid
    app.press("End", *["Left"] * 8)
    assert grid.horizontalScrollBar().value() > 0
    assert grid.visualRect(grid.currentIndex()).left() >= grid.columnWidth(0)


def test_the_preview_and_the_copy_keep_the_exception(app):
    app.click_cell(ACME, "anti_assignment")
    assert app.page.preview.body.toPlainText() == f"3. {ASSIGNMENT} {EXCEPTION}"
    app.press("Ctrl+C")
    assert QGuiApplication.clipboard().text() == f"“3. {ASSIGNMENT} {EXCEPTION}” (9 Acme supply, § 3, p. 1)"


def test_the_preview_gives_what_a_bare_value_would_misstate(app):
    app.choose("View", "Columns", "Renewals")
    app.click_cell(ACME, NOTICE)
    assert "Counted in: business days" in app.page.preview.body.toPlainText()


def test_markup_in_contracts_and_names_stays_text(app):
    assert "<i>tenant</i>" in shown_tooltip(app, BETA, "anti_assignment")
    assert BROKEN in shown_tooltip(app, BROKEN, 0)
    app.click_cell(BETA, "anti_assignment")
    assert "<i>tenant</i>" in app.page.preview.body.toPlainText()
    app.click_cell(BROKEN)
    assert "The file is <b>empty</b>." in app.page.preview.body.toPlainText()
    app.press("Delete")
    assert app.dialog.textFormat() is Qt.TextFormat.PlainText


def test_a_confirmed_negative_never_reads_as_a_confirmed_clause(app):
    app.click_cell(GAMMA, "anti_assignment")
    app.press("Ctrl+Return")
    assert app.page.preview.title.text() == "Anti-assignment: No · Confirmed"


def test_confirming_shows_on_duplicates_too_and_can_be_undone(app):
    app.click_cell(ACME, "anti_assignment")
    app.press("Ctrl+Return")
    assert app.library.cells(app.id_of(ACME))["anti_assignment"].verdict is Verdict.CONFIRMED
    assert app.texts("anti_assignment", Role.AccessibleTextRole).count("Yes, Confirmed") == 2
    app.press("Ctrl+Z")
    assert app.texts("anti_assignment", Role.AccessibleTextRole).count("Yes, Found") == 2
    app.press("Ctrl+Z")
    assert app.notice == "There is nothing to undo."
