import csv
import zipfile

import docx
import pymupdf
import pytest
from PySide6.QtCore import Qt

from tests.support import lessons
from tests.support.contracts import NDA, contract_pdf
from tests.support.libraries import fill
from tests.support.window import ACME, BETA, BY_NAME, DELTA, GAMMA


def exported(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        heading, *rows = csv.reader(file)
    return heading, [next(name for name in BY_NAME if name in row) for row in rows]


def export_as(app, kind, path):
    app.click(kind)
    app.click("Export…")
    app.pick_file(path)


@pytest.mark.parametrize(
    ("scope", "names"),
    [("The 2 in the list", [BETA, DELTA]), ("The selected contract", [DELTA]), ("All 6 in the library", BY_NAME)],
)
def test_all_the_listed_or_the_selected_are_exported_with_chosen_fields(app, tmp_path, scope, names):
    app.click_sidebar("Needs review")
    app.click_cell(DELTA)
    app.press("Ctrl+E")
    app.click(scope)
    app.dialog.picker.tick(["insurance"])
    export_as(app, "CSV", tmp_path / "out.csv")
    heading, listed = exported(tmp_path / "out.csv")
    assert listed == names
    assert "Insurance" in heading
    assert "Parties" not in heading


@pytest.mark.parametrize(("kind", "suffix"), [("Excel workbook", ".xlsx"), ("Word report", ".docx")])
def test_a_name_with_a_full_stop_in_it_still_gets_the_extension(app, tmp_path, kind, suffix):
    app.click("Export")
    export_as(app, kind, tmp_path / "Smith v. Jones")
    assert zipfile.is_zipfile(tmp_path / f"Smith v. Jones{suffix}")
    assert app.notice == f"Exported 6 contracts to Smith v. Jones{suffix}."


def test_a_consent_schedule_bears_the_name_of_the_matter_which_is_remembered(app, tmp_path):
    app.click("Export")
    app.click("Consents")
    app.dialog.matter.setText("Project Heron")
    export_as(app, "Word report", tmp_path / "out.docx")
    header = docx.Document(tmp_path / "out.docx").sections[0].header
    assert header.paragraphs[0].text == "Project Heron · Schedule of consents"
    app.click("Export")
    assert app.dialog.matter.text() == "Project Heron"


def test_a_highlighted_copy_is_for_one_contract_and_nothing_is_exported_without_fields(app):
    app.click_cell(ACME)
    app.click_cell(GAMMA, modifier=Qt.KeyboardModifier.ControlModifier)
    app.press("Ctrl+E")
    assert app.dialog.scopes["The 2 selected"].isChecked()
    assert not app.dialog.formats[".pdf"].isEnabled()
    app.click("None")
    assert not app.dialog.go.isEnabled()


def test_a_taught_field_is_shown_filtered_exported_and_remembered_like_any_other(app, tmp_path):
    fill(tmp_path / "Lessons.lexdesk", lessons.contracts())
    app.drop(tmp_path / "Lessons.lexdesk")
    field = app.library.teaching.teach("Acts of God", lessons.EXAMPLES)
    app.workspace.snapshot.refresh()
    app.settle()
    app.click_heading(field.id, from_right=14)
    app.click("Found")
    app.click("Done")
    assert app.names() == ["1.pdf", "2.pdf", "3.pdf"]
    app.press("Ctrl+E")
    export_as(app, "CSV", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Acts of God"] for row in csv.DictReader(file)] == ["Yes"] * 3
    for name, is_shown in (("Falcon", False), ("Lessons", True)):
        app.drop(tmp_path / f"{name}.lexdesk")
        assert (field.id in app.page.model.field_ids) == is_shown


def test_a_filter_that_is_out_of_sight_leaves_nothing_out(app, tmp_path):
    app.press("Ctrl+3", "Ctrl+6", "Ctrl+Shift+E")
    app.pick_file(tmp_path / "out.csv")
    assert exported(tmp_path / "out.csv")[1] == BY_NAME


def test_a_failed_export_names_its_cause(app, tmp_path):
    app.click_cell(ACME)
    app.press("Ctrl+E")
    app.click("The selected contract")
    export_as(app, "Highlighted PDF", tmp_path / "copy.pdf")
    assert "original" in app.dialog.text().lower()
    assert not (tmp_path / "copy.pdf").exists()
    assert app.notice == ""


def test_the_open_contract_is_copied_with_its_password(launch, tmp_path):
    original = tmp_path / "locked.pdf"
    pymupdf.open(stream=contract_pdf(NDA)).save(original, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    app = launch(tmp_path / "New.lexdesk", [original])
    app.click("Enter Password…", app.workspace.notice)
    app.type("sesame")
    app.press("Return")
    app.click_cell("locked.pdf")
    app.press("Return", "Ctrl+E")
    export_as(app, "Highlighted PDF", tmp_path / "copy.pdf")
    app.type("sesame")
    app.press("Return")
    assert (tmp_path / "copy.pdf").read_bytes().startswith(b"%PDF")


def test_notes_and_paths_leave_only_while_they_are_ticked(app, tmp_path):
    app.library.set_note(app.library.contracts()[0].id, "governing_law", "Push back")
    for name, ticked in (("ours.csv", True), ("theirs.csv", False)):
        app.press("Ctrl+E")
        app.click("All 6 in the library")
        app.click("All")
        if ticked:
            app.dialog.notes.click()
            app.dialog.paths.click()
        export_as(app, "CSV", tmp_path / name)
        text = (tmp_path / name).read_text("utf-8")
        assert ("Push back" in text, str(app.library.contracts()[0].source) in text) == (ticked, ticked)
